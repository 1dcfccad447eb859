#include "core/platform.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace rigmyride {
namespace {

constexpr std::array interruptions{SIGINT, SIGTERM};
std::mutex guardMutex;
volatile std::sig_atomic_t heldSignal = 0;

void holdSignal(int number) {
    heldSignal = number;
}

#ifdef _WIN32
using Handler = void (*)(int);

Handler install(int number, Handler handler) {
    return std::signal(number, handler);
}

Handler holdingHandler() {
    return holdSignal;
}
#else
// The host program's flags and mask must come back too, which std::signal would lose.
using Handler = struct sigaction;

Handler install(int number, const Handler& handler) {
    Handler previous{};
    sigaction(number, &handler, &previous);
    return previous;
}

Handler holdingHandler() {
    Handler handler{};
    handler.sa_handler = holdSignal;
    handler.sa_flags = SA_RESTART;
    return handler;
}
#endif

std::array<Handler, interruptions.size()> previousHandlers{};

} // namespace

bool standardErrorIsTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

void prepareProcess() {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#else
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

InterruptionGuard::InterruptionGuard() {
    guardMutex.lock();
    heldSignal = 0;
    for (std::size_t index = 0; index < interruptions.size(); ++index)
        previousHandlers[index] = install(interruptions[index], holdingHandler());
}

InterruptionGuard::~InterruptionGuard() {
    for (std::size_t index = 0; index < interruptions.size(); ++index)
        install(interruptions[index], previousHandlers[index]);
    const int held = heldSignal;
    guardMutex.unlock();
    if (held != 0) std::raise(held);
}

} // namespace rigmyride
