// Preloaded into a program, it sends that program the signal INTERRUPT_WITH after each file that it renames.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <unistd.h>

extern "C" int rename(const char* from, const char* to) noexcept {
    const int result = renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (const char* number = std::getenv("INTERRUPT_WITH")) kill(getpid(), std::stoi(number));
    return result;
}
