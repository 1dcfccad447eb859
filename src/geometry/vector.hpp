#pragma once

#include <rigmyride/vector.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace rigmyride {

using Index = std::uint32_t;

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Vector3 unitX{1, 0, 0};
constexpr Vector3 unitY{0, 1, 0};
constexpr Vector3 unitZ{0, 0, 1};

constexpr double square(double value) {
    return value * value;
}

constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vector3 operator-(Vector3 a) {
    return {-a.x, -a.y, -a.z};
}
constexpr Vector3 operator*(double scale, Vector3 a) {
    return {scale * a.x, scale * a.y, scale * a.z};
}
constexpr Vector3 operator/(Vector3 a, double divisor) {
    return (1 / divisor) * a;
}
constexpr Vector3& operator+=(Vector3& a, Vector3 b) {
    return a = a + b;
}
constexpr double dot(Vector3 a, Vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vector3 a) {
    return std::sqrt(dot(a, a));
}

/// The zero vector stays zero.
inline Vector3 normalized(Vector3 a) {
    const double size = length(a);
    return size > 0 ? a / size : a;
}

inline bool isFinite(Vector3 a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// The part of `a` at right angles to the unit vector `axis`.
constexpr Vector3 across(Vector3 a, Vector3 axis) {
    return a - dot(a, axis) * axis;
}

/// `a` or its opposite, whichever points along `direction`.
constexpr Vector3 alignedWith(Vector3 a, Vector3 direction) {
    return dot(a, direction) < 0 ? -a : a;
}

/// The angle between two lines given by unit vectors, rad, in [0, pi/2].
inline double angleBetweenLines(Vector3 a, Vector3 b) {
    return std::atan2(length(cross(a, b)), std::abs(dot(a, b)));
}

struct Interval {
    double low = infinity;
    double high = -infinity;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] double size() const { return empty() ? 0 : high - low; }
    [[nodiscard]] double middle() const { return (low + high) / 2; }
    [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
    [[nodiscard]] Interval grown(double margin) const { return {low - margin, high + margin}; }
    /// Negative where the two overlap.
    [[nodiscard]] double gapTo(Interval other) const { return std::max(other.low - high, low - other.high); }
};

struct Box {
    Interval x;
    Interval y;
    Interval z;

    void add(Vector3 point) {
        x.add(point.x);
        y.add(point.y);
        z.add(point.z);
    }
    void enclose(const Box& other) {
        if (other.x.empty()) return;
        add({other.x.low, other.y.low, other.z.low});
        add({other.x.high, other.y.high, other.z.high});
    }
    [[nodiscard]] Vector3 size() const { return {x.size(), y.size(), z.size()}; }
    [[nodiscard]] Vector3 center() const { return {x.middle(), y.middle(), z.middle()}; }
    [[nodiscard]] double longestSide() const { return std::max({x.size(), y.size(), z.size()}); }
    [[nodiscard]] Box grown(double margin) const {
        return {x.grown(margin), y.grown(margin), z.grown(margin)};
    }
    [[nodiscard]] bool contains(Vector3 point) const {
        return x.contains(point.x) && y.contains(point.y) && z.contains(point.z);
    }
    [[nodiscard]] bool holds(const Box& other) const {
        return contains({other.x.low, other.y.low, other.z.low}) &&
               contains({other.x.high, other.y.high, other.z.high});
    }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return x.gapTo(other.x) <= 0 && y.gapTo(other.y) <= 0 && z.gapTo(other.z) <= 0;
    }
};

template <class Points>
Box boundsOf(const Points& points) {
    Box box;
    for (const Vector3 point : points)
        box.add(point);
    return box;
}

} // namespace rigmyride
