#include "core/edit/meshes/simplify.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/meshes/mesh_users.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

std::size_t trianglesOf(std::span<const MeshUsers> groups, std::span<const PaintedMesh> meshes) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Part& part : meshes[i].data.parts) {
            count += part.kind == Primitive::Triangles ? part.count / 3 * groups[i].objects.size() : 0;
        }
    }
    return count;
}

} // namespace

Edit simplifyObjects(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal, Progress& progress) {
    Edit edit(scene, Text::tr("Simplify"));
    if (goal.kind == SimplifyGoal::Triangles && static_cast<double>(countTriangles(scene, nodes)) <= goal.value) {
        return edit;
    }
    const std::vector<MeshUsers> groups = groupByMesh(scene, nodes);
    const std::vector<PaintedMesh> welded = mapMeshes(groups, progress, cleanedMesh, 0, 0);
    const auto attempt = [&](double error, double from, double to) {
        const auto work = [&](const MeshUsers& users) {
            const PaintedMesh& mesh = welded[&users - groups.data()];
            return simplified(mesh.data, mesh.materials, error / std::max(users.largestScale, 1e-30));
        };
        return mapMeshes(groups, progress, work, from, to);
    };
    if (goal.kind == SimplifyGoal::Error) {
        replaceMeshes(edit, groups, attempt(goal.value, 0, 1));
        return edit;
    }

    // One error for all, so that every object loses only detail of the same size.
    constexpr int steps = 10;
    double enough = 0;
    for (const MeshUsers& users : groups) {
        enough = std::max(enough, users.mesh->geometry->bounds().diagonal() * users.largestScale * 0.1);
    }
    double tooSmall = enough * 1e-6;
    const auto fits = [&](const auto& meshes) {
        return static_cast<double>(trianglesOf(groups, meshes)) <= goal.value;
    };
    std::vector<PaintedMesh> best = attempt(enough, 0, 1.0 / steps);
    for (int step = 1; step < steps && fits(best); ++step) {
        const double error = std::sqrt(tooSmall * enough);
        if (auto meshes = attempt(error, 1.0 * step / steps, (step + 1.0) / steps); fits(meshes)) {
            best = std::move(meshes);
            enough = error;
        } else {
            tooSmall = error;
        }
    }
    edit.report = fits(best) ? Text::tr("The surface moved by about %1 at most.").arg(formatLength(enough))
                             : Text::tr("The budget was not met: borders, seams and hard edges need the triangles that "
                                        "are left. Recomputing the normals first can free more.");
    replaceMeshes(edit, groups, std::move(best));
    return edit;
}

} // namespace lariat
