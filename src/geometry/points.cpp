#include "geometry/points.hpp"

#include "core/parallel.hpp"

namespace rigmyride {

Box boundsOfMany(std::span<const Vector3> points, const Transform& transform) {
    Box bounds;
    for (const Box& part : mapBlocks(points.size(), [&](std::size_t begin, std::size_t end) {
             Box box;
             for (const Vector3& point : points.subspan(begin, end - begin))
                 box.add(transform.point(point));
             return box;
         }))
        bounds.enclose(part);
    return bounds;
}

void transformAll(std::span<Vector3> points, const Transform& transform) {
    forEachInBlocks(points.size(), [points, transform](std::size_t index) {
        points[index] = transform.point(points[index]);
    });
}

} // namespace rigmyride
