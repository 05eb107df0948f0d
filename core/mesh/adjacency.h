#pragma once

#include "core/base/buckets.h"
#include "core/mesh/vertices.h"

namespace lariat {

/// Which primitives of a mesh meet. A *corner* is a place in its indices, and a *point* stands for all the vertices at
/// one position, whatever their normals and texture coordinates.
class Adjacency {
public:
    /// `mesh` must outlive it.
    explicit Adjacency(const MeshData& mesh)
        : mesh_(mesh), points_(pointsOfCorners(mesh)), cornersAt_(points_, mesh.positions.size()) {}

    /// Of the triangle that starts at `first`. Each is less than the number of vertices.
    [[nodiscard]] std::span<const std::uint32_t> pointsOf(std::uint32_t first) const { return {&points_[first], 3}; }
    [[nodiscard]] std::span<const std::uint32_t> cornersAt(std::uint32_t point) const { return cornersAt_[point]; }

    /// Calls `visit(first, woundAlike)` for the triangles at each edge of the one that starts at `own`.
    template <class Visit>
    void forEachNeighbour(std::uint32_t own, const Visit& visit) const {
        for (std::uint32_t side = 0; side < 3; ++side) {
            const std::uint32_t from = points_[own + side];
            const std::uint32_t to = points_[own + (side + 1) % 3];
            if (from == to) {
                continue;
            }
            // The hub of a fan has thousands of corners, so the search starts at the other end.
            const bool atStart = cornersAt_[from].size() <= cornersAt_[to].size();
            for (const std::uint32_t corner : cornersAt_[atStart ? from : to]) {
                const Part& part = mesh_.parts[mesh_.partAt(corner)];
                const std::uint32_t turn = (corner - part.first) % 3;
                const std::uint32_t first = corner - turn;
                if (part.kind != Primitive::Triangles || first == own) {
                    continue;
                }
                const std::uint32_t otherEnd = atStart ? to : from;
                if (points_[first + (turn + 1) % 3] == otherEnd) {
                    visit(first, !atStart);
                } else if (points_[first + (turn + 2) % 3] == otherEnd) {
                    visit(first, atStart);
                }
            }
        }
    }

private:
    const MeshData& mesh_;
    std::vector<std::uint32_t> points_; ///< by corner
    Buckets cornersAt_;
};

} // namespace lariat
