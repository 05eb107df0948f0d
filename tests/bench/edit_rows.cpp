#include "core/operations/landing.h"
#include "core/operations/layout.h"
#include "core/operations/meshes.h"
#include "core/operations/naming.h"
#include "core/operations/simplify.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/query/condition.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/select/alike.h"
#include "core/select/combine.h"
#include "core/select/select.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"
#include "tests/support/surfaces.h"

namespace lariat::bench {
namespace {

using Times = std::vector<std::pair<std::string, double>>;

/// On 70% of a flat plant.
Times timeEdits(int objects) {
    Times times;
    const SceneData plant = makePlant({objects, 200, true});
    Document document;
    const Scene& scene = document.scene();
    times.emplace_back("Index", bestOf(3, [&] { document = Document(SceneIndex(Scene(plant))); }));
    NodeSet most;
    for (const NodeId id : scene.objects()) {
        if (id % 10 < 7) {
            most.insert(id);
        }
    }
    document.apply(selectionEdit(scene, most, {}));
    const std::size_t all = objects;
    const std::size_t rest = all - most.size();
    const auto selected = [&] { return (document.selection() & scene.objects()).size(); };

    Progress progress;
    double undo = 0;
    const auto time = [&](const std::string& name, const std::function<Edit()>& edit,
                          const std::function<bool()>& right) {
        double best = undo = infinity;
        for (int run = 0; run < 2; ++run) {
            best = std::min(best, bestOf(1, [&] { document.apply(edit()); }));
            require(right(), name);
            undo = std::min(undo, bestOf(1, [&] { test::undo(document); }));
            require(document.selection() == most && scene.selectable().size() == all + 1, "undo of " + name);
        }
        times.emplace_back(name, best);
    };
    const RegionQuery marquee{View(plantCamera(objects), viewport),
                              plantMarquees(marqueeShares.back(), viewport).front()};
    const std::size_t inMarquee = selectInRegion(document.index(), marquee).size();
    time(
        "Large marquee", [&] { return selectionEdit(scene, selectInRegion(document.index(), marquee), {}); },
        [&] { return selected() == inMarquee; });
    time("Select all", [&] { return selectionEdit(scene, selectAll(scene), {}); }, [&] { return selected() == all; });
    time(
        "Invert", [&] { return selectionEdit(scene, selectInverse(scene, most), {}); },
        [&] { return selected() == rest; });
    time(
        "Search", [&] { return selectionEdit(scene, objectsIn(scene, nodesMatching(scene, "pipe", progress)), {}); },
        [&] { return selected() == all / 5; });
    time(
        "Search with wildcards",
        [&] { return selectionEdit(scene, objectsIn(scene, nodesMatching(scene, "p*e *", progress)), {}); },
        [&] { return selected() == all / 5; });
    time(
        "Select copies",
        [&] { return selectionEdit(scene, copiesAmong(scene.selectable(), scene, {1}, {}, progress), {}); },
        [&] { return selected() == all / 200; });
    time("Hide", [&] { return setFlag(scene, most, hiddenFlag); }, [&] { return scene.shown().size() == rest + 1; });
    const auto lift = [](NodeId) { return Affine::translate({0, 100, 0}); };
    time(
        "Move", [&] { return transformNodes(scene, most, lift, {}); },
        [&] { return tightBounds(scene, most).min.y > 90; });
    time(
        "Move one object", [&] { return transformNodes(scene, {1}, lift, {}); },
        [&] { return document.index().bounds().max.y > 90; });
    time(
        "Align", [&] { return op::Align{0, Side::Low}.run(scene, most); },
        [&] { return std::abs(boundsOfNode(scene, 1).min.x - tightBounds(scene, most).min.x) < 1e-6; });
    time(
        "Explode", [&] { return op::Explode{1, 1}.run(scene, most); },
        [&] { return scene.local(1) != plant.locals[1]; });
    time(
        "Drop each", [&] { return op::Land{Falling::Each}.run({document.index(), most, progress}); },
        [&] { return tightBounds(scene, most).min.y < 1e-6; });
    time(
        "Rename each", [&] { return op::RenameEach{{.text = "Part #"}}.run(scene, most); },
        [&] { return scene.name(1) == "Part 1"; });
    time("Delete", [&] { return removeNodes(scene, most); }, [&] { return scene.objects().size() == rest; });
    times.emplace_back("Undo that", undo);
    time("Group", [&] { return op::Group::run(scene, most); }, [&] { return scene.depth(1) == 2; });
    time(
        "Duplicate", [&] { return op::Duplicate::run(scene, most); },
        [&] { return scene.objects().size() == 2 * all - rest; });
    return times;
}

/// A plant baked into one mesh, and taken apart again.
Times timeMeshWork(int objects) {
    Times times;
    Scene scene(makePlant({objects}));
    Progress progress;
    const auto time = [&](const std::string& name, const std::function<Edit()>& work) {
        Edit edit(scene, {});
        times.emplace_back(name, bestOf(2, [&] { edit = work(); }));
        scene.swap(edit.patch);
        return weigh(scene, scene.nodes());
    };
    require(time("Merge", [&] { return op::Merge{MergeInto::One}.run(scene, scene.nodes(), progress); }).objects == 1,
            "merge");
    const Weight split =
        time("Split", [&] { return op::Split{SplitBy::LoosePieces}.run(scene, scene.nodes(), progress); });
    require(std::cmp_equal(split.objects, objects), "split");
    const Scene apart = scene;
    require(time("Share meshes", [&] { return op::ShareMeshes{{}}.run(scene, scene.nodes(), progress); }).meshes == 200,
            "share");
    scene = apart;
    require(time("Clean up", [&] { return op::Clean::run(scene, scene.nodes(), progress); }).bytes < split.bytes,
            "clean up");
    return times;
}

/// Each object of the plant has a mesh of its own. The cone is two fans, with 40 triangles for each object.
Times timeSimplifying(int objects) {
    Progress progress;
    Scene plant(makePlant({objects}));
    for (const bool merged : {false, true}) {
        Edit edit = merged ? op::Split{SplitBy::LoosePieces}.run(plant, plant.nodes(), progress)
                           : op::Merge{MergeInto::One}.run(plant, plant.nodes(), progress);
        plant.swap(edit.patch);
    }
    SceneData cone;
    test::addObject(cone, "Cone", test::coneMesh(20 * objects));
    const auto time = [&](const Scene& scene, double error) {
        return bestOf(2, [&] {
            const Simplified result = Simplifier().run(scene, scene.nodes(), {SimplifyGoal::Error, error}, progress);
            require(result.triangles < countTriangles(scene, scene.nodes()), "simplify");
        });
    };
    return {{"A plant of 5,000 meshes, to 20 mm", time(plant, 0.02)},
            {"A cone of 200,000 triangles, to 1 mm", time(Scene(cone), 0.001)}};
}

void compare(const std::string& title, Times (*measure)(int), int objects) {
    heading(title);
    const Times small = measure(objects / 10);
    const Times large = measure(objects);
    for (std::size_t i = 0; i < large.size(); ++i) {
        row(large[i].first, large[i].second, "a tenth of the size", small[i].second, 20);
    }
}

} // namespace

void growthRows() {
    compare("Growth: edits on 70% of a million objects in one group", timeEdits, 1'000'000);
    compare("Growth: mesh work on 50,000 objects", timeMeshWork, 50'000);
    compare("Growth: simplifying", timeSimplifying, 5'000);
}

} // namespace lariat::bench
