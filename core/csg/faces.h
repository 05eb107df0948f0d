#pragma once

#include "core/csg/polyhedron.h"
#include "core/mesh/edge_uses.h"
#include "core/mesh/point_pool.h"
#include "core/mesh/shells.h"

#include <ranges>

namespace lariat::csg {

/// Neighbouring triangles of one operand that lie in one plane and have one tag.
struct Face {
    Plane plane; ///< its normal has length one, and points outward
    Box box;
    std::uint32_t tag;
    std::uint32_t operand; ///< 0 is the host, and the others are cutters
    std::uint32_t first;   ///< its triangles follow one another, the largest first
    std::uint32_t end;

    [[nodiscard]] bool ofHost() const { return operand == 0; }
    [[nodiscard]] auto triangles() const { return std::views::iota(first, end); }
};

/// All the operands of a boolean as faces, over one pool of points.
struct Faces {
    Faces(std::span<const Polyhedron> operands, double within);

    [[nodiscard]] Triangle at(std::uint32_t triangle) const { return triangleOf(points.points(), triangles[triangle]); }
    [[nodiscard]] const Vec3& corner(std::uint32_t triangle, int i) const { return points[triangles[triangle][i]]; }
    /// Wider by the tolerance on all sides.
    [[nodiscard]] Box boxOf(std::uint32_t triangle) const {
        const Box box = at(triangle).bounds();
        return {box.min - tolerance, box.max + tolerance};
    }

    double tolerance;
    PointPool points;
    std::size_t hostPoints = 0; ///< how many of the first points are the host's own
    std::vector<Corners> triangles;
    std::vector<std::uint32_t> faceOf; ///< for each triangle
    std::vector<Face> faces;
    Bvh hostTree; ///< over triangles
    Bvh cutterTree;
};

/// Calls `visit(owner, net weight, whether a use has no weight)` for each owner among the uses of one edge.
template <class Visit>
void forEachOwner(std::span<const EdgeUse> edge, const Visit& visit) {
    int weight = 0;
    bool weightless = false;
    for (std::size_t i = 0; i < edge.size(); ++i) {
        weight += edge[i].weight;
        weightless = weightless || edge[i].weight == 0;
        if (i + 1 == edge.size() || edge[i + 1].owner != edge[i].owner) {
            visit(edge[i].owner, std::exchange(weight, 0), std::exchange(weightless, false));
        }
    }
}

} // namespace lariat::csg
