#include "core/query/related.h"

#include "core/select/filters.h"
#include "core/spatial/clash/relations.h"
#include "core/spatial/visibility/buried.h"

namespace lariat {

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
