#pragma once

#include "core/spatial/section/caps.h"

namespace lariat {

/// Whole pixels, from `begin` up to `end`.
struct PixelWindow {
    glm::ivec2 begin;
    glm::ivec2 end;
};

/// The nearest line or point within half a pixel of each pixel's centre. Rays cannot hit those, so they are drawn.
class ThinLayer {
public:
    ThinLayer(const SceneIndex& index, const View& view, const std::optional<Section>& section,
              const PixelWindow& window);

    /// The line or point at `pixel` if it covers `surface`, or else that.
    [[nodiscard]] RayHit inFrontOf(const RayHit& surface, const glm::ivec2& pixel) const {
        const RayHit thin = hits_.empty() ? RayHit() : hits_[placeOf(pixel)];
        return thin && thin.covers(surface) ? thin : surface;
    }

private:
    [[nodiscard]] std::size_t placeOf(const glm::ivec2& pixel) const {
        const glm::ivec2 offset = pixel - window_.begin;
        return static_cast<std::size_t>(offset.y) * (window_.end.x - window_.begin.x) + offset.x;
    }
    void draw(const View& view, NodeId id, const Vec3& a, const Vec3& b);

    PixelWindow window_;
    std::vector<RayHit> hits_;
};

/// Gives `visit` the nearest hit at the centre of each pixel in `outline`, many at a time and in no order. Of a run of
/// pixels on one triangle it gets only the first. Uses all cores, and calls `visit` on one at a time.
void forEachHitInSight(const SceneIndex& index, const View& view, const Outline& outline,
                       const std::optional<Section>& section, const CapCaster& caps, Progress& progress,
                       const std::function<void(std::span<const RayHit>)>& visit);

/// The objects, locked ones too, that are the nearest surface at the centre of a pixel in `outline`. Uses all cores.
[[nodiscard]] NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline,
                                     const SelectOptions& options, Progress& progress);

} // namespace lariat
