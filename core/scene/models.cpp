#include "core/scene/models.h"

#include "core/base/utf8.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"

#include <unordered_set>

namespace lariat {
namespace {

NodeId topOfFirstModel(const Scene& scene) {
    NodeId top = none;
    if (!scene.data().models.empty()) {
        for (const NodeId id : scene.order()) {
            if (scene.origin(id).model < (top == none ? none : scene.origin(top).model)) {
                top = id;
            }
        }
    }
    return top;
}

} // namespace

std::vector<std::string_view> modelLabels(const Scene& scene) {
    std::vector<std::string_view> labels(scene.idLimit());
    for (const NodeId id : scene.order()) {
        if (const ModelId model = scene.origin(id).model; model != none) {
            labels[id] = scene.model(model).label;
        } else {
            labels[id] = scene.parent(id) == none ? std::string_view(scene.name(id)) : labels[scene.parent(id)];
        }
    }
    return labels;
}

QStringList modelLabelsOf(const Scene& scene, const NodeSet& nodes) {
    const std::vector<std::string_view> labels = modelLabels(scene);
    std::unordered_set<std::string_view> seen;
    QStringList distinct;
    for (const NodeId id : scene.order()) {
        if (scene.isObject(id) && nodes.contains(id) && seen.insert(labels[id]).second) {
            distinct << toQString(labels[id]);
        }
    }
    return distinct;
}

ModelId modelLabelled(const Scene& scene, const QString& label) {
    const IdSet live = modelsOf(scene, scene.nodes());
    for (const Qt::CaseSensitivity strictness : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const ModelId id : live) {
            if (label.compare(QString::fromStdString(scene.model(id).label), strictness) == 0) {
                return id;
            }
        }
    }
    return none;
}

std::string TakenNames::claim(const std::string& wanted) {
    const QString stem = QString::fromStdString(wanted);
    QString label = stem;
    for (int number = 2; folded_.contains(label.toCaseFolded()); ++number) {
        label = QStringLiteral("%1 (%2)").arg(stem, QString::number(number));
    }
    folded_.insert(label.toCaseFolded());
    return label.toStdString();
}

SourceFormat sourceFormatOf(const Scene& scene, ModelId model) {
    if (model == none || scene.model(model).options.reader != ReaderChoice::Own) {
        return SourceFormat::Other;
    }
    const auto endsIn = [&path = scene.model(model).file.path](const char* extension) {
        return path.endsWith(QLatin1String(extension), Qt::CaseInsensitive);
    };
    if (endsIn(".ifc") || endsIn(".ifczip")) {
        return SourceFormat::Ifc;
    }
    return endsIn(".step") || endsIn(".stp") || endsIn(".stpz") ? SourceFormat::Step : SourceFormat::Other;
}

bool cameHidden(const Scene& scene, NodeId id) {
    const Fingerprint* const print = fingerprintAsRead(scene.data(), id);
    return print != nullptr && (print->flags & hiddenFlag) != 0;
}

NodeSet hiddenByUser(const Scene& scene) {
    NodeSet hidden;
    for (const NodeId id : scene.objects() - scene.shown()) {
        if (!cameHidden(scene, id)) {
            hidden.insert(id);
        }
    }
    return hidden;
}

bool keepsItsName(const Scene& scene, NodeId id) {
    const Fingerprint* const print = fingerprintAsRead(scene.data(), id);
    return print != nullptr && print->name == digestOf(scene.name(id));
}

QStringList sourcePaths(const SceneData& scene) {
    QStringList paths;
    for (const Model& model : scene.models) {
        if (!model.file.path.isEmpty() && !model.file.awaitsConsent) {
            paths << model.file.path;
        }
    }
    return paths;
}

Mat3 nativeAxes(const Scene& scene, NodeId id) {
    if (id == none || scene.origin(id).model == none || scene.origin(id).reworked().baked) {
        return Mat3(1.0);
    }
    const Model& model = scene.model(scene.origin(id).model);
    return turnToYUp(model.up) * model.unit;
}

Affine toFirstModel(const Scene& scene) {
    const NodeId top = topOfFirstModel(scene);
    if (top == none) {
        return {};
    }
    const Model& model = scene.model(scene.origin(top).model);
    const Affine placed = scene.world(top) * scene.origin(top).reworked().rebase;
    const bool isKnown = model.baseline && model.baseline->size() > 0 && scene.origin(top).entity == 0;
    const std::optional<Affine> back = (isKnown ? placed : model.placing).inverse();
    if (!back) {
        return {};
    }
    const Affine toModel = isKnown ? model.baseline->locals[0] * *back : *back;
    return nearlyEqual(toModel, {}) ? Affine() : toModel;
}

Affine toAxesOfFirstModel(const Scene& scene) {
    const NodeId top = topOfFirstModel(scene);
    const UpAxis up = top == none ? UpAxis::Y : scene.model(scene.origin(top).model).up;
    return Affine{glm::transpose(turnToYUp(up))} * toFirstModel(scene);
}

std::optional<MapPlacing> placingOnMap(const Scene& scene, const IdSet& among,
                                       const std::optional<MapConversion>& map) {
    for (const ModelId id : among) {
        if (const std::optional<Affine> between = alignment(map, scene.model(id).map)) {
            return MapPlacing{id, scene.model(id).placing * *between};
        }
    }
    return std::nullopt;
}

std::optional<MapConversion> mapOf(const Scene& scene) {
    if (std::ranges::none_of(scene.data().models, [](const Model& model) { return model.map.has_value(); })) {
        return std::nullopt;
    }
    for (const ModelId id : modelsOf(scene, scene.nodes())) {
        if (const Model& model = scene.model(id); model.map) {
            MapConversion map = *model.map;
            map.toMap = map.toMap * model.placing.inverse().value_or(Affine());
            return map;
        }
    }
    return std::nullopt;
}

} // namespace lariat
