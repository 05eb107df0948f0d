#include "core/query/evaluate.h"

#include "core/query/related.h"
#include "core/query/text_match.h"
#include "core/scene/hierarchy.h"

#include <map>
#include <set>

namespace lariat {
namespace {

/// How many sets can lead to one another.
constexpr std::size_t longestChainOfSets = 16;

/// The set of just that name, or else the first that differs only in case.
const SelectionSet* setCalled(const Scene& scene, const std::string& name) {
    const std::vector<SelectionSet>& sets = scene.data().sets;
    auto set = std::ranges::find(sets, name, &SelectionSet::name);
    if (set == sets.end()) {
        set = std::ranges::find_if(sets, [&](const SelectionSet& each) { return equalIgnoringCase(each.name, name); });
    }
    return set == sets.end() ? nullptr : &*set;
}

QString complaintAboutSet(const Scene& scene, const QString& name) {
    QStringList names;
    for (const SelectionSet& set : scene.data().sets) {
        names << QString::fromStdString(set.name);
    }
    return Text::tr("There is no selection set \"%1\". %2")
        .arg(name,
             names.empty() ? Text::tr("The file has none.") : Text::tr("The file has: %1.").arg(names.join(", ")));
}

class QueryEvaluator {
public:
    QueryEvaluator(const SceneIndex& index, const NodeSet& selection, Progress& progress)
        : index_(index), scene_(index.scene()), selection_(selection), progress_(progress) {}

    NodeSet answer(const Query& query, const NodeSet& among) {
        resolve(query, query.root());
        return holding(query.root(), among);
    }

private:
    /// Checks each key and answers each set first, so that a mistake shows even where nothing is left to test.
    void resolve(const Query& query, const QueryTerm& term) {
        // The query of a set stays true when the last object with some key is deleted.
        if (term.kind == QueryTerm::Meets && openSets_.empty() && keysSeen_.insert(term.condition.key.name()).second) {
            if (const std::optional<QString> complaint =
                    complaintAbout(term.condition.key, scene_, scene_.objects(), progress_)) {
                throw QueryError(query.text(), term.range, *complaint);
            }
        }
        if (term.kind == QueryTerm::InSet && !sets_.contains(term.set)) {
            try {
                sets_[term.set] = membersOf(term.set);
            } catch (const Error& failure) {
                throw QueryError(query.text(), term.range, messageOf(failure));
            }
        }
        for (const QueryTerm& operand : term.operands) {
            resolve(query, operand);
        }
    }

    NodeSet membersOf(const QString& name) {
        const SelectionSet* const set = setCalled(scene_, name.toStdString());
        if (set == nullptr) {
            throw Error(complaintAboutSet(scene_, name));
        }
        if (set->query.empty()) {
            return objectsIn(scene_, set->nodes);
        }
        if (!openSets_.insert(set).second) {
            throw Error(Text::tr("The set \"%1\" depends on itself.").arg(name));
        }
        if (openSets_.size() > longestChainOfSets) {
            throw Error(Text::tr("At most %1 sets can build on one another.").arg(longestChainOfSets));
        }
        try {
            NodeSet members = answer(Query::parse(QString::fromStdString(set->query)), scene_.objects());
            openSets_.erase(set);
            return members;
        } catch (const QueryError& mistake) {
            throw Error(openSets_.erase(set) > 0 && openSets_.empty()
                            ? Text::tr("The set \"%1\" cannot be answered. %2").arg(name, mistake.reason())
                            : mistake.reason());
        }
    }

    /// Those of the objects `among` for which `term` holds.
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
            return among & sets_.at(term.set);
        case QueryTerm::Meets:
            return objectsMeeting(term.condition, scene_, among, progress_);
        case QueryTerm::Not:
            return among - holding(term.operands.front(), among);
        case QueryTerm::And:
        case QueryTerm::Or:
            return holdingTogether(term, among);
        default:
            std::vector<NodeSet> operands;
            operands.reserve(term.operands.size());
            for (const QueryTerm& operand : term.operands) {
                operands.push_back(holding(operand, scene_.objects()));
            }
            return objectsRelated(term, operands, index_, among, progress_);
        }
    }

    /// Each operand is asked only about the objects that are still undecided, and the costly ones last.
    NodeSet holdingTogether(const QueryTerm& term, const NodeSet& among) {
        NodeSet undecided = among;
        for (const bool costly : {false, true}) {
            for (const QueryTerm& operand : term.operands) {
                if (operand.isCostly() == costly) {
                    const NodeSet found = holding(operand, undecided);
                    undecided = term.kind == QueryTerm::And ? found : undecided - found;
                }
            }
        }
        return term.kind == QueryTerm::And ? undecided : among - undecided;
    }

    const SceneIndex& index_;
    const Scene& scene_;
    const NodeSet& selection_;
    Progress& progress_;
    std::set<QString> keysSeen_;
    std::map<QString, NodeSet> sets_;        ///< by the names that the queries give them
    std::set<const SelectionSet*> openSets_; ///< those that are being answered
};

} // namespace

NodeSet evaluate(const Query& query, const SceneIndex& index, const NodeSet& selection, Progress& progress) {
    return evaluateAmong(index.scene().selectable(), query, index, selection, progress);
}

NodeSet evaluateAmong(const NodeSet& objects, const Query& query, const SceneIndex& index, const NodeSet& selection,
                      Progress& progress) {
    return QueryEvaluator(index, selection, progress).answer(query, objects & index.scene().objects());
}

QString queryForSet(std::string_view name) {
    return "set " + queryWord(QString::fromUtf8(QByteArrayView(name)));
}

} // namespace lariat
