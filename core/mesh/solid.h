#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// The area of the transformed triangles.
[[nodiscard]] double areaOf(const MeshData& mesh, const Mat3& linear = Mat3(1.0));

/// What a mesh encloses. Volumes, clashes, `inside` and caps all go by this, through `Geometry::solid`.
///
/// The solid is the union of the shells that close, however they are wound, once equal positions are joined,
/// T-junctions allowed for, and cracks and pinholes bridged. A shell that lies in another and faces the other way is a
/// void.
struct SolidInfo {
    /// At the place of each triangle's first index: 1 if it faces out of the solid, -1 if in, and 0 if it belongs to a
    /// sheet or only repeats another. Empty if there is no solid.
    std::vector<std::int8_t> signs;
    GeometryPtr bridges;       ///< the triangles that close its gaps, facing out; null if it needs none
    std::vector<Box> shells{}; ///< the bounds of those that close
    double volume = 0;         ///< the sum over them. `Geometry::volume` counts an overlap once
    double openArea = 0;       ///< of the shells that do not close
    bool watertight = false;   ///< all its shells close, and without bridges
    bool branches = false;     ///< bodies share edges, so one shell may hold parts of several that overlap
    bool repeats = false;      ///< some surface of it has each triangle more than once

    [[nodiscard]] bool exists() const { return !signs.empty(); }
};

[[nodiscard]] SolidInfo findSolid(const Geometry& geometry);

/// A mesh's solid, in the space that a transform puts it in.
class PlacedSolid {
public:
    /// Nothing if the mesh has no solid, or `place` flattens it.
    [[nodiscard]] static std::optional<PlacedSolid> of(const Geometry& geometry, const Affine& place);

    /// Whether the winding number is positive (Jacobson, Kavan and Sorkine-Hornung, 2013). With the bridges that is a
    /// whole number, which a ray can count. For a point on the surface, either answer is right.
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// The direction into the solid from a primitive, given as it lies in that space. Zero if it does not bound it.
    [[nodiscard]] Vec3 inwardFrom(std::uint32_t item, const Triangle& primitive) const {
        return primitive.normal() * (toMesh_.mirrors() ? 1.0 : -1.0) *
               static_cast<double>(geometry_->solid().signs[item]);
    }
    /// The sides of the mesh's box, as distances from them that grow inward.
    [[nodiscard]] std::array<Plane, 6> sides() const;

private:
    PlacedSolid(const Geometry& geometry, const Affine& toMesh) : geometry_(&geometry), toMesh_(toMesh) {}

    const Geometry* geometry_;
    Affine toMesh_;
};

} // namespace lariat
