#pragma once

#include "geometry/vector.hpp"

#include <array>

namespace rigmyride {

struct SymmetricMatrix {
    double xx = 0;
    double yy = 0;
    double zz = 0;
    double xy = 0;
    double xz = 0;
    double yz = 0;

    /// Adds `weight` times the outer product of `v` with itself.
    void add(Vector3 v, double weight) {
        xx += weight * v.x * v.x;
        yy += weight * v.y * v.y;
        zz += weight * v.z * v.z;
        xy += weight * v.x * v.y;
        xz += weight * v.x * v.z;
        yz += weight * v.y * v.z;
    }

    void add(const SymmetricMatrix& m) {
        *this = {xx + m.xx, yy + m.yy, zz + m.zz, xy + m.xy, xz + m.xz, yz + m.yz};
    }
};

/// Unit eigenvectors, by rising eigenvalue.
std::array<Vector3, 3> principalAxes(const SymmetricMatrix& matrix);

/// Weighted linear least squares in four unknowns.
class LeastSquares {
public:
    using Row = std::array<double, 4>;

    void add(const Row& row, double value, double weight) {
        for (std::size_t i = 0; i < 4; ++i) {
            for (std::size_t j = 0; j < 4; ++j)
                normal_[4 * i + j] += weight * row[i] * row[j];
            right_[i] += weight * row[i] * value;
        }
    }

    /// Unknowns that the rows leave open come out near zero.
    [[nodiscard]] Row solve() const;

private:
    std::array<double, 16> normal_{};
    Row right_{};
};

} // namespace rigmyride
