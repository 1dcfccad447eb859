#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rigmyride {

/// A reader's only way to the files that a model names.
class Companions {
public:
    virtual ~Companions() = default;

    /// A glTF buffer or a USD layer. Throws Unreadable.
    virtual std::string buffer(std::string name) = 0;
    /// An OBJ's material library. None if it is missing.
    virtual std::optional<std::string> materials(std::string name) = 0;
    /// An image, as asKeptImage() gives it. Empty if there is none.
    virtual std::string texture(std::string name) = 0;

    /// The files that were read, from the model's folder, in sorted order.
    [[nodiscard]] virtual std::vector<std::string> names() const = 0;
};

} // namespace rigmyride
