#pragma once

#include "core/output_file.hpp"
#include "host/folder_lock.hpp"

#include <functional>
#include <span>

namespace rigmyride {

/// A folder that one writer at a time holds, and whose files change all at once. Each function throws
/// BadOutput.
class OutputFolder {
public:
    /// Waits for other writers, and clears up after one that was killed.
    explicit OutputFolder(std::filesystem::path folder);

    /// Puts all of `files` into the folder or none, even if the process is killed, and leaves its other files
    /// alone. `check` is called at the last moment, and may throw to keep the old files.
    void replace(std::span<const OutputFile> files, const std::function<void()>& check = [] {}) const;

    /// Whether a writer is at work there, or was killed.
    static bool isBeingWritten(const std::filesystem::path& folder);

private:
    std::filesystem::path folder_;
    std::optional<FolderLock> lock_;
};

} // namespace rigmyride
