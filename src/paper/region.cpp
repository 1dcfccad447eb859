#include "paper/region.hpp"

#include <unordered_map>

namespace rigmyride {
namespace {

/// Dense round the tread, where a hull must roll smoothly, and sparse towards the hub.
std::vector<Vector3> hullDirections(const Cylinder& wheel) {
    std::vector<Vector3> directions{wheel.axis, -wheel.axis};
    for (const double side : {-1.0, 1.0})
        for (const auto& [count, tilt] : {std::pair{40, 12 * degree}, std::pair{16, 65 * degree}}) {
            const std::vector<Vector3> cone = coneDirections(wheel.frame(), count, side * tilt);
            directions.insert(directions.end(), cone.begin(), cone.end());
        }
    return directions;
}

} // namespace

Selection dilate(const Groups& neighbours, const Selection& selection) {
    Selection grown = selection;
    for (std::size_t vertex = 0; vertex < selection.size(); ++vertex)
        if (selection[vertex] == 0 &&
            std::ranges::any_of(neighbours[vertex], [&](Index other) { return selection[other] != 0; }))
            grown[vertex] = 1;
    return grown;
}

Selection erode(const Groups& neighbours, const Selection& selection) {
    Selection shrunk = selection;
    for (std::size_t vertex = 0; vertex < selection.size(); ++vertex)
        if (selection[vertex] != 0 &&
            std::ranges::any_of(neighbours[vertex], [&](Index other) { return selection[other] == 0; }))
            shrunk[vertex] = 0;
    return shrunk;
}

Region::Region(const Cylinder& initial) : directions_(hullDirections(initial)) {}

std::optional<Region> Region::ofPieces(const Surface& surface, const Cylinder& initial) {
    Region region(initial);
    return region.takePieces(surface, initial) ? std::optional(std::move(region)) : std::nullopt;
}

Region Region::ofVertices(const Surface& surface, std::span<const Cylinder> all, std::size_t wheel) {
    Region region(all[wheel]);
    region.takeVertices(surface, all, wheel);
    return region;
}

bool Region::takePieces(const Surface& surface, const Cylinder& initial) {
    const Cylinder reach = initial.grown(0.35 * initial.radius, 0.35 * initial.radius);
    const Box bounds = reach.bounds();
    std::vector<std::vector<Index>> vertices;
    std::vector<std::vector<Index>> members;
    std::vector<Vector3> points;
    bool hasTyre = false;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!bounds.holds(surface.pieceBounds[piece])) continue;
        std::vector<Index> own = surface.verticesOf(surface.pieces[piece]);
        std::vector<Vector3> corners(own.size());
        std::ranges::transform(own, corners.begin(), [&](Index vertex) { return surface.vertices[vertex]; });
        if (!std::ranges::all_of(corners, [&](Vector3 point) { return reach.contains(point); })) continue;
        hasTyre = hasTyre || surface.pieceBounds[piece].z.size() > 1.5 * initial.radius;
        vertices.push_back(std::move(own));
        std::vector<Index>& numbers = members.emplace_back();
        for (const Vector3 point : extremePoints(corners, directions_)) {
            numbers.push_back(static_cast<Index>(points.size()));
            points.push_back(point);
        }
    }
    if (!hasTyre) return false;
    points_ = std::move(points);
    isOwned_.assign(points_.size(), 1);
    pieces_ = Groups(members);
    pieceVertices_ = Groups(vertices);
    for (const std::vector<Index>& list : vertices)
        owned_.insert(owned_.end(), list.begin(), list.end());
    return true;
}

void Region::takeVertices(const Surface& surface, std::span<const Cylinder> all, std::size_t wheel) {
    const Cylinder reach = all[wheel].grown(0.6 * all[wheel].radius, 0.8 * all[wheel].radius);
    std::unordered_map<Index, Index> numbers;
    const auto numberOf = [&](Index vertex) {
        const auto [entry, isNew] = numbers.try_emplace(vertex, static_cast<Index>(vertices_.size()));
        if (isNew) vertices_.push_back(vertex);
        return entry->second;
    };
    for (Index vertex = 0; vertex < surface.vertices.size(); ++vertex)
        if (reach.contains(surface.vertices[vertex])) numberOf(vertex);
    withinReach_ = vertices_.size();

    std::vector<std::vector<Index>> neighbours(withinReach_);
    for (Index number = 0; number < withinReach_; ++number)
        for (const Index vertex : surface.verticesOf(surface.trianglesAtVertex[vertices_[number]])) {
            const Index other = numberOf(vertex);
            if (other == number) continue;
            neighbours.resize(vertices_.size());
            neighbours[number].push_back(other);
            if (other >= withinReach_) neighbours[other].push_back(number);
        }
    neighbours_ = Groups(neighbours);

    for (std::size_t number = 0; number < vertices_.size(); ++number) {
        const Vector3 point = surface.vertices[vertices_[number]];
        const auto nearest = std::ranges::min_element(
            all, {}, [&](const Cylinder& other) { return other.distanceOutside(point); });
        const bool isOwned = number < withinReach_ && &*nearest == &all[wheel];
        points_.push_back(point);
        isOwned_.push_back(isOwned ? 1 : 0);
        if (isOwned) owned_.push_back(vertices_[number]);
    }
}

Selection Region::select(const Cylinder& cylinder) const {
    Selection selection(points_.size());
    if (pieces_.size() > 0) {
        // A tyre's outermost points lie on its cylinder, so they need some slack.
        const Cylinder loose = cylinder.grown(0.15 * cylinder.radius, 0.15 * cylinder.radius);
        for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
            const std::span<const Index> members = pieces_[piece];
            const auto inside =
                std::ranges::count_if(members, [&](Index k) { return loose.contains(points_[k]); });
            if (2 * inside > std::ssize(members))
                for (const Index member : members)
                    selection[member] = 1;
        }
        return selection;
    }
    for (std::size_t number = 0; number < withinReach_; ++number)
        selection[number] = cylinder.contains(points_[number]) ? 1 : 0;
    selection = erode(neighbours_, dilate(neighbours_, selection));
    std::fill(selection.begin() + static_cast<std::ptrdiff_t>(withinReach_), selection.end(), 0);
    return selection;
}

Hull Region::hullOf(const Selection& selection) const {
    std::vector<Vector3> selected;
    for (std::size_t number = 0; number < selection.size(); ++number)
        if (selection[number] != 0) selected.push_back(points_[number]);
    return convexHull(extremePoints(selected, directions_));
}

std::vector<Vector3> Region::leftOver(const Selection& selection) const {
    static const std::vector<Vector3> directions =
        coneDirections(Transform::frame({}, -unitZ, unitX), 6, 70 * degree);
    std::vector<Vector3> rest;
    for (std::size_t number = 0; number < selection.size(); ++number)
        if (selection[number] == 0 && isOwned_[number] != 0) rest.push_back(points_[number]);
    return extremePoints(rest, directions);
}

std::vector<Index> Region::verticesOf(const Selection& selection) const {
    std::vector<Index> vertices;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece)
        if (selection[pieces_[piece].front()] != 0)
            vertices.insert(vertices.end(), pieceVertices_[piece].begin(), pieceVertices_[piece].end());
    for (std::size_t number = 0; number < withinReach_; ++number)
        if (selection[number] != 0) vertices.push_back(vertices_[number]);
    return vertices;
}

} // namespace rigmyride
