#include "geometry/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace rigmyride {

std::array<Vector3, 3> principalAxes(const SymmetricMatrix& matrix) {
    const Eigen::Matrix3d dense{{matrix.xx, matrix.xy, matrix.xz},
                                {matrix.xy, matrix.yy, matrix.yz},
                                {matrix.xz, matrix.yz, matrix.zz}};
    const Eigen::Matrix3d vectors = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(dense).eigenvectors();
    const auto column = [&](int k) { return Vector3{vectors(0, k), vectors(1, k), vectors(2, k)}; };
    return {column(0), column(1), column(2)};
}

LeastSquares::Row LeastSquares::solve() const {
    Eigen::Matrix4d normal(normal_.data());
    normal.diagonal().array() += 1e-6 * normal.trace() + 1e-300;
    const Eigen::Vector4d solution = normal.llt().solve(Eigen::Vector4d(right_.data()));
    return {solution[0], solution[1], solution[2], solution[3]};
}

} // namespace rigmyride
