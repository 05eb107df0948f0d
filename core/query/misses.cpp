#include "core/query/evaluate.h"

#include "core/base/units.h"
#include "core/query/scene_keys.h"
#include "core/query/values.h"
#include <unordered_set>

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

/// Gathers a sentence for each comparison that no object meets.
class MissList {
public:
    MissList(const Scene& scene, Progress& progress) : scene_(scene), progress_(progress) {}

    /// Only those that name a value, unless `all`.
    void add(const Query& query, const QueryTerm& term, bool all, const QString& prefix = {}) {
        for (const QueryTerm& operand : term.operands) {
            add(query, operand, all, prefix);
        }
        if (told.size() == mostMissesTold) {
            return;
        }
        if (term.kind == QueryTerm::InSet) {
            add(setCalled(scene_, term.text));
        }
        KeyCondition condition = term.condition;
        if (term.kind != QueryTerm::Meets) {
            return;
        }
        if (condition.test == KeyCondition::Has) {
            if (const std::optional<QString> complaint =
                    complaintAbout(condition.key, scene_, scene_.objectsAndMarkers(), progress_)) {
                told << prefix + *complaint;
            }
            return;
        }
        const bool excludes = condition.test == KeyCondition::Differs;
        condition.test = excludes ? KeyCondition::Matches : condition.test;
        const bool namesValue = condition.test < KeyCondition::Less && !condition.key.isMeasure();
        if ((all || namesValue) && objectsMeeting(condition, scene_, scene_.objectsAndMarkers(), progress_).empty()) {
            const QStringList nearest = nearestValues(condition, scene_, progress_);
            told << prefix +
                        (excludes ? Text::tr("%1 leaves nothing out.") : Text::tr("Nothing matches %1."))
                            .arg(quotedTerm(query, term)) +
                        (nearest.empty() ? QString()
                                         : ' ' + Text::tr("The nearest values: %1.").arg(nearest.join(", ")));
        }
    }

    void add(const SelectionSet& set) {
        const QString name = QString::fromStdString(set.name);
        if (!seen_.insert(&set).second) {
            return;
        }
        if (!set.query.empty()) {
            const Query query = Query::parse(QString::fromStdString(set.query));
            add(query, query.root(), false, Text::tr("In the set “%1”: ").arg(name));
        } else if ((set.nodes & scene_.nodes()).empty()) {
            told << Text::tr("The set “%1” is empty.").arg(name);
        }
    }

    QStringList told;

private:
    const Scene& scene_;
    Progress& progress_;
    std::unordered_set<const SelectionSet*> seen_;
};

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
    MissList misses(index.scene(), progress);
    misses.add(query, query.root(), found.empty());
    return misses.told.empty() && found.empty() ? whereItRunsOut(query, index, selection, progress)
                                                : misses.told.join(' ');
}

QString describeMisses(const SelectionSet& set, const Scene& scene, Progress& progress) {
    try {
        checkQuery(Query::parse(queryForSet(set.name)), scene, progress);
    } catch (const QueryError& mistake) {
        return mistake.reason();
    }
    MissList misses(scene, progress);
    misses.add(set);
    return misses.told.join(' ');
}

} // namespace lariat
