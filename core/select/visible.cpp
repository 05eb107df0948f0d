#include "core/select/visible.h"

#include "core/base/parallel.h"
#include "core/select/thin_layer.h"
#include "core/select/volume.h"

namespace lariat {
namespace {

constexpr int tileSide = 32;

/// The rays of a square of pixels. They share one search of the object trees, and each object is set up once for all
/// of them, where a ray by itself would pay for both.
class Tile {
public:
    Tile(const View& view, const RayCaster& caster, const glm::ivec2& corner)
        : view_(view), caster_(caster), corner_(corner) {}

    /// Gives rays to the pixels of `span` that are in the tile.
    void open(int y, const Outline::Span& span) {
        for (int x = std::max(span.begin, corner_.x); x < std::min(span.end, corner_.x + tileSide); ++x) {
            Pixel& pixel = at(x, y);
            pixel.ray = caster_.clipped(view_.ray(Vec2(x, y) + 0.5));
            pixel.ray.end = pixel.ray.start <= pixel.ray.end ? pixel.ray.end : -infinity;
            pixel.open = true;
            centres_.add(Vec2(x, y) + 0.5);
        }
    }

    /// Takes the objects from front to back, until every ray has ended before the next.
    void trace(const SceneIndex& index, const std::optional<Box>& section) {
        if (centres_.empty()) {
            return;
        }
        auto firstLive = pixels_.begin();
        for (const auto& [depth, id] : objectsByDepth(index, section)) {
            while (firstLive != pixels_.end() && firstLive->ray.end < depth) {
                ++firstLive;
            }
            if (firstLive == pixels_.end()) {
                break;
            }
            traceObject(index.scene(), id, depth);
        }
    }

    void collect(const ThinLayer& thin, NodeSet& seen) {
        for (int y = corner_.y; y < corner_.y + tileSide; ++y) {
            for (int x = corner_.x; x < corner_.x + tileSide; ++x) {
                if (const RayHit front = at(x, y).open ? thin.inFrontOf(at(x, y).hit, {x, y}) : RayHit()) {
                    seen.insert(front.object);
                }
            }
        }
    }

private:
    struct Pixel {
        Ray ray{.end = -infinity};
        RayHit hit;
        bool open = false;
    };

    Pixel& at(int x, int y) { return pixels_[(y - corner_.y) * tileSide + x - corner_.x]; }

    /// Each with a depth that none of it is nearer than.
    [[nodiscard]] std::vector<std::pair<double, NodeId>> objectsByDepth(const SceneIndex& index,
                                                                        const std::optional<Box>& section) const {
        const Scene& scene = index.scene();
        const Plane ahead = Plane::through(view_.camera().eye, -view_.axes()[2]);
        const Volume volume(view_, Rect{centres_.min - 0.5, centres_.max + 0.5}, section);
        std::vector<std::pair<double, NodeId>> objects;
        for (const ObjectTree& tree : index.trees()) {
            volume.walk(*tree.bvh, [&](Bvh::Items items, Tests) {
                for (const NodeId id : items) {
                    if (tree.current.contains(id) && scene.shown().contains(id)) {
                        const Box& box = scene.geometry(id).bounds();
                        const Plane local = ahead.before(scene.world(id));
                        const double depth = local(box.centre()) - local.spread(box.size() * 0.5);
                        objects.emplace_back(depth - 1e-6 * std::abs(depth) - 1e-14 * std::abs(ahead.offset), id);
                    }
                }
                return false;
            });
        }
        std::ranges::sort(objects);
        return objects;
    }

    void traceObject(const Scene& scene, NodeId id, double depth) {
        const Rect picture =
            view_.projection().before(scene.world(id)).around(scene.geometry(id).bounds()).value_or(centres_);
        const Rect area = Rect{picture.min - 0.01, picture.max + 0.01}.intersected(centres_);
        if (area.empty()) {
            return;
        }
        const PixelWindow window{glm::ceil(area.min - 0.5), glm::floor(area.max + 0.5)};
        const std::optional<Affine> inverse = scene.world(id).inverse();
        for (int y = window.begin.y; y < window.end.y; ++y) {
            for (int x = window.begin.x; x < window.end.x; ++x) {
                Pixel& pixel = at(x, y);
                const auto t = pixel.ray.end >= depth ? caster_.hitObject(id, inverse, pixel.ray) : std::nullopt;
                if (t && RayHit{id, *t}.covers(pixel.hit)) {
                    pixel.hit = {id, *t};
                    pixel.ray.end = std::min(pixel.ray.end, *t + RayHit::tieWidth(*t));
                }
            }
        }
    }

    const View& view_;
    const RayCaster& caster_;
    glm::ivec2 corner_;
    Rect centres_; ///< of the pixels with a ray
    std::array<Pixel, std::size_t{tileSide} * tileSide> pixels_;
};

} // namespace

NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline,
                       const std::optional<Box>& section, Progress& progress) {
    const PixelWindow all{glm::floor(outline.bounds().min), glm::ceil(outline.bounds().max)};
    const RayCaster caster(index, index.scene().shown(), section);
    NodeSet seen;
    std::mutex seenLock;
    const auto rowCount = static_cast<std::size_t>(all.end.y - all.begin.y);
    parallelFor(rowCount, tileSide, [&](std::size_t begin, std::size_t end) {
        const PixelWindow band{{all.begin.x, all.begin.y + begin}, {all.end.x, all.begin.y + end}};
        const ThinLayer thin(index, view, section, band);
        std::vector<std::pair<int, Outline::Span>> spans;
        for (int y = band.begin.y; y < band.end.y; ++y) {
            for (const Outline::Span& span : outline.spans(y)) {
                spans.emplace_back(y, span);
            }
        }
        NodeSet found;
        for (int left = band.begin.x; left < band.end.x; left += tileSide) {
            progress.report(begin, rowCount);
            Tile tile(view, caster, {left, band.begin.y});
            for (const auto& [y, span] : spans) {
                tile.open(y, span);
            }
            tile.trace(index, section);
            tile.collect(thin, found);
        }
        const std::scoped_lock lock(seenLock);
        seen |= found;
    });
    return seen;
}

} // namespace lariat
