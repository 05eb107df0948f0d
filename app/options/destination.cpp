#include "app/options/destination.h"

#include "app/options/export_flags.h"
#include "core/base/units.h"
#include "core/io/document/format.h"
#include "core/io/document/output_file.h"
#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

#include <QDir>
#include <QFileInfo>

namespace lariat::cli {
namespace {

/// Throws the `Error` that making `folder`, or a file in it, would end in.
void requireWritableFolder(const QString& folder) {
    QFileInfo nearest(folder);
    while (!nearest.exists() && !nearest.isRoot()) {
        nearest.setFile(QFileInfo(QDir::cleanPath(nearest.absoluteFilePath())).path());
    }
    if (!nearest.isDir() || !nearest.isWritable()) {
        throwCannotWrite(folder, Text::tr("the folder cannot be made, or written to"));
    }
}

/// A mesh's extras go too, since they are its objects' properties.
void dropProperties(SceneData& scene) {
    std::ranges::fill(scene.properties.writable(), nullptr);
    for (Mesh& mesh : scene.meshes.writable()) {
        mesh.extras.erase("mesh");
    }
}

} // namespace

Destination::Destination(const Arguments& arguments, QString file, QString folder)
    : file_(std::move(file)), folder_(std::move(folder)),
      format_(exportFormats[arguments.choice("format").value_or(0)]), overwrite_(arguments.has("overwrite")),
      perGroup_(arguments.choice("per") == 1), options_(exportOptionsOf(arguments)), operations_(arguments) {
    if (!exists() && (arguments.has(Topic::Operation) || arguments.has(Topic::Export))) {
        throw UsageError(Text::tr("Operations and export options need --export FILE or --export-each FOLDER."));
    }
    if (folder_.isEmpty() && arguments.has("format")) {
        throw UsageError(Text::tr("--format goes with --export-each. A single file's format is its extension."));
    }
    if (folder_.isEmpty() && arguments.has("per")) {
        throw UsageError(Text::tr("--per goes with --export-each."));
    }
    if (!file_.isEmpty() && !folder_.isEmpty()) {
        throw UsageError(Text::tr("Give an output file or --export-each, not both."));
    }
    if (exists()) {
        checkFormats(arguments);
    }
}

void Destination::prepare(const Inputs& inputs) {
    options_.inputs = inputs;
    if (!file_.isEmpty()) {
        options_.inputs.refuseToReplace(file_);
        const OutputFile trial(file_);
    } else if (!folder_.isEmpty()) {
        requireWritableFolder(folder_);
    }
}

void Destination::checkFormats(const Arguments& arguments) const {
    const QString format = file_.isEmpty() ? format_ : QFileInfo(file_).suffix().toLower();
    if (format != "lariat" && std::ranges::none_of(exportFormats, [&](const char* known) { return format == known; })) {
        throw UsageError(
            Text::tr("Cannot write %1: its name must end in .lariat, .glb, .gltf, .obj, .stl or .ply.").arg(file_));
    }
    if ((format == "lariat" || format.startsWith("gl")) && (options_.unit != 1 || options_.zUp)) {
        throw UsageError(
            Text::tr(
                "A .%1 file is always in metres with Y up. --export-unit and --export-up are for OBJ, STL and PLY.")
                .arg(format));
    }
    for (const char* flag : {"at-origin", "texture-size"}) {
        if (format == "lariat" && arguments.has(flag)) {
            throw UsageError(Text::tr("--%1 is not for .lariat files.").arg(flag));
        }
    }
    for (const char* flag : {"compress", "gpu-instances", "bake-scale", "preset"}) {
        if (!format.startsWith("gl") && arguments.has(flag)) {
            throw UsageError(Text::tr("--%1 is only for .glb and .gltf files.").arg(flag));
        }
    }
}

Destination::Written Destination::write(const Contents& contents, Progress& progress) const {
    Written written;
    const Contents changed = operations_.apply(contents, progress, written.reports);
    const Scene scene(changed.scene);
    ExportOptions options = options_;
    options.inputs.add(contents.sources);
    if (!folder_.isEmpty()) {
        written.warnings = writeEach(scene, changed.selection, options, progress);
    } else if (isDocumentPath(file_)) {
        const NodeSet selection = settled(scene, withDescendants(scene, changed.selection));
        Contents document = contentsOf(scene, selection, contents.view);
        if (!options.properties) {
            dropProperties(document.scene);
        }
        writeDocument(file_, document);
    } else {
        written.warnings = exportNodes(scene, scene.nodes(), file_, options, progress);
    }
    return written;
}

QStringList Destination::writeEach(const Scene& scene, const NodeSet& selection, const ExportOptions& options,
                                   Progress& progress) const {
    const NodeSet groups = perGroup_ ? groupsForFiles(scene, scene.nodes(), selection) : NodeSet();
    const ExportPlan plan = planExportEach(scene, scene.nodes(), folder_, format_, options.inputs, groups);
    if (!plan.existing.empty() && !overwrite_) {
        throw Error(
            Text::tr("Nothing was written, since it would replace %1 (%2 in all). Add --overwrite to allow that.")
                .arg(plan.existing.front(), formatCount(plan.existing.size())));
    }
    return exportEach(scene, plan, options, progress);
}

} // namespace lariat::cli
