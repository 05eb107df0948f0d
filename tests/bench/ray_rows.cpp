#include "core/base/parallel.h"
#include "core/operations/meshes.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "core/select/pick.h"
#include "core/select/select.h"
#include "tests/bench/peers.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/core/support/brute_force.h"
#include "tests/support/random.h"

namespace lariat::bench {
namespace {

/// A thousand pixels from each of the sixty marquees.
std::vector<Vec2> scatteredPixels() {
    test::Random random(1);
    std::vector<Vec2> pixels;
    for (const double share : marqueeShares) {
        for (const Rectangle& marquee : plantMarquees(share, viewport)) {
            for (int i = 0; i < 1000; ++i) {
                pixels.push_back(glm::floor(glm::mix(marquee.from, marquee.to, 0.5 + Vec2(random.point(0.5)))) + 0.5);
            }
        }
    }
    return pixels;
}

std::vector<Vec2> pixelsOf(const Rectangle& marquee) {
    std::vector<Vec2> pixels;
    for (int y = 0; y < marquee.to.y - marquee.from.y; ++y) {
        for (int x = 0; x < marquee.to.x - marquee.from.x; ++x) {
            pixels.push_back(marquee.from + Vec2(x, y) + 0.5);
        }
    }
    return pixels;
}

struct Cast {
    std::vector<RayHit> hits;
    double ms;
};

template <class Nearest>
Cast castThrough(const View& view, const std::vector<Vec2>& pixels, int runs, const Nearest& nearest) {
    std::vector<RayHit> hits(pixels.size());
    const double ms = bestOf(runs, [&] {
        std::ranges::transform(pixels, hits.begin(), [&](const Vec2& pixel) { return nearest(view.ray(pixel)); });
    });
    return {std::move(hits), ms};
}

Cast castThrough(const SceneIndex& index, const View& view, const std::vector<Vec2>& pixels, int runs) {
    const RayCaster caster(index, index.scene().shown());
    return castThrough(view, pixels, runs, [&](const Ray& ray) { return caster.nearest(ray); });
}

/// Where the two differ, as they do at a few edges since Embree works in floats, the brute force decides.
void check(const Scene& scene, const View& view, const std::vector<Vec2>& pixels, const Cast& ours,
           const Cast& theirs) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const NodeId our = ours.hits[i].object;
        const NodeId their = theirs.hits[i].object;
        if (our != their) {
            const Excerpt pair = excerpt(scene, {our == none ? their : our, their == none ? our : their});
            const auto hits = test::BruteForce(pair.data, view.camera(), viewport, {}).hits(pixels[i], 0);
            const auto nearest = std::ranges::min_element(hits, {}, [](const auto& hit) { return hit.second; });
            require(our == none ? hits.empty() : !hits.empty() && nearest->first == pair.ids.nodes(our), "a ray");
        }
    }
}

} // namespace

void rayRows() {
    heading("Rays, 100,000 objects");
    const SceneIndex index{Scene(makePlant({}))};
    const View view(plantCamera(100'000), viewport);
    const RayPeer peer = embree(index.scene());
    const auto compare = [&](const std::vector<Vec2>& pixels, const Cast& ours, double per) -> std::optional<double> {
        if (!peer) {
            return std::nullopt;
        }
        const Cast theirs = castThrough(view, pixels, 3, peer);
        check(index.scene(), view, pixels, ours, theirs);
        return theirs.ms / per;
    };

    const std::vector<Vec2> pixels = scatteredPixels();
    const auto count = static_cast<double>(pixels.size());
    const Cast ours = castThrough(index, view, pixels, 3);
    row("Nearest hit of a ray", ours.ms / count, "Embree", compare(pixels, ours, count), 3);
    const double clicks = bestOf(3, [&] {
        for (std::size_t i = 0; i < pixels.size(); i += 10) {
            const std::vector<Hit> hits = pick(index, {view, pixels[i], 4});
            require(!ours.hits[i] || hits.at(0).object == ours.hits[i].object, "a click");
        }
    });
    row("A click: every hit, with a tolerance of 4 pixels", clicks / (count / 10));

    const Rectangle large = plantMarquees(marqueeShares.back(), viewport).front();
    NodeSet answer;
    const double visible = bestOf(3, [&] { answer = selectInRegion(index, {view, large, {Mode::Visible}}); });
    const Cast picture = castThrough(index, view, pixelsOf(large), 1);
    NodeSet seen;
    for (const RayHit& hit : picture.hits) {
        if (hit) {
            seen.insert(hit.object);
        }
    }
    require(answer == seen, "visible mode");
    const std::vector<Vec2> covered = pixelsOf(large);
    const auto castAll = [&] {
        parallelFor(covered.size(), 4096, [&](std::size_t begin, std::size_t end) {
            std::ranges::for_each(std::span(covered).subspan(begin, end - begin),
                                  [&](const Vec2& pixel) { peer(view.ray(pixel)); });
        });
    };
    row("Large marquee in visible mode", visible, "Embree, a ray a pixel on all cores",
        compare(covered, picture, 1) ? std::optional(bestOf(3, castAll)) : std::nullopt, 1);
}

void largeMeshRows() {
    heading("One mesh of ten million triangles");
    constexpr int objects = 46'200;
    const SceneIndex apart{Scene(makePlant({objects}))};
    Scene scene = apart.scene();
    Progress progress;
    Edit merge(scene, {});
    row("Merge 46,200 objects into it",
        bestOf(1, [&] { merge = op::Merge{MergeInto::One}.run(scene, scene.nodes(), progress); }));
    scene.swap(merge.patch);
    SceneIndex merged;
    row("Index it", bestOf(1, [&] { merged = SceneIndex(scene); }));
    require(scene.geometry(*scene.objects().begin()).triangleCount() >= 10'000'000, "the merged mesh's size");

    const View view(plantCamera(objects), viewport);
    const auto marquees = [&](const SceneIndex& index, double share, Mode mode, std::size_t count) {
        std::vector<double> times;
        for (const Rectangle& marquee : plantMarquees(share, viewport)) {
            if (times.size() < count) {
                times.push_back(
                    bestOf(3, [&] { require(!selectInRegion(index, {view, marquee, {mode}}).empty(), "a marquee"); }));
            }
        }
        return median(times);
    };
    const std::string reference = "as separate objects";
    row("Small marquee", marquees(merged, marqueeShares[0], Mode::Frustum, 20), reference,
        marquees(apart, marqueeShares[0], Mode::Frustum, 20));
    row("Large marquee in visible mode", marquees(merged, marqueeShares[2], Mode::Visible, 1), reference,
        marquees(apart, marqueeShares[2], Mode::Visible, 1));
    const std::vector<Vec2> pixels = scatteredPixels();
    const Cast one = castThrough(merged, view, pixels, 3);
    const Cast many = castThrough(apart, view, pixels, 3);
    std::size_t differing = 0; // merging rounds the vertices to floats, which moves a few edges across a ray
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        differing += std::abs(one.hits[i].t - many.hits[i].t) > 0.01 ? 1 : 0;
    }
    require(differing * 2000 < pixels.size(), "rays at the merged mesh");
    const auto count = static_cast<double>(pixels.size());
    row("Nearest hit of a ray", one.ms / count, reference, many.ms / count);
}

} // namespace lariat::bench
