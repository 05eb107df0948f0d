#pragma once

#include "core/scene/face_set.h"

namespace lariat {

/// Some of the rows of a scene's arrays.
struct Rows {
    NodeSet nodes;
    IdSet meshes;
    IdSet materials;
};

[[nodiscard]] Rows allBut(const Rows& rows, const SceneData& scene);

/// About how much memory they take, with their geometry and images.
[[nodiscard]] std::size_t bytesOf(const Rows& rows, const SceneData& scene);
[[nodiscard]] std::size_t imageBytesOf(const Material& material);

/// Gives the rows that are kept new ids, in their old order and without gaps. What names another row is left out, or
/// becomes `none`.
class Renumbering {
public:
    explicit Renumbering(Rows kept);

    [[nodiscard]] NodeId node(NodeId id) const { return nodes_(id); }
    [[nodiscard]] MaterialId material(MaterialId id) const { return materials_(id); }
    [[nodiscard]] NodeSet nodes(const NodeSet& ids) const { return nodes_(ids); }
    [[nodiscard]] IdSet meshes(const IdSet& ids) const { return meshes_(ids); }
    [[nodiscard]] FaceSet faces(const FaceSet& old) const;
    [[nodiscard]] SceneData scene(const SceneData& old) const;
    /// `old` must have been applied, so that it has no additions.
    [[nodiscard]] ScenePatch patch(const ScenePatch& old) const;

private:
    class NewIds {
    public:
        explicit NewIds(const IdSet& kept);
        std::uint32_t operator()(std::uint32_t id) const { return id < ids_.size() ? ids_[id] : none; }
        IdSet operator()(const IdSet& ids) const;

    private:
        std::vector<std::uint32_t> ids_;
    };

    Rows kept_;
    NewIds nodes_;
    NewIds meshes_;
    NewIds materials_;
};

} // namespace lariat
