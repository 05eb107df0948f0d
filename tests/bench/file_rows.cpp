#include "core/io/import/load.h"
#include "core/io/lariat/format.h"
#include "core/scene/measure.h"
#include "core/select/select.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/exporting.h"

#include <QTemporaryDir>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

namespace lariat::bench {
namespace {

const std::string reference = "Assimp's read of the glb";

/// Freeing the scene is not timed.
double assimpRead(const QString& path, int runs) {
    double best = infinity;
    for (int run = 0; run < runs; ++run) {
        Assimp::Importer importer;
        best = std::min(best, bestOf(1, [&] {
                            require(importer.ReadFile(path.toStdString(), aiProcess_Triangulate) != nullptr,
                                    "an exported file");
                        }));
    }
    return best;
}

double exportTo(const QString& path, const Scene& scene, int runs) {
    Progress progress;
    return bestOf(runs, [&] { exportNodes(scene, scene.nodes(), path, {}, progress); });
}

/// From the path to the answer to a first large marquee.
/// A format without a tree keeps the triangles of the objects, and not their ids.
double openUntilSelected(const QString& path, const SceneIndex& original) {
    const bool keepsTree = path.endsWith(".glb") || isDocumentPath(path);
    const auto objects = static_cast<int>(original.scene().objects().size());
    const RegionQuery query{View(plantCamera(objects), viewport),
                            plantMarquees(marqueeShares.back(), viewport).front()};
    double best = infinity;
    for (int run = 0; run < 3; ++run) {
        Progress progress;
        SceneIndex index;
        NodeSet answer;
        best = std::min(best, bestOf(1, [&] {
                            index = SceneIndex(Scene(load(path, {}, progress).scene));
                            answer = selectInRegion(index, query);
                        }));
        const auto triangles = [](const Scene& scene) { return countTriangles(scene, scene.objects()); };
        require(triangles(index.scene()) == triangles(original.scene()) && !answer.empty() &&
                    (!keepsTree || (index.scene().objects() == original.scene().objects() &&
                                    answer == selectInRegion(original, query))),
                "a marquee on " + path.toStdString());
    }
    return best;
}

} // namespace

void fileRows() {
    heading("Import and export");
    const QTemporaryDir folder;
    const QString path = folder.filePath("plant.glb");
    const auto rows = [&](const std::string& what, SceneData data, double importGoal) {
        const SceneIndex index{Scene(std::move(data))};
        const double exported = exportTo(path, index.scene(), 3);
        const double read = assimpRead(path, 3);
        row("Import until ready to select, " + what, openUntilSelected(path, index), reference, read, importGoal);
        row("Export to glb, " + what, exported, reference, read, 3);
    };
    rows("100,000 objects", makePlant({}), 0.6);
    rows("20,000 distinct meshes", makePlant({20'000, 20'000}), 2.5);
    SceneData namesakes = makePlant({});
    std::ranges::fill(namesakes.names.writable(), "Part");
    rows("100,000 equal names", std::move(namesakes), 0.6);

    const SceneIndex small{Scene(makePlant({10'000}))};
    for (const auto& [format, goal] : {std::pair("OBJ", 0.6), std::pair("PLY", 1.0), std::pair("STL", 2.0)}) {
        const QString file = folder.filePath("plant." + QString(format).toLower());
        exportTo(file, small.scene(), 1);
        const double read = assimpRead(file, 3);
        row(std::string("Import until ready to select, 10,000 objects as ") + format, openUntilSelected(file, small),
            std::string("Assimp's read of the ") + format, read, goal);
    }
}

void documentRows() {
    heading("A document of a million objects");
    const QTemporaryDir folder;
    const SceneIndex index{Scene(makePlant({1'000'000}))};
    const double exported = exportTo(folder.filePath("plant.glb"), index.scene(), 1);
    const double read = assimpRead(folder.filePath("plant.glb"), 1);
    const QString path = folder.filePath("plant.lariat");
    row("Save", bestOf(3, [&] { writeDocument(path, contentsOf(index.scene(), {}, {})); }), reference, read, 0.2);
    require(test::differenceBetween(readDocument(path).scene, index.scene().data()).isEmpty(), "the saved document");
    row("Open until ready to select", openUntilSelected(path, index), reference, read, 0.2);
    row("Export to glb", exported, reference, read, 3);
    row("Import that until ready to select", openUntilSelected(folder.filePath("plant.glb"), index), reference, read,
        0.6);
}

} // namespace lariat::bench
