#pragma once

#include "core/bvh/sift.h"
#include "core/bvh/walk_ray.h"
#include "core/scene/scene.h"

namespace lariat {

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
    /// Those that the walks can find: all within `largestCoordinate`.
    [[nodiscard]] NodeSet objects() const { return trees_[0].current | trees_[1].current; }
    /// How many objects the next move will sort into a tree again, beside those that it moves.
    [[nodiscard]] std::size_t editedCount() const { return trees_[1].bvh->items().size(); }
    /// A box around all objects, hidden ones too. It may be loose.
    [[nodiscard]] Box bounds() const;
    /// Around all markers too: what a camera's near and far planes must hold.
    [[nodiscard]] Box extent() const;

    // The walks offer those of `among` whose boxes may qualify. A region has `sieveFor(tree, margin)`, as `Volume`
    // does.

    /// Calls `found(object, openTests)` until it returns true.
    template <class Region, class Found>
    bool anyInRegion(const Region& region, const NodeSet& among, const Found& found) const {
        return std::ranges::any_of(trees_, [&](const ObjectTree& tree) {
            return walkRegion(region.sieveFor(*tree.bvh), [&](Bvh::Items items, Tests open) {
                return std::ranges::any_of(items, [&](NodeId id) { return tree.offers(id, among) && found(id, open); });
            });
        });
    }

    template <class Region, class Visit>
    void forEachInRegion(const Region& region, const NodeSet& among, const Visit& visit) const {
        anyInRegion(region, among, [&](NodeId id, Tests open) {
            visit(id, open);
            return false;
        });
    }

    /// What of an object a region is held against. Its sphere and its origin may lie outside its box.
    enum class Proxy { OwnBox, OwnSphere, Origin };
    struct RegionContents {
        NodeSet inside;
        std::vector<Undecided> crossing;
    };

    /// Quicker where very many are inside, since whole subtrees are taken at once.
    template <class Region>
    [[nodiscard]] RegionContents contentsOf(const Region& region, const NodeSet& among,
                                            Proxy proxy = Proxy::OwnBox) const {
        RegionContents contents;
        for (const ObjectTree& tree : trees_) {
            if (!tree.bvh->empty()) {
                const double margin = tree.reaches.at(static_cast<std::size_t>(proxy));
                tree.addTo(contents, sift(region.sieveFor(*tree.bvh, margin)), among);
            }
        }
        contents.inside &= among;
        return contents;
    }

    /// Calls `visit(object)`, about nearest first. It may shorten the ray, and the walk then ends sooner.
    template <class Visit>
    void walkRay(const Ray& ray, const NodeSet& among, const Visit& visit) const {
        for (const ObjectTree& tree : trees_) {
            lariat::walkRay(*tree.bvh, ray, [&](Bvh::Items leaf) {
                if (tree.offers(leaf.front(), among)) {
                    visit(leaf.front());
                }
            });
        }
    }

    /// Calls `found(object)`, about nearest first, until it returns true. It may lower the reach.
    template <class Found>
    bool walkNearest(const Box& box, const double& reach, const NodeSet& among, const Found& found) const {
        return std::ranges::any_of(trees_, [&](const ObjectTree& tree) {
            return lariat::walkNearest(*tree.bvh, box, reach,
                                       [&](NodeId id) { return tree.offers(id, among) && found(id); });
        });
    }

    /// A hierarchy of boxes over some objects, and over others that are to be passed over.
    struct Clusters {
        std::shared_ptr<const Bvh> bvh;
        NodeSet objects;
    };

    /// For walking the trees against each other. Each of `among` is in one of these.
    [[nodiscard]] std::vector<Clusters> clustersOf(const NodeSet& among) const;

    /// `Scene::swap`, after which searches are right at once. `then` sees the new scene, and can still take it back by
    /// throwing.
    void swap(ScenePatch& patch, const std::function<void()>& then = {});

private:
    /// A BVH over some objects, as they stood when it was built. Each leaf holds one.
    struct ObjectTree {
        std::shared_ptr<const Bvh> bvh = std::make_shared<const Bvh>();
        std::shared_ptr<const PackedIds> packedItems = std::make_shared<const PackedIds>();
        std::size_t idLimit = 0;
        NodeSet current;                 ///< the items that still stand there
        std::array<double, 3> reaches{}; ///< by `Proxy`: how far any object's lies outside its box

        [[nodiscard]] bool offers(NodeId id, const NodeSet& among) const {
            return current.contains(id) && among.contains(id);
        }
        /// Only those that cross are held against `among`.
        void addTo(RegionContents& contents, const Sifted& found, const NodeSet& among) const;
    };

    [[nodiscard]] ObjectTree buildTree(const NodeSet& objects) const;
    [[nodiscard]] std::array<ObjectTree, 2> treesAfter(const NodeSet& changed) const;

    Scene scene_;
    std::array<ObjectTree, 2> trees_;
    Box markerBounds_;
};

/// Does what would otherwise hold up the first click or frame: finds the trees and tips of the meshes that are large or
/// shared (each of the others takes microseconds when it is first needed), and decodes the alpha of textures that may
/// cut holes.
void prepareAssets(const SceneData& data, std::span<const Material> materials);

} // namespace lariat
