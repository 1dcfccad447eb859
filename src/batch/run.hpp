#pragma once

#include "batch/record.hpp"

#include <functional>
#include <span>

namespace rigmyride {

/// Makes the batch's folder, with the viewer that its rigs share. Throws BadOutput, also if the batch would
/// replace files that aren't its own.
void prepareOutput(const Job& common);

/// Rigs the file in a new process of `command`, unless an earlier run's result still holds. Failures are
/// tried again, since their cause may have passed. Throws BadOutput if the record can't be saved.
Record runJob(const Job& job, const std::filesystem::path& command);

/// Runs `workers` jobs at a time. Calls of `onDone` don't overlap.
void runJobs(std::span<const Job> jobs, const std::filesystem::path& command, int workers,
             const std::function<void(const Job&, const Record&)>& onDone);

} // namespace rigmyride
