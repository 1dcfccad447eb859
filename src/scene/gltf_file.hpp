#pragma once

#include "scene/companions.hpp"

#include <nlohmann/json.hpp>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace rigmyride {

using Json = nlohmann::json;

/// Checked access to a glTF or GLB file's JSON and buffers. Throws Unreadable or Json::exception.
class GltfFile {
public:
    /// Both must outlive this.
    GltfFile(std::string_view bytes, Companions& companions);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    [[nodiscard]] const Json& json() const { return json_; }

    /// The entry of a top-level list, such as "nodes", that `index` refers to.
    [[nodiscard]] const Json& entry(const char* list, const Json& index) const;

    struct Values {
        std::size_t width = 0;
        std::vector<double> numbers; ///< Normalised where the accessor says so.
    };
    [[nodiscard]] Values accessor(const Json& index) const;

    /// Empty if its file is missing.
    [[nodiscard]] std::string imageBytes(const Json& image) const;

private:
    /// Replaces compressed views and primitives in the JSON with plain ones, so that nothing else meets them.
    void decompress();
    void decompressPrimitive(Json& primitive);
    /// Returns the number of a new buffer view that holds `bytes`.
    std::size_t addView(std::string bytes);
    [[nodiscard]] std::string_view bytesOfView(const Json& view) const;
    [[nodiscard]] std::string_view bufferView(const Json& index) const;
    [[nodiscard]] std::string loadBuffer(const std::string& uri) const;
    [[nodiscard]] std::vector<double> readNumbers(const Json& place, const Json& componentType,
                                                  std::size_t count, std::size_t width, bool normalize) const;

    Companions& companions_;
    Json json_;
    std::deque<std::string> loaded_;
    std::vector<std::string_view> buffers_;
};

/// The list `object[key]`, or an empty one.
const Json& listIn(const Json& object, const char* key);

/// Throws unless `value` is a whole number from 0 to 2^32.
std::size_t wholeNumber(const Json& value);

} // namespace rigmyride
