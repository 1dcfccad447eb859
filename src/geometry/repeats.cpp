#include "geometry/repeats.hpp"

#include <bit>

namespace rigmyride {

void Repeats::add(const Triangle& triangle) {
    // The first 19 bits of a float are its value to a thousandth.
    std::array<std::uint64_t, 3> edges{};
    for (std::size_t k = 0; k < 3; ++k) {
        const Vector3 edge = triangle[k] - triangle[(k + 1) % 3];
        edges[k] = (std::bit_cast<std::uint32_t>(static_cast<float>(dot(edge, edge))) + (1U << 12U)) >> 13U;
    }
    std::ranges::sort(edges);
    shapes_.emplace_back((edges[0] << 20U | edges[1]) << 20U | edges[2], area(triangle));
}

double Repeats::share() {
    std::ranges::sort(shapes_);
    double repeated = 0;
    double total = 0;
    for (std::size_t first = 0, end = 0; first < shapes_.size(); first = end) {
        double size = 0;
        for (; end < shapes_.size() && shapes_[end].first == shapes_[first].first; ++end)
            size += shapes_[end].second;
        total += size;
        if (end - first > 4) repeated += size;
    }
    return total > 0 ? repeated / total : 0;
}

} // namespace rigmyride
