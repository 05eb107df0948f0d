#include "core/io/import/import_model.h"

#include "core/io/import/readers.h"

#include <QFileInfo>

namespace lariat {

Contents importModel(const QString& path, const ImportOptions& options, Progress& progress, Cleanup cleanup,
                     const step::Kernel* kernel) {
    const QFileInfo file(path);
    Warnings warnings;
    Companions companions(file.absolutePath(), warnings);
    const QString stem = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    const Source source{readRegularFile(path),  stem, companions, warnings, progress, file.suffix().toLower(), cleanup,
                        {kernel, options, path}};
    Contents contents;
    try {
        contents.scene = readModel(source, options);
    } catch (const Error& error) { // what was left out may be why nothing is left
        throw Error((QStringList(messageOf(error)) + warnings.list().mid(0, 3)).join(' '));
    }
    contents.warnings = warnings.list();
    contents.sources = QStringList(file.canonicalFilePath()) + companions.found();
    progress.report(1.0);
    return contents;
}

} // namespace lariat
