#include "core/math/camera.h"
#include "core/operations/meshes.h"
#include "core/select/alike.h"
#include "core/select/select.h"
#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/visibility/visibility.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/support/awkward.h"

namespace lariat::bench {
namespace {

/// `work` gets the scene and its number of objects, and says whether its answer was right.
void grow(const std::string& name, SceneData (*make)(int), int count,
          const std::function<bool(const SceneIndex&, std::size_t)>& work) {
    const auto time = [&](int objects) {
        const SceneIndex index{Scene(make(objects))};
        return bestOf(2, [&] { require(work(index, objects), name); });
    };
    row(name, time(count), "a tenth of the size", time(count / 10), 20);
}

/// Whether visible mode takes all that rays meet in the middle of the picture, and no more than `most` objects.
bool visibleFromTheSide(const SceneIndex& index, std::size_t most) {
    const Box bounds = index.bounds();
    const Camera camera{.eye = bounds.centre() + Vec3(0, 0, 1.3 * bounds.diagonal()), .target = bounds.centre()};
    const View view(withDepthRange(camera, bounds), viewport);
    const NodeSet seen = selectInRegion(index, {view, Rectangle{Vec2(0.0), viewport}, {Mode::Visible}});
    const RayCaster caster(index, index.scene().shown());
    NodeSet met;
    for (int y = -20; y < 20; ++y) {
        if (const RayHit hit = caster.nearest(view.ray(viewport / 2.0 + Vec2(0.5, y + 0.5)))) {
            met.insert(hit.object);
        }
    }
    return !met.empty() && (met - seen).empty() && seen.size() <= most;
}

SceneData plantOf(int objects) {
    return makePlant({objects});
}

} // namespace

void awkwardRows() {
    heading("Awkward scenes");
    Progress progress;
    grow("Share meshes, 10,000 tiles of terrain", test::terrainTiles, 10'000,
         [&](const SceneIndex& index, std::size_t) {
             return op::ShareMeshes{{}}.run(index.scene(), index.scene().nodes(), progress).patch.empty();
         });
    grow("Select the copies of all those", test::terrainTiles, 10'000, [&](const SceneIndex& index, std::size_t count) {
        return copiesAmong(index.scene().selectable(), index.scene(), index.scene().nodes(), {}, progress).size() ==
               count;
    });
    grow("Visible mode, 500 balls in one place", test::overlappingBalls, 500,
         [](const SceneIndex& index, std::size_t) { return visibleFromTheSide(index, 1); });
    grow("Visible mode, 10,000 slivers", test::slivers, 10'000, visibleFromTheSide);
    const auto noneIsBuried = [&](const SceneIndex& index, std::size_t) {
        return buriedAmong(index.scene().nodes(), index, progress).empty();
    };
    grow("Buried, 10,000 balls in one place", test::overlappingBalls, 10'000, noneIsBuried);
    grow("Buried, 1,000 slivers", test::slivers, 1000, noneIsBuried);

    heading("What can be seen");
    grow("Buried, a plant of 100,000 objects", plantOf, 100'000, [&](const SceneIndex& index, std::size_t count) {
        return buriedAmong(index.scene().nodes(), index, progress).size() < count / 20;
    });
    grow("Unseen faces of that", plantOf, 100'000, [&](const SceneIndex& index, std::size_t count) {
        return unseenFaces(index, index.scene().nodes(), {}, progress).objects().size() < count / 20;
    });
}

} // namespace lariat::bench
