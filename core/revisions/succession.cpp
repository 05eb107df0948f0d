#include "core/revisions/succession.h"

#include "core/revisions/pairing.h"
#include "core/scene/baseline.h"

#include <unordered_map>
#include <unordered_set>

namespace lariat {
namespace {

/// A node for each row, with a mesh as near to the one that was read as can still be had.
Scene sceneAsRead(const Baseline& baseline, std::span<const NodeId> carriers, const Scene& scene, const Scene& file) {
    SceneData data;
    data.meshes = file.data().meshes;
    data.materials = file.data().materials;
    std::unordered_map<Digest, MeshId> meshes; // by shape and look, and by shape alone
    for (const NodeId id : file.objects()) {
        const Fingerprint& print = file.model(0).baseline->fingerprints[id];
        meshes.try_emplace(joined(print.shape, print.look), file.meshId(id));
        meshes.try_emplace(print.shape, file.meshId(id));
    }
    std::unordered_map<const Geometry*, MeshId> standIns;
    for (std::uint32_t row = 0; row < baseline.size(); ++row) {
        if (baseline.parents[row] != none) { // whatever a damaged document says
            data.meshIds[baseline.parents[row]] = none;
        }
        const Fingerprint& print = baseline.fingerprints[row];
        Node node{.name = {}, .parent = baseline.parents[row], .local = baseline.locals[row]};
        if (const auto dressed = meshes.find(joined(print.shape, print.look)); dressed != meshes.end()) {
            node.mesh = dressed->second;
        } else if (meshes.contains(print.shape)) {
            node.mesh = meshes[print.shape];
        } else if (print.shape != 0 && carriers[row] != none && scene.isObject(scene.subtree(carriers[row]).back())) {
            const NodeId object = scene.subtree(carriers[row]).back(); // itself, or a piece if it has been split
            const auto [standIn, isNew] = standIns.try_emplace(&scene.geometry(object));
            standIn->second = isNew ? data.add(Mesh{{}, scene.mesh(object).geometry, {}}) : standIn->second;
            node.mesh = standIn->second;
            node.local = node.local * scene.origin(object).reworked().rebase.inverse().value_or(Affine());
        }
        data.add(std::move(node));
    }
    return Scene(std::move(data));
}

/// Finds in a file what the user has deleted, by the traces of it.
class Deletions {
public:
    Deletions(const Baseline& baseline, const Scene& file) : left_(baseline.deleted) {
        for (const NodeId id : file.order()) {
            if (file.subtree(id).size() == 1) {
                leaves_.insert(id);
            }
        }
        if (left_.empty()) {
            return;
        }
        traces_ = file.model(0).baseline->traces();
        std::unordered_set<Digest> kept;
        for (const Fingerprint& print : baseline.fingerprints) {
            if (print.shape != 0) { // a group has the GUID of its own body, which may be what was deleted
                kept.insert(print.guid);
            }
        }
        NodeSet strangers;
        for (const NodeId id : leaves_) {
            if (traces_[id].guid == 0 || !kept.contains(traces_[id].guid)) {
                strangers.insert(id);
            }
        }
        found_ = claim(&Trace::guid, strangers);
        guidsHold_ = !found_.empty() || strangers != leaves_;
        found_ |= claim(&Trace::exact, strangers - found_);
    }

    [[nodiscard]] const NodeSet& leaves() const { return leaves_; }
    /// By their GUID, or by being just as they were.
    [[nodiscard]] const NodeSet& found() const { return found_; }

    /// Tells what is new among `unpaired` from what the user has deleted.
    void sort(const NodeSet& unpaired, Succession& succession) {
        std::erase_if(left_, [this](const Trace& trace) { return guidsHold_ && trace.guid != 0; });
        std::unordered_set<Digest> paths;
        for (const Trace& trace : left_) {
            paths.insert(trace.path);
        }
        const NodeSet rest = unpaired - found_;
        if (!left_.empty()) {
            for (const NodeId id : rest) {
                if (paths.contains(traces_[id].path)) {
                    succession.namesakes.insert(id);
                }
            }
        }
        succession.added = rest - claim(&Trace::path, rest, true);
    }

private:
    /// Those of `nodes` that have the `mark` of a trace, each of which serves once. With `allOrNone`, nodes that share
    /// a mark and outnumber its traces are left, since there is no telling which of them are new.
    NodeSet claim(Digest Trace::* mark, const NodeSet& nodes, bool allOrNone = false) {
        std::unordered_map<Digest, std::vector<NodeId>> candidates;
        std::unordered_map<Digest, std::size_t> counts;
        for (const Trace& trace : left_) {
            counts[trace.*mark] += trace.*mark != 0 ? 1 : 0;
        }
        if (!left_.empty()) {
            for (const NodeId id : nodes) {
                if (counts.contains(traces_[id].*mark)) {
                    candidates[traces_[id].*mark].push_back(id);
                }
            }
        }
        NodeSet claimed;
        std::erase_if(left_, [&](const Trace& trace) {
            std::vector<NodeId>& ids = candidates[trace.*mark];
            if (ids.empty() || trace.*mark == 0 || (allOrNone && ids.size() > counts[trace.*mark])) {
                return false;
            }
            claimed.insert(ids.back());
            ids.pop_back();
            return true;
        });
        return claimed;
    }

    std::vector<Trace> left_;
    std::vector<Trace> traces_; ///< of the file's nodes
    NodeSet leaves_;
    NodeSet found_;
    bool guidsHold_ = false; ///< the file's program does not make new ones each time
};

} // namespace

NodeSet Succession::paired() const {
    NodeSet nodes;
    for (const NodeId next : successors) {
        if (next != none) {
            nodes.insert(next);
        }
    }
    return nodes;
}

Succession successionOf(const Scene& scene, ModelId model, const Scene& file, Progress& progress) {
    const Baseline& whole = *scene.model(model).baseline;
    std::vector<NodeId> carriers = std::move(carriersOf(scene.data(), scene.order())[model]);
    const std::shared_ptr<const Baseline> baseline = pruned(scene.model(model).baseline, carriers);
    const Scene asRead = sceneAsRead(*baseline, carriers, scene, file);

    Revision before(asRead);
    Revision after(file);
    before.fingerprints = baseline->fingerprints;
    after.fingerprints = file.model(0).baseline->fingerprints;
    auto [olds, news] = markBoth(before, after);
    Deletions deletions(*baseline, file);
    std::erase_if(news.objects, [&](NodeId id) { return deletions.found().contains(id); });
    const std::vector<NodeId> paired = pairNodes(Survey(asRead, std::move(olds), {}), Survey(file, std::move(news), {}),
                                                 Regrouped::AreTheSame, progress);

    Succession succession{std::vector<NodeId>(whole.size(), none), {}};
    NodeSet taken;
    for (std::uint32_t row = 0; row < baseline->size(); ++row) {
        if (row == 0 || (paired[row] != none && paired[row] != 0)) {
            taken.insert(succession.successors[whole.rowOf(baseline->entities[row])] = row == 0 ? 0 : paired[row]);
        }
    }
    deletions.sort(deletions.leaves() - taken, succession);
    return succession;
}

} // namespace lariat
