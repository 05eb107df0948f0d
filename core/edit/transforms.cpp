#include "core/edit/transforms.h"

#include "core/base/error.h"
#include "core/edit/structure.h"
#include "core/geometry/decompose.h"
#include "core/mesh/vertices.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <map>

namespace lariat {
namespace {

/// What rounding to floats does to a shape with these bounds, as a share of its size.
double blur(const Box& bounds) {
    return bounds.diagonal() > 0 ? bounds.magnitude() * 6e-8 / bounds.diagonal() : 0;
}

/// Moves objects' vertices. Objects that shared a mesh, and move alike, still share one.
class Baker {
public:
    Baker(const Scene& scene, Edit& edit) : scene_(scene), edit_(edit) {}

    void bake(NodeId object, const Affine& by) {
        if (by == Affine()) {
            return;
        }
        const auto [entry, isNew] =
            baked_.try_emplace({scene_.meshId(object), std::bit_cast<std::array<double, 12>>(by)});
        if (isNew) {
            Mesh mesh = scene_.mesh(object);
            const Box bounds = transformed(mesh.geometry->bounds(), by);
            if (!inRange(bounds.min) || !inRange(bounds.max)) {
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
            entry->second = edit_.add(std::move(mesh));
        }
        edit_.patch.meshIds.set(object, entry->second);
    }

private:
    const Scene& scene_;
    Edit& edit_;
    std::map<std::pair<MeshId, std::array<double, 12>>, MeshId> baked_;
};

Edit moveTogether(const Scene& scene, const NodeSet& nodes, const QString& label, Vec3 (*offsetFor)(const Box&)) {
    const Box bounds = tightBounds(scene, objectsIn(scene, nodes));
    const Affine move = Affine::translate(bounds.empty() ? Vec3(0.0) : offsetFor(bounds));
    return transformNodes(scene, nodes, [&](NodeId) { return move; }, label);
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

} // namespace

Edit transformNodes(const Scene& scene, const NodeSet& nodes, const std::function<Affine(NodeId)>& change,
                    const QString& label) {
    Edit edit(scene, label);
    NodeId parent = none;
    Affine intoParent;
    for (const NodeId id : topmost(scene, nodes)) {
        if (scene.parent(id) != parent) {
            parent = scene.parent(id);
            intoParent = intoSpaceOf(scene, parent);
        }
        // As a difference, so that a move leaves rotation and scale exactly as they were.
        const Affine by = change(id);
        const Affine& world = scene.world(id);
        const Mat3 excess = by.linear - Mat3(1.0);
        const Affine& local = scene.local(id);
        edit.place(scene, id,
                   {local.linear + intoParent.linear * (excess * world.linear),
                    local.translation + intoParent.linear * (excess * world.translation + by.translation)});
    }
    return edit;
}

std::array<Vec3, 3> fieldsOf(const Affine& local) {
    const Factors factors = factorize(local.linear);
    return {local.translation, eulerAngles(factors.rotation), factors.scale};
}

Edit setField(const Scene& scene, const NodeSet& nodes, Field field, double value) {
    if (field.kind == Field::WorldPosition) {
        const auto move = [&](NodeId id) {
            return Affine::translate(unitAxis(field.axis) * (value - scene.world(id).translation[field.axis]));
        };
        return transformNodes(scene, nodes, move, Text::tr("Set position"));
    }
    const std::array labels{Text::tr("Set offset"), Text::tr("Set rotation"), Text::tr("Set scale")};
    Edit edit(scene, labels.at(field.kind));
    for (const NodeId id : topmost(scene, nodes)) {
        Affine local = scene.local(id);
        Factors factors = factorize(local.linear);
        if (field.kind == Field::Position) {
            local.translation[field.axis] = value;
        } else if (field.kind == Field::Rotation) {
            Vec3 angles = eulerAngles(factors.rotation);
            angles[field.axis] = value;
            factors.rotation = rotationFromEuler(angles);
            local.linear = factors.matrix();
        } else {
            factors.scale[field.axis] = value;
            local.linear = factors.matrix();
        }
        edit.place(scene, id, local);
    }
    return edit;
}

Edit dropToGround(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Drop to ground"),
                        [](const Box& box) { return Vec3(0, -box.min.y, 0); });
}

Edit centreOnOrigin(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Centre on origin"), [](const Box& box) { return -box.centre(); });
}

Edit setPivot(const Scene& scene, const NodeSet& nodes, Pivot pivot, Progress& progress) {
    Edit edit(scene, Text::tr("Set pivot"));
    Baker baker(scene, edit);
    for (const NodeId id : topmost(scene, nodes)) {
        progress.report(scene.position(id), scene.order().size());
        const Vec3 offset = pivotOf(scene, id, pivot);
        edit.place(scene, id, scene.local(id) * Affine::translate(offset));
        if (scene.isObject(id)) {
            baker.bake(id, Affine::translate(-offset));
        }
        for (const NodeId child : scene.children(id)) {
            edit.place(scene, child, Affine::translate(-offset) * scene.local(child));
        }
    }
    return edit;
}

Edit applyTransforms(const Scene& scene, const NodeSet& nodes, Progress& progress) {
    Edit edit(scene, Text::tr("Apply transform"));
    Baker baker(scene, edit);
    for (const NodeId top : topmost(scene, nodes)) {
        std::vector<Affine> byDepth(1); // the product of the transforms above each level
        for (const NodeId id : scene.subtree(top)) {
            progress.report(scene.position(id), scene.order().size());
            byDepth.resize(scene.depth(id) - scene.depth(top) + 1);
            byDepth.push_back(byDepth.back() * scene.local(id));
            if (scene.isObject(id)) {
                baker.bake(id, byDepth.back());
            }
            edit.place(scene, id, {});
        }
    }
    return edit;
}

} // namespace lariat
