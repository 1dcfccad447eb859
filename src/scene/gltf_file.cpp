#include "scene/gltf_file.hpp"

#include "core/text.hpp"
#include "geometry/vector.hpp"
#include "scene/gltf_compression.hpp"
#include "scene/limits.hpp"
#include "scene/old_versions.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

namespace rigmyride {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF buffers are copied without swapping bytes");

template <class Number>
Number load(const char* bytes) {
    Number value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size, const char* what) {
    if (offset > bytes.size() || size > bytes.size() - offset)
        throw Unreadable(std::string("the file is truncated or damaged: ") + what +
                         " runs past the end of its data");
    return bytes.substr(offset, size);
}

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Chunks splitGlb(std::string_view bytes) {
    checkGltfVersion(std::to_string(load<std::uint32_t>(&slice(bytes, 4, 4, "the header").front())));
    bytes = slice(bytes, 0, load<std::uint32_t>(&slice(bytes, 8, 4, "the header").front()),
                  "the length in the header");
    const auto chunk = [&](std::size_t offset) {
        return slice(bytes, offset + 8, load<std::uint32_t>(&slice(bytes, offset, 8, "a chunk").front()),
                     "a chunk");
    };
    const std::string_view json = chunk(12);
    return {json, 20 + json.size() < bytes.size() ? chunk(20 + json.size()) : std::string_view()};
}

/// Copying and writing JSON recurse, so very deep input would overflow the stack. The parser's own callback
/// could tell too, but takes quadratic time on long lists.
void checkDepth(std::string_view text) {
    int depth = 0;
    bool isInString = false;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const char letter = text[place];
        if (letter == '"') isInString = !isInString;
        if (letter == '\\') ++place;
        if (isInString) continue;
        if (letter == ']' || letter == '}') --depth;
        if ((letter == '[' || letter == '{') && ++depth > 100)
            throw Unreadable("its JSON is nested more than 100 deep");
    }
}

Json parse(std::string_view text) {
    checkDepth(text);
    // The parser would take a zero byte for the end. Some exporters pad with them.
    if (text.find('\0') < text.find_last_not_of('\0'))
        throw Unreadable("it is damaged, or is not glTF: its JSON isn't UTF-8 text");
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw Unreadable("the file is truncated, or is not glTF: its JSON breaks off at byte " +
                         std::to_string(error.byte));
    }
}

std::string decodeDataUri(std::string_view uri) {
    const std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos) throw Unreadable("a data URI is not in base64");
    std::string text(uri.substr(start + marker.size()));
    text.resize((text.size() + 3) / 4 * 4, '=');
    std::string bytes(text.size() / 4 * 3, '\0');
    if (EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<unsigned char*>(text.data()), static_cast<int>(text.size())) < 0)
        throw Unreadable("a data URI is damaged");
    bytes.resize((text.find_last_not_of('=') + 1) * 3 / 4);
    return bytes;
}

template <class Number>
std::vector<double> decode(std::string_view view, std::size_t offset, std::size_t stride, std::size_t count,
                           std::size_t width, bool normalize) {
    if (count == 0) return {};
    stride = std::max(stride, width * sizeof(Number));
    const char* bytes =
        slice(view, offset, (count - 1) * stride + width * sizeof(Number), "an accessor").data();
    const bool scaled = normalize && std::is_integral_v<Number>;
    std::vector<double> numbers(count * width);
    for (std::size_t item = 0; item < count; ++item)
        for (std::size_t component = 0; component < width; ++component) {
            const double value = load<Number>(bytes + item * stride + component * sizeof(Number));
            numbers[item * width + component] =
                scaled ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
        }
    return numbers;
}

std::size_t wholeNumberIn(const Json& object, const char* key) {
    return object.contains(key) ? wholeNumber(object[key]) : 0;
}

} // namespace

