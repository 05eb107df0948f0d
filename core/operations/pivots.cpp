#include "core/operations/pivots.h"

#include "core/base/units.h"
#include "core/document/growth.h"
#include "core/math/decompose.h"
#include "core/mesh/vertices.h"
#include "core/operations/models.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/rigs.h"

namespace lariat {
namespace {

/// What rounding to floats does to a shape with these bounds, as a share of its size.
double blur(const Box& bounds) {
    return bounds.diagonal() > 0 ? roundingAt(bounds.magnitude()) / 2 / bounds.diagonal() : 0;
}

/// Moves objects' vertices. Objects that shared a mesh, and move alike, still share one.
class Baker {
public:
    Baker(const Scene& scene, Edit& edit) : scene_(scene), edit_(edit), growth_(scene) {}

    /// Only notes it, so that what is to be made can be held against the limits first.
    void bake(NodeId object, const Affine& by) {
        if (by == Affine()) {
            return;
        }
        const auto [entry, isNew] =
            baked_.try_emplace({scene_.meshId(object), std::bit_cast<std::array<double, 12>>(by)}, none);
        if (isNew) {
            growth_.addMeshes(1, scene_.geometry(object).bytes());
        }
        objects_.emplace_back(object, entry);
    }

    void finish(Progress& progress) {
        NodeSet baked;
        for (const auto& noted : objects_) {
            baked.insert(noted.first);
        }
        growth_.requireMeshesToFit(baked);
        for (const auto& [object, entry] : objects_) {
            progress.report(edit_.patch.meshIds.ids().size(), objects_.size());
            if (entry->second == none) {
                entry->second = edit_.add(movedMesh(object, std::bit_cast<Affine>(entry->first.second)));
            }
            edit_.patch.meshIds.set(object, entry->second);
        }
        edit_.report = report(baked);
    }

private:
    using Meshes = std::map<std::pair<MeshId, std::array<double, 12>>, MeshId>;

    [[nodiscard]] Mesh movedMesh(NodeId object, const Affine& by) const {
        Mesh mesh = scene_.mesh(object);
        const Box bounds = transformed(mesh.geometry->bounds(), by);
        if (!bounds.inRange()) {
            throw Error(
                Text::tr("“%1” is too large to hold in a mesh.").arg(QString::fromStdString(scene_.name(object))));
        }
        if (blur(bounds) > std::max(1e-3, 2 * blur(mesh.geometry->bounds()))) {
            throw Error(Text::tr("“%1” would lose its shape, because it is so far from the origin for its size. "
                                 "Move it nearer first.")
                            .arg(QString::fromStdString(scene_.name(object))));
        }
        MeshData data = mesh.geometry->data();
        transform(data, by);
        mesh.geometry = makeGeometry(std::move(data));
        return mesh;
    }

    /// Says so, if objects that shared a mesh no longer do.
    [[nodiscard]] QString report(const NodeSet& baked) const {
        IdSet kept;
        for (const NodeId id : scene_.objects() - baked) {
            kept.insert(scene_.meshId(id));
        }
        const std::size_t before = scene_.usedMeshes().size();
        const std::size_t after = kept.size() + baked_.size();
        return after > before ? Text::tr("Some copies no longer share a mesh: there are %1 meshes, and were %2.")
                                    .arg(formatCount(after), formatCount(before))
                              : QString();
    }

