#pragma once

#include "core/relations/pairing.h"

#include <unordered_map>

namespace lariat::relations {

/// The matter of a closed mesh, in the space that a transform puts it in.
class Solid {
public:
    /// `signs` are the mesh's `outwardSigns`, and `toMesh` is the transform's inverse.
    Solid(const Geometry& geometry, std::span<const std::int8_t> signs, const Affine& toMesh)
        : geometry_(&geometry), signs_(signs), toMesh_(toMesh) {}

    /// For a point on the surface, either answer is right.
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// The direction into the matter from a primitive, given as it lies in that space. Zero if it bounds none.
    [[nodiscard]] Vec3 inwardFrom(std::uint32_t item, const Simplex& primitive) const {
        return normalOf(primitive) * (toMesh_.mirrors() ? 1.0 : -1.0) * static_cast<double>(signs_[item]);
    }
    /// The sides of the mesh's box, as distances from them that grow inward.
    [[nodiscard]] std::array<Plane, 6> sides() const;

private:
    [[nodiscard]] std::optional<int> windingAlong(const Ray& ray) const;

    const Geometry* geometry_;
    std::span<const std::int8_t> signs_;
    Affine toMesh_;
};

/// What takes long to find out about meshes, found when it is first needed. Any thread may ask, while the meshes live.
class Solids {
public:
    /// Nothing if the mesh is no solid, or `place` flattens it.
    [[nodiscard]] std::optional<Solid> of(const Geometry& geometry, const Affine& place) const;
    [[nodiscard]] std::optional<Solid> of(const Body& body) const { return of(body.geometry(), body.place()); }

    /// For a pair whose surfaces do not meet: a point of one in the solid of the other, in the pair's space. It offers
    /// one from each piece that hangs together.
    [[nodiscard]] std::optional<Vec3> sunkenPoint(const Pairing& pair) const;

private:
    struct Facts {
        std::once_flag signsOnce;
        std::vector<std::int8_t> signs;
        std::once_flag samplesOnce;
        GeometryPtr samples; ///< a point of each piece
    };

    Facts& factsOf(const Geometry& geometry) const;
    [[nodiscard]] std::optional<Vec3> sunkenPoint(const Pairing& pair, const Body& inner, const Body& outer) const;

    mutable std::mutex lock_;
    mutable std::unordered_map<const Geometry*, Facts> facts_;
};

} // namespace lariat::relations
