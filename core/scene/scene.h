#pragma once

#include "core/scene/scene_data.h"

#include <functional>

namespace lariat {

/// A tree of groups and objects: its stored data, and what follows from that. Copies are cheap.
/// Nothing here recurses, since a valid file can be one very long chain.
class Scene {
public:
    Scene() = default;
    explicit Scene(SceneData data);

    [[nodiscard]] const SceneData& data() const { return data_; }
    /// Two scenes with the same stamp give the same answer to every query.
    [[nodiscard]] std::uint64_t stamp() const { return stamp_; }
    /// One more than the highest id, removed nodes included.
    [[nodiscard]] NodeId idLimit() const { return data_.size(); }

    [[nodiscard]] const std::string& name(NodeId id) const { return data_.names[id]; }
    [[nodiscard]] NodeId parent(NodeId id) const { return data_.parents[id]; }
    [[nodiscard]] const Affine& local(NodeId id) const { return data_.locals[id]; }
    [[nodiscard]] const Affine& world(NodeId id) const { return worlds_[id]; }
    /// The world transform of what lies directly in `group`, which may be `none`.
    [[nodiscard]] Affine space(NodeId group) const { return group == none ? Affine() : world(group); }
    /// The node's own flags, without those it inherits.
    [[nodiscard]] NodeFlags flags(NodeId id) const { return data_.flags[id]; }
    [[nodiscard]] std::uint32_t rank(NodeId id) const { return data_.ranks[id]; }
    [[nodiscard]] const Origin& origin(NodeId id) const { return data_.origins[id]; }
    /// Blank for most.
    [[nodiscard]] const Components& components(NodeId id) const {
        static const Components blank;
        return data_.components[id] ? *data_.components[id] : blank;
    }
    [[nodiscard]] Properties::View properties(NodeId id) const {
        return data_.properties[id] ? data_.properties[id]->view() : Properties::View();
    }

    /// What its file has under the keys that the user has changed.
    [[nodiscard]] Properties::View originalProperties(NodeId id) const {
        return data_.properties[id] ? data_.properties[id]->originals() : Properties::View();
    }
    /// What it has under those now, with a blank for each that is removed.
    [[nodiscard]] std::vector<Property> changedProperties(NodeId id) const {
        return data_.properties[id] ? data_.properties[id]->changes() : std::vector<Property>();
    }

    [[nodiscard]] bool isObject(NodeId id) const { return meshId(id) != none; }
    [[nodiscard]] MeshId meshId(NodeId id) const { return data_.meshIds[id]; }
    [[nodiscard]] const Mesh& mesh(NodeId object) const { return data_.meshes[meshId(object)]; }
    [[nodiscard]] const Geometry& geometry(NodeId object) const { return *mesh(object).geometry; }
    [[nodiscard]] const Material& material(MaterialId id) const { return data_.materials[id]; }
    [[nodiscard]] const Model& model(ModelId id) const { return data_.models[id]; }
    [[nodiscard]] const SceneFrame& frame() const { return data_.frame; }
    /// A box around the object that costs nothing, but is not tight if the object is turned.
    [[nodiscard]] Box looseBounds(NodeId object) const { return transformed(geometry(object).bounds(), world(object)); }

    /// Every live node, each directly before its descendants.
    [[nodiscard]] std::span<const NodeId> order() const { return tree_.order; }
    /// A live node and its descendants: a stretch of `order()`.
    [[nodiscard]] std::span<const NodeId> subtree(NodeId id) const {
        return order().subspan(tree_.places[id].position, tree_.places[id].size);
    }
    [[nodiscard]] std::uint32_t position(NodeId id) const { return tree_.places[id].position; }
    [[nodiscard]] std::uint32_t depth(NodeId id) const { return tree_.places[id].depth; }
    /// The children of `group`, or the models if it is `none`.
    [[nodiscard]] std::vector<NodeId> children(NodeId group) const;

    /// The nodes that are not removed.
    [[nodiscard]] const NodeSet& nodes() const { return tree_.nodes; }
    [[nodiscard]] const NodeSet& objects() const { return tree_.objects; }
    /// The lights, cameras and empties. None is an object, and most hold nothing.
    [[nodiscard]] const NodeSet& markers() const { return tree_.markers; }
    [[nodiscard]] NodeSet objectsAndMarkers() const { return objects() | markers(); }
    [[nodiscard]] const NodeSet& withComponents() const { return tree_.withComponents; }
    /// The nodes that are not hidden, by themselves or by a group.
    [[nodiscard]] const NodeSet& shown() const { return tree_.shown; }
    /// The nodes that are locked, by themselves or by a group.
    [[nodiscard]] const NodeSet& locked() const { return tree_.locked; }
    /// The nodes that are neither hidden nor locked.
    [[nodiscard]] const NodeSet& selectable() const { return tree_.selectable; }
    [[nodiscard]] const IdSet& usedMeshes() const { return tree_.usedMeshes; }

    /// Exchanges the patch's values with the scene's, and calls `then` with the live nodes that are new, moved or
    /// reshaped. If anything throws, `then` too, the scene is as it was, and the patch has lost only its additions.
    void swap(ScenePatch& patch, const std::function<void(const NodeSet& changed)>& then = {});

private:
    struct Place {
        std::uint32_t position = 0;
        std::uint32_t size = 0;
        std::uint32_t depth = 0;
    };

    /// What follows from the parents, the ranks, the flags, the meshes and the components of the nodes.
    struct Tree {
        Column<NodeId> order;
        Column<Place> places;
        NodeSet nodes;
        NodeSet objects;
        NodeSet markers;
        NodeSet withComponents;
        NodeSet shown;
        NodeSet locked;
        NodeSet selectable;
        IdSet usedMeshes;
    };

    [[nodiscard]] static std::uint64_t newStamp();
    /// Takes all the memory that adding the patch's rows and `exchange` will need.
    void makeRoomFor(const ScenePatch& patch);
    void exchange(ScenePatch& patch);
    void deriveOrder();
    void deriveStates();
    NodeSet deriveWorlds(const NodeSet& changed);
    void deriveAllWorlds();

    SceneData data_;
    Column<Affine> worlds_;
    Tree tree_;
    std::uint64_t stamp_ = newStamp();
};

} // namespace lariat
