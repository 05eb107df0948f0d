#include "core/document/edit.h"

#include "core/base/error.h"
#include "core/base/units.h"

namespace lariat {
namespace {

void requireInRange(const std::string& name, const Affine& local) {
    if (!local.inRange()) {
        throw Error(
            Text::tr("That would take “%1” past the largest coordinate, 10¹⁵.").arg(QString::fromStdString(name)));
    }
}

Material removedMaterial() {
    Material placeholder;
    placeholder.removed = true;
    return placeholder;
}

constexpr auto patchColumn = [](auto& patch, const auto& before, const auto& after) {
    for (std::uint32_t id = 0; id < before.size(); ++id) {
        if (before[id] != after[id]) {
            patch.set(id, after[id]);
        }
    }
};

constexpr auto patchWhole = [](auto& patch, const auto& before, const auto& after) {
    if (before != after) {
        patch = after;
    }
};

} // namespace

Edit::Edit(const Scene& scene, QString name)
    : label(std::move(name)), firstNode_(scene.idLimit()), firstMesh_(static_cast<MeshId>(scene.data().meshes.size())),
      firstMaterial_(static_cast<MaterialId>(scene.data().materials.size())),
      firstModel_(static_cast<ModelId>(scene.data().models.size())) {}

void Edit::place(const Scene& scene, NodeId id, const Affine& local) {
    requireInRange(scene.name(id), local);
    if (local != scene.local(id)) {
        patch.locals.set(id, local);
    }
}

NodeId Edit::add(Node node) {
    requireInRange(node.name, node.local);
    const NodeFlags flags = std::exchange(node.flags, removedFlag);
    const NodeId id = firstNode_ + patch.additions.add(std::move(node));
    patch.flags.set(id, flags);
    return id;
}

MeshId Edit::add(Mesh mesh) {
    return firstMesh_ + patch.additions.add(std::move(mesh));
}

MaterialId Edit::add(Material material) {
    const MaterialId id = firstMaterial_ + patch.additions.add(removedMaterial());
    patch.materials.set(id, std::move(material));
    return id;
}

ModelId Edit::add(Model model) {
    return firstModel_ + patch.additions.add(std::move(model));
}

void Edit::removeMaterial(MaterialId id) {
    patch.materials.set(id, removedMaterial());
}

Scene sceneAfter(Scene scene, const Edit& edit) {
    ScenePatch patch = edit.patch;
    scene.swap(patch);
    return scene;
}

QString describeSpared(const Scene& scene, const Edit& edit) {
    const std::size_t objects = (edit.spared & scene.objects()).size();
    if (objects == 0) {
        return edit.spared.empty() ? QString() : Text::tr("Spared the locked groups.");
    }
    return objects == 1 ? Text::tr("Spared 1 locked object.")
                        : Text::tr("Spared %1 locked objects.").arg(formatCount(objects));
}

void reportRigged(Edit& edit, const NodeSet& nodes) {
    if (!nodes.empty()) {
        const QString text = Text::tr("Left alone, since that would harm an animation, a skin or a marker: %1.");
        edit.report = (edit.report + ' ' + text.arg(formatCount(nodes.size()))).trimmed();
    }
}

Edit selectionEdit(const Scene& scene, NodeSet selection, QString label) {
    Edit edit(scene, std::move(label));
    edit.selection = std::move(selection);
    return edit;
}

Edit faceSelectionEdit(const Scene& scene, FaceSet faces, QString label) {
    Edit edit = selectionEdit(scene, {}, std::move(label));
    edit.faces = std::move(faces);
    return edit;
}

Edit editBetween(const Scene& before, const Scene& after, const QString& label) {
    const SceneData& from = before.data();
    const SceneData& to = after.data();
    Edit edit(before, label);
    forEachColumn(patchColumn, edit.patch, from, to);
    forEachWhole(patchWhole, edit.patch, from, to);
    for (NodeId id = from.size(); id < to.size(); ++id) {
        edit.add(to.node(id));
    }
    for (std::size_t id = from.meshes.size(); id < to.meshes.size(); ++id) {
        edit.add(to.meshes[id]);
    }
    for (std::size_t id = from.materials.size(); id < to.materials.size(); ++id) {
        edit.add(to.materials[id]);
    }
    for (std::size_t id = from.models.size(); id < to.models.size(); ++id) {
        edit.add(to.models[id]);
    }
    return edit;
}

} // namespace lariat
