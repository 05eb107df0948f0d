#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "core/select/select.h"
#include "tests/bench/peers.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/core/support/brute_force.h"
#include "tests/support/random.h"

namespace lariat::bench {
namespace {

/// Holds `answer` against the brute force for all of `suspects`, and for samples from the region's edge and beyond.
void check(const SceneIndex& index, const RegionQuery& query, const NodeSet& answer, NodeSet suspects) {
    const auto bySphere = [&](Rule rule) {
        return selectInRegion(index, {query.view, query.region, {Mode::Frustum, rule, TestShape::Sphere}});
    };
    test::Random random(answer.size());
    for (const NodeSet& pool : {bySphere(Rule::Touch) - bySphere(Rule::Enclose), index.scene().objects()}) {
        const std::vector<NodeId> ids = pool.toVector();
        for (int i = 0; i < 50 && !ids.empty(); ++i) {
            suspects.insert(ids[random.below(ids.size())]);
        }
    }
    const Excerpt part = excerpt(index.scene(), suspects);
    const test::BruteForce bruteForce(part.data, query.view.camera(), viewport, {});
    require(bruteForce.select(test::Area(query.region, viewport), {}).allows(part.ids.nodes(answer)),
            "a marquee or lasso");
}

/// A wavy loop of 200 points whose bounds are `marquee`.
Polygon lassoIn(const Rectangle& marquee) {
    Polygon lasso;
    Rect bounds;
    for (int i = 0; i < 200; ++i) {
        const double angle = glm::radians(1.8 * i);
        bounds.add(lasso.points.emplace_back(Vec2(std::cos(angle), std::sin(angle)) * (1 + 0.2 * std::sin(7 * angle))));
    }
    for (Vec2& point : lasso.points) {
        point = glm::mix(marquee.from, marquee.to, (point - bounds.min) / bounds.size());
    }
    return lasso;
}

} // namespace

void marqueeRows() {
    heading("Exact marquees and lassos, 100,000 objects");
    const SceneIndex index{Scene(makePlant({}))};
    const View view(plantCamera(100'000), viewport);
    const MarqueePeer peer = openSceneGraph(index.scene());
    const std::array<std::string, 3> sizes{"Small", "Medium", "Large"};
    constexpr std::array goals{100, 300, 1000};
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        std::vector<double> rectangles;
        std::vector<double> lassos;
        std::vector<double> theirs;
        for (const Rectangle& marquee : plantMarquees(marqueeShares[size], viewport)) {
            NodeSet answer;
            const RegionQuery lasso{view, lassoIn(marquee)};
            lassos.push_back(bestOf(3, [&] { answer = selectInRegion(index, lasso); }));
            check(index, lasso, answer, {});
            rectangles.push_back(bestOf(3, [&] { answer = selectInRegion(index, {view, marquee}); }));
            NodeSet disputed;
            if (peer) {
                std::array<double, 3> runs{};
                for (double& ms : runs) {
                    disputed = peer(view, marquee, ms) ^ answer;
                }
                theirs.push_back(std::ranges::min(runs));
            }
            check(index, {view, marquee}, answer, disputed);
        }
        row(sizes[size] + " marquee", median(rectangles), "OpenSceneGraph",
            peer ? std::optional(median(theirs)) : std::nullopt, 1.0 / goals[size]);
        row(sizes[size] + " lasso of 200 points", median(lassos), "our rectangle around it", median(rectangles), 10);
    }
}

} // namespace lariat::bench