const Json& listIn(const Json& object, const char* key) {
    static const Json empty = Json::array();
    if (!object.contains(key)) return empty;
    if (!object[key].is_array()) throw Unreadable(std::string("'") + key + "' is not a list");
    return object[key];
}

std::size_t wholeNumber(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > 0x1p32 || number != std::floor(number))
        throw Unreadable("an index or size is not a whole number in range: " + value.dump().substr(0, 40));
    return static_cast<std::size_t>(number);
}

GltfFile::GltfFile(std::string_view bytes, Companions& companions) : companions_(companions) {
    const Chunks chunks = bytes.starts_with("glTF") ? splitGlb(bytes) : Chunks{bytes, {}};
    json_ = parse(chunks.json);
    // Early files give the version as a number.
    const Json stated = json_.contains("asset") ? json_["asset"].value("version", Json()) : Json();
    const std::string version = stated.is_string() ? stated.get<std::string>() : stated.dump();
    checkGltfVersion(version);
    if (!version.starts_with("2.")) throw Unreadable("not a glTF 2 file");
    const Json& buffers = listIn(json_, "buffers");

    for (const Json& buffer : buffers)
        buffers_.push_back(buffer.contains("uri")
                               ? loaded_.emplace_back(loadBuffer(buffer["uri"].get<std::string>()))
                               : chunks.binary);
    decompress();
}

std::size_t GltfFile::addView(std::string bytes) {
    buffers_.emplace_back(loaded_.emplace_back(std::move(bytes)));
    json_["bufferViews"].push_back({{"buffer", buffers_.size() - 1}, {"byteLength", buffers_.back().size()}});
    return json_["bufferViews"].size() - 1;
}

void GltfFile::decompress() {
    for (std::size_t number = 0; number < listIn(json_, "bufferViews").size(); ++number)
        for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
            const Json extensions = json_["bufferViews"][number].value("extensions", Json::object());
            if (!extensions.contains(name)) continue;
            const std::size_t plain = addView(decodeMeshopt(extensions[name], bytesOfView(extensions[name])));
            Json& view = json_["bufferViews"][number];
            view["byteOffset"] = 0;
            view.update(json_["bufferViews"][plain]);
        }
    for (std::size_t mesh = 0; mesh < listIn(json_, "meshes").size(); ++mesh)
        for (std::size_t number = 0; number < listIn(json_["meshes"][mesh], "primitives").size(); ++number)
            decompressPrimitive(json_["meshes"][mesh]["primitives"][number]);
}

