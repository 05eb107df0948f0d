#include "core/steps/federation.h"

#include "core/base/units.h"
#include "core/document/measurements.h"
#include "core/operations/insertion.h"
#include "core/operations/transforms.h"
#include "core/revisions/counterpart.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

Box looseBoundsOf(const Scene& scene) {
    Box box;
    for (const NodeId id : scene.objects()) {
        box.add(scene.looseBounds(id));
    }
    return box;
}

QString titleOf(const Scene& scene) {
    return modelLabelsOf(scene, scene.objects()).mid(0, 3).join(", ");
}

void warnIfApart(const Scene& scene, const Scene& other, Contents& told) {
    const std::optional<MapConversion> own = mapOf(scene);
    const std::optional<MapConversion> theirs = mapOf(other);
    const Box a = own || theirs ? looseBoundsOf(scene) : Box();
    const Box b = own || theirs ? looseBoundsOf(other) : Box();
    const double gap = a.empty() || b.empty() ? 0 : glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
    if (gap == 0 || gap < std::min(a.diagonal(), b.diagonal()) / 10) {
        return;
    }
    QString reason = theirs && !theirs->isPlaceholder ? Text::tr("the others have no map conversion")
                                                      : Text::tr("it has no map conversion");
    if (own && theirs && !inSameSystem(*own, *theirs)) {
        reason =
            Text::tr("it is in the coordinate system %1, and the others are in %2")
                .arg(QString::fromStdString(theirs->system).left(80), QString::fromStdString(own->system).left(80));
    }
    told.warnings << Text::tr("%1 stands %2 apart from the others. It was not moved, since %3.")
                         .arg(titleOf(other), formatLength(gap), reason);
}

/// Adds `more` to `list`, each under a name that is still free.
template <class Named>
std::vector<Named> withFurther(std::vector<Named> list, std::vector<Named> more) {
    TakenNames names(list);
    for (Named& each : more) {
        each.name = names.claim(each.name);
        list.push_back(std::move(each));
    }
    return list;
}

Edit addFile(const Scene& scene, const Contents& file, const QString& label, Contents& told) {
    told.warnings += file.warnings;
    told.inputs += file.inputs;
    const bool onMap =
        std::ranges::any_of(file.scene.models, [](const Model& model) { return model.map.has_value(); }) ||
        mapOf(scene);
    const SceneData other = onMap ? alignedWith(scene, Scene(file.scene), told).data() : file.scene;
    Edit edit = insertScene(scene, other, label);
    const Renumbering fresh{IdMap::shifting(other.size(), scene.idLimit()), {}, {}};
    const SceneData& data = scene.data();
    if (!other.sets.empty()) {
        edit.patch.sets = withFurther(data.sets, fresh(other.sets));
    }
    if (!other.views.empty()) {
        edit.patch.views = withFurther(data.views, fresh(other.views));
    }
    if (!other.measurements.empty()) {
        edit.patch.measurements = data.measurements;
        std::ranges::copy(fresh(other.measurements), std::back_inserter(*edit.patch.measurements));
    }
    if (other.review != Review()) {
        edit.patch.review = {withFurther(data.review.tests, fresh(other.review).tests), data.review.topics};
        std::ranges::copy(other.review.topics, std::back_inserter(edit.patch.review->topics));
    }
    return edit;
}

} // namespace

Scene alignedWith(const Scene& scene, const Scene& other, Contents& told) {
    const std::optional<MapConversion> map = mapOf(other);
    const std::optional<MapPlacing> wanted = placingOnMap(scene, modelsOf(scene, scene.nodes()), map);
    if (!wanted) {
        warnIfApart(scene, other, told);
        return other;
    }
    if (const QString how = describePlacing(wanted->placing, looseBoundsOf(other)); !how.isEmpty()) {
        told.notes << Text::tr("%1 was %2, to agree with %3 on the map.")
                          .arg(titleOf(other), how, QString::fromStdString(scene.model(wanted->reference).label));
    }
    return placed(other, wanted->placing);
}

Edit addFiles(const Scene& scene, const std::vector<Contents>& files, const QString& label, Contents& told) {
    if (files.size() == 1) {
        return addFile(scene, files.front(), label, told);
    }
    Scene all = scene;
    NodeSet added;
    for (const Contents& file : files) {
        Edit edit = addFile(all, file, label, told);
        added |= *edit.selection;
        all.swap(edit.patch);
    }
    Edit edit = editBetween(scene, all, label);
    edit.selection = added;
    return edit;
}

Contents together(std::vector<Contents> files) {
    Contents all = std::move(files.front());
    if (files.size() > 1) {
        Scene scene(std::move(all.scene));
        for (Contents& file : std::span(files).subspan(1)) {
            Edit edit = addFile(scene, std::exchange(file, {}), {}, all);
            scene.swap(edit.patch);
        }
        all.scene = scene.data();
    }
    return all;
}

Edit realignTo(const Scene& scene, ModelId reference) {
    Scene moved = scene;
    IdSet earlier;
    for (const ModelId id : modelsOf(scene, scene.nodes())) {
        Model model = scene.model(id);
        const std::optional<MapPlacing> wanted = placingOnMap(moved, earlier, model.map);
        earlier.insert(id);
        if (!wanted || wanted->reference != reference || nearlyEqual(wanted->placing, model.placing)) {
            continue;
        }
        NodeSet nodes;
        for (const NodeId node : scene.nodes()) {
            if (scene.origin(node).model == id) {
                nodes.insert(node);
            }
        }
        const Affine change = wanted->placing * model.placing.inverse().value_or(Affine());
        Edit edit = transformNodes(moved, nodes, [&](NodeId) { return change; }, {});
        model.placing = wanted->placing;
        edit.patch.models.set(id, std::move(model));
        followMeasurements(edit, moved);
        moved.swap(edit.patch);
    }
    return editBetween(scene, moved, {});
}

} // namespace lariat
