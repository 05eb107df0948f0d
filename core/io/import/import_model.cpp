#include "core/io/import/import_model.h"

#include "core/io/import/convert/convert.h"
#include "core/io/import/convert/reader.h"
#include "core/io/import/readers.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// The formats that are still written out again for Assimp.
bool isMended(const Source& source) {
    const QString extension = source.bytes.startsWith("glTF") ? "glb" : source.extension;
    return QStringList{"gltf", "glb", "3mf", "ifc", "ifczip"}.contains(extension) &&
           !ownExtensions().contains(extension) && !source.bytes.isEmpty() && !source.bytes.startsWith("version http");
}

SceneData readMended(const Source& source, const ImportOptions& options) {
    Assimp::Importer importer;
    const Mended mended = mend(source.extension.toStdString(), source);
    return convert::convertScene(convert::readWithAssimp(importer, mended, source, source.progress), mended, source,
                                 options);
}

} // namespace

Contents importModel(const QString& path, const ImportOptions& options, Progress& progress, Cleanup cleanup) {
    const QFileInfo file(path);
    Warnings warnings;
    Companions companions(file.absolutePath(), warnings);
    const QString stem = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    const Source source{readRegularFile(path), stem, companions, warnings, progress, file.suffix().toLower(), cleanup};
    Contents contents;
    try {
        const bool mended = options.reader == ReaderChoice::Own && isMended(source);
        contents.scene = mended ? readMended(source, options) : readModel(source, options);
    } catch (const Error& error) { // what was left out may be why nothing is left
        throw Error((QStringList(messageOf(error)) + warnings.list().mid(0, 3)).join(' '));
    }
    contents.warnings = warnings.list();
    contents.sources = QStringList(file.canonicalFilePath()) + companions.found();
    progress.report(1.0);
    return contents;
}

} // namespace lariat
