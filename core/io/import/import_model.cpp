#include "core/io/import/import_model.h"

#include "core/io/import/convert/convert.h"
#include "core/io/import/convert/reader.h"

#include <QFileInfo>

namespace lariat {

QStringList importPatterns() {
    // Assimp also claims files that hold no model, or whose extension is mostly that of something else.
    static const QStringList unlisted{"bvh", "csm", "enff", "md5anim", "md5camera", "mot", "raw", "uc", "xml"};
    QStringList patterns{"*.vrm"};
    for (const QString& extension : assimpExtensions()) {
        if (!unlisted.contains(extension)) {
            patterns.append("*." + extension);
        }
    }
    patterns.sort();
    patterns.removeDuplicates();
    return patterns;
}

Contents importModel(const QString& path, const ImportOptions& options, Progress& progress, Cleanup cleanup) {
    const QFileInfo file(path);
    Warnings warnings;
    Companions companions(file.absolutePath(), warnings);
    const QString stem = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    const Source source{readRegularFile(path), companions, warnings, stem};
    const QString extension = file.suffix().toLower();
    if (!source.bytes.startsWith("glTF") && !assimpExtensions().contains(extension)) {
        throw Error(Text::tr("Its extension is not that of a format that Lariat reads."));
    }
    progress.report(0.05);
    auto importer = std::make_unique<Assimp::Importer>();
    Contents contents;
    try {
        const Mended mended = mend(extension.toStdString(), source);
        progress.report(0.1);
        const aiScene& read = readWithAssimp(*importer, mended, source, progress);
        progress.report(0.8);
        contents.scene = convertScene(read, mended, source, options);
    } catch (const Error& error) { // what was left out may be why nothing is left
        throw Error((QStringList(messageOf(error)) + warnings.list().mid(0, 3)).join(' '));
    }
    contents.warnings = warnings.list();
    contents.sources = QStringList(file.canonicalFilePath()) + companions.found();
    progress.report(0.95);
    if (cleanup == Cleanup::LeaveToExit) {
        [[maybe_unused]] static Assimp::Importer* volatile kept = nullptr;
        kept = importer.release();
    }
    return contents;
}

} // namespace lariat
