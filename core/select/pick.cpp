#include "core/select/pick.h"

#include "core/select/select.h"
#include "core/spatial/section/caps.h"

namespace lariat {
namespace {

/// The object whose surface comes nearest to a point that hits nothing.
class NearMiss {
public:
    explicit NearMiss(double tolerance) : pixels_(tolerance) {}

    void offer(const RayHit& hit, double pixels) {
        const bool asNear = std::abs(pixels - pixels_) <= 1e-6;
        if (asNear ? hit.covers(hit_) : pixels < pixels_) {
            hit_ = hit;
            pixels_ = pixels;
        }
    }
    [[nodiscard]] const RayHit& hit() const { return hit_; }

private:
    RayHit hit_;
    double pixels_;
};

Volume volumeAround(const PointQuery& query, double pixels) {
    return {query.view, Rect::around(query.point, Vec2(pixels + 1e-6)).intersected(query.view.screen()), query.section};
}

RayHit nearestMiss(const SceneIndex& index, const PointQuery& query, double tolerance) {
    const Scene& scene = index.scene();
    const Volume around = volumeAround(query, tolerance);
    NearMiss best(tolerance);
    NodeSet cutOut;
    forEachPrimitiveIn(
        index, around, [&](NodeId id) { return scene.selectable().contains(id); },
        [&](NodeId id, std::size_t part, const ConvexPolygon& polygon) {
            if (scene.material(scene.mesh(id).materials[part]).hasCutOuts(scene.geometry(id).hasVertexAlpha(part))) {
                cutOut.insert(id);
            } else {
                const Approach closest = approachOutline(query.view, polygon, query.point);
                best.offer({id, closest.depth}, closest.pixels);
            }
        });

    // A cut-out's edge is in its texture, so a grid of rays looks for it.
    constexpr int steps = 8;
    const RayCaster caster(index, cutOut, query.section);
    for (int y = -steps; y <= steps && !cutOut.empty(); ++y) {
        for (int x = -steps; x <= steps; ++x) {
            const Vec2 offset = Vec2(x, y) * (tolerance / steps);
            if (const RayHit hit = caster.nearest(query.view.ray(query.point + offset))) {
                best.offer(hit, glm::length(offset));
            }
        }
    }
    return best.hit();
}

/// Nearest first, and by id where depths differ only by rounding.
void sortByDepth(std::vector<RayHit>& hits) {
    std::ranges::sort(hits, {}, &RayHit::t);
    for (auto first = hits.begin(); first != hits.end();) {
        const double limit = first->t + RayHit::tieWidth(first->t);
        const auto last = std::find_if(first + 1, hits.end(), [&](const RayHit& hit) { return hit.t > limit; });
        std::ranges::sort(first, last, {}, &RayHit::object);
        first = last;
    }
}

} // namespace

Approach approach(const View& view, const Vec3& a, const Vec3& b, const Vec2& pixel) {
    const Vec2 from = view.project(a);
    const Vec2 to = view.project(b);
    const double onScreen = nearestFraction(from, to, pixel);
    const Plane& w = view.projection().w;
    const double inSpace = onScreen * w(a) / glm::mix(w(b), w(a), onScreen);
    return {glm::distance(glm::mix(from, to, onScreen), pixel), glm::mix(view.depth(a), view.depth(b), inSpace)};
}

Approach approachOutline(const View& view, const ConvexPolygon& polygon, const Vec2& pixel) {
    const auto corners = polygon.corners();
    Approach best;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Approach edge = approach(view, corners[i], corners[(i + 1) % corners.size()], pixel);
        best = edge.pixels < best.pixels ? edge : best;
    }
    return best;
}

std::vector<Hit> pickMarkers(const Scene& scene, const PointQuery& query) {
    const View& view = query.view;
    const double reach = std::max(query.tolerance, 0.5);
    if (scene.markers().empty() || !view.screen().contains(query.point)) {
        return {};
    }
    std::vector<std::tuple<double, double, NodeId>> found;
    for (const NodeId id : markersIn(scene, volumeAround(query, reach))) {
        const Vec3& point = scene.world(id).translation;
        if (const double pixels = glm::distance(view.project(point), query.point); pixels <= reach) {
            found.emplace_back(
                pixels, view.camera().orthographic() ? view.depth(point) : glm::distance(point, view.camera().eye), id);
        }
    }
    std::ranges::sort(found);
    std::vector<Hit> hits;
    hits.reserve(found.size());
    for (const auto& [pixels, distance, id] : found) {
        hits.push_back({id, distance});
    }
    return hits;
}

std::vector<Hit> pick(const SceneIndex& index, const PointQuery& query) {
    const Scene& scene = index.scene();
    const View& view = query.view;
    if (!view.screen().contains(query.point)) {
        return {};
    }
    const Ray ray = view.ray(query.point);
    std::map<NodeId, double> depths;
    for (const RayHit& hit : RayCaster(index, scene.selectable(), query.section).all(ray)) {
        depths[hit.object] = hit.t;
    }

    const double reach = query.tolerance + 1e-6;
    const Volume around = volumeAround(query, query.tolerance);
    forEachPrimitiveIn(
        index, around,
        [&](NodeId id) { return scene.selectable().contains(id) && scene.geometry(id).hasLinesOrPoints(); },
        [&](NodeId id, std::size_t part, const ConvexPolygon& polygon) {
            const Approach closest = approachOutline(view, polygon, query.point);
            if (scene.geometry(id).data().parts[part].kind != Primitive::Triangles && closest.pixels <= reach) {
                double& depth = depths.try_emplace(id, infinity).first->second;
                depth = std::min(depth, closest.depth);
            }
        });

    const std::vector<RayHit> onCaps = CapCaster::under(index, scene.selectable(), query).all(ray);
    for (const RayHit& hit : onCaps) {
        depths.erase(hit.object);
    }

    std::vector<RayHit> found;
    found.reserve(depths.size());
    for (const auto& [id, depth] : depths) {
        found.push_back({id, depth});
    }
    // In a dense scene a few pixels hold thousands of triangles, so the search widens by steps.
    for (int halvings = 4; halvings >= 0 && found.empty() && onCaps.empty() && query.tolerance > 0; --halvings) {
        if (const RayHit miss = nearestMiss(index, query, std::ldexp(query.tolerance, -halvings))) {
            found.push_back(miss);
        }
    }
    sortByDepth(found);
    found.insert(found.begin(), onCaps.begin(), onCaps.end());
    std::vector<Hit> hits;
    hits.reserve(found.size());
    for (const RayHit& hit : found) {
        hits.push_back({hit.object, hit.t * glm::length(ray.direction)});
    }
    return hits;
}

} // namespace lariat
