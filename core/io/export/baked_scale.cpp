#include "core/io/export/preparing.h"

#include "core/base/error.h"
#include "core/math/decompose.h"
#include "core/mesh/vertices.h"
#include "core/scene/hierarchy.h"
#include "core/scene/rigs.h"

namespace lariat {
namespace {

/// The meshes that have been made of others by a stretch.
class StretchedMeshes {
public:
    explicit StretchedMeshes(SceneData& scene) : scene_(scene) {}

    MeshId of(MeshId source, const Mat3& stretch) {
        constexpr double noise = 1e-6; // what rotations in floats leave of equal scales
        const double tolerance = noise * Affine{stretch}.largestScale();
        const auto isSame = [&](const Mat3& other) { return Affine{stretch - other}.largestScale() <= tolerance; };
        if (isSame(Mat3(1.0))) {
            return source;
        }
        // Sorted by one number that hardly any two stretches share, so that few are compared.
        const double key = glm::dot(Vec3(0.3, 0.5, 0.7), stretch * Vec3(0.11, 0.13, 0.17));
        const auto last = made_.upper_bound({source, key + tolerance});
        for (auto known = made_.lower_bound({source, key - tolerance}); known != last; ++known) {
            if (isSame(known->second.first)) {
                return known->second.second;
            }
        }
        Mesh mesh = scene_.meshes[source];
        MeshData data = mesh.geometry->data();
        transform(data, {stretch});
        mesh.geometry = makeGeometry(std::move(data));
        const MeshId id = scene_.add(std::move(mesh));
        made_.insert({{source, key}, {stretch, id}});
        return id;
    }

private:
    SceneData& scene_;
    std::multimap<std::pair<MeshId, double>, std::pair<Mat3, MeshId>> made_;
};

} // namespace

Scene withScaleBaked(const Scene& scene, const NodeSet& nodes, QStringList& notes, Progress& progress) {
    NodeSet rigged;
    for (const NodeId id : nodes) {
        if (isRigged(scene, id)) {
            rigged.insert(id);
        }
    }
    rigged = withDescendants(scene, rigged);
    SceneData data = scene.data();
    StretchedMeshes meshes(data);
    const auto turnOf = [&](NodeId id) { return factorize(scene.space(id).linear).rotation; };
    for (const NodeId id : nodes) {
        progress.report(0.0);
        const NodeId parent = scene.parent(id);
        const Mat3 turn = turnOf(id);
        const Mat3 intoParent = glm::transpose(turnOf(parent));
        if (rigged.contains(id)) {
            if (!rigged.contains(parent)) {
                data.locals.writable()[id] = Affine{intoParent * scene.space(parent).linear} * scene.local(id);
            }
            if (const QString note = Text::tr("What is animated or skinned keeps its scale.");
                Affine{scene.world(id).linear - turn}.largestScale() > 1e-4 && !notes.contains(note)) {
                notes << note;
            }
            continue;
        }
        data.locals.writable()[id] = {intoParent * turn,
                                      intoParent * (scene.space(parent).linear * scene.local(id).translation)};
        if (scene.isObject(id)) {
            const MeshId mesh = meshes.of(scene.meshId(id), glm::transpose(turn) * scene.world(id).linear);
            data.meshIds.writable()[id] = mesh;
        }
    }
    return Scene(std::move(data));
}

} // namespace lariat
