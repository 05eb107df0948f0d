#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// A BVH over some of a scene's objects, as they stood when it was built. Each leaf holds one object.
struct ObjectTree {
    std::shared_ptr<const Bvh> bvh = std::make_shared<const Bvh>();
    NodeSet current;        ///< the items that still stand there; searches must pass over the others
    double sphereReach = 0; ///< how far any object's sphere reaches out of its box
    double originReach = 0; ///< how far any object's origin lies outside its box
};

/// A scene, and the trees that find its objects by place. Copies are cheap and independent.
///
/// There are two trees: a large one of the objects that have stayed put, and one of those edited since. An edit
/// rebuilds only the second, until that has grown so large that it pays to build one for all. Neither ever loses
/// quality, as a refitted tree would.
class SceneIndex {
public:
    SceneIndex() = default;
    explicit SceneIndex(Scene scene);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Every live object within `largestCoordinate` is current in exactly one of these.
    [[nodiscard]] std::span<const ObjectTree> trees() const { return trees_; }
    /// How many objects the next move will sort into a tree again, beside those that it moves.
    [[nodiscard]] std::size_t editedCount() const { return trees_[1].bvh->items().size(); }
    /// A box around all objects, hidden ones too. It may be loose.
    [[nodiscard]] Box bounds() const;

    /// `Scene::swap`, after which searches are right at once. `then` sees the new scene, and can still take it back by
    /// throwing.
    void swap(ScenePatch& patch, const std::function<void()>& then = {});

private:
    [[nodiscard]] std::array<ObjectTree, 2> treesAfter(const NodeSet& changed) const;

    Scene scene_;
    std::array<ObjectTree, 2> trees_;
};

/// Does what would otherwise hold up the first click or frame: builds the trees of the meshes that are large or shared
/// (each of the others takes microseconds when it is first needed), and decodes the alpha of textures that may cut
/// holes.
void prepareAssets(const SceneData& data, std::span<const Material> materials);

} // namespace lariat
