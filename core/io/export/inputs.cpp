#include "core/io/export/inputs.h"

#include "core/base/error.h"
#include "core/io/lariat/output_file.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// Where `path` leads, whether or not a file is there yet.
QString resolved(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath()
                         : QFileInfo(file.absolutePath()).canonicalFilePath() + '/' + file.fileName();
}

} // namespace

void Inputs::add(const QStringList& paths) {
    for (const QString& path : paths) {
        paths_.insert(resolved(path));
        foldedPaths_.insert(resolved(path).toCaseFolded());
    }
}

bool Inputs::contains(const QString& path) const {
    return QFileInfo::exists(path) && paths_.contains(resolved(path));
}

void Inputs::refuseToReplace(const QString& path) const {
    if (contains(path)) {
        throwCannotWrite(path, Text::tr("it is the input, or a file that the input needs. Choose another name"));
    }
}

bool Inputs::clashesWith(const QString& path) const {
    return foldedPaths_.contains(resolved(path).toCaseFolded());
}

} // namespace lariat
