#include "app/cli/operation_flags.h"

#include "app/cli/terminal.h"
#include "core/base/units.h"
#include "core/edit/meshes/clean.h"
#include "core/edit/meshes/merge.h"
#include "core/edit/meshes/recompute_normals.h"
#include "core/edit/meshes/share.h"
#include "core/edit/meshes/simplify.h"
#include "core/edit/meshes/split.h"
#include "core/scene/measure.h"

namespace lariat::cli {
namespace {

struct Simplification {
    SimplifyGoal goal;
    bool inPercent = false;
};

/// A bare number is a budget, so an error must carry its unit.
std::optional<Simplification> parseSimplification(const QString& text) {
    if (text.endsWith('%')) {
        const auto share = parsePercentage(text);
        return share > 0 ? std::optional(Simplification{{SimplifyGoal::Triangles, *share}, true}) : std::nullopt;
    }
    if (const auto count = parseTriangles(text); count > 0) {
        return Simplification{{SimplifyGoal::Triangles, *count}};
    }
    const auto error = parseNumber(text) ? std::nullopt : parseSize(text);
    return error ? std::optional(Simplification{{SimplifyGoal::Error, *error}}) : std::nullopt;
}

std::optional<double> parseAngle(const QString& text) {
    const auto degrees = parseNumber(text);
    return degrees >= 0 && degrees <= 180 ? degrees : std::nullopt;
}

} // namespace

OperationFlags::OperationFlags(const Arguments& arguments) {
    if (const auto by = arguments.choice("split")) {
        operations_.emplace_back([by](const Scene& scene, Progress& progress) {
            return splitObjects(scene, scene.nodes(), *by == 0 ? SplitBy::LoosePieces : SplitBy::Material, progress);
        });
    }
    if (arguments.has("clean")) {
        operations_.emplace_back(
            [](const Scene& scene, Progress& progress) { return cleanUp(scene, scene.nodes(), progress); });
    }
    if (const auto degrees = arguments.read("recompute-normals", parseAngle)) {
        operations_.emplace_back([degrees](const Scene& scene, Progress& progress) {
            return recomputeNormals(scene, scene.nodes(), *degrees, progress);
        });
    }
    if (arguments.has("share-meshes")) {
        const auto tolerance = arguments.read("shape-tolerance", parseSize);
        operations_.emplace_back([tolerance](const Scene& scene, Progress& progress) {
            return shareMeshes(scene, scene.nodes(), tolerance, progress);
        });
    }
    if (const auto wanted = arguments.read("simplify", parseSimplification)) {
        operations_.emplace_back([wanted](const Scene& scene, Progress& progress) {
            SimplifyGoal goal = wanted->goal;
            if (wanted->inPercent) {
                goal.value *= static_cast<double>(countTriangles(scene, scene.nodes())) / 100;
            }
            return simplifyObjects(scene, scene.nodes(), goal, progress);
        });
    }
    if (const auto into = arguments.choice("merge")) {
        operations_.emplace_back([into](const Scene& scene, Progress& progress) {
            return mergeObjects(scene, scene.nodes(), *into == 0 ? MergeInto::One : MergeInto::OnePerMaterial,
                                progress);
        });
    }
}

void OperationFlags::apply(Scene& scene) const {
    for (const auto& operation : operations_) {
        const Weight before = weigh(scene, scene.nodes());
        Edit edit = withProgress(Text::tr("Working"), [&](Progress& progress) { return operation(scene, progress); });
        scene.swap(edit.patch);
        scene.releaseMeshesExcept(scene.usedMeshes()); // nothing is undone here
        tell(QString("%1: %2. %3")
                 .arg(edit.label, describeChange(before, weigh(scene, scene.nodes())), edit.report)
                 .trimmed());
    }
}

} // namespace lariat::cli
