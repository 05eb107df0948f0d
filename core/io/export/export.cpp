#include "core/io/export/export.h"

#include "core/base/error.h"
#include "core/io/export/names.h"
#include "core/io/export/task.h"
#include "core/scene/hierarchy.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

struct Format {
    void (*write)(ExportTask&);
    bool fixesUnitAndAxis;
};

/// In the order of `exportFormats`.
constexpr std::array<Format, exportFormats.size()> formats{
    {{writeGlb, true}, {writeGltf, true}, {writeObj, false}, {writeStl, false}, {writePly, false}}};

const Format& formatOf(const QString& path) {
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

QStringList writeFile(const Scene& scene, std::vector<NodeId> nodes, const QString& path, ExportOptions options,
                      Progress& progress) {
    const Format& format = formatOf(path);
    if (format.fixesUnitAndAxis) {
        options.unit = 1;
        options.zUp = false;
    }
    ExportTask task(scene, std::move(nodes), path, options, progress);
    noteEditorState(task);
    format.write(task);
    return task.notes;
}

QStringList filesFor(const Scene& scene, NodeId object, const QString& path, const Inputs& inputs) {
    QStringList files{path};
    if (formatOf(path).write == writeObj) {
        files += objCompanions(scene, scene.mesh(object).materials, path, inputs);
    }
    return files;
}

} // namespace

QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                        Progress& progress) {
    const NodeSet wanted = withAncestors(scene, nodes & scene.nodes());
    std::vector<NodeId> ordered;
    std::ranges::copy_if(scene.order(), std::back_inserter(ordered), [&](NodeId id) { return wanted.contains(id); });
    return writeFile(scene, std::move(ordered), path, options, progress);
}

ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder, const QString& format,
                          const Inputs& inputs) {
    ExportPlan plan;
    UniqueNames names;
    const QDir directory(folder);
    for (const NodeId id : nodes& scene.objects()) {
        const QString stem = names.claim(safeFileName(QString::fromStdString(scene.name(id)), longestObjectName));
        const QString path = directory.filePath(stem + '.' + format);
        inputs.refuseToReplace(path);
        plan.objects.push_back(id);
        plan.paths.append(path);
        for (const QString& file : filesFor(scene, id, path, inputs)) {
            if (const QFileInfo info(file); info.exists() || info.isSymLink()) {
                plan.existing.append(file);
            }
        }
    }
    return plan;
}

QStringList exportEach(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress) {
    if (plan.paths.empty()) {
        throw Error(Text::tr("There are no objects to export."));
    }
    if (const QString folder = QFileInfo(plan.paths.front()).path(); !QDir().mkpath(folder)) {
        throwCannotWrite(folder, Text::tr("the folder cannot be made"));
    }
    QStringList notes;
    for (qsizetype i = 0; i < plan.paths.size(); ++i) {
        progress.report(i, plan.objects.size());
        for (const QString& file : filesFor(scene, plan.objects[i], plan.paths[i], options.inputs)) {
            // Writing would follow the link, perhaps out of the folder.
            if (QFileInfo(file).isSymLink() && !QFile::remove(file)) {
                throwCannotWrite(file, Text::tr("it is a link that cannot be replaced"));
            }
        }
        Progress unwatched;
        notes += writeFile(scene, pathTo(scene, plan.objects[i]), plan.paths[i], options, unwatched);
        notes.removeDuplicates();
    }
    return notes;
}

} // namespace lariat
