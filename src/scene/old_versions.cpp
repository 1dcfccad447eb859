#include "scene/old_versions.hpp"

#include "core/text.hpp"
#include "scene/unreadable.hpp"

#include <charconv>

namespace rigmyride {
namespace {

/// Such as 6100 for FBX 6.1; 0 if it isn't stated.
int fbxVersion(std::string_view bytes) {
    constexpr std::size_t versionPlace = 23;
    if (bytes.starts_with("Kaydara FBX Binary") && bytes.size() > versionPlace + 1)
        return static_cast<unsigned char>(bytes[versionPlace]) +
               256 * static_cast<unsigned char>(bytes[versionPlace + 1]);
    constexpr std::string_view key = "FBXVersion:";
    int version = 0;
    if (const std::size_t place = bytes.find(key); place != std::string_view::npos) {
        const std::string_view number = trimmed(bytes.substr(place + key.size(), 16));
        std::from_chars(number.data(), number.data() + number.size(), version);
    }
    return version;
}

} // namespace

void checkFbxVersion(std::string_view bytes) {
    if (const int version = fbxVersion(bytes); version >= 1000 && version < 7100)
        throw Unreadable("it is FBX " + std::to_string(version / 1000) + "." +
                         std::to_string(version / 100 % 10) +
                         ", which is too old to be read; save it as FBX 2011 or later, or as GLB");
}

void checkGltfVersion(std::string_view version) {
    if (version == "1" || version.starts_with("1.") || version.starts_with("0."))
        throw Unreadable("it is glTF " + std::string(version) +
                         ", which is too old to be read; convert it to glTF 2, as gltf-pipeline does");
}

} // namespace rigmyride
