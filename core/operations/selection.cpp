#include "core/operations/selection.h"

#include "core/operations/addresses.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/words.h"
#include "core/query/evaluate.h"
#include "core/select/alike.h"
#include "core/select/faces/select_faces.h"
#include "core/spatial/clash/relations.h"

namespace lariat {
namespace {

Parameter queryParameter(QString& query) {
    return parameter::rest(query, Text::tr("Query"), "QUERY",
                           [](const QString& text) { std::ignore = Query::parse(text); });
}

} // namespace

Parameters op::Select::parameters() {
    return {queryParameter(query)};
}

Edit op::Select::run(const Subject& subject) const {
    const Query asked = Query::parse(query);
    const NodeSet found = evaluate(asked, subject.index, subject.nodes, subject.progress);
    Edit edit = selectionEdit(subject.scene(), found, Text::tr("Select by query"));
    edit.report = describeMisses(asked, found, subject.index, subject.nodes, subject.progress);
    return edit;
}

Edit op::SelectAll::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectAll(subject.scene()), Text::tr("Select all"));
}

Edit op::SelectNone::run(const Subject& subject) {
    return selectionEdit(subject.scene(), {}, Text::tr("Select none"));
}

Parameters op::Pick::parameters() {
    const auto read = [this](const QString& text) { return !(addresses = splitWords(text)).empty(); };
    return {parameter::choice(how, {}, "only|add|remove"),
            {{},
             "ADDRESS...",
             Text::tr("Type GUIDs or paths."),
             read,
             [this] { return joinWords(addresses); },
             Parameter::Rest}};
}

Edit op::Pick::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const Addresses::Found found = Addresses(scene).find(addresses);
    Edit edit = selectionEdit(scene, combine(scene, subject.nodes, found.nodes, how), Text::tr("Pick"));
    edit.report = found.complaint;
    return edit;
}

Edit op::SelectAlike::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const NodeSet copies = copiesAmong(scene.selectable(), scene, subject.nodes, {}, subject.progress);
    return selectionEdit(scene, combine(scene, subject.nodes, copies, Combine::Add), Text::tr("Select same shape"));
}

Edit op::SelectDuplicates::run(const Subject& subject) {
    const NodeSet repeats = duplicateObjects(subject.index, subject.scene().selectable(), subject.progress);
    Edit edit = selectionEdit(subject.scene(), repeats, Text::tr("Select duplicates"));
    edit.report = repeats.empty() ? Text::tr("No object repeats another in the same place.") : QString();
    return edit;
}

Edit op::SelectParents::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectParents(subject.scene(), subject.nodes), Text::tr("Select parent"));
}

Edit op::SelectChildren::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectChildren(subject.scene(), subject.nodes), Text::tr("Select children"));
}

Edit op::SelectInverse::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const QString label = Text::tr("Invert selection");
    return subject.faces.empty() ? selectionEdit(scene, selectInverse(scene, subject.nodes), label)
                                 : faceSelectionEdit(scene, otherFaces(scene, subject.faces), label);
}

Parameters op::KeepQuery::parameters() {
    return {parameter::text(name, Text::tr("Name")), queryParameter(query)};
}

Edit op::KeepQuery::run(const Subject& subject) const {
    const Query asked = Query::parse(query);
    if (asked.root().uses(QueryTerm::Selected)) {
        throw Error(Text::tr("A set cannot depend on what is selected."));
    }
    Edit edit = storeSet(subject.scene(), {name.toStdString(), {}, asked.text().trimmed().toStdString()});
    checkQuery(asked, sceneAfter(subject.scene(), edit), subject.progress);
    return edit;
}

OperationKinds OperationTable::selection() {
    return {
        operationRow<op::Select>("select", Nothing, Selects, "Select by Query", "Select what a query finds",
                                 "Searching"),
        operationRow<op::SelectAll>("select-all", Nothing, Selects, "&All",
                                    "Select all that is neither hidden nor locked"),
        operationRow<op::SelectNone>("select-none", Nothing, Selects, "&None", "Clear the selection"),
        operationRow<op::Pick>("pick", Nothing, Selects, "Pick", "Select by GUID or path"),
        operationRow<op::SelectAlike>("select-alike", Objects, Selects, "Same S&hape",
                                      "Select all copies of the selected objects", "Select same shape"),
        operationRow<op::SelectDuplicates>("select-duplicates", Nothing, Selects, "&Duplicates",
                                           "Select each object that repeats another in the same place",
                                           "Finding duplicates"),
        operationRow<op::SelectParents>("select-parent", Nodes, Selects, "&Parent",
                                        "Select the groups around the selection"),
        operationRow<op::SelectChildren>("select-children", Nodes, Selects, "&Children",
                                         "Select what is in the selected groups"),
        operationRow<op::SelectInverse>("select-inverse", Nothing, Selects, "&Invert", "Select what is not selected"),
        operationRow<op::KeepQuery>("keep-query", Nothing, Edits, "Keep a Query as a Set",
                                    "Keep a query as a set, which stays true", "Keeping a query"),
    };
}

} // namespace lariat