void GltfFile::decompressPrimitive(Json& primitive) {
    const Json extension = primitive.value("/extensions/KHR_draco_mesh_compression"_json_pointer, Json());
    if (extension.is_null()) return;
    const DracoMesh mesh = decodeDraco(extension, bufferView(extension.at("bufferView")));
    const auto addAccessor = [&](const auto& numbers, int componentType, std::size_t width) {
        const std::size_t view =
            addView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(numbers[0])});
        json_["accessors"].push_back({{"bufferView", view},
                                      {"componentType", componentType},
                                      {"count", numbers.size() / width},
                                      {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
        return json_["accessors"].size() - 1;
    };
    for (auto [name, values] : mesh.attributes) {
        // Draco has scaled them itself unless they are still beyond 1.
        const Json& declared = entry("accessors", primitive.at("attributes").at(name));
        if (declared.value("normalized", false) &&
            std::ranges::any_of(values.numbers, [](float value) { return std::abs(value) > 1; })) {
            const std::map<std::size_t, float> largest{
                {5120, 127.0F}, {5121, 255.0F}, {5122, 32767.0F}, {5123, 65535.0F}};
            const auto scale = largest.find(wholeNumber(declared.at("componentType")));
            for (float& value : values.numbers)
                value /= scale == largest.end() ? 1 : scale->second;
        }
        primitive["attributes"][name] = addAccessor(values.numbers, 5126, values.width);
    }
    primitive["indices"] = addAccessor(mesh.indices, 5125, 1);
    primitive["mode"] = 4;
}

std::string GltfFile::loadBuffer(const std::string& uri) const {
    return uri.starts_with("data:") ? decodeDataUri(uri) : companions_.buffer(percentDecoded(uri));
}

const Json& GltfFile::entry(const char* list, const Json& index) const {
    const Json& entries = listIn(json_, list);
    if (wholeNumber(index) >= entries.size())
        throw Unreadable("it refers to entry " + index.dump() + " of '" + list + "', which doesn't exist");
    return entries[wholeNumber(index)];
}

std::string_view GltfFile::bufferView(const Json& index) const {
    return bytesOfView(entry("bufferViews", index));
}

std::string_view GltfFile::bytesOfView(const Json& view) const {
    const std::size_t buffer = wholeNumber(view.at("buffer"));
    if (buffer >= buffers_.size()) throw Unreadable("a buffer view refers to a buffer that doesn't exist");
    return slice(buffers_[buffer], wholeNumberIn(view, "byteOffset"), wholeNumber(view.at("byteLength")),
                 "a buffer view");
}

std::vector<double> GltfFile::readNumbers(const Json& place, const Json& componentType, std::size_t count,
                                          std::size_t width, bool normalize) const {
    static const std::map<std::size_t, decltype(&decode<float>)> decoders{
        {5120, decode<std::int8_t>},   {5121, decode<std::uint8_t>},  {5122, decode<std::int16_t>},
        {5123, decode<std::uint16_t>}, {5125, decode<std::uint32_t>}, {5126, decode<float>}};
    const auto decoder = decoders.find(wholeNumber(componentType));
    if (decoder == decoders.end()) throw Unreadable("an accessor has an unknown component type");
    const std::size_t stride = wholeNumberIn(entry("bufferViews", place.at("bufferView")), "byteStride");
    if (stride > 252) throw Unreadable("a buffer view's stride is above 252");
    return decoder->second(bufferView(place["bufferView"]), wholeNumberIn(place, "byteOffset"), stride, count,
                           width, normalize);
}

GltfFile::Values GltfFile::accessor(const Json& index) const {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& accessor = entry("accessors", index);
    const auto type = widths.find(accessor.at("type").get<std::string>());
    if (type == widths.end()) throw Unreadable("an accessor has an unknown type");
    const std::size_t width = type->second;
    const std::size_t count = wholeNumber(accessor.at("count"));
    const bool normalize = accessor.value("normalized", false);
    checkLimit(count / 3, mostTriangles, "triangles");

    Values values{width, {}};
    if (accessor.contains("bufferView"))
        values.numbers = readNumbers(accessor, accessor.at("componentType"), count, width, normalize);
    else if (count * width <= 100'000'000)
        values.numbers.resize(count * width);
    else
        throw Unreadable("an accessor without data claims more than 100 million numbers");
    if (!accessor.contains("sparse")) return values;

    const Json& sparse = accessor["sparse"];
    const std::size_t changes = wholeNumber(sparse.at("count"));
    const auto places =
        readNumbers(sparse.at("indices"), sparse.at("indices").at("componentType"), changes, 1, false);
    const auto changed =
        readNumbers(sparse.at("values"), accessor.at("componentType"), changes, width, normalize);
    for (std::size_t k = 0; k < changes; ++k) {
        if (!Interval{0, static_cast<double>(count) - 1}.contains(places[k]))
            throw Unreadable("a sparse accessor's index is out of range");
        std::copy_n(&changed[k * width], width, &values.numbers[static_cast<std::size_t>(places[k]) * width]);
    }
    return values;
}

std::string GltfFile::imageBytes(const Json& image) const {
    if (image.contains("bufferView")) return std::string(bufferView(image["bufferView"]));
    const std::string uri = image.value("uri", "");
    return uri.starts_with("data:") ? decodeDataUri(uri) : companions_.texture(percentDecoded(uri));
}

} // namespace rigmyride
