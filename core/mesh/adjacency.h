#pragma once

#include "core/base/buckets.h"
#include "core/mesh/vertices.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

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

/// One passage of a triangle's or a face's outline along an edge.
struct EdgeUse {
    std::uint32_t low; ///< the lesser of the two points' numbers
    std::uint32_t high;
    std::uint32_t owner;
    int weight; ///< positive from `low` to `high`, negative the other way
};

/// Uses of edges, to be gone through edge by edge.
class EdgeUses {
public:
    void reserve(std::size_t count) { uses_.reserve(count); }
    [[nodiscard]] std::span<EdgeUse> all() { return uses_; }
    [[nodiscard]] std::span<const EdgeUse> all() const { return uses_; }

    /// An edge from a point to itself is left out.
    void add(std::uint32_t from, std::uint32_t to, std::uint32_t owner, int weight = 1) {
        if (from != to) {
            uses_.push_back({std::min(from, to), std::max(from, to), owner, from < to ? weight : -weight});
            pointLimit_ = std::max(pointLimit_, uses_.back().low + 1);
            sorted_ = false;
        }
    }
    void addTriangle(std::span<const std::uint32_t, 3> corners, std::uint32_t owner, int weight = 1) {
        for (int i = 0; i < 3; ++i) {
            add(corners[i], corners[(i + 1) % 3], owner, weight);
        }
    }

    /// Calls `visit` with the uses of each edge, in the order of their owners.
    template <class Visit>
    void forEachEdge(const Visit& visit) {
        sort();
        for (auto first = uses_.cbegin(), last = first; first != uses_.cend(); first = last) {
            while (last != uses_.cend() && last->low == first->low && last->high == first->high) {
                ++last;
            }
            visit(std::span<const EdgeUse>(first, last));
        }
    }

    /// Whether each edge is passed as often one way as the other, as on a closed surface.
    [[nodiscard]] bool balanced();

private:
    void sort();

    std::vector<EdgeUse> uses_;
    std::uint32_t pointLimit_ = 0;
    bool sorted_ = true;
};

inline int netWeight(std::span<const EdgeUse> uses) {
    int sum = 0;
    for (const EdgeUse& use : uses) {
        sum += use.weight;
    }
    return sum;
}

/// Whether the second use runs against the first, the fourth against the third and so on, as where bodies that are
/// stored one after another meet at an edge.
inline bool pairsOffInTurn(std::span<const EdgeUse> uses) {
    while (uses.size() >= 2 && netWeight(uses.first(2)) == 0) {
        uses = uses.subspan(2);
    }
    return uses.empty();
}

} // namespace lariat
