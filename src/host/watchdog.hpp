#pragma once

#include <limits>
#include <string>

namespace rigmyride {

struct ProcessLimits {
    double seconds = std::numeric_limits<double>::infinity(); ///< On the clock.
    double processorSeconds = std::numeric_limits<double>::infinity();
    double bytes = std::numeric_limits<double>::infinity(); ///< Resident.
    bool needsParent = true; ///< It works for its parent, and ends when that is gone.
};

/// Ends this process with exit status 4 and "error: <subject> took more than ..." once it passes a limit.
/// It waits while an InterruptionGuard lives, so output stays whole.
void startWatchdog(const ProcessLimits& limits, const std::string& subject);

/// Raises the limit on processor time, for work that has only now become known.
void grantProcessorTime(double seconds);

/// This process's memory, in bytes.
double residentMemory();

} // namespace rigmyride
