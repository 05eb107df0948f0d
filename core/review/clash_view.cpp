#include "core/review/clash_view.h"

#include "core/review/elements.h"
#include "core/spatial/rays/ray_caster.h"

#include <numbers>

namespace lariat {
namespace {

constexpr double clashFov = 45;
constexpr int raysAcross = 11;

/// From where a ball of this radius fills the view.
Camera cameraOn(const Sphere& ball, const Vec3& direction) {
    const double distance = ball.radius / std::tan(glm::radians(clashFov / 2));
    return {.eye = ball.centre + direction * distance, .target = ball.centre, .fov = clashFov};
}

/// A grid of rays from the eye through the middle of the view, row by row. Their parameter is 1 at the target.
std::vector<Ray> raysOf(const Camera& camera) {
    const Mat3 axes = camera.axes();
    const double step = camera.heightAt(camera.distance()) * 0.6 / (raysAcross - 1);
    std::vector<Ray> rays;
    for (int y = -raysAcross / 2; y <= raysAcross / 2; ++y) {
        for (int x = -raysAcross / 2; x <= raysAcross / 2; ++x) {
            rays.push_back({camera.eye, camera.target + axes * Vec3(x * step, y * step, 0) - camera.eye, 0, 3});
        }
    }
    return rays;
}

/// What a camera sees of a pair, with nothing else there.
struct Sight {
    std::array<int, 2> rays{}; ///< that end on each
    int seam = 0;              ///< neighbouring rays that end side by side, on one object each

    Sight(const SceneIndex& index, const std::array<NodeId, 2>& pair, const Camera& camera) {
        const Scene& scene = index.scene();
        const RayCaster caster(index, scene.objects());
        const std::array inverses{scene.world(pair[0]).inverse(), scene.world(pair[1]).inverse()};
        std::vector<RayHit> hits;
        for (const Ray& ray : raysOf(camera)) {
            const RayHit a = caster.hitObject(pair[0], inverses[0], ray);
            const RayHit b = caster.hitObject(pair[1], inverses[1], ray);
            if (const RayHit& hit = hits.emplace_back(a.t <= b.t ? a : b)) {
                ++rays.at(hit.object == pair[0] ? 0 : 1);
            }
        }
        const auto meet = [&](std::size_t i, std::size_t j) {
            return hits[i] && hits[j] && hits[i].object != hits[j].object && std::abs(hits[i].t - hits[j].t) < 0.1;
        };
        for (std::size_t i = 1; i < hits.size(); ++i) {
            seam +=
                (i % raysAcross > 0 && meet(i, i - 1) ? 1 : 0) + (i >= raysAcross && meet(i, i - raysAcross) ? 1 : 0);
        }
    }
};

/// Eight from above, and eight from below, of which none runs along a wall or a floor.
std::vector<Vec3> viewDirections() {
    std::vector<Vec3> directions;
    for (const double rise : {0.55, -0.45}) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            const double angle = (eighth + 0.5) * std::numbers::pi / 4;
            directions.push_back(glm::normalize(Vec3(std::sin(angle), rise, std::cos(angle))));
        }
    }
    return directions;
}

/// Enough to see the overlap, and what the smaller object is.
double radiusAround(const Scene& scene, const Clash& clash, const std::array<NodeId, 2>& pair) {
    double size = infinity;
    for (const NodeId id : pair) {
        if (const double diagonal = id != none ? scene.looseBounds(id).diagonal() : 0; diagonal > 0) {
            size = std::min(size, diagonal);
        }
    }
    return size == infinity ? 1 : std::clamp(20 * clash.depth, size / 4, size) + clash.gap;
}

} // namespace

ClashView viewOfClashes(const SceneIndex& index, const ClashRun& run, std::span<const std::uint32_t> clashes) {
    const Scene& scene = index.scene();
    const auto pairOf = [&](const Clash& clash) {
        return std::array{objectOf(run.element(clash, 0), scene), objectOf(run.element(clash, 1), scene)};
    };
    ClashView view;
    Box places;
    for (const std::uint32_t place : clashes) {
        const Clash& clash = run.clashes[place];
        places.add(view.places.emplace_back(clash.at));
        std::array pair = pairOf(clash);
        if (view.sides[1].contains(pair[0]) || view.sides[0].contains(pair[1])) {
            std::swap(pair[0], pair[1]);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            if (pair.at(side) != none && !view.sides.at(1 - side).contains(pair.at(side))) {
                view.sides.at(side).insert(pair.at(side));
            }
        }
    }

    const Clash& first = run.clashes[clashes.front()];
    const std::array pair = pairOf(first);
    const Sphere around{first.at, radiusAround(scene, first, pair)};
    static const std::vector<Vec3> directions = viewDirections();
    Vec3 best = directions.front();
    if (pair[0] != none && pair[1] != none) {
        double most = 0;
        for (const Vec3& direction : directions) {
            const Sight sight(index, pair, cameraOn(around, direction));
            const double score = (4 * sight.seam + std::ranges::min(sight.rays)) * (direction.y > 0 ? 1 : 0.6);
            if (score > most) {
                most = score;
                best = direction;
            }
        }
        // Seen through the larger, the part of the smaller that lies in it shows.
        const bool firstIsLarger = scene.looseBounds(pair[0]).diagonal() > scene.looseBounds(pair[1]).diagonal();
        if (clashes.size() == 1 && first.gap == 0 && most < 12) {
            view.faint.insert(pair.at(firstIsLarger ? 0 : 1));
        }
    }
    const Sphere all{places.centre(), around.radius + 0.6 * places.diagonal()};
    view.camera = withDepthRange(cameraOn(all, best), Box::around(all.centre, Vec3(8 * all.radius)));

    const NodeSet others = scene.shown() - view.sides[0] - view.sides[1];
    index.walkNearest({all.centre, all.centre}, 1.5 * all.radius, others, [&](NodeId id) {
        view.nearby.insert(id);
        return false;
    });
    for (Ray ray : raysOf(view.camera)) {
        ray.end = 1;
        for (const RayHit& hit : RayCaster(index, others).all(ray)) {
            view.inTheWay.insert(hit.object);
        }
    }
    return view;
}

} // namespace lariat
