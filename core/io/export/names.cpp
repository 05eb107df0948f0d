#include "core/io/export/names.h"

#include <QRegularExpression>

namespace lariat {
namespace {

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
