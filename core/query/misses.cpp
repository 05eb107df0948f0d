#include "core/query/evaluate.h"

#include "core/base/units.h"
#include "core/query/values.h"

namespace lariat {
namespace {

constexpr qsizetype mostMissesTold = 4;

QString quotedTerm(const Query& query, const QueryTerm& term) {
    constexpr qsizetype longest = 100;
    const QString text = query.text().mid(term.whole.start, term.whole.length);
    return QString("“%1”").arg(text.size() > longest ? text.left(longest) + u'…' : text);
}

/// The nearest number on each side of the one that was asked for.
QStringList nearestNumbers(const KeyCondition& condition, const Scene& scene, Progress& progress) {
    const KeyValues values(scene, condition.key, scene.objects(), progress);
    std::optional<double> below;
    std::optional<double> above;
    for (const NodeId id : scene.objects()) {
        progress.report(id, scene.idLimit());
        const KeyValue value = values.of(id);
        if (const auto* const number = std::get_if<double>(&value)) {
            if (*number <= *condition.number) {
                below = std::max(below.value_or(*number), *number);
            } else {
                above = std::min(above.value_or(*number), *number);
            }
        }
    }
    QStringList words;
    for (const std::optional<double>& number : {below, above}) {
        if (number) {
            words << QString::fromStdString(textOf(*number));
        }
    }
    return words;
}

QStringList nearestValues(const KeyCondition& condition, const Scene& scene, Progress& progress) {
    constexpr std::size_t mostCompared = 100'000;
    if (QStringList numbers = condition.number ? nearestNumbers(condition, scene, progress) : QStringList();
        !numbers.empty()) {
        return numbers;
    }
    std::string typed = condition.text;
    std::erase(typed, '*');
    return queryWords(
        nearestTexts(typed, textsOfKey(condition.key, TextPattern("*"), mostCompared, scene, progress), progress));
}

/// Adds a sentence for each comparison that no object meets; only for those that name a value, unless `all`.
void listUnmet(const Query& query, const QueryTerm& term, bool all, const Scene& scene, Progress& progress,
               QStringList& told) {
    for (const QueryTerm& operand : term.operands) {
        listUnmet(query, operand, all, scene, progress, told);
    }
    KeyCondition condition = term.condition;
    if (term.kind != QueryTerm::Meets || condition.test == KeyCondition::Has || told.size() == mostMissesTold) {
        return;
    }
    const bool excludes = condition.test == KeyCondition::Differs;
    condition.test = excludes ? KeyCondition::Matches : condition.test;
    const bool namesValue = condition.test < KeyCondition::Less && !condition.key.isMeasure();
    if ((all || namesValue) && objectsMeeting(condition, scene, scene.objects(), progress).empty()) {
        const QStringList nearest = nearestValues(condition, scene, progress);
        told << (excludes ? Text::tr("%1 leaves nothing out.") : Text::tr("Nothing matches %1."))
                        .arg(quotedTerm(query, term)) +
                    (nearest.empty() ? QString() : ' ' + Text::tr("The nearest values: %1.").arg(nearest.join(", ")));
    }
}

/// Narrows term by term, as far as the one that leaves nothing.
QString whereItRunsOut(const Query& query, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    const QueryTerm& root = query.root();
    NodeSet left = index.scene().objects();
    for (const QueryTerm& term : root.kind == QueryTerm::And ? std::span(root.operands) : std::span(&root, 1)) {
        const Query part = Query::parse(query.text().mid(term.whole.start, term.whole.length));
        NodeSet next = evaluateAmong(left, part, index, selection, progress);
        if (next.empty()) {
            return left == index.scene().objects() ? Text::tr("Nothing matches %1.").arg(quotedTerm(query, term))
                                                   : Text::tr("The terms before %1 leave %2, of which it matches none.")
                                                         .arg(quotedTerm(query, term), formatObjects(left.size()));
        }
        left = std::move(next);
    }
    return Text::tr("All that matches is hidden or locked: %1.").arg(formatObjects(left.size()));
}

} // namespace

QString describeMisses(const Query& query, const NodeSet& found, const SceneIndex& index, const NodeSet& selection,
                       Progress& progress) {
    QStringList told;
    listUnmet(query, query.root(), found.empty(), index.scene(), progress, told);
    return told.empty() && found.empty() ? whereItRunsOut(query, index, selection, progress) : told.join(' ');
}

} // namespace lariat
