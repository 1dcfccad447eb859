#include "garage/fuse.hpp"

#include "garage/surface_net.hpp"

#include <utility>

namespace rigmyride::garage {
namespace {

/// The distance to some triangles, at whole-numbered nodes near them.
class Field {
public:
    struct Node {
        float distance = 3;
        Index shape = 0;
        Index lastSeen = 0; ///< The triangle that was measured last, from 1.
        bool isOutside = false;
    };

    /// From the origin to `far`.
    explicit Field(Vector3 far)
        : rows_(static_cast<std::size_t>(far.y) + 2), layers_(static_cast<std::size_t>(far.z) + 2),
          nodes_((static_cast<std::size_t>(far.x) + 2) * rows_ * layers_) {}

    Node& operator[](Vector3 place) {
        const auto step = [](double value) { return static_cast<std::size_t>(value); };
        return nodes_[(step(place.x) * rows_ + step(place.y)) * layers_ + step(place.z)];
    }

    void add(const Triangle& triangle, Index shape) {
        ++triangles_;
        const auto measureRound = [&](Vector3 point, double) {
            const Vector3 first{std::floor(point.x) - 1, std::floor(point.y) - 1, std::floor(point.z) - 1};
            for (const double x : {0, 1, 2, 3})
                for (const double y : {0, 1, 2, 3})
                    for (const double z : {0, 1, 2, 3}) {
                        const Vector3 place = first + Vector3{x, y, z};
                        Node& node = (*this)[place];
                        if (std::exchange(node.lastSeen, triangles_) == triangles_) continue;
                        const auto distance = static_cast<float>(distanceTo(triangle, place));
                        if (distance < node.distance) node = {distance, shape, triangles_};
                    }
        };
        forEachSample(triangle, 1, boundsOf(triangle).grown(1e3), measureRound);
    }

    /// Floods from a corner, so hollows that are closed off count as inside.
    void markOutside() {
        std::vector<std::size_t> front{0};
        while (!front.empty()) {
            const std::size_t at = front.back();
            front.pop_back();
            for (const std::size_t step : {rows_ * layers_, layers_, std::size_t{1}})
                for (const std::size_t next : {at - step, at + step})
                    if (next < nodes_.size() && !nodes_[next].isOutside &&
                        nodes_[next].distance > skinOffset) {
                        nodes_[next].isOutside = true;
                        front.push_back(next);
                    }
        }
    }

    /// The mean of the points where the skin crosses the edges of the cell round `middle`.
    Vector3 crossingIn(Vector3 middle) {
        Vector3 sum;
        double count = 0;
        for (const auto& [along, u] : {std::pair{unitX, unitY}, {unitY, unitZ}, {unitZ, unitX}})
            for (const Vector3 aside : {u + cross(along, u), u - cross(along, u)})
                for (const double side : {-0.5, 0.5}) {
                    const Vector3 from = middle + side * aside - along / 2;
                    const Node& a = (*this)[from];
                    const Node& b = (*this)[from + along];
                    if (a.isOutside == b.isOutside) continue;
                    sum += from + (skinOffset - a.distance) / (b.distance - a.distance) * along;
                    ++count;
                }
        return sum / count;
    }

private:
    std::size_t rows_;
    std::size_t layers_;
    std::vector<Node> nodes_;
    Index triangles_ = 0;
};

} // namespace

std::vector<Shape> fuse(std::span<const Shape> shapes, double cell, Random& random) {
    Box bounds;
    for (const Shape& shape : shapes)
        for (const Triangle& triangle : shape)
            bounds.enclose(boundsOf(triangle));
    bounds = bounds.grown(random.uniform(3, 4) * cell);
    const Transform toWorld =
        Transform::translation({bounds.x.low, bounds.y.low, bounds.z.low}) * Transform::scaling(cell);
    const Vector3 far = bounds.size() / cell;
    Field field(far);
    for (Index shape = 0; shape < shapes.size(); ++shape)
        for (const Triangle& triangle : moved(shapes[shape], toWorld.inverse()))
            field.add(triangle, shape);
    field.markOutside();

    const std::uint64_t seed = random.next();
    const Shape skin = surfaceNet(
        {{0, far.x}, {0, far.y}, {0, far.z}}, [&](Vector3 node) { return !field[node].isOutside; },
        [&](Vector3 middle) {
            Random noise(seed, static_cast<std::uint64_t>(2 * dot(middle, {1, 4096, 4096 * 4096})));
            return field.crossingIn(middle) + 0.04 * Vector3{noise.normal(), noise.normal(), noise.normal()};
        });
    std::vector<Shape> parts(shapes.size());
    for (const Triangle& triangle : skin)
        parts[field[centroid(triangle) + Vector3{0.5, 0.5, 0.5}].shape].push_back(triangle);
    for (Shape& part : parts)
        part = moved(std::move(part), toWorld);
    return parts;
}

} // namespace rigmyride::garage
