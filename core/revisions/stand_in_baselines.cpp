#include "core/revisions/stand_in_baselines.h"

#include "core/revisions/counterpart.h"
#include "core/scene/baseline.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

/// The nodes in and below `top` that `belongs` takes, as a scene of one model. `nodes` gets their ids.
SceneData inTreeOrder(const Scene& scene, NodeId top, const std::function<bool(NodeId)>& belongs,
                      std::vector<NodeId>& nodes) {
    SceneData data;
    data.meshes = scene.data().meshes;
    data.materials = scene.data().materials;
    data.add(Model());
    std::vector<NodeId> ids(scene.idLimit(), none);
    for (const NodeId id : scene.subtree(top)) {
        if (belongs(id) && (id == top || ids[scene.parent(id)] != none)) {
            Node node = scene.data().node(id);
            node.parent = id == top ? none : ids[node.parent];
            node.rank = none;
            node.origin = {};
            ids[id] = data.add(std::move(node));
            nodes.push_back(id);
        }
    }
    return data;
}

} // namespace

Edit assumeBaseline(const Scene& scene, ModelId model, const Scene& file) {
    const auto isOwn = [&](NodeId id) { return scene.origin(id).model == model; };
    const NodeId top = *std::ranges::find_if(scene.order(), isOwn);
    std::vector<NodeId> nodes;
    SceneData asRead = inTreeOrder(scene, top, isOwn, nodes);
    std::ranges::fill(asRead.flags.writable(), 0);
    asRead.locals[0] = placingOfWhole(file, scene, top).inverse().value_or(Affine()) * scene.world(top);
    recordBaseline(asRead);

    Edit edit(scene, {});
    Model known = scene.model(model);
    known.baseline = asRead.models.at(0).baseline;
    edit.patch.models.set(model, std::move(known));
    for (EntityId entity = 0; entity < nodes.size(); ++entity) {
        edit.patch.origins.set(nodes[entity], {model, entity});
    }
    return edit;
}

SceneData asOneModel(const Scene& document) {
    const std::vector<NodeId> tops = document.children(none);
    if (tops.size() != 1) {
        throw Error(Text::tr("A document can stand for a model only if all that it holds is in one group."));
    }
    std::vector<NodeId> nodes;
    SceneData data = inTreeOrder(document, tops.front(), [](NodeId) { return true; }, nodes);
    if (const ModelId own = document.origin(tops.front()).model; own != none) {
        data.models[0].unit = document.model(own).unit;
        data.models[0].up = document.model(own).up;
        data.models[0].map = mapOf(document);
    }
    recordBaseline(data);
    return data;
}

} // namespace lariat
