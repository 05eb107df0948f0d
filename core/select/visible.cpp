#include "core/select/visible.h"

#include "core/base/parallel.h"
#include "core/spatial/visibility/twins.h"

#include <mutex>

namespace lariat {
namespace {

/// The pixels whose rays may meet a triangle: those with their centre in its picture, or within a hair of it.
/// It works in homogeneous coordinates, so a triangle that reaches behind the eye needs no clipping.
class Footprint {
public:
    /// Pixels count from `origin`, which should be near them to keep the numbers small.
    Footprint(const Projection& projection, const std::array<Vec3, 3>& corners, const glm::ivec2& origin) {
        std::array<Vec3, 3> points;
        for (int i = 0; i < 3; ++i) {
            const double w = projection.w(corners[i]);
            const Vec2 scaled(projection.x(corners[i]), projection.y(corners[i]));
            points[i] = Vec3(scaled - (Vec2(origin) + 0.5) * w, w);
        }
        const double winding = glm::dot(points[0], glm::cross(points[1], points[2])) < 0 ? -1 : 1;
        for (int i = 0; i < 3; ++i) {
            sides_[i] = glm::cross(points[i], points[(i + 1) % 3]) * winding;
            sides_[i].z += hair * (std::abs(sides_[i].x) + std::abs(sides_[i].y));
        }
    }

    /// Whether all of `window` lies beyond one of the sides.
    [[nodiscard]] bool misses(const PixelWindow& window) const {
        return std::ranges::any_of(sides_, [&](const Vec3& side) {
            return std::max(side.x * window.begin.x, side.x * (window.end.x - 1)) +
                       std::max(side.y * window.begin.y, side.y * (window.end.y - 1)) + side.z <
                   0;
        });
    }

    /// The columns of `window` that it takes in row `y`: the first, and one past the last.
    [[nodiscard]] std::pair<int, int> columns(int y, const PixelWindow& window) const {
        double first = window.begin.x;
        double last = window.end.x - 1;
        for (const Vec3& side : sides_) {
            const double atZero = side.y * y + side.z;
            if (side.x > 0) {
                first = std::max(first, -atZero / side.x);
            } else if (side.x < 0) {
                last = std::min(last, -atZero / side.x);
            } else if (atZero < 0) {
                return {};
            }
        }
        return first <= last ? std::pair(static_cast<int>(std::ceil(first)), static_cast<int>(last) + 1)
                             : std::pair(0, 0);
    }

private:
    static constexpr double hair = 0.01; ///< in pixels

    std::array<Vec3, 3> sides_; ///< pixel (x, y) is on the inner side where the product with (x, y, 1) is not negative
};

constexpr int tileSide = 32;

/// An object or a triangle, and a depth that none of it is nearer than.
struct AtDepth {
    double depth;
    std::uint32_t number;
};

/// The rays of a square of pixels. They share one search of the object trees, and each object is set up once for all
/// of them, where a ray by itself would pay for both.
class RayTile {
public:
    RayTile(const SceneIndex& index, const View& view, const RayCaster& caster, const glm::ivec2& corner)
        : index_(index), scene_(index.scene()), view_(view), caster_(caster), corner_(corner),
          ahead_(Plane::through(view.camera().eye, -view.axes()[2])) {
        ends_.fill(-infinity);
    }

    /// Gives rays to the pixels of `span` that are in the tile.
    void open(int y, const Outline::Span& span, const CapCaster& caps) {
        for (int x = std::max(span.begin, corner_.x); x < std::min(span.end, corner_.x + tileSide); ++x) {
            const int place = placeOf(x - corner_.x, y - corner_.y);
            const Ray whole = view_.ray(Vec2(x, y) + 0.5);
            const Ray ray = caster_.clipped(whole);
            const RayHit cap = caps.seen(whole);
            pixels_[place] = {ray, cap, true};
            ends_[place] = ray.start <= ray.end && !cap ? ray.end : -infinity;
            centres_.add(Vec2(x, y) + 0.5);
        }
    }

    /// Takes the objects from front to back, until every ray has ended before the next.
    void trace(const std::optional<Section>& section) {
        if (centres_.empty()) {
            return;
        }
        const Volume volume(view_, centres_.grown(0.5), section);
        for (const AtDepth& object : objectsByDepth(volume)) {
            if (!anyReaches(object.depth, firstLive_)) {
                break;
            }
            traceObject(object.number, object.depth, volume);
        }
    }

