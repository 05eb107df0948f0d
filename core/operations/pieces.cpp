#include "core/operations/pieces.h"

#include "core/document/growth.h"
#include "core/operations/insertion.h"
#include "core/operations/structure.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/rigs.h"
#include "core/select/combine.h"

#include <set>

namespace lariat {
namespace {

/// The degrees by which a node has been turned about the vertical since it was read.
double headingOf(const Scene& scene, NodeId id) {
    Affine asRead{nativeAxes(scene, id)};
    const Origin& origin = scene.origin(id);
    if (const Baseline* const baseline = origin.model == none ? nullptr : scene.model(origin.model).baseline.get();
        baseline != nullptr && baseline->rowOf(origin.entity) == 0 && !origin.rework) {
        asRead = baseline->locals[0];
    }
    const Vec3 across = (scene.world(id).linear * asRead.inverse().value_or(Affine()).linear)[0];
    return glm::degrees(std::atan2(-across.z, across.x));
}

/// The group that stands for the top nodes of a glTF file, so that an export adds no root for what is put there.
NodeId sceneGroup(Edit& edit, const Scene& scene) {
    constexpr NodeFlags both = wrapperFlag | namelessFlag;
    for (const NodeId id : scene.children(none)) {
        if ((scene.flags(id) & both) == both && !scene.isObject(id) && scene.selectable().contains(id)) {
            return id;
        }
    }
    return edit.add(Node{.name = Text::tr("Scene").toStdString(), .flags = both});
}

/// Gives `copy` the properties of `original`, as changes of its own. Its GUID then names the same thing as before.
void takeProperties(Edit& edit, const Scene& scene, NodeId original, NodeId copy, PropertyPool& pool) {
    if (const Properties::View theirs = scene.properties(original); !theirs.empty()) {
        PropertiesPtr& own = edit.patch.additions.properties[copy - scene.idLimit()];
        own = pool.changed(own, std::vector(theirs.begin(), theirs.end()));
    }
}

/// Gives each new node the place of the old one among its siblings, and in the sets.
void takePlaces(Edit& edit, const Scene& scene, const std::unordered_map<NodeId, NodeId>& heirs) {
    const Scene after = sceneAfter(scene, edit);
    std::set<NodeId> parents;
    for (const auto& [old, heir] : heirs) {
        parents.insert(scene.parent(old));
    }
    for (const NodeId parent : parents) {
        std::vector<NodeId> siblings = scene.children(parent);
        for (NodeId& id : siblings) {
            id = heirs.contains(id) ? heirs.at(id) : id;
        }
        rankInOrder(edit, after, siblings);
    }
    std::vector<SelectionSet> sets = scene.data().sets;
    for (SelectionSet& set : sets) {
        for (const auto& [old, heir] : heirs) {
            if (set.nodes.contains(old)) {
                set.nodes.insert(after.subtree(heir));
            }
        }
    }
    if (sets != scene.data().sets) {
        edit.patch.sets = std::move(sets);
    }
}

} // namespace

Vec3 footOf(const Scene& scene, NodeId id) {
    const Vec3& pivot = scene.world(id).translation;
    const Box box = boundsOfNode(scene, id);
    if (box.empty()) {
        return pivot;
    }
    const Vec3 offCentre = magnitudes(pivot - box.centre());
    const bool isOutside = maxComponent(offCentre - box.size() / 2.0) > box.diagonal() / 4;
    // One that is low down is on the floor, and one at a side is on a wall.
    const bool isInMiddle = pivot.y - box.min.y > box.diagonal() / 7 && box.max.y - pivot.y > box.diagonal() / 7 &&
                            offCentre.x <= box.size().x / 4 && offCentre.z <= box.size().z / 4;
    return isOutside || isInMiddle ? Vec3(box.centre().x, box.min.y, box.centre().z) : pivot;
}

Affine standingAt(const Vec3& point, double degrees) {
    const Mat3 turn = rotationAbout(unitAxis(1), glm::radians(degrees));
    const bool isSquare = std::fmod(degrees, 90) == 0; // then walls meet exactly
    return {isSquare ? Mat3(glm::round(turn[0]) + 0.0, unitAxis(1), glm::round(turn[2]) + 0.0) : turn, point};
}

BuildingPiece BuildingPiece::ofFile(const SceneData& file, const std::string& name) {
    const Scene all(file);
    if (all.nodes().empty()) {
        throw Error(Text::tr("“%1” holds nothing.").arg(QString::fromStdString(name)));
    }
    BuildingPiece piece(excerpt(all, all.nodes()).data);
    const std::vector<NodeId> tops = all.children(none);
    piece.top_ = tops.size() == 1 ? tops.front() : piece.data_.add(Node{name});
    if (tops.size() != 1) {
        for (const NodeId id : tops) {
            piece.data_.parents[id] = piece.top_;
        }
    }
    piece.data_.locals[piece.top_].translation -= footOf(Scene(piece.data_), piece.top_);
    return piece;
}

BuildingPiece BuildingPiece::ofNode(const Scene& scene, NodeId top) {
    const Excerpt part = excerpt(scene, withDescendants(scene, {top}));
    BuildingPiece piece(part.data);
    piece.top_ = part.ids.nodes(top);
    piece.data_.flags[piece.top_] &= roleFlags;
    piece.data_.locals[piece.top_] = standingAt(Vec3(0.0), -headingOf(scene, top)) * Affine{scene.world(top).linear};
    piece.data_.locals[piece.top_].translation -= footOf(Scene(piece.data_), piece.top_);
    return piece;
}

std::pair<Edit, std::vector<NodeId>> BuildingPiece::copiesIn(const Scene& scene, std::size_t count,
                                                             const QString& label) const {
    Growth(scene).addNodes(count * data_.size());
    SceneData all = data_;
    std::vector<NodeId> tops{scene.idLimit() + top_};
    Renumbering next{{}, IdMap::shifting(data_.meshes.size(), 0), {}, IdMap::shifting(data_.models.size(), 0)};
    while (tops.size() < count) {
        next.nodes = IdMap::shifting(data_.size(), all.size());
        tops.push_back(scene.idLimit() + next.nodes(top_));
        for (NodeId id = 0; id < data_.size(); ++id) {
            all.add(next(data_.node(id)));
        }
    }
    return {insertScene(scene, all, label), tops};
}

Scene BuildingPiece::sceneAt(const Affine& place) const {
    SceneData data = data_;
    data.locals[top_] = place * data_.locals[top_];
    return Scene(std::move(data));
}

Edit BuildingPiece::insertAt(const Scene& scene, const Affine& place) const {
    auto [edit, tops] = copiesIn(scene, 1, Text::tr("Add %1").arg(QString::fromStdString(name()).left(100)));
    const NodeId group = sceneGroup(edit, scene);
    const Affine local = (group < scene.idLimit() ? intoSpaceOf(scene, group) : Affine()) * place * data_.locals[top_];
    if (!local.inRange()) {
        throw Error(Text::tr("That place is past the largest coordinate, 10¹⁵."));
    }
    edit.patch.additions.parents[top_] = group;
    edit.patch.additions.locals[top_] = local;
    return std::move(edit);
}

Edit BuildingPiece::replace(const Scene& scene, const NodeSet& nodes, Scale scale) const {
    const NodeSet needed = scene.locked() | bonesOf(scene, scene.objects() - withDescendants(scene, nodes));
    NodeSet tops;
    tops.insert(topmost(scene, withFilledElements(scene, nodes)));
    const NodeSet kept = tops & withAncestors(scene, needed);
    const std::vector<NodeId> replaced = topmost(scene, tops - kept);
    const QString label = Text::tr("Replace with %1").arg(QString::fromStdString(name()).left(100));
    auto [edit, copies] = replaced.empty() ? std::pair(Edit(scene, label), std::vector<NodeId>())
                                           : copiesIn(scene, replaced.size(), label);
    edit.spared = withDescendants(scene, kept) & scene.locked();
    reportRigged(edit, kept - withAncestors(scene, scene.locked()));

    PropertyPool pool;
    std::unordered_map<NodeId, NodeId> heirs;
    for (std::size_t i = 0; i < replaced.size(); ++i) {
        const NodeId old = replaced[i];
        const Mat3 linear = scene.world(old).linear * glm::inverse(nativeAxes(scene, old));
        const Affine world =
            Affine{scale == Scale::Own ? factorize(linear).rotation : linear, footOf(scene, old)} * data_.locals[top_];
        // One that is animated stays, to carry the piece along its path.
        const bool carries = scene.components(old).moves();
        const NodeId parent = carries ? old : scene.parent(old);
        const NodeId row = copies[i] - scene.idLimit();
        edit.patch.additions.parents[row] = parent;
        edit.patch.additions.locals[row] = intoSpaceOf(scene, parent) * world;
        if (carries) {
            edit.patch.meshIds.set(old, none);
            edit.patch.components.set(old, splitOffMesh(scene.data().components[old]).first);
            std::ranges::for_each(scene.children(old),
                                  [&, &changing = edit](NodeId id) { changing.remove(scene, id); });
            edit.selection->insert(old);
            continue;
        }
        edit.patch.additions.names[row] = scene.name(old);
        edit.patch.flags.set(copies[i], (data_.flags[top_] & roleFlags) | (scene.flags(old) & ~roleFlags));
        takeProperties(edit, scene, old, copies[i], pool);
        edit.remove(scene, old);
        heirs[old] = copies[i];
    }
    takePlaces(edit, scene, heirs);
    return std::move(edit);
}

} // namespace lariat
