#pragma once

#include "core/scene/scene_index.h"

namespace lariat {

struct RayHit {
    NodeId object = none;
    double t = infinity; ///< the ray's parameter

    explicit operator bool() const { return object != none; }
    /// Whether this one covers `other`: it is nearer, or as near within rounding and has the lower id.
    [[nodiscard]] bool covers(const RayHit& other) const {
        return std::abs(t - other.t) <= tieWidth(t) ? object < other.object : t < other.t;
    }
    static double tieWidth(double t) { return std::abs(t) * 1e-9; }
};

/// Casts rays at the triangles of some objects. Rays pass through cut-outs. Any number of threads may share one.
class RayCaster {
public:
    enum class Glass { Stops, Passes };

    /// `index` and `objects` must outlive the caster.
    RayCaster(const SceneIndex& index, const NodeSet& objects, const std::optional<Box>& section = {},
              Glass glass = Glass::Stops)
        : index_(index), objects_(objects), section_(section), glass_(glass) {}

    [[nodiscard]] RayHit nearest(Ray ray) const;
    /// The nearest hit on each object, in no order.
    [[nodiscard]] std::vector<RayHit> all(Ray ray) const;

    // For a caller that finds the objects itself, and sends many rays at each.

    /// The part of `ray` within the section. Its start may be past its end.
    [[nodiscard]] Ray clipped(Ray ray) const;
    /// The parameter of the nearest hit on `object`. `inverse` is that of its world transform.
    [[nodiscard]] std::optional<double> hitObject(NodeId object, const std::optional<Affine>& inverse,
                                                  const Ray& ray) const;

private:
    template <class OnHit>
    void forEachHit(Ray& ray, const OnHit& onHit) const;
    [[nodiscard]] std::optional<double> hitFlattened(NodeId object, Ray ray) const;
    [[nodiscard]] bool stopsAt(const Mesh& mesh, std::uint32_t item, const Vec3& weights) const;

    const SceneIndex& index_;
    const NodeSet& objects_;
    std::optional<Box> section_;
    Glass glass_;
};

} // namespace lariat
