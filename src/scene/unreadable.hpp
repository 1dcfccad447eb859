#pragma once

#include <stdexcept>

namespace rigmyride {

/// Why a file can't be read. readScene adds the file's name.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace rigmyride
