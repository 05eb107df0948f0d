#pragma once

#include "core/math/box.h"

#include <array>
#include <cstdint>
#include <vector>

namespace lariat {

struct TaggedTriangle {
    std::array<std::uint32_t, 3> corners{}; ///< anticlockwise from outside
    std::uint32_t tag = 0;                  ///< the caller's, such as a style; it survives cuts

    bool operator==(const TaggedTriangle&) const = default;
};

/// A surface in doubles, on its way to becoming a mesh. It may have several shells, which may touch or overlap.
struct Polyhedron {
    std::vector<Vec3> points;
    std::vector<TaggedTriangle> triangles;
};

[[nodiscard]] Box boundsOf(const Polyhedron& shape);

/// The volume of a closed shape, negative if it faces inward.
[[nodiscard]] double signedVolume(const Polyhedron& shape);

/// Twelve triangles that face outward.
[[nodiscard]] Polyhedron boxPolyhedron(const Box& box, std::uint32_t tag = 0);

void append(Polyhedron& shape, const Polyhedron& other);

/// Moves the points. Under a mirror the triangles are rewound, so that they keep facing out.
void transform(Polyhedron& shape, const Affine& by);

/// Turns every triangle over.
void reverse(Polyhedron& shape);

/// Joins points within `tolerance` of each other. Drops the triangles that collapse, and points that none uses.
void weld(Polyhedron& shape, double tolerance);

/// Whether the triangles close, however they are wound, once equal points are joined and T-junctions allowed for.
[[nodiscard]] bool isClosed(const Polyhedron& shape);

/// Winds neighbours alike, and turns each closed shell outward, apart from voids: shells that lie in another and face
/// the other way. An open surface keeps the side that most of it has. Returns whether the shape is closed.
bool orientOutward(Polyhedron& shape);

} // namespace lariat
