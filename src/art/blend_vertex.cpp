#include "art/blend_vertex.hpp"

namespace rigmyride {

void addVertex(Primitive& to, const Primitive& from, Corners corners, Vector3 weights) {
    const std::array shares{weights.x, weights.y, weights.z};
    Vector3 position;
    for (std::size_t k = 0; k < 3; ++k)
        position += shares[k] * from.positions[corners[k]];
    to.positions.push_back(position);
    const std::size_t vertex = to.positions.size() - 1;
    for (Attribute& attribute : to.attributes) {
        const Attribute& source = *from.attribute(attribute.name);
        for (std::size_t column = 0; column < source.width; ++column) {
            double value = 0;
            for (std::size_t k = 0; k < 3; ++k)
                value += shares[k] * source.values[source.width * corners[k] + column];
            attribute.values.push_back(static_cast<float>(value));
        }
        if (attribute.name != "NORMAL" && attribute.name != "TANGENT") continue;
        const Vector3 blended = attribute.vector(vertex);
        attribute.setVector(vertex, length(blended) > 1e-6 ? normalized(blended) : source.vector(corners[0]));
        if (attribute.width == 4) attribute.values.back() = attribute.values.back() < 0 ? -1 : 1;
    }
}

} // namespace rigmyride
