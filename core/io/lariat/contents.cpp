#include "core/io/lariat/contents.h"

#include "core/io/lariat/format.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"

#include <unordered_map>
#include <unordered_set>

namespace lariat {
namespace {

/// Asks `replace` once about each asset, be it a mesh's or a marker's.
void replaceAssets(SceneData& scene, const std::function<AssetPtr(const AssetPtr&)>& replace) {
    std::unordered_map<AssetPtr, AssetPtr> replaced;
    const auto replacementOf = [&](const AssetPtr& asset) {
        const auto [entry, isNew] = replaced.try_emplace(asset);
        if (isNew) {
            entry->second = replace(asset);
        }
        return entry->second;
    };
    for (Mesh& mesh : scene.meshes.writable()) {
        std::ranges::transform(mesh.assets, mesh.assets.begin(), replacementOf);
    }
    if (scene.components.isFilled()) {
        for (ComponentsPtr& components : scene.components.writable()) {
            if (components && components->asset) {
                Components changed = *components;
                changed.asset = replacementOf(changed.asset);
                components = makeComponents(std::move(changed));
            }
        }
    }
}

/// The objects that `nodes` lack for anyone who looks at the scene. A hidden one, such as a room, is not missed, but
/// one that an isolation hides is, since that is a way to choose a part.
NodeSet missedFrom(const Scene& scene, const NodeSet& nodes) {
    NodeSet hidden;
    for (const NodeId id : scene.nodes() - scene.shown()) {
        if ((scene.flags(id) & (hiddenFlag | isolatedFlag)) == hiddenFlag) {
            hidden.insert(id);
        }
    }
    return scene.objects() - nodes - withDescendants(scene, hidden);
}

/// Takes out of `part` what groups say of the wholes to which `missed` belong.
void dropFactsOfWholes(Excerpt& part, const Scene& scene, const NodeSet& missed, const IdSet& spared = {}) {
    for (const NodeId group : withAncestors(scene, missed)) {
        if (part.ids.nodes(group) != none && !spared.contains(scene.origin(group).model)) {
            part.data.properties[part.ids.nodes(group)] = nullptr;
            if (scene.markers().contains(group)) {
                Components place = scene.components(group);
                place.light.reset();
                place.camera.reset();
                part.data.components[part.ids.nodes(group)] = makeComponents(std::move(place));
            }
        }
    }
}

/// Takes out of `part` what the files that it lacks something of say of their scenes.
void trimAssets(Excerpt& part, const Scene& scene, const NodeSet& missed) {
    std::unordered_set<const Asset*> incomplete;
    for (const MeshId id : meshesOf(scene, missed & scene.objects())) {
        for (const AssetPtr& asset : scene.data().meshes[id].assets) {
            incomplete.insert(asset.get());
        }
    }
    for (const NodeId id : missed& scene.withComponents()) {
        incomplete.insert(scene.components(id).asset.get());
    }
    replaceAssets(part.data, [&](const AssetPtr& asset) {
        return incomplete.contains(asset.get()) ? std::make_shared<const Asset>(creditsOf(*asset)) : asset;
    });
}

/// Marks the models of which the scene has entities that `nodes` lack, so that the part keeps no trace of those, and
/// Reload does not bring them in.
void markPartialModels(Excerpt& part, const Scene& scene, const NodeSet& nodes) {
    if (part.data.models.empty()) {
        return;
    }
    std::vector<IdSet> entities(scene.data().models.size());
    for (const NodeId id : nodes) {
        if (const Origin& origin = scene.origin(id); origin.model != none && origin.entity != none) {
            entities[origin.model].insert(origin.entity);
        }
    }
    for (const NodeId id : scene.objectsAndMarkers() - nodes) {
        const Origin& origin = scene.origin(id);
        if (const ModelId kept = part.ids.models(origin.model);
            kept != none && !entities[origin.model].contains(origin.entity)) {
            part.data.models[kept].partial = true;
            part.data.models[kept].merged.clear();
        }
    }
}

/// The rows of `nodes`, which include their ancestors. If those are all rows, nothing is copied.
Excerpt withLists(const Scene& scene, const NodeSet& nodes) {
    const SceneData& data = scene.data();
    const Rows rows = rowsOf(scene, nodes);
    Excerpt part{data, Renumbering::keeping(rows)};
    if (nodes.size() < data.size() || rows.meshes.size() < data.meshes.size() ||
        rows.materials.size() < data.materials.size() || rows.models.size() < data.models.size()) {
        part.data = part.ids(data);
    }
    return part;
}

} // namespace

Contents contentsOf(const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view,
                    const FaceSet& faces) {
    const auto [data, ids] = withLists(scene, scene.nodes());
    return {.scene = data, .selection = ids.nodes(selection), .view = view, .faces = ids(faces)};
}

Contents partOf(const Scene& scene, const NodeSet& nodes, const Contents& whole, const IdSet& spared) {
    const NodeSet kept = withAncestors(scene, withBones(scene, nodes));
    Excerpt part = withLists(scene, kept);
    std::optional<SavedView> view = whole.view;
    if (!(scene.objectsAndMarkers() - kept).empty()) {
        markPartialModels(part, scene, kept);
        // A query, a saved view, a clash or a point on no object may be about anything.
        const NodeSet holders = part.ids.nodes(withAncestors(scene, kept & scene.objectsAndMarkers()));
        std::erase_if(part.data.sets, [&](const SelectionSet& set) { return (set.nodes & holders).empty(); });
        part.data.views.clear();
        part.data.review = {};
        std::erase_if(part.data.measurements, [](const Measurement& each) {
            return std::ranges::count(std::span(each.objects).first(each.pointCount()), none) > 0;
        });
        const NodeSet missed = missedFrom(scene, kept);
        trimAssets(part, scene, missed | (scene.markers() - kept));
        if (!missed.empty()) {
            dropFactsOfWholes(part, scene, missed, spared);
            view.reset();
        }
    }
    NodeSet fitting;
    for (const NodeId id : whole.faces.objects()) {
        if (id < whole.scene.size() && whole.scene.meshIds[id] == scene.meshId(id)) {
            fitting.insert(id);
        }
    }
    return {part.data, part.ids.nodes(whole.selection), view, {}, whole.inputs, part.ids(whole.faces.within(fitting))};
}

Asset creditsOf(const Asset& asset) {
    Asset rest{asset.copyright, asset.extras, asset.mechanical};
    std::erase_if(rest.extras, [](const auto& entry) { return entry.first != "asset"; });
    return rest;
}

void dropProperties(SceneData& scene) {
    const auto dropOwn = [](SceneData& each) {
        std::ranges::fill(each.properties.writable(), nullptr);
        for (Mesh& mesh : each.meshes.writable()) {
            mesh.extras.erase("mesh");
        }
    };
    dropOwn(scene);
    replaceAssets(scene, [&](const AssetPtr& asset) {
        Asset bare = *asset;
        for (OtherScene& other : bare.otherScenes) {
            if (!other.document.isEmpty()) {
                Contents contents = decode(other.document);
                dropOwn(contents.scene);
                other.document = encode(contents);
            }
        }
        return std::make_shared<const Asset>(std::move(bare));
    });
}

Contents copyOf(const Scene& scene, const NodeSet& nodes) {
    const NodeSet copied = withBones(scene, nodes);
    Excerpt part = excerpt(scene, copied);
    const NodeSet missed = missedFrom(scene, copied);
    trimAssets(part, scene, missed | (scene.markers() - copied));
    dropFactsOfWholes(part, scene, missed);
    markPartialModels(part, scene, copied);
    return {part.data};
}

} // namespace lariat
