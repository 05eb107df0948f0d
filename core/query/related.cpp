#include "core/query/related.h"

#include "core/relations/relations.h"
#include "core/select/exposure.h"

namespace lariat {
namespace {

/// What is hidden is not seen either, but is not buried for that.
NodeSet buriedAmong(const NodeSet& objects, const SceneIndex& index, Progress& progress) {
    const Scores seen = exposure(index, progress);
    const double limit = buriedBelow(index.scene());
    NodeSet buried;
    for (const NodeId id : objects& index.scene().shown()) {
        if (seen[id] < limit) {
            buried.insert(id);
        }
    }
    return buried;
}

} // namespace

NodeSet objectsRelated(const QueryTerm& term, std::span<const NodeSet> operands, const SceneIndex& index,
                       const NodeSet& among, Progress& progress) {
    switch (term.kind) {
    case QueryTerm::Buried:
        return buriedAmong(among, index, progress);
    case QueryTerm::Like:
        return copiesAmong(among, index.scene(), operands[0], {}, progress);
    case QueryTerm::Within:
        return objectsWithin(index, operands[0], term.distance, among, progress);
    case QueryTerm::NearPoint:
        return objectsWithin(index, term.point, term.distance, among, progress);
    case QueryTerm::Connected:
        return objectsConnected(index, operands[0], operands[1], progress) & among;
    case QueryTerm::Inside:
        return objectsInside(index, operands[0], among, progress);
    case QueryTerm::Clashing:
        return objectsClashing(index, operands[0], among, progress);
    default:
        Q_UNREACHABLE();
    }
}

} // namespace lariat
