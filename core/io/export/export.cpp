#include "core/io/export/export.h"

#include "core/base/error.h"
#include "core/io/export/names.h"
#include "core/io/export/preparing.h"
#include "core/io/export/task.h"
#include "core/scene/hierarchy.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

using FormatWriter = void (*)(ExportTask&);

FormatWriter writerOf(const QString& path) {
    constexpr std::array<FormatWriter, exportFormats.size()> formats{writeGlb, writeGltf, writeObj, writeStl, writePly};
    const QString extension = QFileInfo(path).suffix().toLower();
    for (std::size_t i = 0; i < formats.size(); ++i) {
        if (extension == exportFormats[i]) {
            return formats[i];
        }
    }
    throwCannotWrite(path, Text::tr("its name must end in .glb, .gltf, .obj, .stl or .ply"));
}

void noteEditorState(ExportTask& task) {
    NodeFlags flags = 0;
    for (const NodeId id : task.nodes) {
        flags |= task.scene.flags(id);
    }
    if ((flags & hiddenFlag) != 0) {
        task.note(Text::tr("Hidden objects were exported, and will show like the others."));
    }
    if ((flags & lockedFlag) != 0 || !task.scene.data().sets.empty()) {
        task.note(Text::tr("Locks and selection sets are kept only in .lariat files."));
    }
}

/// An export, or with a `tally` only a count of its bytes.
class Exporter {
public:
    /// `nodes` must hold their ancestors.
    Exporter(const Scene& scene, const NodeSet& nodes, ExportOptions options, Progress& progress, std::size_t* tally)
        : scene_(options.bakeScale ? withScaleBaked(scene, nodes, progress) : scene), options_(std::move(options)),
          tally_(tally) {
        if (options_.textureSize > 0) {
            scene_ = withTexturesWithin(scene_, nodes, options_.textureSize, notes, progress);
        }
    }

    void write(std::vector<NodeId> nodes, const QString& path, Progress& progress) {
        const FormatWriter writer = writerOf(path);
        ExportTask task(scene_, std::move(nodes), path, suitedTo(QFileInfo(path).suffix(), options_), progress);
        task.tally = tally_;
        noteEditorState(task);
        writer(task);
        notes += task.notes;
        notes.removeDuplicates();
    }

    QStringList notes;

private:
    Scene scene_;
    ExportOptions options_;
    std::size_t* tally_;
};

/// In the tree's order, from the model down.
std::vector<NodeId> nodesOfFile(const Scene& scene, const ExportPlan& plan, NodeId head) {
    std::vector<NodeId> nodes = pathTo(scene, head);
    std::ranges::copy_if(scene.subtree(head).subspan(1), std::back_inserter(nodes),
                         [&](NodeId id) { return plan.nodes.contains(id); });
    return nodes;
}

QStringList filesFor(const Scene& scene, std::vector<NodeId> nodes, const QString& path, const Inputs& inputs) {
    QStringList files{path};
    if (writerOf(path) == writeObj) {
        Progress unwatched;
        files +=
            objCompanions(scene, ExportTask(scene, std::move(nodes), path, {}, unwatched).materials(), path, inputs);
    }
    return files;
}

/// Writing would follow a link, perhaps out of the folder.
void removeLinks(const QStringList& files) {
    for (const QString& file : files) {
        if (QFileInfo(file).isSymLink() && !QFile::remove(file)) {
            throwCannotWrite(file, Text::tr("it is a link that cannot be replaced"));
        }
    }
}

QStringList writeOne(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                     Progress& progress, std::size_t* tally) {
    const NodeSet wanted = withAncestors(scene, nodes & scene.nodes());
    std::vector<NodeId> ordered;
    std::ranges::copy_if(scene.order(), std::back_inserter(ordered), [&](NodeId id) { return wanted.contains(id); });
    Exporter exporter(scene, wanted, options, progress, tally);
    exporter.write(std::move(ordered), path, progress);
    return exporter.notes;
}

QStringList writeAll(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress,
                     std::size_t* tally) {
    if (plan.paths.empty()) {
        throw Error(Text::tr("There are no objects to export."));
    }
    if (const QString folder = QFileInfo(plan.paths.front()).path(); tally == nullptr && !QDir().mkpath(folder)) {
        throwCannotWrite(folder, Text::tr("the folder cannot be made"));
    }
    Exporter exporter(scene, plan.nodes, options, progress, tally);
    for (qsizetype i = 0; i < plan.paths.size(); ++i) {
        progress.report(i, plan.heads.size());
        const std::vector<NodeId> nodes = nodesOfFile(scene, plan, plan.heads[i]);
        if (tally == nullptr) {
            removeLinks(filesFor(scene, nodes, plan.paths[i], options.inputs));
        }
        Progress unwatched;
        exporter.write(nodes, plan.paths[i], unwatched);
    }
    return exporter.notes;
}

} // namespace

ExportOptions optionsFor(ExportPreset preset) {
    return preset == ExportPreset::Web
               ? ExportOptions{.compression = Compression::Meshopt, .gpuInstances = true, .textureSize = 2048}
               : ExportOptions{.bakeScale = true};
}

ExportOptions suitedTo(const QString& format, ExportOptions options) {
    if (format.startsWith("gl", Qt::CaseInsensitive)) { // it is always in metres, with Y up
        options.unit = 1;
        options.zUp = false;
    } else {
        options.compression = Compression::None;
        options.gpuInstances = false;
        options.bakeScale = false;
    }
    return options;
}

QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                        Progress& progress) {
    return writeOne(scene, nodes, path, options, progress, nullptr);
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
    ExportPlan plan;
    plan.nodes = withAncestors(scene, nodes & scene.nodes());
    UniqueNames names;
    const QDir directory(folder);
    for (const NodeId id : ((nodes & scene.objects()) - withDescendants(scene, groups)) | groups) {
        const QString stem = names.claim(safeFileName(QString::fromStdString(scene.name(id)), longestObjectName));
        const QString path = directory.filePath(stem + '.' + format);
        inputs.refuseToReplace(path);
        plan.heads.push_back(id);
        plan.paths.append(path);
        for (const QString& file : filesFor(scene, nodesOfFile(scene, plan, id), path, inputs)) {
            if (const QFileInfo info(file); info.exists() || info.isSymLink()) {
                plan.existing.append(file);
            }
        }
    }
    return plan;
}

QStringList exportEach(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    return writeAll(scene, plan, options, progress, nullptr);
}

std::size_t exportSize(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                       Progress& progress) {
    std::size_t bytes = 0;
    writeOne(scene, nodes, path, options, progress, &bytes);
    return bytes;
}

std::size_t exportSize(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    std::size_t bytes = 0;
    writeAll(scene, plan, options, progress, &bytes);
    return bytes;
}

} // namespace lariat
