#pragma once

#include <rigmyride/options.hpp>

#include <CLI/CLI.hpp>

#include <cstdint>

namespace rigmyride::cli {

enum class ExitStatus : std::uint8_t {
    Done = 0,
    OurFault = 1,
    Usage = 2,
    NoWheels = 3,
    BadFile = 4,
    NeedsReview = 5,
    SomeFailed = 6
};

/// Adds a subcommand that runs when it is parsed, and sets `status` if it ends without an error but not Done.
void addRigCommand(CLI::App& app, ExitStatus& status);
void addBatchCommand(CLI::App& app, ExitStatus& status);
void addExportCommand(CLI::App& app);
void addShowCommand(CLI::App& app);
void addDriveCommand(CLI::App& app);
void addEvalCommand(CLI::App& app);
void addModelsCommand(CLI::App& app);

void addCompletionCommand(CLI::App& app);
/// What the program runs in its own child processes.
void addWorkerCommands(CLI::App& app);

/// The options that `rig` and `batch` share: all that shape a rig. `options` must outlive the parse.
void addRigOptions(CLI::App& command, Options& options);

/// The options that `rig` and `export` share. `options` must outlive the parse.
void addExportLimits(CLI::App& command, ExportOptions& options);

/// Ends the command's help with these command lines, which lack the program's name.
void addExamples(CLI::App& command, std::initializer_list<std::string_view> examples);

} // namespace rigmyride::cli
