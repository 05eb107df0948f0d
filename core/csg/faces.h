#pragma once

#include "core/csg/polyhedron.h"
#include "core/mesh/adjacency.h"
#include "core/mesh/point_pool.h"
#include "core/mesh/shells.h"
#include "core/mesh/triangulate.h"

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
        return box.grown(tolerance);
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

/// Lines sorted by the faces that own them. `all` must outlive this.
class FaceLines {
public:
    FaceLines(const Faces& all, EdgeUses& lines);

    [[nodiscard]] auto of(std::uint32_t face) const {
        return byFace_[face] | std::views::transform([this](std::uint32_t line) { return lines_[line]; });
    }

    /// Triangles within the face's outline that cross none of its lines. Their corners are numbers in the pool.
    [[nodiscard]] std::optional<Triangulation> triangulated(std::uint32_t face);

private:
    /// Fills `lines_`, and returns their owners.
    std::vector<std::uint32_t> gather(EdgeUses& lines);

    const Faces& all_;
    std::vector<ConstrainedEdge> lines_;
    Buckets byFace_;
    std::vector<std::uint32_t> places_; ///< of the pool's points in `numbers_`, if they are there
    std::vector<std::uint32_t> numbers_;
    std::vector<Vec2> flattened_;
    std::vector<ConstrainedEdge> borders_;
};

/// The triangles of faces with these outlines, less the corners at which none of them turns. A face that is not
/// `changed` keeps the triangles that it had.
[[nodiscard]] std::optional<Polyhedron> fillOutlines(const Faces& all, EdgeUses& outlines, std::vector<bool> changed);

} // namespace lariat::csg
