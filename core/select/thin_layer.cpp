#include "core/select/visible.h"

#include "core/select/pick.h"

namespace lariat {

ThinLayer::ThinLayer(const SceneIndex& index, const View& view, const std::optional<Section>& section,
                     const PixelWindow& window)
    : window_(window) {
    const Scene& scene = index.scene();
    if (std::ranges::none_of(scene.usedMeshes(),
                             [&](MeshId id) { return scene.data().meshes[id].geometry->hasLinesOrPoints(); })) {
        return;
    }
    const Volume volume(view, Rect{Vec2(window.begin) - 1.0, Vec2(window.end) + 1.0}, section);
    forEachPrimitiveIn(
        index, volume, [&](NodeId id) { return scene.shown().contains(id) && scene.geometry(id).hasLinesOrPoints(); },
        [&](NodeId id, std::size_t part, const ConvexPolygon& polygon) {
            if (scene.geometry(id).data().parts[part].kind != Primitive::Triangles) {
                draw(view, id, polygon.corners().front(), polygon.corners().back());
            }
        });
}

// Steps along the line's longer direction, and tries the pixels beside each step.
void ThinLayer::draw(const View& view, NodeId id, const Vec3& a, const Vec3& b) {
    hits_.resize(placeOf(window_.end - 1) + 1);
    const Vec2 from = view.project(a);
    const Vec2 run = view.project(b) - from;
    const int major = std::abs(run.x) >= std::abs(run.y) ? 0 : 1;
    const int minor = 1 - major;
    const double slope = run[major] != 0 ? run[minor] / run[major] : 0;
    const auto within = [&](double coordinate, int axis) {
        return static_cast<int>(std::clamp<double>(coordinate, window_.begin[axis], window_.end[axis] - 1));
    };
    const int last = within(from[major] + std::max(run[major], 0.0), major);
    glm::ivec2 pixel(0);
    for (pixel[major] = within(from[major] + std::min(run[major], 0.0) - 1, major); pixel[major] <= last;
         ++pixel[major]) {
        const double middle = from[minor] + (pixel[major] + 0.5 - from[major]) * slope;
        for (pixel[minor] = within(middle - 1, minor); pixel[minor] <= within(middle + 1, minor); ++pixel[minor]) {
            const Approach closest = approach(view, a, b, Vec2(pixel) + 0.5);
            RayHit& front = hits_[placeOf(pixel)];
            if (const RayHit hit{id, closest.depth}; closest.pixels <= 0.5 + 1e-9 && hit.covers(front)) {
                front = hit;
            }
        }
    }
}

} // namespace lariat
