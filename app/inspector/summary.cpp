#include "app/inspector/summary.h"

#include "core/edit/materials.h"
#include "core/edit/transforms.h"
#include "core/geometry/decompose.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

namespace lariat {

Summary summarize(const Scene& scene, const NodeSet& selection) {
    const std::vector<NodeId> nodes = topmost(scene, selection);
    Summary summary;
    if (nodes.empty()) {
        return summary;
    }
    summary.nodes = nodes.size();
    summary.first = nodes.front();
    summary.name = scene.name(summary.first);
    summary.sheared = factorize(scene.local(summary.first).linear).sheared();
    for (const NodeId id : nodes) {
        if (summary.name != scene.name(id)) {
            summary.name.reset();
        }
        const std::array<Vec3, 3> values = fieldsOf(scene.local(id));
        for (int i = 0; i < 9; ++i) {
            std::optional<double>& common = summary.fields.at(i / 3).at(i % 3);
            const double value = values.at(i / 3)[i % 3];
            if (id == summary.first) {
                common = value;
            } else if (common && std::abs(*common - value) >
                                     (i < 3 ? 1e-9 : 1e-5 * std::max(std::abs(value), i < 6 ? 1.0 : 0.0))) {
                common.reset();
            }
        }
    }
    const NodeSet objects = objectsIn(scene, selection);
    summary.bounds = tightBounds(scene, objects);
    summary.triangles = countTriangles(scene, objects);
    summary.materials = materialsOf(scene, selection);
    return summary;
}

} // namespace lariat
