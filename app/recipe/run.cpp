#include "app/recipe/run.h"

#include "core/base/error.h"
#include "core/io/document/output_file.h"

#include <QDir>

namespace lariat {

void OutputFolder::checkName(const QString& name) {
    if (name.isEmpty()) {
        throw Error(Text::tr("The name to write under is missing."));
    }
    if (QDir::isAbsolutePath(name) || QDir::fromNativeSeparators(name).split('/').contains("..")) {
        throw Error(Text::tr("A recipe writes only in its output folder, and \"%1\" leads out of that.").arg(name));
    }
}

QString OutputFolder::claim(const QString& name) {
    checkName(name);
    QString path = QDir::cleanPath(path_);
    for (const QString& part : QDir::fromNativeSeparators(name).split('/', Qt::SkipEmptyParts)) {
        if (!QDir().mkpath(path)) {
            throwCannotWrite(path, Text::tr("the folder cannot be made"));
        }
        path = QDir::cleanPath(path + '/' + part);
        if (QFileInfo(path).isSymLink()) {
            throwCannotWrite(path, Text::tr("it is a link, which a recipe does not follow"));
        }
    }
    if (claimed_.contains(path)) {
        throwCannotWrite(path, Text::tr("this run has written it already. Put {name} in the name, and give each "
                                        "input a name of its own"));
    }
    claimed_.insert(path);
    return path;
}

} // namespace lariat
