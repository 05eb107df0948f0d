#pragma once

#include "core/base/column.h"
#include "core/base/id_set.h"
#include "core/math/camera.h"
#include "core/math/measurement.h"
#include "core/math/scene_frame.h"
#include "core/math/section.h"
#include "core/mesh/geometry.h"
#include "core/scene/components.h"
#include "core/scene/material.h"
#include "core/scene/model.h"
#include "core/scene/properties.h"
#include "core/scene/review.h"

namespace lariat {

using MeshId = std::uint32_t;
using MaterialId = std::uint32_t;
using NodeSet = IdSet;

/// A shape with a material for each of its parts. Meshes that differ only in materials share one geometry.
struct Mesh {
    std::string name;
    GeometryPtr geometry;
    std::vector<MaterialId> materials;
    Extras extras{};                ///< of the "mesh", and of each part, by its number
    std::vector<AssetPtr> assets{}; ///< the files that it came from
    std::vector<MeshBody> bodies{};
};

/// States that pass down from a group to all that is in it.
using NodeFlags = std::uint8_t;
inline constexpr NodeFlags hiddenFlag = 1;
inline constexpr NodeFlags lockedFlag = 2;
inline constexpr NodeFlags removedFlag = 4;  ///< kept in the scene only for undo
inline constexpr NodeFlags isolatedFlag = 8; ///< beside `hiddenFlag`: it is hidden only until the isolation ends
/// Beside `hiddenFlag`: it came hidden by glTF's KHR_node_visibility, and has been neither shown nor hidden since.
inline constexpr NodeFlags authoredHiddenFlag = 16;

// The other flags do not pass down. They say how the tree differs from its file's, so that an export can take that
// back.

inline constexpr NodeFlags bodyFlag = 32;      ///< an object that is one node with its group in the file
inline constexpr NodeFlags wrapperFlag = 64;   ///< a group around the top nodes of a scene, which no author made
inline constexpr NodeFlags namelessFlag = 128; ///< a group that has no name in its glTF file
inline constexpr NodeFlags roleFlags = bodyFlag | wrapperFlag | namelessFlag;

/// One row of `SceneData`. With a mesh it is an object and has no children; without one it is a group.
struct Node {
    std::string name;
    NodeId parent = none;
    Affine local{};
    MeshId mesh = none;
    NodeFlags flags = 0;
    PropertiesPtr properties{};
    std::uint32_t rank = none;
    Origin origin{};
    ComponentsPtr components{};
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

/// What a scene stores and a patch changes: arrays indexed by id, as `Rows` or `SparseRows`, and short lists and
/// settings, as `Whole`. A new one is named here, in one of the functions below, and in `Node` if it is a node's.
/// Edits, undo and renumbering then take it along.
template <template <class> class Rows, template <class> class SparseRows, template <class> class Whole>
struct SceneTables {
    Rows<std::string> names;
    Rows<NodeId> parents;
    Rows<Affine> locals;
    Rows<MeshId> meshIds;
    Rows<NodeFlags> flags;
    Rows<PropertiesPtr> properties;
    Rows<std::uint32_t> ranks; ///< siblings stand in the order of these, and then of their ids
    Rows<Origin> origins;
    SparseRows<ComponentsPtr> components;
    Rows<Material> materials;
    Rows<Model> models; ///< only those that a live node names count
    Whole<std::vector<SelectionSet>> sets;
    Whole<std::vector<NamedView>> views;
    Whole<std::vector<Measurement>> measurements;
    Whole<SceneFrame> frame;
    Whole<Review> review;
};

/// Calls `visit` for each member of `Node`, with its pointer and its array in each of `tables`.
template <class Visit, class... Tables>
void forEachNodeColumn(const Visit& visit, Tables&... tables) {
    visit(&Node::name, tables.names...);
    visit(&Node::parent, tables.parents...);
    visit(&Node::local, tables.locals...);
    visit(&Node::mesh, tables.meshIds...);
    visit(&Node::flags, tables.flags...);
    visit(&Node::properties, tables.properties...);
    visit(&Node::rank, tables.ranks...);
    visit(&Node::origin, tables.origins...);
    visit(&Node::components, tables.components...);
}

template <class Visit, class... Tables>
void forEachWhole(const Visit& visit, Tables&... tables) {
    visit(tables.sets...);
    visit(tables.views...);
    visit(tables.measurements...);
    visit(tables.frame...);
    visit(tables.review...);
}

/// Calls `visit` for each array that a patch can change, with that array of each of `tables`.
template <class Visit, class... Tables>
void forEachColumn(const Visit& visit, Tables&... tables) {
    forEachNodeColumn([&](auto, auto&... columns) { visit(columns...); }, tables...);
    visit(tables.materials...);
    visit(tables.models...);
}

template <class T>
using Itself = T;

/// All that a scene stores. The arrays are copied on write, so a copy for another thread is cheap.
struct SceneData : SceneTables<Column, SparseColumn, Itself> {
    Column<Mesh> meshes; ///< an edit adds to these, and never changes one

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(names.size()); }

    [[nodiscard]] Node node(NodeId id) const {
        Node row;
        forEachNodeColumn([&](auto member, const auto& column) { row.*member = column[id]; }, *this);
        return row;
    }

    NodeId add(Node node) {
        forEachNodeColumn([&](auto member, auto& column) { column.append(std::move(node.*member)); }, *this);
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

    ModelId add(Model model) {
        models.append(std::move(model));
        return static_cast<ModelId>(models.size() - 1);
    }
};

/// Other values for some rows of one array.
template <class T>
class Patch {
public:
    void set(std::uint32_t id, T value) {
        ids_.push_back(id);
        values_.push_back(std::move(value));
    }

    /// Exchanges the values with those in `column`. Doing it again takes it back exactly.
    template <class AnyColumn>
    void swapWith(AnyColumn& column) {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            std::swap(column[ids_[i]], values_[i]);
        }
        // A row may be set twice, so the way back runs in the other order.
        std::ranges::reverse(ids_);
        std::ranges::reverse(values_);
    }

    [[nodiscard]] bool empty() const { return ids_.empty(); }
    [[nodiscard]] std::span<const std::uint32_t> ids() const { return ids_; }
    [[nodiscard]] std::span<const T> values() const { return values_; }
    [[nodiscard]] std::size_t bytes() const {
        return ids_.capacity() * sizeof(std::uint32_t) + values_.capacity() * sizeof(T);
    }

private:
    std::vector<std::uint32_t> ids_;
    std::vector<T> values_;
};

/// Any change to a scene. Applying it leaves it holding the change back.
struct ScenePatch : SceneTables<Patch, Patch, std::optional> {
    /// Rows that join the arrays when the patch is first applied, and then stay. Nodes and materials join as
    /// removed, and the patches bring them to life.
    SceneData additions;

    [[nodiscard]] bool changesTree() const {
        return !parents.empty() || !flags.empty() || !meshIds.empty() || !ranks.empty() || !components.empty();
    }

    [[nodiscard]] bool changesColumns() const {
        bool any = false;
        forEachColumn([&](const auto& patch) { any = any || !patch.empty(); }, *this);
        return any;
    }

    [[nodiscard]] bool empty() const {
        bool any = changesColumns();
        forEachWhole([&](const auto& list) { any = any || list.has_value(); }, *this);
        return !any;
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = measurements ? measurements->size() * sizeof(Measurement) : 0;
        total += review ? review->bytes() : 0;
        forEachColumn([&](const auto& patch) { total += patch.bytes(); }, *this);
        return total;
    }
};

} // namespace lariat
