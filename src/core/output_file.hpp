#pragma once

#include <optional>
#include <string>

namespace rigmyride {

struct OutputFile {
    std::string name;                 ///< A path within the folder.
    std::optional<std::string> bytes; ///< None removes an earlier file of this name.
};

} // namespace rigmyride
