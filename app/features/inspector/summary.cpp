#include "app/features/inspector/summary.h"

#include "core/math/decompose.h"
#include "core/operations/materials.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

namespace lariat {

namespace {

/// Rotation and scale come out of a decomposition, so equal ones differ in their last digits.
bool agree(int kind, double a, double b) {
    const double slack = kind == Field::Rotation ? 1e-5 * std::max(std::abs(b), 1.0)
                                                 : (kind == Field::Scale ? 1e-5 * std::abs(b) : 1e-9);
    return std::abs(a - b) <= slack;
}

} // namespace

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
        const std::array values = fieldsOf(scene, id);
        for (int kind = 0; kind < Field::KindCount; ++kind) {
            for (int axis = 0; axis < 3; ++axis) {
                std::optional<double>& common = summary.fields.at(kind).at(axis);
                if (id == summary.first) {
                    common = values.at(kind)[axis];
                } else if (common && !agree(kind, *common, values.at(kind)[axis])) {
                    common.reset();
                }
            }
        }
    }
    const NodeSet objects = objectsIn(scene, selection);
    summary.bounds = tightBounds(scene, objects);
    summary.triangles = countTriangles(scene, objects);
    summary.materials = materialsOf(scene, selection);
    summary.properties = sharedProperties(scene, nodes);
    return summary;
}

Summary summarize(const Scene& scene, const FaceSet& faces) {
    Summary summary;
    summary.faceObjects = faces.entries().size();
    summary.triangles = faces.size();
    summary.bounds = faceBounds(scene, faces);
    for (const auto& [object, own] : faces.entries()) {
        const MeshData& mesh = scene.geometry(object).data();
        const Mat3& linear = scene.world(object).linear;
        for (const FaceId face : own.ids()) {
            const std::uint32_t first = firstIndexOf(mesh, face);
            const auto edge = [&](std::uint32_t to) { return linear * (mesh.corner(first + to) - mesh.corner(first)); };
            summary.faceArea += glm::length(glm::cross(edge(1), edge(2))) / 2;
            summary.materials.insert(scene.mesh(object).materials[mesh.partAt(first)]);
        }
    }
    return summary;
}

} // namespace lariat
