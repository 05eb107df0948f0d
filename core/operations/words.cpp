#include "core/operations/words.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/scene/material.h"

#include <QLocale>

#include <algorithm>

namespace lariat {

QString takeWord(QStringView& text) {
    text = text.trimmed();
    QString word;
    bool inQuotes = false;
    qsizetype at = 0;
    for (; at < text.size() && (inQuotes || !text[at].isSpace()); ++at) {
        if (text[at] != '"') {
            word += text[at];
        } else if (inQuotes && text.mid(at + 1).startsWith('"')) {
            word += text[++at];
        } else {
            inQuotes = !inQuotes;
        }
    }
    if (inQuotes) {
        throw Error(Text::tr("A quote is not closed."));
    }
    text = text.mid(at).trimmed();
    return word;
}

QStringList splitWords(QStringView text) {
    QStringList words;
    for (text = text.trimmed(); !text.isEmpty();) {
        words.append(takeWord(text));
    }
    return words;
}

QString quoteWord(QString word) {
    if (!word.isEmpty() && std::ranges::none_of(word, [](QChar each) { return each.isSpace() || each == '"'; })) {
        return word;
    }
    return '"' + word.replace('"', "\"\"").replace('\n', ' ').replace('\r', ' ') + '"';
}

QString joinWords(const QStringList& words) {
    QStringList quoted;
    std::ranges::transform(words, std::back_inserter(quoted), quoteWord);
    return quoted.join(' ');
}

QString writeNumber(double number) {
    return QString::number(number + 0.0, 'g', QLocale::FloatingPointShortest);
}

QString writeLength(double metres) {
    const QString small = QString::number(metres * 1000) + "mm";
    return metres != 0 && std::abs(metres) < 1 && parseLength(small) == metres ? small : writeNumber(metres) + 'm';
}

std::optional<glm::vec3> parseColour(const QString& text) {
    bool isNumber = false;
    const uint rgb = text.mid(1).toUInt(&isNumber, 16);
    if (!isNumber || text.size() != 7 || !text.startsWith('#')) {
        return std::nullopt;
    }
    return colourOfBytes(glm::uvec3(rgb >> 16, rgb >> 8, rgb) & 255U);
}

} // namespace lariat
