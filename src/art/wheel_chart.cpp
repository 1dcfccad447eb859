#include "art/wheel_chart.hpp"

#include "art/weights.hpp"

namespace rigmyride::art {

WheelChart::WheelChart(Interval span)
    : middle_(span.middle()), depth_(std::clamp(span.size() / 2, weights::tyreDepth / 3, weights::tyreDepth)),
      halfCore_(std::max(0.0, span.size() / 2 - depth_)) {}

Place WheelChart::placeOf(Vector3 point) const {
    point.x -= middle_;
    const double radial = radiusOf(point);
    const double over = radial - (1 - depth_);
    const double beside = std::abs(point.x) - halfCore_;
    const double fromMiddle = over <= 0     ? halfCore_ + pi / 2 * depth_ - over
                              : beside <= 0 ? std::abs(point.x)
                                            : halfCore_ + depth_ * std::atan2(beside, over);
    return {std::atan2(point.z, point.y), 0.5 + std::copysign(fromMiddle, point.x) / meridian()};
}

double WheelChart::heightOf(Vector3 point) const {
    point.x -= middle_;
    const double over = radiusOf(point) - (1 - depth_);
    const double beside = std::abs(point.x) - halfCore_;
    return over <= 0 ? beside : beside <= 0 ? over : std::sqrt(square(over) + square(beside));
}

Vector3 WheelChart::pointAt(Place place, double height) const {
    const double fromMiddle = std::abs(place.along - 0.5) * meridian();
    const double fan = std::clamp((fromMiddle - halfCore_) / depth_, 0.0, pi / 2);
    const double axial = std::min(fromMiddle, halfCore_) + height * std::sin(fan);
    const double radial =
        1 - depth_ - std::max(0.0, fromMiddle - halfCore_ - pi / 2 * depth_) + height * std::cos(fan);
    return {middle_ + (place.along < 0.5 ? -axial : axial), radial * std::cos(place.angle),
            radial * std::sin(place.angle)};
}

double WheelChart::outwardness(double along) const {
    const double fan = (std::abs(along - 0.5) * meridian() - halfCore_) / depth_;
    return fan >= pi / 2 ? 0 : std::cos(std::max(fan, 0.0));
}

} // namespace rigmyride::art
