#include "core/query/layers.h"

#include "core/mesh/fitted_box.h"
#include "core/mesh/vertices.h"
#include "core/spatial/projected_area.h"

namespace lariat {
namespace {

/// A side of the box of some objects together, or the area of their outline.
KeyValue measureTogether(const Scene& scene, std::span<const NodeId> objects, QueryKey::Kind kind) {
    const Affine& frame = scene.world(objects.front());
    const std::optional<Affine> intoFrame = frame.inverse();
    if (!intoFrame) {
        return {};
    }
    MeshData all;
    for (const NodeId id : objects) {
        const MeshData& own = scene.geometry(id).data();
        MeshData placed{own.positions, {}, {}, {}, {}, own.indices, own.parts};
        transform(placed, *intoFrame * scene.world(id));
        append(all, std::move(placed));
    }
    const Geometry whole(std::move(all));
    return roundedFor(kind, isSideOfBox(kind)
                                ? fittedBoxOf(whole).widthDepthHeight(frame.linear)[kind - QueryKey::Width]
                                : (kind == QueryKey::Side ? sideAreaOf : footprintOf)(whole, frame.linear));
}

} // namespace

Layers::Layers(const Scene& scene) : scene_(scene) {
    for (const auto& [part, whole] : standInsOf(scene)) {
        if (scene.isObject(part) && ifcClassOf(scene, part) == layerClass) {
            elements_.emplace(part, whole);
            ++counts_[whole];
        }
    }
}

std::map<NodeId, std::vector<NodeId>> Layers::wholeElementsAmong(std::span<const NodeId> objects) const {
    std::map<NodeId, std::vector<NodeId>> layered;
    for (const NodeId id : objects) {
        if (elements_.contains(id)) {
            layered[elements_.at(id)].push_back(id);
        }
    }
    std::erase_if(layered, [&](const auto& each) { return each.second.size() < counts_.at(each.first); });
    return layered;
}

std::size_t Layers::count(std::span<const NodeId> objects) const {
    std::size_t things = objects.size();
    for (const auto& [element, layers] : wholeElementsAmong(objects)) {
        things -= layers.size() - 1;
    }
    return things;
}

std::vector<KeyValue> Layers::terms(const KeyValues& values, std::span<const NodeId> objects) const {
    const std::map<NodeId, std::vector<NodeId>> layered = wholeElementsAmong(objects);
    std::vector<KeyValue> terms;
    for (const NodeId id : objects) {
        if (!elements_.contains(id) || !layered.contains(elements_.at(id))) {
            terms.push_back(values.of(id));
        }
    }
    for (const auto& [element, layers] : layered) {
        if (KeyValue one = valueAsOne(values.key(), element, layers); !std::holds_alternative<std::monostate>(one)) {
            terms.push_back(std::move(one));
        } else {
            std::ranges::transform(layers, std::back_inserter(terms), [&](NodeId id) { return values.of(id); });
        }
    }
    return terms;
}

KeyValue Layers::valueAsOne(const QueryKey& key, NodeId element, std::span<const NodeId> layers) const {
    if ((key.kind() == QueryKey::Side || key.kind() == QueryKey::Footprint || isSideOfBox(key.kind())) &&
        layers.size() > 1) {
        return measureTogether(scene_, layers, key.kind());
    }
    if (key.kind() == QueryKey::Name) {
        return scene_.name(element);
    }
    return key.kind() == QueryKey::Stated ? statedValue(key.findIn(scene_.properties(element))) : KeyValue();
}

} // namespace lariat
