#pragma once

#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/section/caps.h"

namespace lariat {

/// What lies at and around a pixel, before it is known which of it is a real corner or edge.
class Aim {
public:
    /// A place on a primitive.
    struct Spot {
        NodeId object;
        std::uint32_t item;
        Vec3 local; ///< in the mesh's space
        Vec3 point;
        double pixels; ///< from the pixel aimed at
    };

    /// All arguments must outlive it. With `seeThrough`, nothing covers anything.
    Aim(const SceneIndex& index, const NodeSet& objects, const PointQuery& query, bool seeThrough);

    /// On the triangle under the pixel. It has no `local`.
    [[nodiscard]] const std::optional<Spot>& face() const { return face_; }
    // Nearest first, covered or not. Where primitives are very dense, only those closest to the pixel are listed.
    [[nodiscard]] const std::vector<Spot>& corners() const { return corners_; }
    [[nodiscard]] const std::vector<Spot>& sides() const { return sides_; }

    /// Infinite for a point that is behind the eye, or cut away.
    [[nodiscard]] double pixelsTo(const Vec3& point) const;
    [[nodiscard]] bool inSight(const Vec3& point) const;

private:
    /// How deep anything lies that can be seen within `radius` pixels.
    [[nodiscard]] double deepest(double radius) const;
    /// Returns false if there are too many primitives within `radius`.
    bool gather(double radius);
    void add(NodeId object, std::uint32_t item, double radius);

    const SceneIndex& index_;
    const NodeSet& objects_;
    const PointQuery& query_;
    bool seeThrough_;
    RayCaster caster_;
    CapCaster caps_;
    Ray ray_;
    std::optional<Spot> face_;
    std::vector<Spot> corners_;
    std::vector<Spot> sides_;
};

} // namespace lariat
