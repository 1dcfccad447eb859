#include "stages/cut/part.hpp"

namespace rigmyride {

Cylinder reachOf(const Cylinder& wheel) {
    return wheel.grown(0.15 * wheel.radius, 0.6 * wheel.radius);
}

std::vector<Part> partsAt(const Surface& surface, const Cylinder& wheel) {
    const Cylinder reach = reachOf(wheel);
    const Box near = reach.bounds().grown(0.2 * wheel.radius);
    const PolarFrame polar(wheel);
    std::vector<Part> parts;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!surface.pieceBounds[piece].overlaps(near)) continue;
        Part part{surface.pieces[piece], surface.pieceBounds[piece], {}};
        for (const Sample& sample : samplesInside(surface, part.triangles, reach, wheel.radius / 28)) {
            part.patches.push_back({polar(sample.point), sample.area});
            part.area += sample.area;
        }
        for (const Index triangle : part.triangles)
            for (const Vector3 corner : surface.triangle(triangle)) {
                const Polar place = polar(corner);
                part.axial.add(place.axial);
                part.radial.add(place.radial);
            }
        part.isInside = part.radial.high * wheel.radius <= reach.radius &&
                        std::max(part.axial.high, -part.axial.low) * wheel.radius <= reach.length / 2;
        parts.push_back(std::move(part));
    }
    return parts;
}

double outboardSign(const Surface& surface, const Cylinder& wheel) {
    const double inwards = wheel.axial(surface.bounds.center());
    if (std::abs(inwards) < wheel.length / 2 + 0.2 * wheel.radius) return 0;
    return inwards < 0 ? 1 : -1;
}

} // namespace rigmyride
