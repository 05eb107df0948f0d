#include "core/select/visible.h"

#include "core/base/parallel.h"
#include "core/select/thin_layer.h"

namespace lariat {

NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline,
                       const std::optional<Box>& section, Progress& progress) {
    const PixelWindow all{glm::floor(outline.bounds().min), glm::ceil(outline.bounds().max)};
    const RayCaster caster(index, index.scene().shown(), section);
    NodeSet seen;
    std::mutex seenLock;
    const auto rowCount = static_cast<std::size_t>(all.end.y - all.begin.y);
    parallelFor(rowCount, 16, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, rowCount);
        const PixelWindow band{{all.begin.x, all.begin.y + begin}, {all.end.x, all.begin.y + end}};
        const ThinLayer thin(index, view, section, band);
        NodeSet found;
        for (int y = band.begin.y; y < band.end.y; ++y) {
            for (const Outline::Span& span : outline.spans(y)) {
                for (int x = span.begin; x < span.end; ++x) {
                    if (const RayHit front = thin.inFrontOf(caster.nearest(view.ray(Vec2(x, y) + 0.5)), {x, y})) {
                        found.insert(front.object);
                    }
                }
            }
        }
        const std::scoped_lock lock(seenLock);
        seen |= found;
    });
    return seen;
}

} // namespace lariat
