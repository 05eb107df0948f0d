#include "core/relations/solids.h"

#include "core/base/unions.h"
#include "core/geometry/bvh_cast.h"
#include "core/mesh/solid.h"
#include "core/mesh/vertices.h"

namespace lariat::relations {
namespace {

GeometryPtr pointOfEachPiece(const MeshData& mesh) {
    const std::vector<std::uint32_t> spots = numberByPosition(mesh.positions);
    Unions pieces(spots.size());
    for (const Part& part : mesh.parts) {
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            for (std::uint32_t corner = 1; corner < part.corners(); ++corner) {
                pieces.join(spots[mesh.indices[first]], spots[mesh.indices[first + corner]]);
            }
        }
    }
    MeshData samples;
    IdSet sampled;
    for (const std::uint32_t vertex : mesh.indices) {
        if (const std::uint32_t piece = pieces.find(spots[vertex]); !sampled.contains(piece)) {
            sampled.insert(piece);
            samples.indices.push_back(static_cast<std::uint32_t>(samples.positions.size()));
            samples.positions.push_back(mesh.positions[vertex]);
        }
    }
    samples.closePart(Primitive::Points);
    return makeGeometry(std::move(samples));
}

} // namespace

/// Nothing if the ray grazes an edge, which it might count twice.
std::optional<int> Solid::windingAlong(const Ray& ray) const {
    const MeshData& mesh = geometry_->data();
    int winding = 0;
    bool grazes = false;
    cast(geometry_->tree(), ray, [&](Bvh::Items items) {
        for (const std::uint32_t item : items) {
            if (signs_[item] == 0) {
                continue;
            }
            if (const auto hit = intersect(ray, mesh.corner(item), mesh.corner(item + 1), mesh.corner(item + 2))) {
                grazes = grazes || maxComponent(-hit->weights) > -1e-8;
                winding += glm::dot(mesh.faceNormal(item), ray.direction) * signs_[item] > 0 ? 1 : -1;
            }
        }
    });
    return grazes ? std::nullopt : std::optional(winding);
}

bool Solid::contains(const Vec3& point) const {
    const Vec3 inMesh = toMesh_ * point;
    if (!geometry_->bounds().contains(inMesh)) {
        return false;
    }
    // Along no edge that a model is likely to have. Two must agree, since a ray can slip through a T-junction's crack.
    static const std::array<Vec3, 5> directions{{{0.5377, 0.3188, 0.7806},
                                                 {-0.7171, 0.6302, -0.2975},
                                                 {0.2731, -0.8655, -0.4199},
                                                 {-0.3517, -0.4621, 0.8141},
                                                 {0.8311, 0.1733, -0.5284}}};
    int votes = 0;
    for (const Vec3& direction : directions) {
        if (const auto winding = windingAlong({inMesh, direction})) {
            if (*winding <= 0 || ++votes == 2) {
                return *winding > 0;
            }
        }
    }
    return votes > 0;
}

std::array<Plane, 6> Solid::sides() const {
    std::array<Plane, 6> planes = planesOf(geometry_->bounds());
    for (Plane& plane : planes) {
        plane = plane.before(toMesh_);
        plane = plane * (1 / glm::length(plane.normal));
    }
    return planes;
}

Solids::Facts& Solids::factsOf(const Geometry& geometry) const {
    const std::scoped_lock lock(lock_);
    return facts_[&geometry];
}

std::optional<Solid> Solids::of(const Geometry& geometry, const Affine& place) const {
    const std::optional<Affine> toMesh = place.inverse();
    if (!toMesh) {
        return std::nullopt;
    }
    Facts& facts = factsOf(geometry);
    std::call_once(facts.signsOnce, [&] { facts.signs = outwardSigns(geometry.data()); });
    return facts.signs.empty() ? std::nullopt : std::optional(Solid(geometry, facts.signs, *toMesh));
}

std::optional<Vec3> Solids::sunkenPoint(const Pairing& pair) const {
    if (!pair.mayBeWithin(0)) {
        return std::nullopt;
    }
    const std::optional<Vec3> point = sunkenPoint(pair, pair.a(), pair.b());
    return point ? point : sunkenPoint(pair, pair.b(), pair.a());
}

std::optional<Vec3> Solids::sunkenPoint(const Pairing& pair, const Body& inner, const Body& outer) const {
    Facts& facts = factsOf(inner.geometry());
    std::call_once(facts.samplesOnce, [&] { facts.samples = pointOfEachPiece(inner.geometry().data()); });
    const Body samples = pair.inPlaceOf(inner, *facts.samples);
    std::optional<Solid> solid;
    std::optional<Vec3> sunken;
    pair.anyPrimitive(samples, outer.shadow(), 0, [&](std::uint32_t item) {
        solid = solid ? solid : of(outer);
        if (const Vec3 point = samples.primitive(item)[0]; solid && solid->contains(point)) {
            sunken = point;
        }
        return !solid || sunken;
    });
    return sunken;
}

} // namespace lariat::relations
