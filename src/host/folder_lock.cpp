#include "host/folder_lock.hpp"

#include <cerrno>
#include <ranges>
#include <system_error>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace rigmyride {

namespace fs = std::filesystem;

FolderLock::FolderLock(const fs::path& folder) : file_(folder / ".rigmyride-lock") {
    // Another run may take away the empty folders that it made, at any moment. Some paths always look like
    // that.
    for (int vanishings = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        guard_.emplace();
        try {
            createFolders(folder);
            if (lockFile()) return;
        } catch (const std::system_error& error) {
            removeCreatedFolders();
            const bool mayHaveVanished = error.code() == std::errc::no_such_file_or_directory ||
                                         error.code() == std::errc::file_exists;
            if (!mayHaveVanished || ++vanishings == 20) throw;
        }
        guard_.reset();
    }
}

void FolderLock::createFolders(const fs::path& folder) {
    if (folder.empty() || fs::is_directory(folder)) return;
    if (folder.has_relative_path()) createFolders(folder.parent_path());
    if (fs::create_directory(folder)) created_.push_back(folder);
}

void FolderLock::removeCreatedFolders() {
    std::error_code isInUse;
    for (const fs::path& folder : std::views::reverse(created_))
        fs::remove(folder, isInUse);
}

#ifdef _WIN32
bool FolderLock::lockFile() {
    const HANDLE handle = CreateFileW(file_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                      FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    handle_ = reinterpret_cast<std::intptr_t>(handle);
    if (handle != INVALID_HANDLE_VALUE) return true;
    if (const DWORD error = GetLastError(); error != ERROR_SHARING_VIOLATION)
        throw std::system_error(static_cast<int>(error), std::system_category());
    return false;
}

FolderLock::~FolderLock() {
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
    removeCreatedFolders();
}
#else
bool FolderLock::lockFile() {
    const int file = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0) throw std::system_error(errno, std::generic_category());
    // Some network file systems have no locks, and are written to without.
    const bool isHeld = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat held{};
    struct stat named{};
    if (isHeld || fstat(file, &held) != 0 || stat(file_.c_str(), &named) != 0 ||
        held.st_ino != named.st_ino) {
        close(file);
        return false;
    }
    handle_ = file;
    return true;
}

FolderLock::~FolderLock() {
    unlink(file_.c_str());
    close(static_cast<int>(handle_));
    removeCreatedFolders();
}
#endif

} // namespace rigmyride
