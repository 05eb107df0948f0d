#include "core/spatial/snap/aim.h"

#include "core/spatial/region/volume.h"

namespace lariat {
namespace {

constexpr std::size_t mostPrimitivesAimedAt = 1000;

/// The fraction of the way from `a` to `b` at which their line passes closest to that of `ray`.
double fractionNearRay(const Vec3& a, const Vec3& b, const Ray& ray) {
    const Vec3 facing = glm::cross(ray.direction, glm::cross(b - a, ray.direction));
    return glm::dot(ray.origin - a, facing) / glm::dot(b - a, facing);
}

/// Of spots that fall on one pixel, as the two ends of an edge along the line of sight do, the nearer comes first.
void sortSpots(std::vector<Aim::Spot>& spots, const View& view) {
    const auto key = [&](const Aim::Spot& spot) {
        return std::tuple(std::round(spot.pixels * 100), view.depth(spot.point), spot.object, spot.local.x,
                          spot.local.y, spot.local.z);
    };
    std::ranges::sort(spots, {}, key);
    spots.erase(std::ranges::unique(spots, {}, key).begin(), spots.end());
}

} // namespace

Aim::Aim(const SceneIndex& index, const NodeSet& objects, const PointQuery& query, bool seeThrough)
    : index_(index), objects_(objects), query_(query), seeThrough_(seeThrough), caster_(index, objects, query.section),
      ray_(query.view.ray(query.point)) {
    if (!seeThrough) {
        caps_ = CapCaster::under(index, objects, query, query.tolerance);
    }
    if (const RayHit hit = caster_.nearest(ray_); hit && !caps_.seen(ray_)) {
        face_ = {hit.object, hit.item, Vec3(0.0), ray_.at(hit.t), 0};
    }
    double radius = query.tolerance;
    while (radius > 0.1 && !gather(radius)) {
        radius /= 2;
        corners_.clear();
        sides_.clear();
    }
    sortSpots(corners_, query.view);
    sortSpots(sides_, query.view);
}

double Aim::deepest(double radius) const {
    double low = infinity;
    double high = -infinity;
    for (int sample = 0; sample < 9; ++sample) {
        const Vec2 offset(sample % 3 - 1, sample / 3 - 1);
        const RayHit hit = caster_.nearest(query_.view.ray(query_.point + offset * radius));
        if (!hit || seeThrough_) {
            return query_.view.camera().farDepth;
        }
        low = std::min(low, hit.t);
        high = std::max(high, hit.t);
    }
    // A hollow between the rays goes deeper than they do.
    return high + (high - low) + 4 * radius * query_.view.pixelSize(high);
}

bool Aim::gather(double radius) {
    Camera camera = query_.view.camera();
    camera.farDepth = std::min(camera.farDepth, deepest(radius));
    const Volume volume(View(camera, query_.view.size()), Rect::around(query_.point, Vec2(radius)), query_.section);
    const Scene& scene = index_.scene();
    std::size_t count = 0;
    const auto overflows = [&](NodeId id, Tests) {
        const Geometry& geometry = scene.geometry(id);
        const Volume local = volume.before(scene.world(id), Volume::frustumTests);
        return local.walk(geometry.tree(), [&](Bvh::Items items, Tests tests) {
            return std::ranges::any_of(items, [&](std::uint32_t item) {
                if (ConvexPolygon polygon = geometry.primitive(item); local.clip(polygon, tests)) {
                    add(id, item, radius);
                    ++count;
                }
                return count > mostPrimitivesAimedAt;
            });
        });
    };
    return !index_.anyInRegion(volume, objects_, overflows);
}

void Aim::add(NodeId object, std::uint32_t item, double radius) {
    const Affine& world = index_.scene().world(object);
    const auto offer = [&](std::vector<Spot>& spots, const Vec3& local) {
        if (const double pixels = pixelsTo(world * local); pixels <= radius) {
            spots.push_back({object, item, local, world * local, pixels});
        }
    };
    const ConvexPolygon polygon = index_.scene().geometry(object).primitive(item);
    const auto corners = polygon.corners();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        offer(corners_, corners[i]);
        // In one order, so that both triangles of an edge give the very same spot.
        const auto [a, b] = std::ranges::minmax({corners[i], corners[(i + 1) % corners.size()]}, {},
                                                [](const Vec3& v) { return std::tuple(v.x, v.y, v.z); });
        // Short of the ends, where it would not be known which edge is meant.
        const double fraction = fractionNearRay(world * a, world * b, ray_);
        const double pixel = query_.view.pixelSize(query_.view.depth(world * (fraction < 0.5 ? a : b)));
        const double margin = std::min(0.25, std::abs(pixel) / 2 / glm::length(world.linear * (b - a)));
        if (a != b && std::isfinite(fraction)) {
            offer(sides_, a + (b - a) * std::clamp(fraction, margin, 1 - margin));
        }
    }
}

double Aim::pixelsTo(const Vec3& point) const {
    const View& view = query_.view;
    const double depth = view.depth(point);
    const bool kept = !query_.section || query_.section->distanceTo(point) <= std::abs(view.pixelSize(depth)) * 1e-3;
    return kept && depth >= view.camera().nearDepth ? glm::distance(view.project(point), query_.point) : infinity;
}

bool Aim::inSight(const Vec3& point) const {
    const View& view = query_.view;
    Ray ray = view.ray(view.project(point));
    ray.end = view.depth(point) - 0.05 * view.pixelSize(view.depth(point));
    return seeThrough_ || (!caster_.nearest(ray) && !caps_.seen(ray));
}

} // namespace lariat
