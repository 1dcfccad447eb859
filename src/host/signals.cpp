#include "host/signals.hpp"

#include "host/platform.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <sstream>

namespace rigmyride {
namespace {

constexpr const char* ignoredVariable = "RIGMYRIDE_IGNORED_SIGNALS";

std::mutex guardMutex;
std::atomic<bool> isGuarded = false;
/// The signal that is to end the process, or 0.
std::atomic<int> interruption = 0;

void onInterruption(int number);

#ifdef _WIN32
bool isIgnored(int /*number*/) {
    return false;
}

void handle(int number) {
    std::signal(number, onInterruption);
}
#else
bool isIgnored(int number) {
    struct sigaction action{};
    return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void handle(int number) {
    struct sigaction action{};
    action.sa_handler = onInterruption;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(number, &action, nullptr);
}
#endif

/// Ends the process as the signal would have, so that a shell sees the cause.
void endIfInterrupted() {
    const int number = interruption;
    if (number == 0) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
    // A container's first process outlives its own signals.
    std::_Exit(128 + number);
}

// This and the guard each set their own flag before they read the other's, so one of them sees both.
void onInterruption(int number) {
    interruption = number;
    if (!isGuarded) endIfInterrupted();
    // Windows forgets a handler when it calls it.
    handle(number);
}

} // namespace

void installSignalHandlers() {
    std::istringstream inherited(environmentVariable(ignoredVariable).value_or(""));
    for (int number = 0; inherited >> number;)
        std::signal(number, SIG_IGN);
    for (const int number : {SIGINT, SIGTERM})
        if (!isIgnored(number)) handle(number);
#ifndef _WIN32
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
#endif
}

std::map<std::string, std::string> signalEnvironment() {
    std::map<std::string, std::string> variables;
#ifndef _WIN32
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
        if (isIgnored(number)) variables[ignoredVariable] += std::to_string(number) + " ";
#endif
    return variables;
}

InterruptionGuard::InterruptionGuard() {
    guardMutex.lock();
    isGuarded = true;
    endIfInterrupted();
}

InterruptionGuard::~InterruptionGuard() {
    isGuarded = false;
    endIfInterrupted();
    guardMutex.unlock();
}

} // namespace rigmyride
