#include "core/io/export/export.h"

#include "core/base/error.h"
#include "core/io/export/provenance.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"

#include <QFileInfo>

namespace lariat {
namespace {

void noteEditorState(ExportTask& task, const ExportFormat& format) {
    bool hidden = false;
    bool locked = false;
    for (const NodeId id : task.nodes) {
        hidden |= (task.scene.flags(id) & hiddenFlag) != 0 && (format.isOfMeshes() || !cameHidden(task.scene, id));
        locked |= (task.scene.flags(id) & lockedFlag) != 0;
    }
    if (hidden) {
        task.note(format.has(ExportFormat::Gltf)
                      ? Text::tr("Hidden objects stay so only in programs that know KHR_node_visibility.")
                      : Text::tr("Hidden objects were exported, and will show like the others."));
    }
    if (locked || !task.scene.data().sets.empty()) {
        task.note(Text::tr("Locks and selection sets are kept only in .lariat files."));
    }
}

/// For a file that goes to a slicer in millimetres, where a guess at the source's unit would become a fact.
void noteAssumedUnits(ExportTask& task) {
    NodeSet objects;
    objects.insert(task.objects);
    for (const ModelId id : modelsOf(task.scene, objects)) {
        const Model& model = task.scene.model(id);
        const QFileInfo file(model.file.path);
        if (!model.options.unit && QStringList{"stl", "obj", "ply"}.contains(file.suffix(), Qt::CaseInsensitive)) {
            task.note(Text::tr("%1 states no unit, and was taken to be in metres with Y up. If it is a part for "
                               "printing, read it in millimetres with Z up (--unit mm --up z).")
                          .arg(file.fileName()));
        }
    }
}

/// Tells of what is only in glTF and in documents, if some file is neither.
void noteLosses(const Scene& scene, const ExportPlan& plan, QStringList& notes) {
    const auto isOther = [](const QString& path) { return !formatOfPath(path).has(ExportFormat::Gltf); };
    if (const auto other = std::ranges::find_if(plan.paths, isOther); other != plan.paths.end()) {
        if (const QStringList lost = describeComponents(scene, plan.nodes); !lost.empty()) {
            notes << Text::tr("Left out, since .%1 cannot hold that: %2. glTF can.")
                         .arg(formatOfPath(*other).extension, lost.join(", "));
        }
    }
}

bool hasMechanicalSource(const Scene& scene, const NodeSet& nodes) {
    return std::ranges::any_of(meshesOf(scene, nodes), [&](MeshId id) {
        return std::ranges::any_of(scene.data().meshes[id].assets, &Asset::mechanical);
    });
}

/// The groups above `head` that hold other objects too.
NodeSet holdersOf(const Scene& scene, NodeId head) {
    NodeSet holders;
    const auto isOther = [&](NodeId id) { return scene.isObject(id) && !isWithin(scene, id, head); };
    for (NodeId group = head == none ? none : scene.parent(head); group != none; group = scene.parent(group)) {
        if (!holders.empty() || std::ranges::any_of(scene.subtree(group), isOther)) {
            holders.insert(group);
        }
    }
    return holders;
}

/// Writing would follow a link, perhaps out of the folder. Only a file that the user has named may be one.
void removeLinks(const ExportPlan& plan) {
    for (const QString& file : plan.files.mid(plan.heads.front() == none && plan.models.empty() ? 1 : 0)) {
        if (QFileInfo(file).isSymLink() && !QFile::remove(file)) {
            throwCannotWrite(file, Text::tr("it is a link that cannot be replaced"));
        }
    }
}

/// Refuses what a source's format cannot hold, before any file is written.
QStringList checkSources(const Scene& scene, const ExportPlan& plan) {
    QStringList notes;
    std::optional<SourceCheck> check;
    for (qsizetype i = 0; i < plan.paths.size(); ++i) {
        if (const ExportFormat& format = formatOfPath(plan.paths[i]); !format.isOfMeshes()) {
            (check ? *check : check.emplace(scene, plan.nodes))
                .require(nodesOfFile(scene, plan, i), format, plan.paths[i], notes);
            notes.removeDuplicates();
        }
    }
    return notes;
}

ExportOptions settledFor(const ExportFormat& format, const Scene& scene, const NodeSet& nodes,
                         const ExportOptions& wanted) {
    ExportOptions options = suitedTo(format, wanted);
    if (format.has(ExportFormat::AlwaysPrinting) ||
        (format.has(ExportFormat::Printing) && hasMechanicalSource(scene, nodes))) {
        options.unit = options.unit.value_or(0.001);
        options.zUp = options.zUp.value_or(true);
    }
    options.bakeScale |= format.has(ExportFormat::AlwaysPrinting);
    return options;
}

/// With a `tally`, it only counts the bytes.
QStringList writeFiles(const Scene& source, const ExportPlan& plan, const ExportOptions& wanted, Progress& progress,
                       std::size_t* tally) {
    if (plan.paths.empty()) {
        throw Error(Text::tr("There are no objects to export."));
    }
    QStringList notes = checkSources(source, plan);
    // The files of a plan have one format of meshes at most.
    const auto ofMeshes =
        std::ranges::find_if(plan.paths, [](const QString& path) { return formatOfPath(path).isOfMeshes(); });
    const ExportOptions options = settledFor(
        formatOfPath(ofMeshes == plan.paths.end() ? plan.paths.front() : *ofMeshes), source, plan.nodes, wanted);
    const bool isGltf = ofMeshes != plan.paths.end() && formatOfPath(*ofMeshes).has(ExportFormat::Gltf);
    const Scene prepared =
        preparedScene(options.bakeScale && !isGltf ? frozen(source) : source, plan.nodes, options, notes, progress);
    noteLosses(source, plan, notes);
    std::any carried;
    if (tally == nullptr) {
        removeLinks(plan);
    }
    for (qsizetype i = 0; i < plan.paths.size(); ++i) {
        progress.report(i, plan.heads.size());
        Progress unwatched;
        const ExportFormat& format = formatOfPath(plan.paths[i]);
        const Scene& scene = format.isOfMeshes() ? prepared : source;
        ExportTask task(scene, nodesOfFile(scene, plan, i), plan.paths[i],
                        format.isOfMeshes() ? options : suitedTo(format, options),
                        plan.paths.size() == 1 ? progress : unwatched);
        if (task.objects.empty() && (!format.has(ExportFormat::Gltf) || (plan.nodes & scene.markers()).empty())) {
            throwCannotWrite(task.path, Text::tr("there are no objects to export"));
        }
        task.tally = tally;
        task.carried = &carried;
        task.isAllOfModel = plan.heads[i] == none;
        task.holders = holdersOf(scene, plan.heads[i]);
        task.isLonePart = plan.loneParts;
        noteEditorState(task, format);
        if (format.has(ExportFormat::AlwaysPrinting) || (format.isOfMeshes() && options.unit && !wanted.unit)) {
            noteAssumedUnits(task);
        }
        format.write(task);
        notes += task.notes;
        notes.removeDuplicates();
    }
    return notes;
}

} // namespace

ExportOptions optionsFor(ExportPreset preset) {
    return preset == ExportPreset::Web
               ? ExportOptions{.compression = Compression::Meshopt, .gpuInstances = true, .textureSize = 2048}
               : ExportOptions{.bakeScale = true};
}

ExportOptions suitedTo(const ExportFormat& format, ExportOptions options) {
    if (!format.has(ExportFormat::UnitAndAxis)) {
        options.unit.reset();
        options.zUp.reset();
    }
    if (!format.has(ExportFormat::Gltf)) {
        options.compression = Compression::None;
        options.gpuInstances = false;
        options.bakeScale = false;
    }
    if (!format.isOfMeshes()) {
        options.atOrigin = false;
        options.textureSize = 0;
        options.properties |= format.source == SourceFormat::Step;
    }
    return options;
}

QStringList writePlan(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    return writeFiles(scene, plan, options, progress, nullptr);
}

ExportTrial tryExport(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    ExportTrial trial{.files = plan.heads.size()};
    trial.notes = writeFiles(scene, plan, options, progress, &trial.bytes);
    return trial;
}

} // namespace lariat
