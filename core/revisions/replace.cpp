#include "core/revisions/replace.h"

#include "core/base/units.h"
#include "core/document/measurements.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/revisions/compare.h"
#include "core/revisions/pairing.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"

#include <QStringList>

namespace lariat {
namespace {

/// The one node of `scene` that is like the file's model by its GUID, or by its name and kind, if there is one.
NodeId namesakeOf(const Scene& file, NodeId model, const Scene& scene) {
    const std::string_view guid = guidOf(file, model);
    NodeId found = none;
    for (const NodeId id : scene.order()) {
        const bool alike = scene.isObject(id) == file.isObject(model) &&
                           (guid.empty() ? scene.name(id) == file.name(model) : guidOf(scene, id) == guid);
        if (alike && found != none) {
            return none;
        }
        found = alike ? id : found;
    }
    return found;
}

/// The model of `scene` that has the GUIDs or the names of most of the file's objects.
NodeId mostAlikeModel(const Scene& file, const Scene& scene, const NodeSet& selection) {
    const auto keyOf = [](const Scene& side, NodeId id) {
        const std::string_view guid = guidOf(side, id);
        return digestOf(guid.empty() ? side.name(id) : guid);
    };
    std::vector<Digest> keys;
    for (const NodeId id : file.objects()) {
        keys.push_back(keyOf(file, id));
    }
    std::ranges::sort(keys);
    const auto score = [&](NodeId model) {
        return std::ranges::count_if(scene.subtree(model),
                                     [&](NodeId id) { return std::ranges::binary_search(keys, keyOf(scene, id)); });
    };
    const NodeSet inHand = withAncestors(scene, selection);
    NodeId best = none;
    std::ptrdiff_t most = 0;
    for (const NodeId model : scene.children(none)) {
        if (const std::ptrdiff_t count = score(model);
            count > most || (count > 0 && count == most && inHand.contains(model))) {
            best = model;
            most = count;
        }
    }
    return best;
}

/// The user may have put the model in a group, with others. It is then where the parts of the file's model lie.
NodeId modelWithin(NodeId top, const Scene& scene, const Scene& file, NodeId model) {
    const std::vector<NodeId> parts = file.children(model);
    std::unordered_set<std::string_view> names;
    for (const NodeId part : parts) {
        names.insert(file.name(part));
    }
    std::vector<NodeId> namesakes;
    std::ranges::copy_if(scene.subtree(top).subspan(1), std::back_inserter(namesakes),
                         [&](NodeId id) { return names.contains(scene.name(id)); });
    return 2 * namesakes.size() > parts.size() ? commonParent(scene, namesakes) : top;
}

/// One object, in the file and in the scene.
struct Witness {
    const Geometry& geometry;
    CornerMoments moments;
    Affine inFile;
    Affine inScene;
    Figure there;
};

std::vector<Witness> witnessesOf(const Revision& file, const Revision& scene) {
    constexpr std::size_t most = 64;
    const auto [fileNodes, sceneNodes] = markBoth(file, scene);
    const auto pairs =
        pairUnmistakable(fileNodes, sceneNodes); // in the order of their digests, which is as good as random
    std::vector<Witness> witnesses;
    for (const auto& [inFile, inScene] : std::span(pairs).first(std::min(pairs.size(), most))) {
        const Geometry& mine = file.scene.geometry(inFile);
        const Geometry& theirs = scene.scene.geometry(inScene);
        const Affine& world = scene.scene.world(inScene);
        witnesses.push_back({mine, CornerMoments(mine), file.scene.world(inFile), world,
                             Figure(theirs, CornerMoments(theirs), world, {})});
    }
    return witnesses;
}

double sizeOf(const Scene& scene, NodeId model) {
    Box box;
    for (const NodeId id : scene.subtree(model)) {
        box.add(scene.isObject(id) ? scene.looseBounds(id) : Box());
    }
    return box.diagonal();
}

/// What gives the file's model the transform of the scene's. That holds the file's unit, which may have changed.
Affine placingOfWhole(const Scene& file, NodeId model, const Scene& scene, NodeId top) {
    const std::optional<Affine> back = file.world(model).inverse();
    if (!back || file.world(model) == scene.world(top)) {
        return {};
    }
    const Affine same = scene.world(top) * *back;
    const double scale = same.largestScale();
    const double growth = sizeOf(scene, top) / sizeOf(file, model);
    const bool otherUnit = scale > 0 && std::abs(std::log(growth)) < std::abs(std::log(growth / scale));
    return otherUnit ? scene.world(top) * Affine::scale(Vec3(1 / scale)) * *back : same;
}

Affine likeliestPlacing(const Scene& file, NodeId model, const Scene& scene, NodeId top) {
    const std::vector<Witness> witnesses = witnessesOf({file, {model}}, {scene, {top}});
    const auto votesFor = [&](const Affine& placing) {
        return std::ranges::count_if(witnesses, [&](const Witness& each) {
            return Figure(each.geometry, each.moments, placing * each.inFile, {}).mayCoincideWith(each.there);
        });
    };
    const Affine whole = placingOfWhole(file, model, scene, top);
    Affine best = votesFor({}) > votesFor(whole) ? Affine() : whole;
    // A few objects that moved alike are a change to the design, and no placing.
    std::ptrdiff_t toBeat = std::max<std::ptrdiff_t>({3 * votesFor(best), std::ssize(witnesses) / 2, 2});
    for (const Witness& each : witnesses) {
        const Affine shift = Affine::translate(each.there.centre - each.inFile * each.moments.mean);
        for (const Affine& guess : {shift, each.inScene * each.inFile.inverse().value_or(Affine())}) {
            if (const std::ptrdiff_t votes = votesFor(guess); votes > toBeat) {
                best = guess;
                toBeat = votes;
            }
        }
    }
    return best;
}

/// By id: the flags of the node and of its groups, up to the revision's tops.
std::vector<NodeFlags> flagsInEffect(const Revision& revision) {
    std::vector<NodeFlags> flags(revision.scene.idLimit());
    for (const NodeId id : revision.nodes()) {
        const NodeId parent = revision.scene.parent(id);
        flags[id] = withStatesOf(parent == none ? 0 : flags[parent], revision.scene.flags(id));
    }
    return flags;
}

/// A node keeps a state that it had from a group, also if it is in that group no longer.
void carryFlags(const Revision& before, std::span<const NodeId> successors, const Scene& after, SceneData& data) {
    std::vector<NodeId> predecessors(after.idLimit(), none);
    for (const NodeId id : before.nodes()) {
        if (successors[id] != none) {
            predecessors[successors[id]] = id;
        }
    }
    const std::vector<NodeFlags> had = flagsInEffect(before);
    std::vector<NodeFlags> has(after.idLimit());
    for (const NodeId id : after.order()) {
        const NodeFlags inherited = after.parent(id) == none ? 0 : has[after.parent(id)];
        if (const NodeId old = predecessors[id]; old != none) {
            const NodeFlags reasons = (inherited & hiddenFlag) != 0 ? isolatedFlag | authoredHiddenFlag : 0;
            const NodeFlags lost = had[old] & ~(inherited | reasons);
            data.flags[id] = withStatesOf(lost, before.scene.flags(old));
        }
        has[id] = data.flags.at(id) | inherited;
    }
}

/// An object that was locked by itself, and that the new revision lacks, moves into the nearest group that goes on.
void spareLocked(Edit& edit, const Revision& before, IdMap& successors) {
    const Scene& scene = before.scene;
    std::optional<Scene> after;
    for (const NodeId id : before.nodes()) {
        if (successors(id) != none || !scene.isObject(id) || (scene.flags(id) & lockedFlag) == 0) {
            continue;
        }
        if (!after) {
            after = sceneAfter(scene, edit);
        }
        NodeId group = scene.parent(id);
        while (group != none && (successors(group) == none || after->isObject(successors(group)))) {
            group = scene.parent(group);
        }
        edit.patch.parents.set(id, successors(group));
        edit.place(scene, id, intoSpaceOf(*after, successors(group)) * scene.world(id));
        edit.patch.flags.set(id, scene.flags(id));
        edit.spared.insert(id);
        successors.set(id, id);
    }
}

} // namespace

Counterpart counterpartOf(const Scene& file, const Scene& scene, const NodeSet& selection) {
    const std::vector<NodeId> models = file.children(none);
    const std::vector<NodeId> present = scene.children(none);
    if (models.size() != 1 || present.empty()) {
        return {present};
    }
    NodeId top = namesakeOf(file, models.front(), scene);
    if (top == none) {
        const NodeId outer = present.size() == 1 ? present.front() : mostAlikeModel(file, scene, selection);
        if (outer == none) {
            throw Error(Text::tr("It has nothing in common with any of the scene's models."));
        }
        top = modelWithin(outer, scene, file, models.front());
    }
    return {{top}, likeliestPlacing(file, models.front(), scene, top)};
}

Scene placed(const Scene& scene, const Affine& placing) {
    if (placing == Affine()) {
        return scene;
    }
    SceneData data = scene.data();
    for (const NodeId model : scene.children(none)) {
        data.locals[model] = placing * scene.local(model);
        if (!data.locals[model].inRange()) {
            throw Error(Text::tr("It would lie past the largest coordinate, 10¹⁵."));
        }
    }
    return Scene(std::move(data));
}

QString describePlacing(const Affine& placing, const Box& box) {
    constexpr double slight = 1e-6;
    const double scale = placing.largestScale();
    const Mat3 turned = placing.linear - Mat3(scale);
    const double distance = box.empty() ? 0 : glm::distance(placing * box.centre(), box.centre());
    QStringList parts;
    if (distance > 100 * slight) {
        parts << Text::tr("moved by %1").arg(formatLength(distance));
    }
    if (Affine{turned}.largestScale() > slight * scale) {
        parts << Text::tr("turned");
    }
    if (std::abs(scale - 1) > slight) {
        parts << Text::tr("scaled by %1").arg(scale, 0, 'g', 4);
    }
    return parts.join(Text::tr(" and "));
}

Edit replaceWithRevision(const Scene& scene, const NodeSet& selection, const Counterpart& counterpart,
                         const Scene& file, const QString& label, Progress& progress) {
    const Scene next = placed(file, counterpart.placing);
    const Revision before(scene, counterpart.tops);
    const Revision after(next);
    Comparison comparison = compare(before, after, progress, {.regrouped = Regrouped::AreTheSame});
    std::vector<NodeId>& successors = comparison.successors;

    SceneData data = next.data();
    const bool oneForOne = before.tops.size() == 1 && after.tops.size() == 1;
    const NodeId parent = oneForOne ? scene.parent(before.tops.front()) : none;
    if (oneForOne) {
        const NodeId top = after.tops.front();
        data.locals[top] = intoSpaceOf(scene, parent) * next.local(top);
        if (std::ranges::find(successors, top) == successors.end() && successors[before.tops.front()] == none) {
            successors[before.tops.front()] = top;
        }
    }
    carryFlags(before, successors, next, data);

    Edit edit = insertScene(scene, data, label);
    if (parent != none) {
        edit.patch.parents.set(scene.idLimit() + after.tops.front(), parent);
    }
    for (const NodeId top : before.tops) {
        edit.remove(scene, top);
    }

    Renumbering carried{IdMap::shifting(scene.idLimit(), 0), {}, {}};
    for (const NodeId id : before.nodes()) {
        carried.nodes.set(id, successors[id] == none ? none : scene.idLimit() + successors[id]);
    }
    spareLocked(edit, before, carried.nodes);
    edit.selection = carried.nodes(selection);
    edit.patch.sets = carried(scene.data().sets);
    edit.patch.views = carried(scene.data().views);
    followMeasurements(edit, scene, [&](NodeId id) { return carried.nodes(id); });
    edit.report = QStringLiteral("%1: %2").arg(label, summarize(comparison));
    if (const QString how = describePlacing(counterpart.placing, tightBounds(file, file.objects())); !how.isEmpty()) {
        edit.report += Text::tr(". It was %1, to stand where the old one did").arg(how);
    }
    if (!edit.spared.empty()) {
        edit.report += ". " + describeSpared(scene, edit);
    }
    return edit;
}

} // namespace lariat
