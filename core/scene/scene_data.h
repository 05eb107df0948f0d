#pragma once

#include "core/base/column.h"
#include "core/base/id_set.h"
#include "core/geometry/camera.h"
#include "core/geometry/section.h"
#include "core/mesh/geometry.h"
#include "core/scene/material.h"
#include "core/scene/properties.h"

namespace lariat {

using NodeId = std::uint32_t;
using MeshId = std::uint32_t;
using MaterialId = std::uint32_t;
using NodeSet = IdSet;

/// No node, no mesh, or no material.
inline constexpr std::uint32_t none = ~0U;

/// A shape with a material for each of its parts. Meshes that differ only in materials share one geometry.
struct Mesh {
    std::string name;
    GeometryPtr geometry;
    std::vector<MaterialId> materials;
    Extras extras{};                ///< of the "mesh", and of each part, by its number
    std::vector<AssetPtr> assets{}; ///< the files that it came from
};

/// States that pass down from a group to all that is in it.
using NodeFlags = std::uint8_t;
inline constexpr NodeFlags hiddenFlag = 1;
inline constexpr NodeFlags lockedFlag = 2;
inline constexpr NodeFlags removedFlag = 4;  ///< kept in the scene only for undo
inline constexpr NodeFlags isolatedFlag = 8; ///< beside `hiddenFlag`: it is hidden only until the isolation ends

/// One row of `SceneData`. With a mesh it is an object and has no children; without one it is a group.
struct Node {
    std::string name;
    NodeId parent = none;
    Affine local{};
    MeshId mesh = none;
    NodeFlags flags = 0;
    PropertiesPtr properties{};
    std::uint32_t rank = none;
};

/// Either the nodes that were saved, or a query, which is asked anew each time.
struct SelectionSet {
    std::string name;
    NodeSet nodes;
    std::string query{}; ///< its text. If there is one, `nodes` is empty

    bool operator==(const SelectionSet&) const = default;
};

/// A way of looking at the scene that is kept under a name.
struct NamedView {
    std::string name;
    Camera camera;
    std::optional<Section> section;
    NodeSet hidden; ///< by their own flag

    bool operator==(const NamedView&) const = default;
};

/// All that a scene stores, as flat arrays indexed by id.
/// The arrays are copied on write, so a copy for another thread is cheap.
struct SceneData {
    Column<std::string> names;
    Column<NodeId> parents;
    Column<Affine> locals;
    Column<MeshId> meshIds;
    Column<NodeFlags> flags;
    Column<PropertiesPtr> properties;
    Column<std::uint32_t> ranks; ///< siblings stand in the order of these, and then of their ids

    Column<Mesh> meshes;
    Column<Material> materials;
    std::vector<SelectionSet> sets;
    std::vector<NamedView> views;

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(names.size()); }
    [[nodiscard]] Node node(NodeId id) const {
        return {names[id], parents[id], locals[id], meshIds[id], flags[id], properties[id], ranks[id]};
    }
    /// Takes the sets and views of `other`, with `carry(nodes)` in place of the nodes that each names.
    template <class Carry>
    void takeSetsAndViews(const SceneData& other, const Carry& carry) {
        sets = other.sets;
        views = other.views;
        std::ranges::for_each(sets, [&](SelectionSet& set) { set.nodes = carry(set.nodes); });
        std::ranges::for_each(views, [&](NamedView& view) { view.hidden = carry(view.hidden); });
    }

    NodeId add(Node node) {
        names.append(std::move(node.name));
        parents.append(node.parent);
        locals.append(node.local);
        meshIds.append(node.mesh);
        flags.append(node.flags);
        properties.append(std::move(node.properties));
        ranks.append(node.rank);
        return size() - 1;
    }
    MeshId add(Mesh mesh) {
        meshes.append(std::move(mesh));
        return static_cast<MeshId>(meshes.size() - 1);
    }
    MaterialId add(Material material) {
        materials.append(std::move(material));
        return static_cast<MaterialId>(materials.size() - 1);
    }
};

/// Calls `visit` for each array, with that array of every scene given.
template <class Visit, class... Scenes>
void forEachColumn(const Visit& visit, Scenes&... scenes) {
    visit(scenes.names...);
    visit(scenes.parents...);
    visit(scenes.locals...);
    visit(scenes.meshIds...);
    visit(scenes.flags...);
    visit(scenes.properties...);
    visit(scenes.ranks...);
    visit(scenes.meshes...);
    visit(scenes.materials...);
}

} // namespace lariat
