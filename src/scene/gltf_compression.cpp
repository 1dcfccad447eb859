#include "scene/gltf_compression.hpp"

#include "scene/gltf_file.hpp"
#include "scene/unreadable.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace rigmyride {

std::string decodeMeshopt(const Json& extension, std::string_view compressed) {
    const std::size_t count = wholeNumber(extension.at("count"));
    const std::size_t stride = wholeNumber(extension.at("byteStride"));
    const auto mode = extension.at("mode").get<std::string>();
    const std::string filter = extension.value("filter", "NONE");
    // The library asserts these and doesn't check them. No stream shrinks more than about a thousandfold.
    const bool isVertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
    const bool isIndices =
        (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
    const bool isSmall = stride == 4 || stride == 8;
    const std::map<std::string, void (*)(void*, std::size_t, std::size_t)> filters{
        {"OCTAHEDRAL", isSmall ? meshopt_decodeFilterOct : nullptr},
        {"COLOR", isSmall ? meshopt_decodeFilterColor : nullptr},
        {"QUATERNION", stride == 8 ? meshopt_decodeFilterQuat : nullptr},
        {"EXPONENTIAL", meshopt_decodeFilterExp}};
    const auto unfilter = isVertices && filters.contains(filter) ? filters.at(filter) : nullptr;
    if ((!isVertices && !isIndices) || (filter != "NONE" && unfilter == nullptr) || compressed.empty() ||
        count * stride > 2048 * compressed.size())
        throw Unreadable("a meshopt buffer view has an impossible mode, filter or size");

    std::string bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(&compressed.front());
    const int status =
        isVertices ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, compressed.size())
        : mode == "INDICES"
            ? meshopt_decodeIndexSequence(bytes.data(), count, stride, source, compressed.size())
            : meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, compressed.size());
    if (status != 0) throw Unreadable("its meshopt data is damaged");
    if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
    return bytes;
}

DracoMesh decodeDraco(const Json& extension, std::string_view compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.data(), compressed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw Unreadable("its Draco data is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex corner : mesh.face(face))
            result.indices.push_back(corner.value());
    for (const auto& [name, number] : extension.at("attributes").items()) {
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(wholeNumber(number)));
        if (attribute == nullptr || attribute->num_components() < 1 || attribute->num_components() > 4)
            throw Unreadable("its Draco data lacks " + name);
        DracoMesh::Values& values = result.attributes[name];
        values.width = attribute->num_components();
        values.numbers.resize(values.width * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute->ConvertValue(attribute->mapped_index(point),
                                    &values.numbers[values.width * point.value()]);
    }
    return result;
}

} // namespace rigmyride
