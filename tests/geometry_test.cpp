#include "core/random.hpp"
#include "garage/shapes.hpp"
#include "geometry/hull.hpp"
#include "geometry/polar_samples.hpp"
#include "geometry/polygon.hpp"
#include "geometry/weld.hpp"

#include <gtest/gtest.h>

namespace rigmyride {
namespace {

Surface surfaceOf(const garage::Shape& shape) {
    std::vector<Vector3> points;
    std::vector<Corners> triangles;
    for (const Triangle& triangle : shape) {
        const auto first = static_cast<Index>(points.size());
        triangles.push_back({first, first + 1, first + 2});
        points.insert(points.end(), triangle.begin(), triangle.end());
    }
    return weld(points, triangles);
}

TEST(Polygons, AStarWithHolesIsFilledOnceAndFacesOneWay) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        std::vector<Vector3> points;
        double expected = 0;
        const auto star = [&](Vector3 center, Interval radii, double turn, double sign) {
            std::vector<Index> ring;
            for (int step = 0; step < 12; ++step) {
                const double angle = turn * step * pi / 6;
                ring.push_back(static_cast<Index>(points.size()));
                points.push_back(center + random.uniform(radii.low, radii.high) *
                                              Vector3{std::cos(angle), std::sin(angle), 0});
            }
            for (std::size_t k = 0; k < ring.size(); ++k)
                expected += sign * area({center, points[ring[k]], points[ring[(k + 1) % ring.size()]]});
            return ring;
        };
        const std::vector<Index> outline = star({}, {6, 20}, 1, 1);
        std::vector<std::vector<Index>> holes;
        for (const double x : {-2.5, 0.0, 2.5})
            for (const double y : {-2.5, 0.0, 2.5})
                if (random.uniform() < 0.5) holes.push_back(star({x, y, 0}, {0.3, 1}, x < 0 ? 1 : -1, -1));
        double filled = 0;
        for (const auto& [a, b, c] : triangulate(points, outline, holes)) {
            EXPECT_GT(areaVector({points[a], points[b], points[c]}).z, -1e-9) << seed;
            filled += area({points[a], points[b], points[c]});
        }
        EXPECT_NEAR(filled, expected, 1e-6) << seed;
    }
}

TEST(Welding, JoinsASoupIntoPiecesByTheirEdges) {
    using garage::operator+;
    const Surface surface =
        surfaceOf(garage::box({0, 0, 0}, {0.5, 0.5, 0.5}) + garage::box({0.5, 0.5, 0.5}, {1, 1, 1}));
    EXPECT_EQ(surface.vertices.size(), 15U);
    EXPECT_EQ(surface.pieces.size(), 2U);
}

TEST(ConvexHull, HasABoxsVolumeCentroidAndMoments) {
    std::vector<Vector3> points = surfaceOf(garage::box({0, 0, 0}, {1, 2, 3})).vertices;
    points.push_back({0.2, 0.2, 0.2});
    const Hull hull = convexHull(points);
    EXPECT_EQ(hull.points.size(), 8U);
    EXPECT_NEAR(hull.volume, 6, 1e-6);
    EXPECT_LT(length(hull.centroid - Vector3{0.5, 1, 1.5}), 1e-6);
    EXPECT_NEAR(hull.secondMoment.zz, 6 * 9 / 12.0, 1e-6);
}

TEST(ManyPoints, GiveTheSameExtremesAndOutlineAsAFewWould) {
    Random random(1);
    const std::vector<Vector3> corners = surfaceOf(garage::box({0, 0, 0}, {1, 2, 3})).vertices;
    std::vector<Vector3> points(200000);
    for (std::size_t index = 0; index < points.size(); ++index)
        points[index] = {random.uniform(0.1, 0.9), random.uniform(0.1, 1.9),
                         0.1 + 1.4e-5 * static_cast<double>(index)};
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        points[20011 * corner + 7] = corners[corner];
    EXPECT_EQ(extremePoints(points, sphereDirections(64)), corners);
    EXPECT_EQ(convexOutline(points), convexOutline(corners));
}

TEST(Welding, JoinsALargeSoupAcrossItsSlabsAndBlocks) {
    const Surface surface = surfaceOf(garage::band({-0.1, 0.1}, {0.3, 0.5}, 6000));
    EXPECT_EQ(surface.vertices.size(), 4 * 6000U);
    EXPECT_EQ(surface.pieces.size(), 1U);
}

TEST(ConvexHull, IsEmptyForFlatPoints) {
    EXPECT_TRUE(convexHull(std::vector{Vector3{}, unitX, unitY, unitX + unitY, 2 * unitX}).points.empty());
}

TEST(InitialCylinder, FitsAWheelAtAnyHeading) {
    Random random(0);
    for (int trial = 0; trial < 10; ++trial) {
        const Transform hub =
            Transform::translation({0.3, -0.2, 0.1}) * Transform::rotation(unitZ, random.uniform(0, pi));
        const Surface wheel = surfaceOf(garage::moved(garage::band({-0.02, 0.02}, {0, 0.1}, 32), hub));
        const Cylinder cylinder = initialCylinder(wheel.vertices);
        EXPECT_LT(length(cylinder.center - hub.origin), 1e-4);
        EXPECT_LT(angleBetweenLines(cylinder.axis, hub.x), 0.1 * degree);
        EXPECT_NEAR(cylinder.radius, 0.1, 1e-3);
        EXPECT_NEAR(cylinder.length, 0.04, 1e-3);
    }
}

TEST(InitialCylinder, IsDroppedIfAnOrderOfMagnitudeSmallerThanTheOthers) {
    const auto wheel = [](double radius) { return Cylinder{{}, unitX, radius, radius / 2}; };
    const std::array all{wheel(0.1), wheel(0.1), wheel(0.04), wheel(0.005)};
    EXPECT_FALSE(isOutlier(all[2], all));
    EXPECT_TRUE(isOutlier(all[3], all));
}

TEST(Cylinders, IntersectOnlyWhereTheyShareSpace) {
    const Cylinder wheel{{}, unitX, 1, 0.5};
    EXPECT_TRUE(intersect(wheel, {{0.4, 1.9, 0}, unitX, 1, 0.5}));
    EXPECT_FALSE(intersect(wheel, {{0, 1.5, 1.5}, unitX, 1, 0.5}));
    EXPECT_FALSE(intersect(wheel, {{0.6, 0, 0}, unitX, 1, 0.5}));
    EXPECT_TRUE(intersect(wheel, {{1.2, 0, 0}, unitY, 1, 0.5}));
}

} // namespace
} // namespace rigmyride
