#pragma once

#include "geometry/hull.hpp"
#include "geometry/surface.hpp"
#include "paper/fitness.hpp"

#include <optional>

namespace rigmyride {

/// Section 3.3: adds the neighbours of the selected vertices.
Selection dilate(const Groups& neighbours, const Selection& selection);
/// Section 3.3: drops the vertices that have an unselected neighbour.
Selection erode(const Groups& neighbours, const Selection& selection);

/// The part of the surface that one wheel's candidates can reach.
class Region {
public:
    /// Takes or leaves each piece whole. None unless the tyre is a piece of its own.
    static std::optional<Region> ofPieces(const Surface& surface, const Cylinder& initial);
    /// `all` are the initial cylinders, and `wheel` is this region's place among them.
    static Region ofVertices(const Surface& surface, std::span<const Cylinder> all, std::size_t wheel);

    /// The vertices inside `cylinder`, after dilation and erosion.
    [[nodiscard]] Selection select(const Cylinder& cylinder) const;
    [[nodiscard]] Hull hullOf(const Selection& selection) const;
    [[nodiscard]] double fringeLoops(const Selection& selection) const {
        return boundaryTerm(neighbours_, selection);
    }
    /// The outermost of the vertices that this region answers for and that stay with the chassis.
    [[nodiscard]] std::vector<Vector3> leftOver(const Selection& selection) const;
    /// The selected vertices' numbers in the surface.
    [[nodiscard]] std::vector<Index> verticesOf(const Selection& selection) const;

    /// The surface's vertices that this region answers for, and the chassis doesn't.
    [[nodiscard]] const std::vector<Index>& owned() const { return owned_; }

private:
    explicit Region(const Cylinder& initial);
    bool takePieces(const Surface& surface, const Cylinder& initial);
    void takeVertices(const Surface& surface, std::span<const Cylinder> all, std::size_t wheel);

    std::vector<Vector3> directions_; ///< Along which hulls are sampled.
    std::vector<Vector3> points_;     ///< Vertices, or each piece's outermost ones.
    std::vector<std::uint8_t> isOwned_;
    std::vector<Index> owned_;

    Groups pieces_; ///< Each piece's points.
    Groups pieceVertices_;

    std::vector<Index> vertices_; ///< Those within reach, then their neighbours beyond it.
    std::size_t withinReach_ = 0;
    Groups neighbours_;
};

} // namespace rigmyride
