#include "core/revisions/counterpart.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/revisions/displacements.h"
#include "core/revisions/pairing.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"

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
        witnesses.push_back(
            {mine, CornerMoments(mine), file.scene.world(inFile), Figure(theirs, CornerMoments(theirs), world, {})});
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

/// From the model's own coordinates to where the user has it. Nothing if `top` is no top of a model with a baseline.
std::optional<Affine> placingOf(const Scene& scene, NodeId top) {
    const Origin& origin = scene.origin(top);
    if (origin.model == none || origin.entity != 0 || !scene.model(origin.model).baseline) {
        return std::nullopt;
    }
    return Displacements(scene, origin.model).sharedIn(top) * scene.model(origin.model).placing;
}

std::optional<Affine> placingBySources(const Scene& file, NodeId model, const Scene& scene, NodeId top) {
    const std::optional<Affine> here = placingOf(scene, top);
    const std::optional<Affine> there = placingOf(file, model);
    if (!here || !there || !there->inverse()) {
        return std::nullopt;
    }
    const Model& own = scene.model(scene.origin(top).model);
    const Model& other = file.model(file.origin(model).model);
    // What the user has corrected in reading the one holds for the other.
    const double scale = own.options.unit ? own.unit / other.unit : 1;
    const Mat3 turn = own.options.up ? turnToYUp(own.up) * glm::transpose(turnToYUp(other.up)) : Mat3(1.0);
    return *here * alignment(other.map, own.map).value_or(Affine()) * Affine{turn * scale} * *there->inverse();
}

Affine likeliestPlacing(const Scene& file, NodeId model, const Scene& scene, NodeId top) {
    const std::vector<Witness> witnesses = witnessesOf({file, {model}}, {scene, {top}});
    const auto votesFor = [&](const Affine& placing) {
        return std::ranges::count_if(witnesses, [&](const Witness& each) {
            return Figure(each.geometry, each.moments, placing * each.inFile, {}).mayCoincideWith(each.there);
        });
    };
    const Affine known = placingBySources(file, model, scene, top).value_or(placingOfWhole(file, scene, top));
    return nearlyEqual(known, {}) || votesFor({}) > votesFor(known) ? Affine() : known;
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
    for (Model& model : data.models.writable()) {
        model.placing = placing * model.placing;
    }
    for (Measurement& measurement : data.measurements) {
        for (Vec3& point : measurement.points) {
            point = placing * point;
        }
    }
    for (NamedView& view : data.views) {
        view.camera.eye = placing * view.camera.eye;
        view.camera.target = placing * view.camera.target;
        view.camera.up = unitOr(placing.linear * view.camera.up, view.camera.up);
        if (view.section) {
            const Vec3 shift = placing * view.section->box.centre() - view.section->box.centre();
            view.section = {{view.section->box.min + shift, view.section->box.max + shift},
                            eulerAngles(factorize(placing.linear).rotation * view.section->place().linear)};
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

Affine placingOfWhole(const Scene& file, const Scene& scene, NodeId top) {
    const NodeId model = file.order().front();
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

} // namespace lariat
