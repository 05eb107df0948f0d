#include "core/io/export/provenance.h"

#include "core/io/import/archive.h"
#include "core/io/import/source_file.h"
#include "core/scene/models.h"

#include <QDir>

namespace lariat {
namespace {

Error changedSource(const Model& model) {
    return Error(
        Text::tr("its source, %1, has changed since it was read. Reload the model, which keeps your edits (F5, "
                 "or --reload), or relink it to the file as it was")
            .arg(QDir::toNativeSeparators(model.file.path)));
}

void requireSourceAsRead(const Model& model) {
    if (model.file.awaitsConsent) {
        throw Error(Text::tr("its source, %1, is on another machine. Reload the model (F5, or --reload), and allow "
                             "that folder")
                        .arg(QDir::toNativeSeparators(model.file.path)));
    }
    const SourceState state = apparentStateOf(model.file);
    if (state == SourceState::Missing) {
        throw Error(Text::tr("its source, %1, is missing. Put that back, or relink the model to where it is now")
                        .arg(QDir::toNativeSeparators(model.file.path)));
    }
    if (state == SourceState::Changed && digestOfFile(model.file.path) != model.file.hash) {
        throw changedSource(model);
    }
}

/// The model of the first of `objects` that came from such a file.
ModelId firstSourceOf(const Scene& scene, std::span<const NodeId> objects, const ExportFormat& format) {
    for (const NodeId id : objects) {
        const ModelId model = scene.origin(id).model;
        if (sourceFormatOf(scene, model) == format.source && scene.model(model).baseline) {
            return model;
        }
    }
    const ModelId model = scene.origin(objects.front()).model;
    throw Error(
        (model == none || !scene.model(model).baseline
             ? Text::tr("%1 is written from its source's own statements, and no source is known for %2. If a model "
                        "came from one, replace it with that file")
             : Text::tr("%1 is written from its source's own statements, and Lariat's %1 reader did not read %2"))
            .arg(format.sourceName(), namesOfNodes(scene, objects)));
}

} // namespace

Provenance::Provenance(const Scene& scene, ModelId model)
    : scene_(scene), id_(model), worlds_(baseline().worlds()),
      fromFile_{turnToYUp(scene.model(model).up) * scene.model(model).unit} {}

std::uint32_t Provenance::rowOf(NodeId id) const {
    return id != none && scene_.origin(id).model == id_ ? baseline().rowOf(scene_.origin(id).entity) : none;
}

std::uint32_t Provenance::recordOf(NodeId id) const {
    return rowOf(id) == none ? none : baseline().records[rowOf(id)];
}

std::uint32_t Provenance::recordAbove(NodeId id) const {
    std::uint32_t row = rowOf(id);
    while (row != none && baseline().records[row] == recordOf(id)) {
        row = baseline().parents[row];
    }
    return row == none ? none : baseline().records[row];
}

bool Provenance::isOwnBody(NodeId id) const {
    const std::uint32_t parent = baseline().parents[rowOf(id)];
    return parent != none && baseline().records[parent] == recordOf(id);
}

std::optional<Affine> Provenance::moveOf(NodeId id) const {
    const Affine now = scene_.world(id) * scene_.origin(id).reworked().rebase;
    const Affine placed = model().placing * worlds_[rowOf(id)];
    if (nearlyEqual(now, placed)) {
        return Affine();
    }
    const std::optional<Affine> back = placed.inverse();
    const std::optional<Affine> toFile = (model().placing * fromFile_).inverse();
    if (!back || !toFile) {
        return std::nullopt;
    }
    const Affine move = *toFile * (now * *back) * model().placing * fromFile_;
    const bool isRigid = Affine{glm::transpose(move.linear) * move.linear - Mat3(1.0)}.largestScale() < 1e-6;
    return isRigid && !move.mirrors() ? std::optional(move) : std::nullopt;
}

SourceCheck::SourceCheck(const Scene& scene, const NodeSet& nodes) : scene_(scene) {
    const std::vector<NodeId> objects = (nodes & scene.objects()).toVector();
    const std::vector<Fingerprint> prints = fingerprintsOf(scene.data(), objects);
    std::map<ModelId, Provenance> models;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const NodeId id = objects[i];
        const ModelId model = scene.origin(id).model;
        if (model == none || !scene.model(model).baseline) {
            continue;
        }
        const Provenance& source = models.try_emplace(model, scene, model).first->second;
        const std::uint32_t row = source.rowOf(id);
        if (source.recordOf(id) == none || prints[i].shape != source.baseline().fingerprints[row].shape ||
            !source.moveOf(id)) {
            reshaped_.insert(id);
        } else if (prints[i].look != source.baseline().fingerprints[row].look) {
            painted_.insert(id);
        }
    }
}

