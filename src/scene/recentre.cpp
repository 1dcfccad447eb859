#include "scene/recentre.hpp"

#include "scene/cursor.hpp"
#include "scene/ply_header.hpp"

#include <fmt/format.h>

namespace rigmyride {
namespace {

constexpr std::size_t sampleSize = 64;

/// Zero unless the points lie over 100 times as far from the origin as from their middle.
Vector3 originFor(const std::vector<Vector3>& sample) {
    const Vector3 middle = middleOf(sample);
    const auto isNear = [&](Vector3 point) { return 100 * length(point - middle) < length(middle); };
    return 2 * std::ranges::count_if(sample, isNear) > std::ssize(sample) ? middle : Vector3{};
}

/// Moves the points that follow `keyword` at the starts of lines.
Recentred moved(std::string_view text, std::string_view keyword, Vector3 origin) {
    Recentred result{{}, origin};
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        std::string_view rest = line.substr(std::min(keyword.size(), line.size()));
        if (const std::optional<Vector3> point = line.starts_with(keyword) ? takePoint(rest) : std::nullopt) {
            const Vector3 near = *point - origin;
            fmt::format_to(std::back_inserter(result.bytes), "{}{:.9g} {:.9g} {:.9g}", keyword, near.x,
                           near.y, near.z);
            line = rest;
        }
        result.bytes.append(line) += '\n';
    }
    return result;
}

Vector3 originOfLines(std::string_view text, std::string_view keyword) {
    const std::string start = "\n" + std::string(keyword);
    std::vector<Vector3> sample;
    for (std::size_t place = text.find(start); place != std::string_view::npos;
         place = text.find(start, place + 1 + text.size() / sampleSize)) {
        std::string_view rest = text.substr(place + start.size());
        if (const std::optional<Vector3> point = takePoint(rest)) sample.push_back(*point);
    }
    return originFor(sample);
}

} // namespace

Vector3 middleOf(std::vector<Vector3> points) {
    Vector3 middle;
    if (points.empty()) return middle;
    for (const auto axis : {&Vector3::x, &Vector3::y, &Vector3::z}) {
        const auto median = points.begin() + std::ssize(points) / 2;
        std::ranges::nth_element(points, median, {}, axis);
        middle.*axis = static_cast<float>(std::round(std::clamp((*median).*axis, -1e15, 1e15)));
    }
    return middle;
}

Recentred recentredLines(std::string text, std::string_view keyword) {
    const Vector3 origin = originOfLines(text, keyword);
    return origin == Vector3{} ? Recentred{std::move(text)} : moved(text, keyword, origin);
}

Recentred recentredPly(std::string_view bytes) {
    const PlyHeader header = readPlyHeader(bytes);
    if (header.elements.empty() || header.isBigEndian) return {};
    const auto& [count, properties] = header.elements.front();
    if (properties.size() < 3 || properties[0].name + properties[1].name + properties[2].name != "xyz")
        return {};
    std::string_view rest = bytes.substr(header.size);
    if (!header.isBinary) {
        for (std::uint64_t vertex = 0; vertex < count; ++vertex)
            takeLine(rest);
        const std::string_view vertices = bytes.substr(header.size, bytes.size() - header.size - rest.size());
        const Vector3 origin = originOfLines(vertices, "");
        if (origin == Vector3{}) return {};
        return {
            std::string(bytes.substr(0, header.size)).append(moved(vertices, "", origin).bytes).append(rest),
            origin};
    }
    std::size_t stride = 0;
    for (const PlyProperty& property : properties) {
        if (property.countSize > 0 || (stride < sizeof(Vector3) && property.size != sizeof(double)))
            return {};
        stride += property.size;
    }
    const auto pointAt = [&](std::size_t vertex) {
        std::string_view own = rest.substr(vertex * stride);
        const auto [x, y, z] = take<std::array<double, 3>>(own);
        return Vector3{x, y, z};
    };
    std::vector<Vector3> sample;
    for (std::size_t vertex = 0; vertex < count; vertex += 1 + count / sampleSize)
        if (isFinite(pointAt(vertex))) sample.push_back(pointAt(vertex));
    Recentred result{{}, originFor(sample)};
    if (result.origin == Vector3{}) return {};
    result.bytes = bytes;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const Vector3 near = pointAt(vertex) - result.origin;
        std::memcpy(&result.bytes[header.size + vertex * stride], &near, sizeof near);
    }
    return result;
}

} // namespace rigmyride
