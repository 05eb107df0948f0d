#include "core/io/export/paths.h"

#include "core/base/error.h"
#include "core/base/os/files.h"
#include "core/io/lariat/output_file.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lariat {
namespace {

/// Where `path` leads, whether or not a file is there yet.
QString resolved(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? os::canonicalPath(path) : os::canonicalPath(file.absolutePath()) + '/' + file.fileName();
}

/// With "_" for each of `forbidden`, and for whatever any program might take for the end of a line.
QString replaced(QString name, QStringView forbidden) {
    for (QChar& character : name) {
        const QChar::Category category = character.category();
        if (category == QChar::Other_Control || category == QChar::Separator_Line ||
            category == QChar::Separator_Paragraph || forbidden.contains(character)) {
            character = '_';
        }
    }
    return name;
}

} // namespace

void Inputs::add(const QStringList& paths) {
    for (const QString& path : paths) {
        const QString real = resolved(path);
        if (!paths_.contains(real.toCaseFolded(), real)) {
            paths_.insert(real.toCaseFolded(), real);
        }
    }
}

bool Inputs::contains(const QString& path) const {
    return std::ranges::any_of(paths_.values(resolved(path).toCaseFolded()),
                               [&](const QString& input) { return os::isSameFile(input, path); });
}

void Inputs::refuseToReplace(const QString& path) const {
    if (contains(path)) {
        throwCannotWrite(path, Text::tr("it is the input, or a file that the input needs. Choose another name"));
    }
}

bool Inputs::clashesWith(const QString& path) const {
    return paths_.contains(resolved(path).toCaseFolded());
}

QString safeFileName(const QString& name, qsizetype mostBytes) {
    static const QRegularExpression looseEnds(R"(^[-.\s]+|[.\s]+$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    QString safe = replaced(name.left(mostBytes), u"<>:\"/\\|?*#%");
    while (safe.toUtf8().size() > mostBytes || !safe.isValidUtf16()) {
        safe.chop(1);
    }
    safe = safe.simplified().remove(looseEnds);
    if (safe.isEmpty()) {
        return "object";
    }
    return safe.contains(device) ? '_' + safe : safe;
}

QString safeStatementName(const QString& name) {
    const QString safe = replaced(name, u"#\\").simplified();
    return safe.isEmpty() ? "unnamed" : safe;
}

QString UniqueNames::claim(const QString& wanted) {
    const auto keyOf = [](const QString& name) { return name.normalized(QString::NormalizationForm_C).toCaseFolded(); };
    const QString wantedKey = keyOf(wanted);
    QString name = wanted;
    QString key = wantedKey;
    while (lastNumbers_.contains(key)) {
        const QString suffix = " (" + QString::number(++lastNumbers_[wantedKey]) + ')';
        name = wanted + suffix;
        key = wantedKey + suffix;
    }
    lastNumbers_.emplace(key, 1);
    return name;
}

} // namespace lariat
