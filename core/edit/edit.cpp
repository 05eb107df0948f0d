#include "core/edit/edit.h"

namespace lariat {

Edit::Edit(const Scene& scene, QString name)
    : label(std::move(name)), firstNode_(scene.idLimit()), firstMesh_(static_cast<MeshId>(scene.data().meshes.size())),
      firstMaterial_(static_cast<MaterialId>(scene.data().materials.size())) {}

NodeId Edit::add(Node node) {
    const NodeFlags flags = std::exchange(node.flags, removedFlag);
    const NodeId id = firstNode_ + patch.additions.add(std::move(node));
    patch.flags.set(id, flags);
    return id;
}

MeshId Edit::add(Mesh mesh) {
    return firstMesh_ + patch.additions.add(std::move(mesh));
}

MaterialId Edit::add(Material material) {
    Material placeholder;
    placeholder.removed = true;
    const MaterialId id = firstMaterial_ + patch.additions.add(std::move(placeholder));
    patch.materials.set(id, std::move(material));
    return id;
}

Edit selectionEdit(const Scene& scene, NodeSet selection, QString label) {
    Edit edit(scene, std::move(label));
    edit.selection = std::move(selection);
    return edit;
}

} // namespace lariat
