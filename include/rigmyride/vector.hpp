#pragma once

namespace rigmyride {

struct Vector3 {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vector3&) const = default;
};

} // namespace rigmyride
