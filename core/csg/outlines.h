#pragma once

#include "core/base/buckets.h"
#include "core/csg/faces.h"
#include "core/mesh/delaunay.h"

namespace lariat::csg {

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
