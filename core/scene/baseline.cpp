#include "core/scene/baseline.h"

#include <numeric>
#include <unordered_set>

namespace lariat {

std::uint32_t Baseline::rowOf(EntityId entity) const {
    if (entity < size() && entities[entity] == entity) {
        return entity;
    }
    const auto found = std::ranges::lower_bound(entities, entity);
    return found != entities.end() && *found == entity ? static_cast<std::uint32_t>(found - entities.begin()) : none;
}

std::vector<Affine> Baseline::worlds() const {
    std::vector<Affine> all(size());
    for (std::uint32_t row = 0; row < size(); ++row) {
        all[row] = parents[row] == none ? locals[row] : all[parents[row]] * locals[row];
    }
    return all;
}

std::vector<Trace> Baseline::traces() const {
    const std::vector<Affine> places = worlds();
    std::vector<Trace> all(size());
    for (std::uint32_t row = 0; row < size(); ++row) {
        const Fingerprint& print = fingerprints[row];
        // What has no name of its own takes its model's, and so the file's.
        const Digest name = print.name == fingerprints.front().name ? 0 : print.name;
        const Digest path = parents[row] == none ? 0 : joined(all[parents[row]].path, name);
        all[row] = {print.guid, path, joined(joined(path, print.shape), digestOfItems(&places[row]))};
    }
    return all;
}

std::shared_ptr<const Baseline> united(const std::shared_ptr<const Baseline>& a,
                                       const std::shared_ptr<const Baseline>& b) {
    for (std::uint32_t theirs = 0; a != b && theirs < b->size(); ++theirs) {
        if (const std::uint32_t row = a->rowOf(b->entities[theirs]);
            row != none && (a->fingerprints[row] != b->fingerprints[theirs] || a->locals[row] != b->locals[theirs])) {
            return nullptr;
        }
    }
    const auto both = std::make_shared<Baseline>();
    std::ranges::set_union(a->entities, b->entities, std::back_inserter(both->entities));
    if (both->size() == a->size() && (b->deleted.empty() || b->deleted == a->deleted)) {
        return a;
    }
    for (const EntityId entity : both->entities) {
        const Baseline& from = a->rowOf(entity) != none ? *a : *b;
        const std::uint32_t row = from.rowOf(entity);
        both->parents.append(from.parents[row] == none ? none : both->rowOf(from.entities[from.parents[row]]));
        both->locals.append(from.locals[row]);
        both->fingerprints.push_back(from.fingerprints[row]);
        both->records.push_back(from.records[row]);
    }
    // What one has lost, the other may bring back.
    std::unordered_set<Digest> known;
    for (const Trace& trace : both->traces()) {
        known.insert(trace.exact);
    }
    std::ranges::copy_if(a->deleted.empty() ? b->deleted : a->deleted, std::back_inserter(both->deleted),
                         [&](const Trace& trace) { return !known.contains(trace.exact); });
    return both;
}

const Fingerprint* fingerprintAsRead(const SceneData& scene, NodeId id) {
    const Origin& origin = scene.origins[id];
    const Baseline* const baseline = origin.model == none ? nullptr : scene.models[origin.model].baseline.get();
    const std::uint32_t row = baseline == nullptr ? none : baseline->rowOf(origin.entity);
    return row == none ? nullptr : &baseline->fingerprints[row];
}

void recordBaseline(SceneData& scene) {
    const auto baseline = std::make_shared<Baseline>();
    baseline->entities.resize(scene.size());
    std::iota(baseline->entities.begin(), baseline->entities.end(), 0);
    baseline->parents = scene.parents;
    baseline->locals = scene.locals;
    baseline->fingerprints = fingerprintsOf(scene, baseline->entities);
    baseline->records.reserve(scene.size());
    for (Origin& origin : scene.origins.writable()) {
        const auto entity = static_cast<EntityId>(baseline->records.size());
        baseline->records.push_back(origin.entity);
        origin = {0, entity};
    }
    scene.models[0].baseline = baseline;
}

std::vector<std::vector<NodeId>> carriersOf(const SceneData& scene, std::span<const NodeId> nodes) {
    std::vector<std::vector<NodeId>> carriers;
    for (const Model& model : scene.models) {
        carriers.emplace_back(model.baseline ? model.baseline->size() : 0, none);
    }
    for (const NodeId id : nodes | std::views::reverse) {
        const Origin& origin = scene.origins[id];
        if (origin.model != none && !carriers[origin.model].empty()) {
            if (const std::uint32_t row = scene.models[origin.model].baseline->rowOf(origin.entity); row != none) {
                carriers[origin.model][row] = id;
            }
        }
    }
    return carriers;
}

std::shared_ptr<const Baseline> pruned(const std::shared_ptr<const Baseline>& baseline, std::vector<NodeId>& carriers) {
    const Baseline& whole = *baseline;
    IdSet needed;
    IdSet groups;
    for (std::uint32_t row = whole.size(); row-- > 0;) {
        if (carriers[row] != none) {
            needed.insert(row);
        }
        if (const std::uint32_t parent = whole.parents[row]; parent != none) {
            groups.insert(parent);
            if (needed.contains(row)) {
                needed.insert(parent);
            }
        }
    }
    if (needed.size() == whole.size()) {
        return baseline;
    }

    const auto rest = std::make_shared<Baseline>();
    rest->deleted = whole.deleted;
    const std::vector<Trace> traces = whole.traces();
    std::vector<std::uint32_t> rows(whole.size(), none);
    for (std::uint32_t row = 0; row < whole.size(); ++row) {
        if (needed.contains(row)) {
            rows[row] = rest->size();
            carriers[rest->size()] = carriers[row];
            rest->entities.push_back(whole.entities[row]);
            rest->parents.append(whole.parents[row] == none ? none : rows[whole.parents[row]]);
            rest->locals.append(whole.locals[row]);
            rest->fingerprints.push_back(whole.fingerprints[row]);
            rest->records.push_back(whole.records[row]);
        } else if (!groups.contains(row)) {
            rest->deleted.push_back(traces[row]);
        }
    }
    carriers.resize(rest->size());
    return rest;
}

} // namespace lariat
