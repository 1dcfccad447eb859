#pragma once

#include "host/signals.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace rigmyride {

/// Keeps other writers out of a folder while it lives, in any process. The system ends it if the process is
/// killed. It makes the folder if need be, and takes it away again if it stays empty. Ctrl-C waits for its
/// end.
class FolderLock {
public:
    /// Waits for the lock. Throws std::system_error.
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    void createFolders(const std::filesystem::path& folder);
    void removeCreatedFolders();
    /// False if another holds it, or has just removed it.
    bool lockFile();

    std::optional<InterruptionGuard> guard_;
    std::filesystem::path file_;
    std::vector<std::filesystem::path> created_;
    std::intptr_t handle_ = -1;
};

} // namespace rigmyride
