#pragma once

#include "core/spatial/scene_index.h"

namespace lariat {

struct RayHit {
    NodeId object = none;
    double t = infinity;       ///< the ray's parameter
    std::uint32_t item = none; ///< the place of the triangle's first index, if it is on one

    explicit operator bool() const { return object != none; }
    /// Whether this one covers `other`: it is nearer, or as near within rounding and has the lower id or item.
    [[nodiscard]] bool covers(const RayHit& other) const {
        return std::abs(t - other.t) <= tieWidth(t) ? std::pair(object, item) < std::pair(other.object, other.item)
                                                    : t < other.t;
    }
    /// Takes the place of `nearest` if it covers that, and then ends `ray` where nothing more can cover it.
    void offerTo(RayHit& nearest, Ray& ray) const {
        if (*this && covers(nearest)) {
            nearest = *this;
            ray.end = std::min(ray.end, t + tieWidth(t));
        }
    }
    static double tieWidth(double t) { return std::abs(t) * 1e-9; }
};

/// Casts rays at the triangles of some objects. Rays pass through cut-outs. Any number of threads may share one.
class RayCaster {
public:
    enum class Glass { Stops, Passes };

    /// `index` and `objects` must outlive the caster.
    RayCaster(const SceneIndex& index, const NodeSet& objects, const std::optional<Section>& section = {},
              Glass glass = Glass::Stops)
        : index_(index), objects_(objects), sides_(section ? std::optional(section->sides()) : std::nullopt),
          glass_(glass) {}

    [[nodiscard]] RayHit nearest(Ray ray) const;
    /// The nearest hit on each object, in no order.
    [[nodiscard]] std::vector<RayHit> all(Ray ray) const;

    // For a caller that finds the objects itself, and sends many rays at each.

    /// The part of `ray` within the section. Its start may be past its end.
    [[nodiscard]] Ray clipped(Ray ray) const;
    /// The nearest hit on `object`. `inverse` is that of its world transform.
    [[nodiscard]] RayHit hitObject(NodeId object, const std::optional<Affine>& inverse, Ray ray) const;
    /// Whether a ray ends at the point of a triangle that has these weights of its corners.
    [[nodiscard]] bool stopsAt(const Mesh& mesh, std::uint32_t item, const Vec3& weights) const;

private:
    template <class OnHit>
    void forEachHit(Ray& ray, const OnHit& onHit) const;

    const SceneIndex& index_;
    const NodeSet& objects_;
    std::optional<std::array<Plane, 6>> sides_; ///< of the section
    Glass glass_;
};

} // namespace lariat
