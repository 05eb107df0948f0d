#include "core/io/import/load.h"
#include "core/revisions/compare.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/support/exporting.h"

#include <QTemporaryDir>

namespace lariat::bench {
namespace {

constexpr NodeId movedEvery = 100;

/// Gives each object a mesh of its own, with its transform in the vertices. `reversed` turns the triangles' order
/// round.
void bakePlant(SceneData& data, bool reversed) {
    for (NodeId id = 0; id < data.size(); ++id) {
        if (data.meshIds[id] == none) {
            continue;
        }
        Mesh mesh = data.meshes[data.meshIds[id]];
        MeshData baked = mesh.geometry->data();
        const Affine local = std::exchange(data.locals[id], {});
        for (glm::vec3& position : baked.positions) {
            position = local * Vec3(position);
        }
        if (reversed) {
            std::ranges::reverse(baked.indices);
        }
        mesh.geometry = makeGeometry(std::move(baked));
        data.meshIds[id] = data.add(std::move(mesh));
    }
}

/// Moves one object in a hundred, and then lets `rewrite` change how the new revision is stored.
void comparisonRow(const std::string& what, const SceneData& before,
                   const std::function<void(SceneData&)>& rewrite = {}) {
    SceneData after = before;
    std::size_t moved = 0;
    for (NodeId id = 0; id < after.size(); id += movedEvery) {
        if (after.meshIds[id] != none) {
            after.locals[id].translation.y += 0.05;
            ++moved;
        }
    }
    if (rewrite) {
        rewrite(after);
    }
    const QTemporaryDir folder;
    const std::array paths{folder.filePath("old.glb"), folder.filePath("new.glb")};
    std::array scenes{Scene(before), Scene(std::move(after))};
    Progress progress;
    double read = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        exportNodes(scenes.at(side), scenes.at(side).nodes(), paths.at(side), {}, progress);
        read += bestOf(3, [&] { scenes.at(side) = Scene(load(paths.at(side), {}, progress).scene); });
    }
    Comparison comparison;
    const double ms = bestOf(3, [&] { comparison = compare(Revision(scenes[0]), Revision(scenes[1]), progress); });
    require(comparison[Fate::Moved].size() == moved && comparison.unchanged + moved == scenes[0].objects().size(),
            "a comparison of " + what);
    row("Compare " + what, ms, "Reading the two glb files", read, 1);
}

} // namespace

void revisionRows() {
    heading("Revisions");
    comparisonRow("100,000 objects", makePlant({}));
    SceneData namesakes = makePlant({.flat = true});
    std::ranges::fill(namesakes.names.writable(), "Part");
    comparisonRow("100,000 equal paths", namesakes);
    comparisonRow("20,000 distinct meshes", makePlant({20'000, 20'000}));
    comparisonRow("20,000 objects with their baked copies", makePlant({20'000}),
                  [](SceneData& data) { bakePlant(data, false); });
    comparisonRow("the same with the triangles in another order", makePlant({20'000}),
                  [](SceneData& data) { bakePlant(data, true); });
}

} // namespace lariat::bench
