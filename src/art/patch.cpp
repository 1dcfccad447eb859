#include "art/patch.hpp"

#include "art/polygon_mesh.hpp"

namespace rigmyride::art {
namespace {

/// The chart as a globe, with its poles on the axle.
Vector3 onGlobe(Place place) {
    const double radius = std::sin(pi * place.along);
    return {-std::cos(pi * place.along), radius * std::cos(place.angle), radius * std::sin(place.angle)};
}

Place offGlobe(Vector3 point) {
    return {std::atan2(point.z, point.y), std::acos(std::clamp(-point.x, -1.0, 1.0)) / pi};
}

/// The landmark that is farthest from the outline.
Vector3 poleFor(std::span<const Vector3> outline, std::span<const Vector3> landmarks,
                const WheelChart& chart) {
    Vector3 pole;
    double least = infinity;
    for (const Vector3 landmark : landmarks) {
        const Vector3 candidate = onGlobe(chart.placeOf(landmark));
        double nearness = -1;
        for (std::size_t corner = 0; corner < outline.size(); corner += 1 + outline.size() / 256)
            nearness = std::max(nearness, dot(outline[corner], candidate));
        if (nearness >= least) continue;
        least = nearness;
        pole = candidate;
    }
    return pole;
}

/// Gauss-Seidel sweeps of the screened Laplace equation, which holds the border's values and fades over
/// `blend`. A face needn't be round, so they fade more slowly there.
void diffuse(std::vector<double>& values, const Patch& patch, const WheelChart& chart, double blend) {
    std::vector<std::vector<std::pair<Index, double>>> neighbours(values.size());
    for (const Corners& corners : patch.triangles)
        for (std::size_t k = 0; k < 3; ++k) {
            const double reach =
                std::lerp(4 * blend, blend, tyreShare(chart, patch.places[corners[k]].along));
            const Vector3 edge = patch.points[corners[(k + 1) % 3]] - patch.points[corners[k]];
            neighbours[corners[k]].emplace_back(corners[(k + 1) % 3],
                                                4 * square(reach) / (dot(edge, edge) + 1e-12));
        }
    for (int sweep = 0; sweep < 20; ++sweep)
        for (std::size_t point = patch.borderSize; point < values.size(); ++point) {
            double sum = 0;
            double total = 0;
            for (const auto& [neighbour, weight] : neighbours[point]) {
                sum += weight * values[neighbour];
                total += weight + 1;
            }
            values[point] = sum / total;
        }
}

} // namespace

// A stereographic projection from a point of the skin makes the hole the inside of a plane polygon.
Patch span(const Border& border, const WheelSkin& skin, const Profile& profile, double spacing) {
    const WheelChart& chart = skin.chart();
    const std::size_t count = border.points.size();
    Patch patch{border.points, {}, {}, count};
    std::vector<Vector3> outline;
    outline.reserve(count);
    for (const Vector3 point : border.points)
        outline.push_back(onGlobe(patch.places.emplace_back(chart.placeOf(point))));
    Transform frame = Transform::frame({}, poleFor(outline, skin.landmarks(), chart), unitY);
    for (Vector3& point : outline)
        point =
            Vector3{dot(point, frame.z), dot(point, frame.y), 0} / std::max(1 - dot(point, frame.x), 1e-6);
    const auto placeAt = [&](Vector3 flat) {
        return offGlobe(frame.direction({dot(flat, flat) - 1, 2 * flat.y, 2 * flat.x}) /
                        (dot(flat, flat) + 1));
    };
    const auto lift = [&](Vector3 flat) {
        const Place place = placeAt(flat);
        return chart.pointAt(place, profile.at(place.along));
    };

    double enclosed = 0;
    for (std::size_t corner = 0; corner < count; ++corner)
        enclosed += cross(outline[corner], outline[(corner + 1) % count]).z;
    // The patch is wound as its neighbours are, even where they are wound wrongly.
    patch.facesIn = enclosed < 0;
    if (patch.facesIn) {
        frame.z = -frame.z;
        for (Vector3& point : outline)
            point.x = -point.x;
    }
    PolygonMesh mesh(std::move(outline));
    patch.triangles = mesh.triangles();
    mesh.refine(lift, spacing);
    double uncovered = 0;
    for (const auto& [a, b, c] : mesh.triangles()) {
        const Triangle flat{mesh.points()[a], mesh.points()[b], mesh.points()[c]};
        uncovered += area({lift(flat[0]), lift(flat[1]), lift(flat[2])}) *
                     (skin.lookAt(placeAt(centroid(flat))) ? -1.0 / 3 : 1);
    }
    patch.gap = std::max(0.0, uncovered);
    if (patch.gap == 0) return patch;
    patch.triangles = mesh.triangles();
    for (const Vector3 flat : std::span(mesh.points()).subspan(count)) {
        patch.places.push_back(placeAt(flat));
        patch.points.push_back(lift(flat));
    }
    return patch;
}

void shape(Patch& patch, const WheelChart& chart, const std::function<double(Place)>& heightAt,
           double blend) {
    std::vector<double> offsets(patch.points.size());
    for (std::size_t point = 0; point < patch.borderSize; ++point)
        offsets[point] = chart.heightOf(patch.points[point]) - heightAt(patch.places[point]);
    diffuse(offsets, patch, chart, blend);
    for (std::size_t point = patch.borderSize; point < offsets.size(); ++point)
        patch.points[point] =
            chart.pointAt(patch.places[point], heightAt(patch.places[point]) + offsets[point]);
}

void keepAlongSeam(Patch& patch, const Border& border) {
    std::vector<std::size_t> marks;
    for (std::size_t corner = 0; corner < patch.borderSize; corner += 1 + patch.borderSize / 256)
        marks.push_back(corner);
    const auto isNearSeam = [&](Index point) -> bool {
        const auto distance = [&](std::size_t mark) {
            return length(border.points[mark] - patch.points[point]);
        };
        return border.isSeam[point < patch.borderSize ? point : std::ranges::min(marks, {}, distance)];
    };
    // Above the hub, a well is under the body wherever the seam is.
    std::erase_if(patch.triangles, [&](const Corners& corners) {
        return std::ranges::none_of(
            corners, [&](Index point) { return patch.points[point].y > 0 || isNearSeam(point); });
    });
}

std::vector<Vector3> normalsOf(const Patch& patch) {
    std::vector<Vector3> normals(patch.points.size());
    for (const auto& [a, b, c] : patch.triangles)
        for (const Index corner : {a, b, c})
            normals[corner] += areaVector({patch.points[a], patch.points[b], patch.points[c]});
    for (Vector3& normal : normals)
        normal = length(normal) > 0 ? normalized(normal) : unitY;
    return normals;
}

} // namespace rigmyride::art
