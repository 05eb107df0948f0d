#include "core/query/evaluate.h"

#include "core/scene/hierarchy.h"

#include "core/base/utf8.h"
#include "core/query/scene_keys.h"
#include "core/scene/ifc_elements.h"
#include "core/select/alike.h"
#include "core/select/exposure.h"
#include "core/spatial/clash/relations.h"
#include "core/spatial/visibility/visibility.h"
#include <set>

namespace lariat {
namespace {

/// How many sets can lead to one another.
constexpr std::size_t longestChainOfSets = 16;

/// Looks up each key and set before anything is answered, so that a mistake shows even where nothing is left to test.
class QueryChecker {
public:
    QueryChecker(const Scene& scene, Progress& progress) : scene_(scene), progress_(progress) {}

    void check(const Query& query, const QueryTerm& term) {
        try {
            // The query of a set stays true when the last object with some key is deleted.
            if (term.kind == QueryTerm::Meets && term.condition.test != KeyCondition::Has && openSets_.empty() &&
                keys_.insert(term.condition.key.name()).second) {
                requireKey(term.condition.key, scene_, progress_);
            } else if (term.kind == QueryTerm::InSet) {
                checkSet(setCalled(scene_, term.text));
            }
        } catch (const Error& failure) {
            throw QueryError(query.text(), term.range, messageOf(failure));
        }
        for (const QueryTerm& operand : term.operands) {
            check(query, operand);
        }
    }

private:
    void checkSet(const SelectionSet& set) {
        const QString name = QString::fromStdString(set.name);
        if (openSets_.contains(&set)) {
            throw Error(Text::tr("The set \"%1\" depends on itself.").arg(name));
        }
        // One that passed further down a chain passes here too.
        if (set.query.empty() || deepestPassed_[&set] > openSets_.size()) {
            return;
        }
        if (openSets_.size() == longestChainOfSets) {
            throw Error(Text::tr("At most %1 sets can build on one another.").arg(longestChainOfSets));
        }
        const bool outermost = openSets_.empty();
        openSets_.insert(&set);
        try {
            const Query query = Query::parse(QString::fromStdString(set.query));
            check(query, query.root());
        } catch (const QueryError& mistake) {
            throw Error(outermost ? Text::tr("The set \"%1\" cannot be answered. %2").arg(name, mistake.reason())
                                  : mistake.reason());
        }
        deepestPassed_[&set] = openSets_.size();
        openSets_.erase(&set);
    }

    const Scene& scene_;
    Progress& progress_;
    std::set<QString> keys_;
    std::set<const SelectionSet*> openSets_;
    std::map<const SelectionSet*, std::size_t> deepestPassed_;
};

/// Answers a query that has been checked.
class QueryEvaluator {
public:
    QueryEvaluator(const QueryTerm& root, const SceneIndex& index, const NodeSet& selection, Progress& progress)
        : root_(root), index_(index), scene_(index.scene()), selection_(selection), progress_(progress) {}

    /// Whether `term` makes sense for a point. Otherwise `not size > 1` would find all lights.
    [[nodiscard]] bool suitsMarkers(const QueryTerm& term) {
        if (term.kind == QueryTerm::InSet) {
            const SelectionSet& set = setCalled(scene_, term.text);
            if (!setsSuitMarkers_.contains(&set)) {
                setsSuitMarkers_.emplace(
                    &set, set.query.empty() || suitsMarkers(Query::parse(QString::fromStdString(set.query)).root()));
            }
            return setsSuitMarkers_.at(&set);
        }
        if (term.kind == QueryTerm::Meets) {
            return !term.condition.key.isMeasure() && term.condition.key.kind() != QueryKey::MaterialName;
        }
        return term.kind < QueryTerm::Buried &&
               std::ranges::all_of(term.operands, [&](const QueryTerm& part) { return suitsMarkers(part); });
    }

    /// Its objects, and its markers if `term` suits those. One that holds something would bring that along.
    [[nodiscard]] NodeSet candidatesFor(const QueryTerm& term) {
        NodeSet all = scene_.objects();
        if (!scene_.markers().empty() && suitsMarkers(term)) {
            for (const NodeId id : scene_.markers()) {
                if (scene_.subtree(id).size() == 1) {
                    all.insert(id);
                }
            }
        }
        return all;
    }

