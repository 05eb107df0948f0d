#pragma once

#include "core/csg/polyhedron.h"

#include <span>

namespace lariat::ifc {

/// The parts of a shape. They may overlap, so each is cut by itself.
using Pieces = std::vector<Polyhedron>;

inline Pieces piecesOf(Polyhedron only) {
    Pieces pieces;
    pieces.push_back(std::move(only));
    return pieces;
}

/// A number in `Styles`.
using Style = std::uint32_t;
inline constexpr Style noStyle = 0;

/// A triangle's tag is its style above this bit, which says that its face is truly flat, and no facet of a round one.
inline constexpr std::uint32_t flatTag = 1;

inline void transform(Pieces& pieces, const Affine& by) {
    for (Polyhedron& piece : pieces) {
        lariat::transform(piece, by);
    }
}

inline Style styleOf(const TaggedTriangle& triangle) {
    return triangle.tag >> 1;
}

inline void setStyle(TaggedTriangle& triangle, Style style) {
    triangle.tag = style << 1 | (triangle.tag & flatTag);
}

/// Gives `style` to those that have none.
inline void fillStyle(std::span<TaggedTriangle> triangles, Style style) {
    for (TaggedTriangle& triangle : style == noStyle ? std::span<TaggedTriangle>() : triangles) {
        if (styleOf(triangle) == noStyle) {
            setStyle(triangle, style);
        }
    }
}

} // namespace lariat::ifc
