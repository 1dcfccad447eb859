#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace rigmyride {

/// The only way to the files that a model names. A name can't lead to the network or to a device, and only
/// images and material libraries come from outside the model's folder.
class Companions {
public:
    explicit Companions(const std::filesystem::path& model);

    /// A glTF buffer. Throws Unreadable.
    std::string buffer(std::string name);
    /// An OBJ's material library, in any letter case. None if it is missing.
    std::optional<std::string> materials(std::string name);
    /// A PNG or JPEG file, looked for in any letter case and in nearby folders too. Empty if there is none.
    std::string texture(std::string name);

    /// The files that were read, from the model's folder.
    [[nodiscard]] const std::set<std::string>& names() const { return names_; }

private:
    [[nodiscard]] bool isOwn(const std::filesystem::path& name) const;
    std::string read(const std::filesystem::path& name);

    std::filesystem::path model_;
    std::filesystem::path folder_;
    std::set<std::string> names_;
};

} // namespace rigmyride
