#pragma once

#include "core/scene/face_set.h"

namespace lariat {

/// Some of the rows of a scene's arrays.
struct Rows {
    NodeSet nodes;
    IdSet meshes;
    IdSet materials;
    IdSet models{};
};

/// Those that the objects among `nodes` use.
[[nodiscard]] IdSet meshesOf(const Scene& scene, const NodeSet& nodes);
[[nodiscard]] IdSet materialsOf(const Scene& scene, const NodeSet& nodes);

/// The models that they came from.
[[nodiscard]] IdSet modelsOf(const Scene& scene, const NodeSet& nodes);

/// `nodes`, with the meshes, materials and models that they use.
[[nodiscard]] Rows rowsOf(const Scene& scene, const NodeSet& nodes);

/// New ids for old ones. An id that has no new one gives `none`, or is left out of a set.
class IdMap {
public:
    IdMap() = default;
    /// Numbers `kept` from 0, in their old order.
    explicit IdMap(const IdSet& kept);
    /// Adds `offset` to each id below `count`.
    static IdMap shifting(std::size_t count, std::uint32_t offset);

    void set(std::uint32_t id, std::uint32_t fresh) { ids_[id] = fresh; }
    std::uint32_t operator()(std::uint32_t id) const { return id < ids_.size() ? ids_[id] : none; }
    IdSet operator()(const IdSet& ids) const;

private:
    std::vector<std::uint32_t> ids_;
};

/// Gives other ids to all that names a node, a mesh, a material or a model: for tidying, for taking part of a scene,
/// and for putting one scene into another.
struct Renumbering {
    IdMap nodes;
    IdMap meshes;
    IdMap materials;
    IdMap models{};

    /// Closes the gaps between the rows that are kept.
    static Renumbering keeping(const Rows& kept) {
        return {IdMap(kept.nodes), IdMap(kept.meshes), IdMap(kept.materials), IdMap(kept.models)};
    }

    [[nodiscard]] NodeId node(NodeId id) const { return nodes(id); }
    [[nodiscard]] MaterialId material(MaterialId id) const { return materials(id); }

    [[nodiscard]] Node operator()(Node row) const;
    [[nodiscard]] Mesh operator()(Mesh mesh) const;
    [[nodiscard]] FaceSet operator()(const FaceSet& faces) const;
    [[nodiscard]] std::vector<SelectionSet> operator()(std::vector<SelectionSet> sets) const;
    [[nodiscard]] std::vector<NamedView> operator()(std::vector<NamedView> views) const;
    /// One that loses any of its objects is left out.
    [[nodiscard]] std::vector<Measurement> operator()(const std::vector<Measurement>& measurements) const;
    [[nodiscard]] SceneFrame operator()(const SceneFrame& frame) const { return frame; }
    [[nodiscard]] Review operator()(Review review) const;
    /// The patch must have been applied, so that it has no additions.
    [[nodiscard]] ScenePatch operator()(const ScenePatch& patch) const;
    /// For a renumbering that `keeping` made.
    [[nodiscard]] SceneData operator()(const SceneData& scene) const;
};

/// Part of a scene as a scene of its own, with fresh ids in the old order.
struct Excerpt {
    SceneData data;
    Renumbering ids;
};

/// Copies exactly `nodes` and what they use, without sets, views or measurements. A node whose parent is left out
/// becomes a model, where it stands.
[[nodiscard]] Excerpt excerpt(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
