#pragma once

#include "core/base/progress.h"
#include "core/bvh/walk_pair.h"
#include "core/mesh/geometry.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lariat {

/// Sixteen floats, one for each axis of a pair of objects. The first three are the directions of one object's own box,
/// and the fifth to seventh those of the other's.
using PerAxis = std::array<Float4, 4>;

/// The interval that something covers on each axis.
struct AxisIntervals {
    PerAxis middle;
    PerAxis half;
};

inline Float4 abs4(Float4 value) {
    using Bits = std::int32_t __attribute__((vector_size(16)));
    return std::bit_cast<Float4>(std::bit_cast<Bits>(value) & 0x7fffffff);
}

/// No more than the distance between the two things. Below zero, no less than how deep they overlap.
[[gnu::always_inline]] inline float separation(const AxisIntervals& a, const AxisIntervals& b) {
    const auto gap = [&](int i) { return abs4(a.middle[i] - b.middle[i]) - a.half[i] - b.half[i]; };
    const auto squaredLength = [](Float4 gaps) { // along three axes at right angles
        const Float4 apart = max4(gaps, splat(0));
        const Float4 squares = apart * apart;
        return squares[0] + squares[1] + squares[2];
    };
    const Float4 first = gap(0);
    const Float4 second = gap(1);
    const Float4 most = max4(max4(first, second), max4(gap(2), gap(3)));
    const float widest = std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    const float diagonal = std::sqrt(std::max(squaredLength(first), squaredLength(second)));
    return widest > 0 ? std::max(widest, diagonal) : widest;
}

/// A linear map from space to the axes.
struct AxisProjection {
    std::array<PerAxis, 3> columns;

    [[nodiscard]] Float4 of(const glm::vec3& v, int i) const {
        return columns[0][i] * v.x + columns[1][i] * v.y + columns[2][i] * v.z;
    }
    [[nodiscard]] PerAxis of(const glm::vec3& v) const { return {of(v, 0), of(v, 1), of(v, 2), of(v, 3)}; }

    /// The intervals of a triangle, moved by `offset`.
    [[nodiscard]] AxisIntervals of(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                                   const PerAxis& offset) const {
        AxisIntervals intervals;
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            const std::array corners{of(a, i), of(b, i), of(c, i)};
            const Float4 low = min4(corners[0], min4(corners[1], corners[2]));
            intervals.half[i] = (max4(corners[0], max4(corners[1], corners[2])) - low) * 0.5F;
            intervals.middle[i] = low + intervals.half[i] + offset[i];
        }
        return intervals;
    }
};

/// Whether two separating axes show that the objects' boxes are further apart than `reach`, as most neighbours' are.
[[nodiscard]] bool quicklySeparated(const PlacedMesh& a, const PlacedMesh& b, double reach);

using MeshBranch = Branch<AxisIntervals>;

/// One of the two objects of a `MeshPair`.
class PairedMesh {
public:
    PairedMesh(const Geometry& geometry, const Affine& place, const AxisProjection& axes);

    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
    /// From the mesh's space to the pair's.
    [[nodiscard]] const Affine& place() const { return place_; }
    /// Of the mesh's box.
    [[nodiscard]] const AxisIntervals& intervals() const { return intervals_; }
    [[nodiscard]] Triangle primitive(std::uint32_t item) const { return place_ * geometry_->data().asTriangle(item); }

    /// Builds the mesh's tree, if nothing has yet.
    [[nodiscard]] MeshBranch root() const {
        const Bvh& tree = geometry_->tree();
        return {intervals_, &tree.node(0), tree.items().data(), static_cast<std::uint32_t>(tree.items().size()),
                sizeOf(half_)};
    }
    /// Returns how many children there are.
    unsigned open(const MeshBranch& branch, std::array<MeshBranch, 4>& children) const;

    struct Support {
        double height;
        std::uint32_t item;
    };
    /// The support of a branch: its primitive that reaches furthest in a direction. It reads them all.
    [[nodiscard]] Support supportOf(const MeshBranch& branch, const Vec3& direction) const;

private:
    void projectBox(const glm::vec3& middle, const glm::vec3& half, AxisIntervals& intervals) const;
    [[nodiscard]] float sizeOf(const glm::vec3& half) const { return glm::dot(half * half, squaredScales_); }

