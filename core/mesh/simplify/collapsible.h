#pragma once

#include "core/mesh/reshape.h"

namespace lariat::simplify {

/// All the vertices at one position.
using Spot = std::uint32_t;

/// The triangles of a mesh, in which one spot after another is moved onto a neighbour. No position is ever made up, and
/// a triangle keeps its number.
class Collapsible {
public:
    static constexpr std::uint32_t nothing = ~0U;

    /// What a corner shows, as vertices of the mesh.
    struct Look {
        std::uint32_t vertex; ///< has the position, the UVs and the colour
        std::uint32_t shade;  ///< has the normal and the tangent
    };

    /// A triangle as seen from one of its corners.
    struct Wing {
        std::uint32_t corner;
        Spot next;
        Spot last;
        /// The first wing of the fan that looks the same at its spot. Between others lies a seam or a hard edge.
        std::uint32_t wedge;

        [[nodiscard]] std::uint32_t triangle() const { return corner / 3; }
        [[nodiscard]] bool has(Spot spot) const { return next == spot || last == spot; }
    };
    using Fan = std::vector<Wing>;

    /// `mesh` must outlive this, and each of its triangles have an area.
    explicit Collapsible(const MeshData& mesh);

    [[nodiscard]] const MeshData& mesh() const { return mesh_; }
    [[nodiscard]] std::size_t spotCount() const { return spots_.size(); }
    [[nodiscard]] std::size_t trianglesAtFirst() const { return firsts_.size(); }
    [[nodiscard]] std::size_t trianglesLeft() const { return left_; }
    /// Whether the normals say more than the faces do.
    [[nodiscard]] bool isSmooth() const { return !mesh_.normals.empty() && !flat_; }

    [[nodiscard]] Vec3 position(Spot spot) const { return spots_[spot].position; }
    [[nodiscard]] std::uint32_t valence(Spot spot) const { return spots_[spot].valence; }
    [[nodiscard]] std::size_t partOf(std::uint32_t triangle) const { return mesh_.partAt(firsts_[triangle]); }
    [[nodiscard]] Look look(std::uint32_t corner) const { return corners_[corner].look; }
    [[nodiscard]] Triangle original(std::uint32_t triangle) const { return mesh_.triangle(firsts_[triangle]); }
    [[nodiscard]] Triangle current(std::uint32_t triangle) const;
    /// The corner that is `turns` on in the same triangle.
    [[nodiscard]] static std::uint32_t turned(std::uint32_t corner, int turns) {
        return corner - corner % 3 + (corner + turns) % 3;
    }

    void gatherFan(Spot spot, Fan& fan) const;
    /// Calls `visit(triangle)` for those that have both spots. It takes as long as the lesser valence.
    template <class Visit>
    void forEachOnEdge(Spot a, Spot b, const Visit& visit) const {
        if (valence(a) > valence(b)) {
            std::swap(a, b);
        }
        for (std::uint32_t corner = spots_[a].firstCorner; corner != nothing; corner = corners_[corner].next) {
            if (corners_[turned(corner, 1)].spot == b || corners_[turned(corner, 2)].spot == b) {
                visit(corner / 3);
            }
        }
    }

    /// How a wing would look at `target`. Nothing if that is across a seam of UVs, colours or materials.
    [[nodiscard]] std::optional<Look> lookAt(Spot target, const Fan& fan, const Wing& wing) const;
    /// Moves the fan's spot onto `target`, at which each wing must have a look.
    void collapse(const Fan& fan, Spot target);

    /// What is left, with the lines and points as they were.
    [[nodiscard]] PaintedMesh result(std::span<const std::uint32_t> materials) const;

private:
    struct Place {
        glm::vec3 position{0};
        std::uint32_t firstCorner = nothing;
        std::uint32_t valence = 0;
    };

    /// The corners at a spot are a linked list, so that the hub of a large fan loses one at no cost.
    struct Corner {
        Spot spot;
        Look look;
        std::uint32_t next = nothing;
        std::uint32_t previous = nothing;
    };

    void attach(std::uint32_t corner, Spot spot);
    void detach(std::uint32_t corner);
    [[nodiscard]] bool sameSkin(std::uint32_t corner, std::uint32_t other) const;
    /// The cosine between their normals.
    [[nodiscard]] float agreement(std::uint32_t corner, std::uint32_t other) const;

    const MeshData& mesh_;
    std::vector<std::uint32_t> firsts_; ///< each triangle's place in the mesh's indices
    std::vector<Place> spots_;
    std::vector<Corner> corners_;
    std::size_t left_ = 0;
    bool flat_ = false; ///< each normal is that of its face
};

/// The most triangles about a spot that is moved. The hub of a larger fan waits until its rim has thinned out.
inline constexpr std::uint32_t largestFan = 32;

/// A quick guess at what moving a fan's spot onto `target` would spoil, as a length. It counts how far the surface, a
/// seam or a border moves at that spot, and how shading, colour and texture change there. Infinite if a triangle would
/// turn over or a seam tear.
[[nodiscard]] double harmOf(const Collapsible& mesh, Spot spot, const Collapsible::Fan& fan, Spot target);

/// Whether the move would close no hole, and join no two sheets.
[[nodiscard]] bool keepsTopology(const Collapsible& mesh, const Collapsible::Fan& fan, Spot target);

} // namespace lariat::simplify
