#include "host/folder_lock.hpp"

#include <cerrno>
#include <ranges>
#include <system_error>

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
    try {
        createFolders(folder);
        while (!lockFile())
            createFolders(folder);
    } catch (...) {
        removeCreatedFolders();
        throw;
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
    if (const DWORD error = GetLastError(); error != ERROR_SHARING_VIOLATION && error != ERROR_PATH_NOT_FOUND)
        throw std::system_error(static_cast<int>(error), std::system_category());
    Sleep(10);
    return false;
}

FolderLock::~FolderLock() {
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
    removeCreatedFolders();
}
#else
bool FolderLock::lockFile() {
    const int file = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0) {
        const std::error_code error(errno, std::generic_category());
        if (!fs::exists(fs::absolute(file_).parent_path())) return false;
        throw std::system_error(error);
    }
    // Some network file systems have no locks, and are written to without.
    while (flock(file, LOCK_EX) != 0 && errno == EINTR) {
    }
    struct stat held{};
    struct stat named{};
    if (fstat(file, &held) != 0 || stat(file_.c_str(), &named) != 0 || held.st_ino != named.st_ino) {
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
