#pragma once

#include "core/spatial/rays/ray_caster.h"

namespace lariat {

/// The way from a point to whoever looks at it.
struct Sightline {
    Vec3 target;
    Vec3 toViewer;              ///< of length one
    double distance = infinity; ///< to the viewer
};

/// What may stand in the way of a look: the opaque triangles of some objects. A material that is glass
/// or has cut-outs hides nothing, and neither does a surface that lies on the target, within rounding.
/// Each thread needs its own.
class Obstacles {
public:
    /// Whether the back of a one-sided triangle hides anything. Lariat draws it, but other programs leave it out.
    enum class Backs { Hide, HideNothing };

    /// `index` and `objects` must outlive it.
    Obstacles(const SceneIndex& index, const NodeSet& objects, Backs backs)
        : index_(index), objects_(objects), backs_(backs) {}

    /// Whether the target is hidden from the viewer.
    [[nodiscard]] bool block(const Sightline& line);

    /// The triangles that the viewer sees along the line, before the target or behind it. Their `t` counts from the
    /// target, away from the viewer. The list lasts until the next call.
    [[nodiscard]] std::span<const RayHit> seenAlong(const Sightline& line);

private:
    [[nodiscard]] bool isOpaque(NodeId object, std::uint32_t item, const Vec3& toViewer) const;
    [[nodiscard]] double roundingOf(NodeId object) const;
    [[nodiscard]] bool blocks(NodeId object, const std::optional<Affine>& inverse, const Sightline& line) const;

    const SceneIndex& index_;
    const NodeSet& objects_;
    Backs backs_;
    NodeId lastInTheWay_ = none; ///< is tried first, since neighbouring looks mostly end on one object
    std::optional<Affine> lastInverse_;
    std::vector<RayHit> hits_;
};

} // namespace lariat