    const Scene& scene_;
    Edit& edit_;
    Growth growth_;
    Meshes baked_;
    std::vector<std::pair<NodeId, Meshes::iterator>> objects_;
};

/// Whether its own space matters, and not just where it puts a mesh.
bool keepsItsSpace(const Scene& scene, NodeId id) {
    return isRigged(scene, id) || scene.markers().contains(id);
}

/// In the node's own coordinates.
Vec3 pivotOf(const Scene& scene, NodeId id, Pivot pivot) {
    if (scene.isObject(id) && pivot == Pivot::Centre) {
        return scene.geometry(id).bounds().centre();
    }
    const Affine intoNode = intoSpaceOf(scene, id);
    Box bounds; // about the node's origin, so that equal copies get equal pivots
    for (const NodeId part : scene.subtree(id)) {
        if (scene.isObject(part)) {
            bounds.add(
                scene.geometry(part).boundsUnder(Affine::translate(-scene.world(id).translation) * scene.world(part)));
        }
    }
    if (bounds.empty()) {
        return Vec3(0.0);
    }
    const Vec3 centre = bounds.centre();
    return intoNode.linear * (pivot == Pivot::Centre ? centre : Vec3(centre.x, bounds.min.y, centre.z));
}

/// A node's transform, and what it passes on to be baked into all in it, once its group passes on `above`.
/// Copies share a mesh as long as they pass on the same.
std::pair<Affine, Affine> passDown(const Affine& above, const Affine& local) {
    const Affine whole = above * local;
    if (const std::optional<Affine> back = above.inverse()) {
        const Mat3 linear = local.linear == Mat3(1.0) ? local.linear : whole.linear * back->linear;
        if (!factorize(linear).sheared()) {
            return {{linear, whole.translation}, above};
        }
    }
    return {Affine::translate(whole.translation), {whole.linear}};
}

} // namespace

Parameters op::SetPivot::parameters() {
    const QStringList words{"centre", "bottom"};
    const auto read = [this, words](const QString& text) {
        if (const qsizetype place = words.indexOf(text.toLower()); place >= 0) {
            pivot = static_cast<Pivot>(place);
            return true;
        }
        const std::optional<Vec3> point = parameter::parseTriple(text, parseLength);
        pivot = point.value_or(Vec3(0.0));
        return point.has_value();
    };
    const auto write = [this, words] {
        const Vec3* point = std::get_if<Vec3>(&pivot);
        return point != nullptr ? parameter::writeTriple(*point) : words.at(static_cast<int>(std::get<Pivot>(pivot)));
    };
    return {{{}, "centre|bottom|X,Y,Z", Text::tr("Type centre, bottom or a point."), read, write}};
}

Edit op::SetPivot::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
    Edit edit(scene, Text::tr("Set pivot"));
    Baker baker(scene, edit);
    NodeSet rigged;
    for (const NodeId id : topmost(scene, nodes)) {
        progress.report(0.0);
        if (keepsItsSpace(scene, id)) {
            rigged.insert(id);
            continue;
        }
        const Vec3* point = std::get_if<Vec3>(&pivot);
        const Vec3 offset = point != nullptr ? intoSpaceOf(scene, id).linear * (*point - scene.world(id).translation)
                                             : pivotOf(scene, id, std::get<Pivot>(pivot));
        edit.place(scene, id, scene.local(id) * Affine::translate(offset));
        if (scene.isObject(id)) {
            baker.bake(id, Affine::translate(-offset));
        }
        for (const NodeId child : scene.children(id)) {
            edit.place(scene, child, Affine::translate(-offset) * scene.local(child));
        }
    }
    baker.finish(progress);
    reportRigged(edit, rigged);
    noteRebasing(edit, scene);
    return edit;
}

Edit op::ApplyTransform::run(const Scene& scene, const NodeSet& nodes, Progress& progress) const {
    Edit edit(scene, Text::tr("Apply transform"));
    Baker baker(scene, edit);
    NodeSet rigged;
    for (const NodeId top : topmost(scene, nodes)) {
        std::vector<Affine> byDepth(1); // what each level is passed from above
        for (const NodeId id : scene.subtree(top)) {
            progress.report(0.0);
            byDepth.resize(scene.depth(id) - scene.depth(top) + 1);
            const Affine& local = scene.local(id);
            std::pair<Affine, Affine> parts{{}, byDepth.back() * local};
            if (scene.locked().contains(id)) { // it keeps its meshes, and stands where it stood
                parts = {byDepth.back() * local, {}};
                edit.spared.insert(id);
            } else if (keepsItsSpace(scene, id)) {
                parts = {byDepth.back() * local, {}};
                rigged.insert(id);
            } else if (what == Applying::Own) {
                parts = id == top ? std::pair(Affine::translate(local.translation), Affine{local.linear})
                                  : passDown(byDepth.back(), local);
            }
            byDepth.push_back(parts.second);
            if (scene.isObject(id)) {
                baker.bake(id, parts.second);
            }
            edit.place(scene, id, parts.first);
        }
    }
    baker.finish(progress);
    reportRigged(edit, rigged);
    noteRebasing(edit, scene, withDescendants(scene, nodes));
    return edit;
}

OperationKinds OperationTable::pivots() {
    return {
        operationRow<op::SetPivot>("pivot", Nodes, Edits, "Pivot",
                                   "Put each pivot at its object's centre, under that, or at a point",
                                   "Setting pivots"),
        operationRow<op::ApplyTransform>("apply-transform", Nodes, Edits, "&Apply Rotation and Scale",
                                         "Bake rotation and scale into the meshes, and leave the pivots where they are",
                                         "Applying transforms"),
    };
}

} // namespace lariat