    void collect(const ThinLayer& thin, std::vector<RayHit>& hits) const {
        for (int y = 0; y < tileSide; ++y) {
            for (int x = 0; x < tileSide; ++x) {
                const Pixel& pixel = pixels_[placeOf(x, y)];
                const RayHit front = pixel.open ? thin.inFrontOf(pixel.hit, corner_ + glm::ivec2(x, y)) : RayHit();
                if (front && (hits.empty() || hits.back().object != front.object || hits.back().item != front.item)) {
                    hits.push_back(front);
                }
            }
        }
    }

private:
    static constexpr int pixelCount = tileSide * tileSide;

    struct Pixel {
        Ray ray;
        RayHit hit;
        bool open = false;
    };

    static int placeOf(int x, int y) { return y * tileSide + x; }

    /// Whether some ray gets as far as `depth`. Moves `place` past those that do not.
    bool anyReaches(double depth, int& place) const {
        while (place < pixelCount && ends_[place] < depth) {
            ++place;
        }
        return place < pixelCount;
    }

    /// Allows for the rounding of a depth.
    [[nodiscard]] double lowered(double depth) const {
        return depth - 1e-6 * std::abs(depth) - 1e-14 * std::abs(ahead_.offset);
    }

    /// Of twins it has only the first, which wins every tie.
    [[nodiscard]] std::vector<AtDepth> objectsByDepth(const Volume& volume) const {
        std::vector<AtDepth> objects;
        index_.forEachInRegion(volume, scene_.shown(), [&](NodeId id, Tests) {
            const Box& box = scene_.geometry(id).bounds();
            const Plane local = ahead_.before(scene_.world(id));
            objects.push_back({lowered(local(box.centre()) - local.spread(box.size() * 0.5)), id});
        });
        std::ranges::sort(objects, [&](const AtDepth& a, const AtDepth& b) {
            return a.depth != b.depth ? a.depth < b.depth : twinOrder(scene_, a.number, b.number);
        });
        const auto twins = std::ranges::unique(objects, [&](const AtDepth& a, const AtDepth& b) {
            return a.depth == b.depth && areTwins(scene_, a.number, b.number);
        });
        objects.erase(twins.begin(), twins.end());
        return objects;
    }

    void traceObject(NodeId id, double depth, const Volume& volume) {
        const Affine& world = scene_.world(id);
        const Rect picture = view_.projection().before(world).around(scene_.geometry(id).bounds()).value_or(centres_);
        const Rect area = picture.grown(0.01).intersected(centres_);
        if (area.empty()) {
            return;
        }
        const PixelWindow window{glm::ivec2(glm::ceil(area.min - 0.5)) - corner_,
                                 glm::ivec2(glm::floor(area.max + 0.5)) - corner_};

        // A ray searches the mesh's tree, which is wasted on triangles of many pixels, and is no help among long thin
        // ones, whose boxes all overlap. For those it is quicker to find each triangle's pixels.
        constexpr int fewRays = 48;
        constexpr int raysPerTriangle = 4;
        const std::optional<Affine> inverse = world.inverse();
        if (inverse && countRays(window, depth, fewRays) >= fewRays) {
            const glm::ivec2 size = window.end - window.begin;
            if (gatherTriangles(id, volume, window, size.x * size.y / raysPerTriangle)) {
                traceTriangles(id, *inverse, window);
                return;
            }
        }
        for (int y = window.begin.y; y < window.end.y; ++y) {
            for (int place = placeOf(window.begin.x, y); place < placeOf(window.end.x, y); ++place) {
                if (ends_[place] >= depth) {
                    offer(caster_.hitObject(id, inverse, pixels_[place].ray), place);
                }
            }
        }
    }

    /// Of those in `window` that get as far as `depth`. It may stop once it has `enough`.
    [[nodiscard]] int countRays(const PixelWindow& window, double depth, int enough) const {
        int count = 0;
        for (int y = window.begin.y; y < window.end.y && count < enough; ++y) {
            for (int x = window.begin.x; x < window.end.x; ++x) {
                count += ends_[placeOf(x, y)] >= depth ? 1 : 0;
            }
        }
        return count;
    }

