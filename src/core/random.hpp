#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace rigmyride {

/// SplitMix64. The standard library's distributions differ between platforms, so we draw our own.
class Random {
public:
    /// Streams with different numbers are independent, so parallel work takes one per item.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

    std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }

    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    static std::uint64_t mix(std::uint64_t value) {
        value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
        value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
        return value ^ (value >> 31U);
    }

private:
    std::uint64_t state_;
};

} // namespace rigmyride
