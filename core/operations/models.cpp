#include "core/operations/models.h"

#include "core/query/query.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

Edit frameEdit(const Scene& scene, const SceneFrame& frame, const QString& label) {
    Edit edit(scene, label);
    if (frame != scene.frame()) {
        edit.patch.frame = frame;
    }
    return edit;
}

} // namespace

void noteRebasing(Edit& edit, const Scene& scene, const NodeSet& baked) {
    if (scene.data().models.empty() || edit.patch.locals.empty()) {
        return;
    }
    const Scene after = sceneAfter(scene, edit);
    NodeSet placed = baked;
    placed.insert(edit.patch.locals.ids());
    for (const NodeId id : withDescendants(scene, placed)) {
        const Origin& origin = scene.origin(id);
        const std::optional<Affine> back = after.world(id).inverse();
        if (origin.model != none && back && !nearlyEqual(after.world(id), scene.world(id))) {
            Rework rework = origin.reworked();
            rework.rebase = *back * scene.world(id) * rework.rebase;
            rework.baked = rework.baked || baked.contains(id);
            edit.patch.origins.set(id, origin.with(rework));
        }
    }
}

Origin noteMerging(Edit& edit, const Scene& scene, const NodeSet& objects) {
    const IdSet models = modelsOf(scene, objects);
    for (const ModelId id : models) {
        Model model = scene.model(id);
        if (!model.baseline) {
            continue;
        }
        const std::vector<Trace> traces = model.baseline->traces();
        for (const NodeId object : objects) {
            const Origin& origin = scene.origin(object);
            if (const std::uint32_t row = origin.model == id ? model.baseline->rowOf(origin.entity) : none;
                row != none) {
                model.merged.push_back(traces[row].exact);
            }
        }
        std::ranges::sort(model.merged);
        model.merged.erase(std::ranges::unique(model.merged).begin(), model.merged.end());
        edit.patch.models.set(id, std::move(model));
    }
    return models.size() == 1 ? Origin{*models.begin()}.with({.baked = true}) : Origin();
}

std::pair<ModelId, Model> requireModel(Edit& edit, const Scene& scene, const QString& label) {
    if (const ModelId id = modelLabelled(scene, label); id != none) {
        return {id, scene.model(id)};
    }
    std::vector<NodeId> tops = scene.children(none);
    std::erase_if(tops,
                  [&](NodeId id) { return scene.origin(id).model != none || scene.name(id) != label.toStdString(); });
    if (tops.empty()) {
        throw Error(Text::tr("There is no model \"%1\". The scene has: %2.")
                        .arg(label, modelLabelsOf(scene, scene.objects()).mid(0, 30).join(", ")));
    }
    if (tops.size() > 1) {
        throw Error(Text::tr("Several models are called \"%1\". Rename the one that is meant.").arg(label));
    }
    const Model model{label.toStdString()};
    const ModelId id = edit.add(model);
    NodeSet members;
    for (const NodeId node : scene.subtree(tops.front())) {
        if (scene.origin(node).model == none && (node == tops.front() || members.contains(scene.parent(node)))) {
            members.insert(node);
            edit.patch.origins.set(node, {id});
        }
    }
    return {id, model};
}

Edit op::RenameModel::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    Edit edit(scene, Text::tr("Rename model"));
    auto [id, renamed] = requireModel(edit, scene, model);
    if (const ModelId other = modelLabelled(scene, label); other != none && other != id) {
        throw Error(Text::tr("Another model is called \"%1\" already.").arg(label));
    }
    if (renamed.label != label.toStdString()) {
        const QueryKey key("model");
        const QString side = queryForValue(key, renamed.label);
        renamed.label = label.toStdString();
        Review review = scene.data().review;
        for (ClashTest& test : review.tests) { // those between models
            for (QString* text : {&test.rules.between, &test.rules.against}) {
                *text = *text == side ? queryForValue(key, renamed.label) : *text;
            }
        }
        if (review != scene.data().review) {
            edit.patch.review = std::move(review);
        }
        edit.patch.models.set(id, std::move(renamed));
    }
    return edit;
}

Edit op::SetFrameUp::run(const Subject& subject) const {
    return frameEdit(subject.scene(), {zUp, subject.scene().frame().unit}, Text::tr("Set the up axis"));
}

Parameters op::SetFrameUnit::parameters() {
    QString form = "auto";
    for (const Unit& each : units) {
        form += '|' + QString(each.symbol);
    }
    const auto place = [this] {
        return unit ? static_cast<int>(std::ranges::find(units, *unit) - units.begin()) + 1 : 0;
    };
    const auto choose = [this](int chosen) { unit = chosen > 0 ? std::optional(units.at(chosen - 1)) : std::nullopt; };
    return {parameter::choice({}, form, place, choose)};
}

Edit op::SetFrameUnit::run(const Subject& subject) const {
    return frameEdit(subject.scene(), {subject.scene().frame().zUp, unit}, Text::tr("Set the unit"));
}

OperationKinds OperationTable::models() {
    return {
        operationRow<op::RenameModel>("rename-model", Nothing, Edits, "Rename the Mo&del…",
                                      "Give a model another label, by which queries and steps know it"),
        operationRow<op::SetFrameUp>("frame-up", Nothing, Edits, "Up Axis",
                                     "Choose the axis that is up in the window's coordinates. Nothing moves"),
        operationRow<op::SetFrameUnit>("frame-unit", Nothing, Edits, "Unit",
                                       "Choose the unit in which the window shows and takes lengths"),
    };
}

} // namespace lariat
