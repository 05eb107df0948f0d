#include "core/spatial/scene_index.h"

#include "core/base/parallel.h"
#include "core/scene/measure.h"

namespace lariat {

SceneIndex::ObjectTree SceneIndex::buildTree(const NodeSet& objects) const {
    ObjectTree tree;
    auto& [boxReach, sphereReach, originReach] = tree.reaches;
    for (const NodeId id : objects) {
        const Box box = scene_.looseBounds(id);
        if (box.inRange()) {
            const Vec3 origin = scene_.world(id).translation;
            const double narrowest = -maxComponent(-box.size());
            sphereReach = std::max(sphereReach, (box.diagonal() - narrowest) / 2);
            originReach = std::max(originReach, maxComponent(glm::max(box.min - origin, origin - box.max)));
            tree.current.insert(id);
        }
    }
    tree.bvh =
        std::make_shared<const Bvh>(tree.current.toVector(), [&](NodeId id) { return scene_.looseBounds(id); }, 1);
    tree.packedItems = std::make_shared<const PackedIds>(tree.bvh->items());
    tree.idLimit = scene_.idLimit();
    return tree;
}

void SceneIndex::ObjectTree::addTo(RegionContents& contents, const Sifted& found, const NodeSet& among) const {
    NodeSet inside = NodeSet::withRoom(idLimit);
    for (const auto& [begin, end] : found.inside.kept()) {
        packedItems->insert(bvh->items().subspan(begin, end - begin), inside);
    }
    inside &= current;
    contents.inside = contents.inside.bytes() == 0 ? std::move(inside) : std::move(contents.inside) | inside;
    contents.crossing.reserve(contents.crossing.size() + found.crossing.kept().size());
    for (const auto& [place, open] : found.crossing.kept()) {
        if (const NodeId id = bvh->items()[place]; offers(id, among)) {
            contents.crossing.push_back({id, open});
        }
    }
}

SceneIndex::SceneIndex(Scene scene)
    : scene_(std::move(scene)), trees_{buildTree(scene_.objects()), {}},
      markerBounds_(markerBounds(scene_, scene_.markers())) {
    prepareAssets(scene_.data(), scene_.data().materials);
}

Box SceneIndex::bounds() const {
    Box box;
    for (const ObjectTree& tree : trees_) {
        box.add(tree.bvh->bounds());
    }
    return box;
}

Box SceneIndex::extent() const {
    Box box = bounds();
    box.add(markerBounds_);
    return box;
}

std::vector<SceneIndex::Clusters> SceneIndex::clustersOf(const NodeSet& among) const {
    std::vector<Clusters> all;
    for (const ObjectTree& tree : trees_) {
        if (NodeSet wanted = among & tree.current; !wanted.empty()) {
            all.push_back({tree.bvh, std::move(wanted)});
        }
    }
    return all;
}

void SceneIndex::swap(ScenePatch& patch, const std::function<void()>& then) {
    scene_.swap(patch, [&](const NodeSet& changed) {
        std::optional<std::array<ObjectTree, 2>> trees;
        if (!patch.empty()) {
            trees = treesAfter(changed & scene_.objects());
        }
        const Box markers = markerBounds(scene_, scene_.markers());
        if (then) {
            then();
        }
        markerBounds_ = markers;
        if (trees) {
            trees_ = std::move(*trees);
        }
    });
}

std::array<SceneIndex::ObjectTree, 2> SceneIndex::treesAfter(const NodeSet& changed) const {
    auto [settled, edited] = trees_;
    settled.current = (settled.current & scene_.objects()) - changed;
    edited.current &= scene_.objects();

    // Starting afresh pays when most of the large tree is stale, or the small one has grown far beyond this edit.
    const std::size_t settledCount = settled.current.size();
    const bool mostlyStale = settledCount * 4 <= settled.bvh->items().size();
    const bool overgrown =
        !changed.empty() && (edited.current - changed).size() > std::max<std::size_t>(settledCount / 16, 1024);
    if (mostlyStale || overgrown) {
        return {buildTree(scene_.objects()), {}};
    }
    if (!changed.empty() || edited.current.empty()) {
        edited = buildTree(edited.current | changed);
    }
    return {std::move(settled), std::move(edited)};
}

void prepareAssets(const SceneData& data, std::span<const Material> materials) {
    parallelFor(materials.size(), 4, [&](std::size_t begin, std::size_t end) {
        for (const Material& material : materials.subspan(begin, end - begin)) {
            std::ignore = material.hasCutOuts();
        }
    });

    IdSet used;
    IdSet shared;
    for (const MeshId id : data.meshIds) {
        if (id != none) {
            (used.contains(id) ? shared : used).insert(id);
        }
    }
    std::vector<const Geometry*> middling;
    for (MeshId id = 0; id < data.meshes.size(); ++id) {
        const Geometry* geometry = data.meshes[id].geometry.get();
        if (geometry != nullptr && geometry->primitiveCount() > 200'000) {
            std::ignore = geometry->tree(); // large enough to use all cores by itself
        } else if (geometry != nullptr && (geometry->primitiveCount() > 1000 || shared.contains(id))) {
            middling.push_back(geometry);
        }
    }
    parallelEach(middling.size(), [&](std::size_t i) {
        std::ignore = middling[i]->tree();
        std::ignore = middling[i]->tipToward(Vec3(1.0));
    });
}

} // namespace lariat