void SourceCheck::require(std::span<const NodeId> nodes, const ExportFormat& format, const QString& path,
                          QStringList& notes) try {
    const auto objectsWhere = [&](const auto& holds) {
        std::vector<NodeId> found;
        std::ranges::copy_if(nodes, std::back_inserter(found),
                             [&](NodeId id) { return scene_.isObject(id) && holds(id); });
        return found;
    };
    const std::vector<NodeId> objects = objectsWhere([](NodeId) { return true; });
    if (objects.empty()) {
        return;
    }
    const ModelId model = firstSourceOf(scene_, objects, format);
    if (const auto others = objectsWhere([&](NodeId id) { return scene_.origin(id).model != model; });
        !others.empty()) {
        throw Error(
            Text::tr("it can hold only what came from %1, and so not %2. Leave that out, or write a file for each "
                     "model (--export-each FOLDER --per model)")
                .arg(QFileInfo(scene_.model(model).file.path).fileName(), namesOfNodes(scene_, others)));
    }
    if (const auto changed = objectsWhere([&](NodeId id) { return reshaped_.contains(id); }); !changed.empty()) {
        throw Error(Text::tr("%1 gets the source's own shapes, and these have been reshaped, scaled, mirrored or given "
                             "another pivot: %2. Undo that, leave them out, or choose a format of meshes")
                        .arg(format.sourceName(), namesOfNodes(scene_, changed)));
    }
    if (!present_.contains(model)) {
        requireSourceAsRead(scene_.model(model));
        present_.insert(model);
    }
    if (std::ranges::any_of(objects, [&](NodeId id) { return painted_.contains(id); })) {
        notes << Text::tr("%1 keeps the source's colours, and not those that you have given.").arg(format.sourceName());
    }
} catch (const Error& failure) {
    throwCannotWrite(path, messageOf(failure));
}

ReopenedSource::ReopenedSource(const Model& model, Progress& progress)
    : model_(model), sidecars_(model.file.path, model.options.allowedFolders, warnings_),
      source_{readRegularFile(model.file.path), model.file.path, sidecars_, warnings_, progress, model.options} {
    if (digestOf(viewOf(source_.bytes)) != model.file.hash) {
        throw changedSource(model);
    }
}

QByteArray ReopenedSource::text(const QStringList& extensions) {
    return source_.decode(unpackedModel(source_.bytes, extensions, warnings_));
}

void ReopenedSource::requireSameSidecars() const {
    if (sidecars_.digest() != model_.file.sidecars) {
        throw Error(warnings_.questions().folders.empty()
                        ? Text::tr("a file that its source refers to has changed since it was read. Reload the model, "
                                   "which keeps your edits (F5, or --reload)")
                        : Text::tr("its source refers to files in %1, which must be allowed again. Reload the model")
                              .arg(warnings_.questions().folders.front()));
    }
}

void ReopenedSource::noteBadText(ExportTask& task) const {
    if (warnings_.questions().encoding) {
        task.note(Text::tr("Some of the source's text could not be decoded, and is written as it shows. Read the model "
                           "with its --encoding to keep it."));
    }
}

} // namespace lariat
