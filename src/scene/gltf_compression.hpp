#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Both throw Unreadable.
namespace rigmyride {

/// The plain bytes of a buffer view, from its EXT_meshopt_compression or KHR_meshopt_compression object.
std::string decodeMeshopt(const nlohmann::json& extension, std::string_view compressed);

struct DracoMesh {
    struct Values {
        std::size_t width = 0;
        std::vector<float> numbers;
    };
    std::map<std::string, Values> attributes; ///< As stored: whole numbers aren't normalised.
    std::vector<std::uint32_t> indices;
};

/// A primitive, from its KHR_draco_mesh_compression object.
DracoMesh decodeDraco(const nlohmann::json& extension, std::string_view compressed);

} // namespace rigmyride
