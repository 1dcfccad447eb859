#pragma once

// All code that differs between operating systems stands behind this header.
namespace rigmyride {

bool standardErrorIsTerminal();

/// Lets the console show UTF-8, and makes a write past the file size limit fail instead of ending the
/// process.
void prepareProcess();

/// While one lives, Ctrl-C and requests to terminate wait.
class InterruptionGuard {
public:
    InterruptionGuard();
    ~InterruptionGuard();
    InterruptionGuard(const InterruptionGuard&) = delete;
    InterruptionGuard& operator=(const InterruptionGuard&) = delete;
};

} // namespace rigmyride
