// Preloaded into a program, it sends that program the signal INTERRUPT_WITH after each file that it renames.
// With INTERRUPT_AT, it sends it only once: after that many changes of any kind to a folder's entries.
// With REFUSE_LINKS, links can't be made, as on a FAT file system.
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

int changed(long result, bool isRename = false) {
    static std::atomic<int> changes = 0;
    const char* number = std::getenv("INTERRUPT_WITH");
    const char* step = std::getenv("INTERRUPT_AT");
    if (result == 0 && number != nullptr && (step != nullptr ? ++changes == std::stoi(step) : isRename))
        kill(getpid(), std::stoi(number));
    return static_cast<int>(result);
}

bool refusesLinks() {
    errno = EPERM;
    return std::getenv("REFUSE_LINKS") != nullptr;
}

} // namespace

// The parameters' names differ from the C library's reserved ones.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int rename(const char* from, const char* to) noexcept {
    return changed(syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0), true);
}

int link(const char* from, const char* to) noexcept {
    return refusesLinks() ? -1 : changed(linkat(AT_FDCWD, from, AT_FDCWD, to, 0));
}

int symlink(const char* target, const char* path) noexcept {
    return refusesLinks() ? -1 : changed(symlinkat(target, AT_FDCWD, path));
}

int mkdir(const char* path, mode_t mode) noexcept {
    return changed(syscall(SYS_mkdirat, AT_FDCWD, path, mode));
}

int unlinkat(int folder, const char* path, int flags) noexcept {
    return changed(syscall(SYS_unlinkat, folder, path, flags));
}

int remove(const char* path) noexcept {
    const int result = unlinkat(AT_FDCWD, path, 0);
    return result != 0 && errno == EISDIR ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : result;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
