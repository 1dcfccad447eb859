#include "geometry/neighbours.hpp"

#include <nanoflann.hpp>

namespace rigmyride {
namespace {

// NOLINTBEGIN(readability-identifier-naming): nanoflann sets these names.
struct Cloud {
    std::span<const Vector3> points;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return axis == 0 ? points[index].x : axis == 1 ? points[index].y : points[index].z;
    }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const {
        return false;
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

struct Neighbours::State {
    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 3, Index> tree{
        3, cloud, {24}};

    explicit State(std::span<const Vector3> points) : cloud{points} {}
};

Neighbours::Neighbours(std::span<const Vector3> points) : state_(std::make_unique<State>(points)) {}
Neighbours::~Neighbours() = default;

Index Neighbours::nearest(Vector3 place) const {
    Index found = 0;
    double squaredDistance = 0;
    state_->tree.knnSearch(std::array{place.x, place.y, place.z}.data(), 1, &found, &squaredDistance);
    return found;
}

std::vector<Index> Neighbours::within(Vector3 place, double radius) const {
    std::vector<nanoflann::ResultItem<Index, double>> matches;
    state_->tree.radiusSearch(std::array{place.x, place.y, place.z}.data(), square(radius), matches,
                              {0, false});
    std::vector<Index> found;
    found.reserve(matches.size());
    for (const auto& match : matches)
        found.push_back(match.first);
    return found;
}

std::vector<std::vector<Index>> densityClusters(std::span<const Vector3> points, double radius,
                                                std::size_t fewest) {
    const Neighbours neighbours(points);
    std::vector<bool> isTaken(points.size());
    std::vector<std::vector<Index>> clusters;
    for (Index first = 0; first < points.size(); ++first) {
        if (isTaken[first] || neighbours.within(points[first], radius).size() < fewest) continue;
        std::vector<Index>& cluster = clusters.emplace_back(1, first);
        isTaken[first] = true;
        for (std::size_t next = 0; next < cluster.size(); ++next) {
            const std::vector<Index> around = neighbours.within(points[cluster[next]], radius);
            if (around.size() < fewest) continue;
            for (const Index point : around) {
                if (!isTaken[point]) cluster.push_back(point);
                isTaken[point] = true;
            }
        }
    }
    return clusters;
}

} // namespace rigmyride