    /// Finds the triangles that may show in `window`. Gives up if more than `mostSmall` lie wholly in the tile.
    bool gatherTriangles(NodeId id, const Volume& volume, const PixelWindow& window, std::size_t mostSmall) {
        const Geometry& geometry = scene_.geometry(id);
        const Affine& world = scene_.world(id);
        items_.clear();
        std::size_t small = 0;
        const bool tooMany =
            volume.before(world, volume.tests()).walk(geometry.tree(), [&](Bvh::Items items, Tests open) {
                small += (open & Volume::frustumTests) == 0 ? items.size() : 0;
                if (small <= mostSmall) {
                    items_.insert(items_.end(), items.begin(), items.end());
                }
                return small > mostSmall;
            });
        if (tooMany) {
            return false;
        }

        const Projection projection = view_.projection().before(world);
        const Plane ahead = ahead_.before(world);
        triangles_.clear();
        footprints_.clear();
        for (const std::uint32_t item : items_) {
            if (geometry.kindOf(item) != Primitive::Triangles) {
                continue;
            }
            const std::array corners = geometry.data().triangle(item).corners;
            if (const Footprint footprint(projection, corners, corner_); !footprint.misses(window)) {
                const double depth = std::min({ahead(corners[0]), ahead(corners[1]), ahead(corners[2])});
                triangles_.push_back({lowered(depth), static_cast<std::uint32_t>(footprints_.size())});
                footprints_.emplace_back(item, footprint);
            }
        }
        std::ranges::sort(triangles_, {}, &AtDepth::depth);
        return true;
    }

    /// Holds each gathered triangle against the rays in its footprint, from front to back.
    void traceTriangles(NodeId id, const Affine& inverse, const PixelWindow& window) {
        const Mesh& mesh = scene_.mesh(id);
        const MeshData& data = mesh.geometry->data();
        int firstLive = firstLive_;
        for (const auto& [depth, number] : triangles_) {
            if (!anyReaches(depth, firstLive)) {
                break;
            }
            const auto& [item, footprint] = footprints_[number];
            const Triangle triangle = data.triangle(item);
            for (int y = window.begin.y; y < window.end.y; ++y) {
                const auto [begin, end] = footprint.columns(y, window);
                for (int place = placeOf(begin, y); place < placeOf(end, y); ++place) {
                    if (ends_[place] < depth) {
                        continue;
                    }
                    const Ray local = inMeshSpace(pixels_[place].ray, scene_.world(id), inverse);
                    const auto hit = intersect(local, triangle);
                    if (hit && caster_.stopsAt(mesh, item, hit->weights)) {
                        offer({id, hit->t, item}, place);
                    }
                }
            }
        }
    }

    void offer(const RayHit& hit, int place) {
        Pixel& pixel = pixels_[place];
        hit.offerTo(pixel.hit, pixel.ray);
        ends_[place] = pixel.ray.end;
    }

    const SceneIndex& index_;
    const Scene& scene_;
    const View& view_;
    const RayCaster& caster_;
    glm::ivec2 corner_;
    Plane ahead_;  ///< gives a point's depth
    Rect centres_; ///< of the pixels with a ray
    std::array<Pixel, pixelCount> pixels_;
    std::array<double, pixelCount> ends_; ///< of their rays, side by side since most looks go no further
    int firstLive_ = 0;                   ///< the rays before this one have ended before the present object

    // Of the present object.
    std::vector<std::uint32_t> items_;
    std::vector<std::pair<std::uint32_t, Footprint>> footprints_;
    std::vector<AtDepth> triangles_; ///< places in `footprints_`
};

} // namespace

void forEachHitInSight(const SceneIndex& index, const View& view, const Outline& outline,
                       const std::optional<Section>& section, const CapCaster& caps, Progress& progress,
                       const std::function<void(std::span<const RayHit>)>& visit) {
    const PixelWindow all{glm::floor(outline.bounds().min), glm::ceil(outline.bounds().max)};
    const RayCaster caster(index, index.scene().shown(), section);
    std::mutex visitLock;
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
        std::vector<RayHit> hits;
        for (int left = band.begin.x; left < band.end.x; left += tileSide) {
            progress.report(begin, rowCount);
            RayTile tile(index, view, caster, {left, band.begin.y});
            for (const auto& [y, span] : spans) {
                tile.open(y, span, caps);
            }
            tile.trace(section);
            tile.collect(thin, hits);
        }
        const std::scoped_lock lock(visitLock);
        visit(hits);
    });
}

NodeSet objectsInSight(const SceneIndex& index, const View& view, const Outline& outline, const SelectOptions& options,
                       Progress& progress) {
    const CapCaster caps = CapCaster::within(index, view, outline, options, progress);
    NodeSet seen;
    forEachHitInSight(index, view, outline, options.section, caps, progress, [&](std::span<const RayHit> hits) {
        for (const RayHit& hit : hits) {
            seen.insert(hit.object);
        }
    });
    return seen;
}

} // namespace lariat
