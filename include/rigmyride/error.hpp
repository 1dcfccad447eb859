#pragma once

#include <stdexcept>
#include <string>

namespace rigmyride {

enum class ErrorKind {
    Usage,    ///< An option is unknown or out of range.
    NoWheels, ///< The mesh was read, and no wheel was found on it.
    BadInput, ///< An input is unreadable or beyond a limit.
    BadOutput ///< The output can't be written.
};

/// The only exception that bad input causes. Its message names the file and the cause.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    [[nodiscard]] ErrorKind kind() const { return kind_; }

private:
    ErrorKind kind_;
};

} // namespace rigmyride