    /// Those of the candidates `among` for which `term` holds.
    NodeSet holding(const QueryTerm& term, const NodeSet& among) {
        if (among.empty()) {
            return {};
        }
        switch (term.kind) {
        case QueryTerm::All:
            return among;
        case QueryTerm::Selected:
            return among & selection_;
        case QueryTerm::InSet:
            return among & membersOf(setCalled(scene_, term.text));
        case QueryTerm::Meets:
            return objectsMeeting(term.condition, scene_, among, progress_);
        case QueryTerm::Not:
            return among - holding(term.operands.front(), among);
        case QueryTerm::And:
        case QueryTerm::Or:
            return holdingTogether(term, among);
        case QueryTerm::Matching:
            return among & withDescendants(scene_, nodesMatching(scene_, term.text, progress_));
        case QueryTerm::Buried:
            return buriedAmong(among, index_, progress_);
        case QueryTerm::HardlySeen:
            return among & selectByScore(scene_, exposure(index_, *term.limit, progress_), *term.limit);
        case QueryTerm::Like:
            return copiesAmong(among, scene_, operand(term, 0), term.limit, progress_);
        case QueryTerm::Within:
            return objectsWithin(index_, operand(term, 0), *term.limit, among, progress_);
        case QueryTerm::NearPoint:
            return objectsWithin(index_, term.point, *term.limit, among, progress_);
        case QueryTerm::Connected:
            return among & objectsConnected(index_, operand(term, 0), operand(term, 1), progress_);
        case QueryTerm::Inside:
            return objectsInside(index_, operand(term, 0), among, progress_);
        case QueryTerm::Clashing: {
            const NodeSet others = operand(term, 0);
            const NodeSet asked = others & placesAskedFor(term.operands[0], scene_, progress_);
            return objectsClashing(index_, withoutPlaces(scene_, others) | asked,
                                   withoutPlaces(scene_, among) | (among & placesAskedFor(root_, scene_, progress_)),
                                   progress_);
        }
        }
        return {};
    }

private:
    /// It may take hidden and locked objects.
    NodeSet operand(const QueryTerm& term, std::size_t place) {
        return holding(term.operands[place], scene_.objects());
    }

    const NodeSet& membersOf(const SelectionSet& set) {
        if (!sets_.contains(&set)) {
            const Query query = Query::parseOrAll(QString::fromStdString(set.query));
            sets_.emplace(&set, set.query.empty() ? withDescendants(scene_, set.nodes)
                                                  : holding(query.root(), candidatesFor(query.root())));
        }
        return sets_.at(&set);
    }

    /// Each operand is asked only about the objects that are still undecided, and the costly ones last.
    NodeSet holdingTogether(const QueryTerm& term, const NodeSet& among) {
        NodeSet undecided = among;
        for (const bool costly : {false, true}) {
            for (const QueryTerm& part : term.operands) {
                if (part.isCostly() == costly) {
                    const NodeSet found = holding(part, undecided);
                    undecided = term.kind == QueryTerm::And ? found : undecided - found;
                }
            }
        }
        return term.kind == QueryTerm::And ? undecided : among - undecided;
    }

    const QueryTerm& root_;
    const SceneIndex& index_;
    const Scene& scene_;
    const NodeSet& selection_;
    Progress& progress_;
    std::map<const SelectionSet*, NodeSet> sets_;
    std::map<const SelectionSet*, bool> setsSuitMarkers_;
};

} // namespace

const SelectionSet& setCalled(const Scene& scene, const QString& name) {
    QStringList names;
    for (const SelectionSet& set : scene.data().sets) {
        names << QString::fromStdString(set.name);
    }
    const qsizetype exact = names.indexOf(name);
    const auto loose = std::ranges::find_if(
        names, [&](const QString& each) { return onOneLine(each).compare(name, Qt::CaseInsensitive) == 0; });
    if (exact < 0 && loose == names.end()) {
        throw Error(Text::tr("There is no selection set \"%1\". %2")
                        .arg(name, names.empty() ? Text::tr("The file has none.")
                                                 : Text::tr("The file has: %1.").arg(names.join(", "))));
    }
    return scene.data().sets[exact >= 0 ? exact : loose - names.begin()];
}

void checkQuery(const Query& query, const Scene& scene, Progress& progress) {
    QueryChecker(scene, progress).check(query, query.root());
}

NodeSet evaluate(const Query& query, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    return evaluateAmong(index.scene().selectable(), query, index, selection, progress);
}

NodeSet evaluateAmong(const NodeSet& objects, const Query& query, const SceneIndex& index, const NodeSet& selection,
                      Progress& progress) {
    checkQuery(query, index.scene(), progress);
    QueryEvaluator evaluator(query.root(), index, selection, progress);
    return evaluator.holding(query.root(), objects & evaluator.candidatesFor(query.root()));
}

NodeSet placesAskedFor(const QueryTerm& term, const Scene& scene, Progress& progress) {
    NodeSet places;
    if (term.kind == QueryTerm::And || term.kind == QueryTerm::Or) {
        for (const QueryTerm& operand : term.operands) {
            places |= placesAskedFor(operand, scene, progress);
        }
    }
    const KeyCondition& condition = term.condition;
    const bool namesClass = term.kind == QueryTerm::Meets && condition.key.finds(ifcClassKey) &&
                            (condition.test == KeyCondition::Matches || condition.test == KeyCondition::Exactly);
    if (namesClass && !TextPattern(condition.text).matches("IfcWall")) { // "Ifc*" asks for nothing in particular
        places = objectsMeeting(condition, scene, scene.objects() - withoutPlaces(scene, scene.objects()), progress);
    }
    return places;
}

QString queryForSet(std::string_view name) {
    return "set " + queryWord(toQString(name));
}

} // namespace lariat