    const Geometry* geometry_;
    Affine place_;
    glm::vec3 centre_; ///< the floats of the mesh count from here
    glm::vec3 half_;
    glm::vec3 squaredScales_;
    AxisProjection projection_;
    AxisProjection spread_; ///< the same without signs
    PerAxis offset_;
    AxisIntervals intervals_;
};

/// Two objects made ready to walk their trees against each other.
///
/// Boxes and primitives are compared by their intervals on the fifteen separating axes of the two objects' boxes
/// (Gottschalk, Lin and Manocha, "OBBTree", 1996), and on the line between those. That needs no inverse, and measures
/// in metres under any transform. Intervals are floats and err only toward a closer test; primitives are doubles. Both
/// are in the pair's space: the world, less an origin near the objects.
class MeshPair {
    struct Always {
        bool operator()(const MeshBranch&, const MeshBranch&) const { return true; }
    };

public:
    MeshPair(const PlacedMesh& first, const PlacedMesh& second, const Progress& progress);

    [[nodiscard]] const PairedMesh& a() const { return a_; }
    [[nodiscard]] const PairedMesh& b() const { return b_; }
    [[nodiscard]] Vec3 inWorld(const Vec3& point) const { return origin_ + point; }
    /// Another mesh in the place of `mesh`, within whose box it must lie.
    [[nodiscard]] PairedMesh inPlaceOf(const PairedMesh& mesh, const Geometry& geometry) const {
        return {geometry, mesh.place(), axes_};
    }
    [[nodiscard]] AxisIntervals intervalsOf(const Triangle& triangle) const {
        return axes_.of(triangle[0], triangle[1], triangle[2], {});
    }

    /// False if they are surely further apart than `reach`, or overlap by less than a negative one.
    [[nodiscard]] bool mayBeWithin(const AxisIntervals& first, const AxisIntervals& second, double reach) const {
        return separation(first, second) <= reach + padding_;
    }
    [[nodiscard]] bool mayBeWithin(double reach) const { return mayBeWithin(a_.intervals(), b_.intervals(), reach); }

    /// Calls `found(itemOfA, itemOfB)` for the primitives that may be within `reach`, about nearest first, until it
    /// returns true. It may lower the reach as it goes. Two branches are passed over unless `worthOpening` them.
    template <class Found, class Worth = Always>
    bool anyPair(const double& reach, const Found& found, const Worth& worthOpening = {}) const {
        const Search<Found, Worth> search{*this, reach, found, worthOpening};
        return mayBeWithin(reach) && walkPair(a_, a_.root(), b_, b_.root(), search);
    }

    /// The same for the primitives of one mesh that may be within `reach` of something.
    template <class Found>
    bool anyPrimitive(const PairedMesh& mesh, const AxisIntervals& near, const double& reach,
                      const Found& found) const {
        const std::uint32_t noItem = 0;
        const auto foundFirst = [&](std::uint32_t item, std::uint32_t) { return found(item); };
        const Search<decltype(foundFirst), Always> search{*this, reach, foundFirst, {}};
        return mayBeWithin(mesh.intervals(), near, reach) &&
               walkPair(mesh, mesh.root(), mesh, MeshBranch{near, nullptr, &noItem, 1, -1}, search);
    }

    void stopIfCancelled() const {
        if (progress_.cancelled()) {
            throw Cancelled();
        }
    }

private:
    /// What `walkPair` asks.
    template <class Found, class Worth>
    struct Search {
        const MeshPair& pair;
        const double& limit;
        const Found& onFound;
        const Worth& worthOpening;

        [[gnu::always_inline]] static float distance(const AxisIntervals& a, const AxisIntervals& b) {
            return separation(a, b);
        }
        [[nodiscard]] double reach() const { return limit + pair.padding_; }
        [[nodiscard]] bool found(std::uint32_t first, std::uint32_t second) const {
            pair.stopIfCancelled();
            return onFound(first, second);
        }
    };

    const Progress& progress_;
    Vec3 origin_;
    AxisProjection axes_;
    PairedMesh a_;
    PairedMesh b_;
    double padding_; ///< more than the floats of the intervals can err
};

} // namespace lariat
