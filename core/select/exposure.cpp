#include "core/select/exposure.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/scene/measure.h"
#include "core/select/visible.h"

#include <mutex>
#include <numbers>
#include <numeric>

namespace lariat {
namespace {

constexpr std::size_t viewCount = 256;

/// An orthographic view of all of `bounds`, from one of `viewCount` evenly spread directions.
View viewFromAround(std::size_t number, const Box& bounds, double pixelSize) {
    const auto n = static_cast<double>(number);
    const double y = 1 - (2 * n + 1) / viewCount;
    const double angle = n * std::numbers::pi * (3 - std::sqrt(5.0));
    Camera camera{.eye = bounds.centre() + Vec3(0, 0, bounds.diagonal()), .target = bounds.centre()};
    camera = lookingFrom(camera, Vec3(std::cos(angle), 0, std::sin(angle)) * std::sqrt(1 - y * y) + Vec3(0, y, 0));
    const Mat3 axes = camera.axes();
    const Vec2 size =
        glm::ceil(Vec2(glm::dot(glm::abs(axes[0]), bounds.size()), glm::dot(glm::abs(axes[1]), bounds.size())) /
                  pixelSize) +
        1.0;
    // Each view's grid is shifted differently, or all would send a ray through the very centre.
    const Vec2 shift = (glm::fract(Vec2(0.7548776662, 0.5698402910) * n) - 0.5) * pixelSize;
    camera.eye += axes * Vec3(shift, 0);
    camera.target += axes * Vec3(shift, 0);
    camera.height = size.y * pixelSize;
    return {withDepthRange(camera, bounds), size};
}

NodeSet objectsWithGlass(const Scene& scene) {
    NodeSet glass;
    for (const NodeId id : scene.objects() & scene.shown()) {
        const Mesh& mesh = scene.mesh(id);
        for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
            if (scene.material(mesh.materials[part]).isGlass(mesh.geometry->hasVertexAlpha(part))) {
                glass.insert(id);
            }
        }
    }
    return glass;
}

/// How often each object is seen by about `rays` rays through `bounds`.
Scores countSightings(const SceneIndex& index, const Box& bounds, double rays, Progress& progress) {
    const Scene& scene = index.scene();
    Scores scores(scene.idLimit());
    const Vec3 size = bounds.size() + bounds.diagonal() * 0.01;
    const double pixelSize = std::sqrt((size.x * size.y + size.y * size.z + size.z * size.x) * 0.75 * viewCount / rays);

    const NodeSet glass = objectsWithGlass(scene);
    const bool anyGlass = !glass.empty();
    const RayCaster solids(index, scene.shown(), {}, RayCaster::Glass::Passes);
    const RayCaster panes(index, glass);
    std::mutex scoresLock;
    parallelEach(viewCount, [&](std::size_t number) {
        const View view = viewFromAround(number, bounds, pixelSize);
        const PixelWindow window{glm::ivec2(0), view.size()};
        const ThinLayer thin(index, view, {}, window);
        std::vector<NodeId> seen;
        for (int y = 0; y < window.end.y; ++y) {
            progress.report(number, viewCount);
            for (int x = 0; x < window.end.x; ++x) {
                Ray ray = view.ray(Vec2(x, y) + 0.5);
                const RayHit front = thin.inFrontOf(solids.nearest(ray), {x, y});
                if (front) {
                    seen.push_back(front.object);
                    ray.end = front.t;
                }
                if (anyGlass) {
                    for (const RayHit& pane : panes.all(ray)) {
                        if (pane.object != front.object) {
                            seen.push_back(pane.object);
                        }
                    }
                }
            }
        }
        const std::scoped_lock lock(scoresLock);
        for (const NodeId id : seen) {
            ++scores[id];
        }
    });

    return scores;
}

} // namespace

Scores exposure(const SceneIndex& index, double limit, Progress& progress) {
    const Scene& scene = index.scene();
    const Box bounds = tightBounds(scene, scene.shown());
    if (bounds.diagonal() == 0 || !inRange(bounds.size())) {
        return Scores(scene.idLimit());
    }
    const double rays = std::clamp(6000 / limit, 5e5, 6e7);
    Scores scores = countSightings(index, bounds, rays, progress);
    double total = std::reduce(scores.begin(), scores.end());
    if (total < rays / 10) { // the box is mostly empty, and rays that miss cost little
        scores = countSightings(index, bounds, std::min({rays * rays / (3 * total + 1), 40 * rays, 2e8}), progress);
        total = std::reduce(scores.begin(), scores.end());
    }
    if (total < rays / 100) {
        throw Error(Text::tr("The objects lie too far apart, for their size, to measure their shares of what is seen. "
                             "Hide what stands far off."));
    }
    for (double& score : scores) {
        score *= 100 / total;
    }
    return scores;
}

} // namespace lariat
