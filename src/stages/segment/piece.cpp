#include "stages/segment/piece.hpp"

namespace rigmyride {

Cylinder reachOf(const Cylinder& wheel) {
    return wheel.grown(0.15 * wheel.radius, 0.6 * wheel.radius);
}

std::vector<Piece> piecesAt(const Surface& surface, const Cylinder& wheel) {
    const Cylinder reach = reachOf(wheel);
    const Box near = reach.bounds().grown(0.2 * wheel.radius);
    const PolarFrame polar(wheel);
    std::vector<Piece> parts;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!surface.pieceBounds[piece].overlaps(near)) continue;
        Piece part{piece, surface.pieces[piece], surface.pieceBounds[piece], {}};
        for (const Sample& sample :
             samplesInside(surface, surface.trianglesNear(reach.bounds(), piece), reach, wheel.radius / 28)) {
            part.patches.push_back({polar(sample.point), sample.area});
            part.area += sample.area;
        }
        const auto measure = [&](Vector3 point) {
            const Polar place = polar(point);
            part.axial.add(place.axial);
            part.radial.add(place.radial);
        };
        // A few corners tell that a body or a whole fused skin is no part of the wheel.
        for (std::size_t place = 0; place < part.triangles.size(); place += 1 + part.triangles.size() / 64)
            measure(surface.triangle(part.triangles[place])[0]);
        if (part.radial.high < 2)
            for (const Index vertex : surface.verticesOf(part.triangles))
                measure(surface.vertices[vertex]);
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
