#pragma once

#include <map>
#include <string>

namespace rigmyride {

/// For a program's main(), once; the library leaves its host's signals alone. Makes Ctrl-C and requests to
/// terminate wait for an InterruptionGuard, keeps children's exit statuses, and makes a write past the file
/// size limit fail instead of ending the process.
void installSignalHandlers();

/// Environment variables that make installSignalHandlers() in a child ignore the interruptions that this
/// process ignores, as under nohup. A Process starts with none ignored.
std::map<std::string, std::string> signalEnvironment();

/// Marks work that must not be cut short. Only one lives at a time. It changes no handler, so it holds
/// signals back only after installSignalHandlers().
class InterruptionGuard {
public:
    InterruptionGuard();
    ~InterruptionGuard();
    InterruptionGuard(const InterruptionGuard&) = delete;
    InterruptionGuard& operator=(const InterruptionGuard&) = delete;
};

} // namespace rigmyride
