#include "app/features/outliner/elision.h"

#include <QFontMetrics>

namespace lariat {
namespace {

/// Runs of letters or of digits, each with the signs that follow it.
QStringList wordsOfName(const QString& name) {
    QStringList words;
    for (qsizetype at = 0; at < name.size(); ++at) {
        const bool starts = at == 0 || (name[at].isLetter() && !name[at - 1].isLetter()) ||
                            (name[at].isDigit() && !name[at - 1].isDigit());
        (starts ? words.emplaceBack() : words.back()) += name[at];
    }
    return words;
}

/// For each of `words`, whether a neighbour lacks it that has half of them at least.
std::vector<bool> tellingWords(const QStringList& words, const QStringList& neighbours) {
    std::vector<bool> telling(words.size());
    for (const QString& neighbour : neighbours) {
        QStringList others = wordsOfName(neighbour);
        std::vector<qsizetype> lacking;
        for (qsizetype i = 0; i < words.size(); ++i) {
            if (!others.removeOne(words[i])) {
                lacking.push_back(i);
            }
        }
        if (std::ssize(lacking) * 2 <= words.size()) {
            std::ranges::for_each(lacking, [&](qsizetype i) { telling[i] = true; });
        }
    }
    return telling;
}

} // namespace

QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width) {
    if (metrics.horizontalAdvance(name) <= width) {
        return name;
    }
    const QStringList words = wordsOfName(name);
    std::vector<bool> kept = tellingWords(words, neighbours);
    if (std::ranges::count(kept, true) == 0) {
        return metrics.elidedText(name, Qt::ElideMiddle, width);
    }
    const auto text = [&] {
        QString joined;
        for (qsizetype i = 0; i < words.size(); ++i) {
            if (kept[i]) {
                joined += words[i];
            } else if (i == 0 || kept[i - 1]) {
                joined = joined.trimmed() + u'…';
            }
        }
        return joined;
    };
    // The others come back from the start on, as far as there is room.
    for (qsizetype i = 0; i < words.size(); ++i) {
        const bool telling = kept[i];
        kept[i] = true;
        if (!telling && metrics.horizontalAdvance(text()) > width) {
            kept[i] = false;
            break;
        }
    }
    return metrics.elidedText(text(), Qt::ElideMiddle, width);
}

} // namespace lariat
