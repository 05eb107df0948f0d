#include "core/io/export/export.h"

#include "core/base/error.h"
#include "core/io/export/task.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

const ExportFormat& formatOfPath(const QString& path) {
    const ExportFormat* const format = exportFormatOf(QFileInfo(path).suffix());
    if (format == nullptr) {
        throwCannotWrite(path, Text::tr("its name must end in .%1").arg(exportExtensions().join(", .")));
    }
    return *format;
}

void noteEditorState(ExportTask& task, const ExportFormat& format) {
    bool hidden = false;
    bool locked = false;
    for (const NodeId id : task.nodes) {
        hidden |= (task.scene.flags(id) & hiddenFlag) != 0;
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

bool hasMechanicalSource(const Scene& scene, const NodeSet& nodes) {
    return std::ranges::any_of(meshesOf(scene, nodes), [&](MeshId id) {
        return std::ranges::any_of(scene.data().meshes[id].assets, &Asset::mechanical);
    });
}

/// In the tree's order, from the model down.
std::vector<NodeId> nodesOfFile(const Scene& scene, const ExportPlan& plan, NodeId head) {
    std::vector<NodeId> nodes = pathTo(scene, head);
    std::ranges::copy_if(head == none ? scene.order() : scene.subtree(head).subspan(1), std::back_inserter(nodes),
                         [&](NodeId id) { return plan.nodes.contains(id); });
    return nodes;
}

void addFile(ExportPlan& plan, const Scene& scene, NodeId head, const QString& path, const Inputs& inputs) {
    inputs.refuseToReplace(path);
    plan.heads.push_back(head);
    plan.paths.append(path);
    plan.files.append(path);
    if (const ExportFormat& format = formatOfPath(path); format.sidecars != nullptr) {
        Progress unwatched;
        plan.files += format.sidecars({scene, nodesOfFile(scene, plan, head), path, {.inputs = inputs}, unwatched});
    }
}

/// Writing would follow a link, perhaps out of the folder. Only a file that the user has named may be one.
void removeLinks(const ExportPlan& plan) {
    for (const QString& file : plan.files.mid(plan.heads.front() == none ? 1 : 0)) {
        if (QFileInfo(file).isSymLink() && !QFile::remove(file)) {
            throwCannotWrite(file, Text::tr("it is a link that cannot be replaced"));
        }
    }
}

/// With a `tally`, it only counts the bytes.
QStringList writeFiles(const Scene& source, const ExportPlan& plan, ExportOptions options, Progress& progress,
                       std::size_t* tally) {
    if (plan.paths.empty()) {
        throw Error(Text::tr("There are no objects to export."));
    }
    const ExportFormat& format = formatOfPath(plan.paths.front());
    options = suitedTo(format, options);
    if (format.has(ExportFormat::Printing) && hasMechanicalSource(source, plan.nodes)) {
        options.unit = options.unit.value_or(0.001);
        options.zUp = options.zUp.value_or(true);
    }
    QStringList notes;
    Scene scene = options.bakeScale ? withScaleBaked(source, plan.nodes, progress) : source;
    if (options.textureSize > 0) {
        scene = withTexturesWithin(scene, plan.nodes, options.textureSize, notes, progress);
    }
    if (tally == nullptr) {
        removeLinks(plan);
    }
    for (qsizetype i = 0; i < plan.paths.size(); ++i) {
        progress.report(i, plan.heads.size());
        Progress unwatched;
        ExportTask task(scene, nodesOfFile(scene, plan, plan.heads[i]), plan.paths[i], options,
                        plan.paths.size() == 1 ? progress : unwatched);
        task.tally = tally;
        noteEditorState(task, format);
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
    return options;
}

ExportPlan planExport(const Scene& scene, const NodeSet& nodes, const QString& path, const Inputs& inputs) {
    ExportPlan plan{withAncestors(scene, nodes & scene.nodes())};
    addFile(plan, scene, none, path, inputs);
    return plan;
}

NodeSet groupsForFiles(const Scene& scene, const NodeSet& nodes, const NodeSet& selection) {
    const NodeSet objects = nodes & scene.objects();
    const NodeSet holders = withAncestors(scene, objects) - objects;
    NodeSet chosen;
    NodeSet tooLarge;
    for (const NodeId id : topmost(scene, selection & holders)) {
        if (scene.parent(id) != none) {
            chosen.insert(id);
            tooLarge.insert(scene.parent(id));
        }
    }
    if (chosen.empty() && !objects.empty()) {
        const std::vector<NodeId> all(objects.begin(), objects.end());
        if (const NodeId whole = commonParent(scene, all); whole != none) {
            tooLarge.insert(whole);
        }
    }
    NodeSet groups;
    groups.insert(topmost(scene, holders - withAncestors(scene, tooLarge)));
    return groups;
}

ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder, const QString& format,
                          const Inputs& inputs, const NodeSet& groups) {
    ExportPlan plan{withAncestors(scene, nodes & scene.nodes())};
    UniqueNames names;
    const QDir directory(folder);
    for (const NodeId id : ((nodes & scene.objects()) - withDescendants(scene, groups)) | groups) {
        const QString stem = names.claim(safeFileName(QString::fromStdString(scene.name(id)), longestObjectName));
        addFile(plan, scene, id, directory.filePath(stem + '.' + format), inputs);
    }
    return plan;
}

QStringList exportPlan(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    return writeFiles(scene, plan, options, progress, nullptr);
}

std::size_t exportSize(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    std::size_t bytes = 0;
    writeFiles(scene, plan, options, progress, &bytes);
    return bytes;
}

} // namespace lariat
