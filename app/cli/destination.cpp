#include "app/cli/destination.h"

#include "app/cli/terminal.h"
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

Destination::Destination(const Arguments& arguments, QString file)
    : file_(std::move(file)), folder_(arguments.value("export-each")),
      format_(exportFormats[arguments.choice("format").value_or(0)]), overwrite_(arguments.has("overwrite")),
      options_{arguments.read("export-unit", parseUnit).value_or(1), arguments.choice("export-up") == 1,
               arguments.has("at-origin"), !arguments.has("no-properties")},
      operations_(arguments) {
    if (!exists() && (arguments.has(Topic::Operation) || arguments.has(Topic::Export))) {
        throw UsageError(Text::tr("Operations and export options need --export FILE or --export-each FOLDER."));
    }
    if (folder_.isEmpty() && arguments.has("format")) {
        throw UsageError(Text::tr("--format goes with --export-each. A single file's format is its extension."));
    }
    if (!file_.isEmpty() && !folder_.isEmpty()) {
        throw UsageError(Text::tr("Give an output file or --export-each, not both."));
    }
    if (exists()) {
        checkFormats(arguments);
        options_.inputs.add({arguments.files().front()});
    }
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
    if (format == "lariat" && arguments.has("at-origin")) {
        throw UsageError(Text::tr("--at-origin is not for .lariat files."));
    }
}

void Destination::write(const Contents& contents) const {
    Scene scene(contents.scene);
    ExportOptions options = options_;
    options.inputs.add(contents.sources);
    operations_.apply(scene);
    if (!folder_.isEmpty()) {
        writeEach(scene, options);
    } else if (isDocumentPath(file_)) {
        const NodeSet selection = settled(scene, withDescendants(scene, contents.selection));
        Contents document = contentsOf(scene, selection, contents.view);
        if (!options.properties) {
            dropProperties(document.scene);
        }
        writeDocument(file_, document);
    } else {
        warn(withProgress(Text::tr("Writing"), [&](Progress& progress) {
            return exportNodes(scene, scene.nodes(), file_, options, progress);
        }));
    }
}

void Destination::writeEach(const Scene& scene, const ExportOptions& options) const {
    const ExportPlan plan = planExportEach(scene, scene.nodes(), folder_, format_, options.inputs);
    if (!plan.existing.empty() && !overwrite_) {
        throw Error(
            Text::tr("Nothing was written, since it would replace %1 (%2 in all). Add --overwrite to allow that.")
                .arg(plan.existing.front(), formatCount(plan.existing.size())));
    }
    warn(withProgress(Text::tr("Writing"),
                      [&](Progress& progress) { return exportEach(scene, plan, options, progress); }));
}

} // namespace lariat::cli
