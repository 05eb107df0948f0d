#pragma once

#include "core/document/edit.h"

namespace lariat {

/// Something to build with: one tree, upright, with the point that it stands by at the origin.
class BuildingPiece {
public:
    /// All of a file. Several models become one group called `name`. Throws `Error` if it has no nodes.
    [[nodiscard]] static BuildingPiece ofFile(const SceneData& file, const std::string& name);
    /// A copy of `top` with all that is in it, facing as its file has it.
    [[nodiscard]] static BuildingPiece ofNode(const Scene& scene, NodeId top);
    /// For a scene of one node that stands as it should.
    explicit BuildingPiece(SceneData data) : data_(std::move(data)) {}

    [[nodiscard]] const SceneData& data() const { return data_; }
    [[nodiscard]] const std::string& name() const { return data_.names[top_]; }

    /// It alone.
    [[nodiscard]] Scene sceneAt(const Affine& place) const;

    /// Adds a copy, and selects it. It goes among the top nodes of the first glTF scene, or else into a new group
    /// that stands for those.
    [[nodiscard]] Edit insertAt(const Scene& scene, const Affine& place) const;

    enum class Scale { Own, Replaced };
    /// Puts a copy in the place of each of the topmost of `nodes`, with its name, properties, states and sets.
    [[nodiscard]] Edit replace(const Scene& scene, const NodeSet& nodes, Scale scale) const;

private:
    /// Adds `count` copies to the top of the tree, and gives their tops.
    [[nodiscard]] std::pair<Edit, std::vector<NodeId>> copiesIn(const Scene& scene, std::size_t count,
                                                                const QString& label) const;

    SceneData data_;
    NodeId top_ = 0;
};

/// What a node stands by: its pivot, unless that lies far outside it or in its very middle, and then its bottom centre.
[[nodiscard]] Vec3 footOf(const Scene& scene, NodeId id);

/// A turn about the vertical, and then a move.
[[nodiscard]] Affine standingAt(const Vec3& point, double degrees);

} // namespace lariat
