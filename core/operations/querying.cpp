#include "core/operations/querying.h"

#include "core/operations/states.h"
#include "core/query/evaluate.h"
#include "core/query/misses.h"

namespace lariat::op {
namespace {

Parameter queryParameter(QString& query) {
    return parameter::rest(query, Text::tr("Query"), "QUERY",
                           [](const QString& text) { std::ignore = Query::parse(text); });
}

} // namespace

Parameters Select::parameters() {
    return {queryParameter(query)};
}

Edit Select::run(const Subject& subject) const {
    const Query asked = Query::parse(query);
    const NodeSet found = evaluate(asked, subject.index, subject.nodes, subject.progress);
    Edit edit = selectionEdit(subject.scene(), found, Text::tr("Select by query"));
    edit.report = describeMisses(asked, found, subject.index, subject.nodes, subject.progress);
    return edit;
}

Parameters KeepQuery::parameters() {
    return {parameter::text(name, Text::tr("Name")), queryParameter(query)};
}

Edit KeepQuery::run(const Subject& subject) const {
    const Query asked = Query::parse(query);
    if (asked.root().uses(QueryTerm::Selected)) {
        throw Error(Text::tr("A set cannot depend on what is selected."));
    }
    Edit edit = storeSet(subject.scene(), {name.toStdString(), {}, asked.text().trimmed().toStdString()});
    checkQuery(asked, sceneAfter(subject.scene(), edit), subject.progress);
    return edit;
}

} // namespace lariat::op
