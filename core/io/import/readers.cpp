#include "core/io/import/readers.h"
#include "core/base/os/files.h"
#include "core/io/import/source_file.h"
#include "core/io/lariat/format.h"

namespace lariat {
namespace {

/// Every other format goes to Assimp.
const std::map<QString, Reader>& readers() {
    static const std::map<QString, Reader> table{
        {"3mf", readThreeMf}, {"dxf", readDxf},   {"glb", readGltf}, {"gltf", readGltf}, {"ifc", readIfc},
        {"ifczip", readIfc},  {"iges", readIges}, {"igs", readIges}, {"obj", readObj},   {"ply", readPly},
        {"step", readStep},   {"stl", readStl},   {"stp", readStep}, {"stpz", readStep}, {"vrm", readGltf},
    };
    return table;
}

Reader readerFor(const Source& source) {
    const QString extension = source.bytes.startsWith("glTF") ? "glb" : source.extension;
    const auto own = readers().find(extension);
    if (own == readers().end() && !assimpExtensions().contains(extension)) {
        throw Error(Text::tr("Its extension is not that of a format that Lariat reads."));
    }
    return own == readers().end() || source.options.reader == ReaderChoice::Assimp ? readWithAssimp : own->second;
}

/// The meshes of one file have one asset, or none.
void markMechanical(SceneData& scene) {
    if (scene.meshes.empty()) {
        return;
    }
    const std::vector<AssetPtr>& stated = scene.meshes.at(0).assets;
    const auto asset = std::make_shared<Asset>(stated.empty() ? Asset() : *stated.front());
    asset->mechanical = true;
    for (Mesh& mesh : scene.meshes.writable()) {
        mesh.assets = {asset};
    }
}

} // namespace

QStringList ownExtensions() {
    QStringList extensions;
    for (const auto& row : readers()) {
        extensions.append(row.first);
    }
    return extensions;
}

bool hasExactSurfaces(const QString& path) {
    return isCadPath(path) || path.section('.', -1).startsWith("ifc", Qt::CaseInsensitive);
}

bool isCadPath(const QString& path) {
    const auto row = readers().find(QFileInfo(path).suffix().toLower());
    return row != readers().end() && (row->second == readStep || row->second == readIges);
}

QStringList importPatterns() {
    // Assimp also claims files that hold no model, or whose extension is mostly that of something else.
    static const QStringList unlisted{"bvh", "csm", "enff", "md5anim", "md5camera", "mot", "raw", "uc", "xml"};
    QStringList patterns;
    for (const QString& extension : ownExtensions() + assimpExtensions()) {
        if (!unlisted.contains(extension)) {
            patterns.append("*." + extension);
        }
    }
    patterns.sort();
    patterns.removeDuplicates();
    return patterns;
}

bool namesAModel(const QString& path) {
    return isDocumentPath(path) || importPatterns().contains("*." + QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

SceneData readModel(const Source& source) {
    const Reader read = readerFor(source);
    if (trimmed(viewOf(source.bytes)).empty()) {
        throw Error(Text::tr("The file is empty."));
    }
    if (source.bytes.startsWith("version https://git-lfs")) {
        throw Error(Text::tr("It is a Git LFS pointer: the model itself has not been fetched."));
    }
    SceneBuilder builder;
    read(source, builder);
    SceneData scene = std::move(builder).finish(source.stem().toStdString(), source.options, source.warnings);
    if (isCadPath(source.path) || source.extension == "3mf" || source.extension == "amf") {
        markMechanical(scene);
    }
    return scene;
}

Contents importModel(const QString& path, const ImportOptions& options, Progress& progress, Warnings& warnings,
                     Cleanup cleanup, const step::Kernel* kernel) {
    SidecarFiles sidecars(path, options.allowedFolders, warnings);
    Contents contents;
    try {
        SourceFile file = sourceFileAt(path); // first, so that a change during the reading counts as one
        const Source source{readRegularFile(path), path, sidecars, warnings, progress, options, cleanup, kernel};
        contents.scene = readModel(source);
        file.hash = digestOf(viewOf(source.bytes));
        file.sidecars = sidecars.digest();
        contents.scene.models[0].file = file;
    } catch (const Error& error) { // what was left out may be why nothing is left
        QStringList causes = QStringList(messageOf(error)) + warnings.list().mid(0, 3);
        causes.removeDuplicates();
        throw Error(causes.join(' '));
    }
    contents.warnings = warnings.list();
    contents.inputs = QStringList(os::canonicalPath(path)) + sidecars.found();
    progress.report(1.0);
    return contents;
}

} // namespace lariat
