#include "core/scene/renumbering.h"

#include <numeric>

namespace lariat {
namespace {

/// `patch` with `newId(id)` for each id, and `newValue(value)` for each value.
template <class T, class NewValue>
Patch<T> renumberedPatch(const Patch<T>& patch, const IdMap& newId, const NewValue& newValue) {
    Patch<T> result;
    for (std::size_t i = 0; i < patch.ids().size(); ++i) {
        if (const std::uint32_t id = newId(patch.ids()[i]); id != none) {
            result.set(id, newValue(patch.values()[i]));
        }
    }
    return result;
}

} // namespace

IdSet meshesOf(const Scene& scene, const NodeSet& nodes) {
    IdSet meshes;
    for (const NodeId id : nodes) {
        if (scene.isObject(id)) {
            meshes.insert(scene.meshId(id));
        }
    }
    return meshes;
}

IdSet modelsOf(const Scene& scene, const NodeSet& nodes) {
    IdSet models;
    if (scene.data().models.empty()) {
        return models;
    }
    for (const NodeId id : nodes) {
        if (scene.origin(id).model != none) {
            models.insert(scene.origin(id).model);
        }
    }
    return models;
}

Rows rowsOf(const Scene& scene, const NodeSet& nodes) {
    Rows rows{nodes, meshesOf(scene, nodes), {}, modelsOf(scene, nodes)};
    for (const MeshId id : rows.meshes) {
        rows.materials.insert(scene.data().meshes[id].materials);
    }
    return rows;
}

IdSet materialsOf(const Scene& scene, const NodeSet& nodes) {
    return rowsOf(scene, nodes & scene.objects()).materials;
}

IdMap::IdMap(const IdSet& kept) {
    std::uint32_t next = 0;
    for (const std::uint32_t id : kept) {
        ids_.resize(id, none);
        ids_.push_back(next++);
    }
}

IdMap IdMap::shifting(std::size_t count, std::uint32_t offset) {
    IdMap map;
    map.ids_.resize(count);
    std::iota(map.ids_.begin(), map.ids_.end(), offset);
    return map;
}

IdSet IdMap::operator()(const IdSet& ids) const {
    IdSet result;
    for (const std::uint32_t id : ids) {
        if (const std::uint32_t fresh = (*this)(id); fresh != none) {
            result.insert(fresh);
        }
    }
    return result;
}

Node Renumbering::operator()(Node row) const {
    row.parent = nodes(row.parent);
    row.mesh = meshes(row.mesh);
    row.origin.model = models(row.origin.model);
    if (row.components) {
        row.components = withJoints(row.components, std::cref(nodes));
    }
    return row;
}

Mesh Renumbering::operator()(Mesh mesh) const {
    for (MaterialId& id : mesh.materials) {
        id = materials(id);
    }
    return mesh;
}

FaceSet Renumbering::operator()(const FaceSet& faces) const {
    std::vector<FaceSet::Entry> entries;
    for (const auto& [object, own] : faces.entries()) {
        if (nodes(object) != none) {
            entries.push_back({nodes(object), own});
        }
    }
    return FaceSet(std::move(entries));
}

std::vector<SelectionSet> Renumbering::operator()(std::vector<SelectionSet> sets) const {
    for (SelectionSet& set : sets) {
        set.nodes = nodes(set.nodes);
    }
    return sets;
}

std::vector<NamedView> Renumbering::operator()(std::vector<NamedView> views) const {
    for (NamedView& view : views) {
        view.hidden = nodes(view.hidden);
    }
    return views;
}

std::vector<Measurement> Renumbering::operator()(const std::vector<Measurement>& measurements) const {
    std::vector<Measurement> kept;
    for (Measurement each : measurements) {
        if (std::ranges::all_of(each.objects, [&](NodeId id) { return id == none || nodes(id) != none; })) {
            std::ranges::transform(each.objects, each.objects.begin(), [&](NodeId id) { return nodes(id); });
            kept.push_back(each);
        }
    }
    return kept;
}

Review Renumbering::operator()(Review review) const {
    for (ClashTest& test : review.tests) {
        ClashRun run = *test.run;
        for (ClashElement& element : run.elements.writable()) {
            element.node = nodes(element.node);
        }
        test.run = std::make_shared<const ClashRun>(std::move(run));
    }
    return review;
}

ScenePatch Renumbering::operator()(const ScenePatch& patch) const {
    ScenePatch fresh;
    const auto takeColumn = [&](auto member, auto& to, const auto& from) {
        to = renumberedPatch(from, nodes, [&](const auto& value) {
            Node row;
            row.*member = value;
            return (*this)(std::move(row)).*member;
        });
    };
    const auto takeList = [&](auto& to, const auto& from) {
        if (from) {
            to = (*this)(*from);
        }
    };
    forEachNodeColumn(takeColumn, fresh, patch);
    fresh.materials = renumberedPatch(patch.materials, materials, std::identity());
    fresh.models = renumberedPatch(patch.models, models, std::identity());
    forEachWhole(takeList, fresh, patch);
    return fresh;
}

SceneData Renumbering::operator()(const SceneData& scene) const {
    SceneData fresh;
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        if (materials(id) != none) {
            fresh.add(scene.materials[id]);
        }
    }
    for (ModelId id = 0; id < scene.models.size(); ++id) {
        if (models(id) != none) {
            fresh.add(scene.models[id]);
        }
    }
    for (MeshId id = 0; id < scene.meshes.size(); ++id) {
        if (meshes(id) != none) {
            fresh.add((*this)(scene.meshes[id]));
        }
    }
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (nodes(id) != none) {
            fresh.add((*this)(scene.node(id)));
        }
    }
    forEachWhole([&](auto& to, const auto& from) { to = (*this)(from); }, fresh, scene);
    return fresh;
}

Excerpt excerpt(const Scene& scene, const NodeSet& nodes) {
    Excerpt part{{}, Renumbering::keeping(rowsOf(scene, nodes))};
    part.data = part.ids(scene.data());
    forEachWhole([](auto& whole) { whole = {}; }, part.data);
    part.data.frame = scene.frame();
    for (const NodeId id : nodes) {
        if (scene.parent(id) != none && !nodes.contains(scene.parent(id))) {
            part.data.locals[part.ids.nodes(id)] = scene.world(id);
            part.data.ranks[part.ids.nodes(id)] = none;
        }
    }
    return part;
}

} // namespace lariat
