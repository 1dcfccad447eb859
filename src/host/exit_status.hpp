#pragma once

#include <cstdint>

namespace rigmyride {

/// Of the command.
enum class ExitStatus : std::uint8_t {
    Done = 0,
    OurFault = 1,
    Usage = 2,
    NoWheels = 3,
    BadFile = 4,
    NeedsReview = 5,
    SomeFailed = 6
};

} // namespace rigmyride
