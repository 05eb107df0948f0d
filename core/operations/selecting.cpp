#include "core/operations/selecting.h"

#include "core/base/error.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"
#include "core/select/faces/select_faces.h"
#include "core/select/filters.h"
#include "core/spatial/clash/relations.h"

namespace lariat::op {

Edit SelectAll::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectAll(subject.scene()), Text::tr("Select all"));
}

Edit SelectNone::run(const Subject& subject) {
    return selectionEdit(subject.scene(), {}, Text::tr("Select none"));
}

Edit SelectInverse::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const QString label = Text::tr("Invert selection");
    return subject.faces.empty() ? selectionEdit(scene, selectInverse(scene, subject.nodes), label)
                                 : faceSelectionEdit(scene, otherFaces(scene, subject.faces), label);
}

Edit SelectParents::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectParents(subject.scene(), subject.nodes), Text::tr("Select parent"));
}

Edit SelectChildren::run(const Subject& subject) {
    return selectionEdit(subject.scene(), selectChildren(subject.scene(), subject.nodes), Text::tr("Select children"));
}

Edit SelectAlike::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const NodeSet copies = selectAlike(scene, subject.nodes, {}, subject.progress);
    return selectionEdit(scene, combine(scene, subject.nodes, copies, Combine::Add), Text::tr("Select same shape"));
}

Edit SelectDuplicates::run(const Subject& subject) {
    const NodeSet repeats = duplicateObjects(subject.index, subject.scene().selectable(), subject.progress);
    Edit edit = selectionEdit(subject.scene(), repeats, Text::tr("Select duplicates"));
    edit.report = repeats.empty() ? Text::tr("No object repeats another in the same place.") : QString();
    return edit;
}

Parameters Pick::parameters() {
    const auto read = [this](const QString& text) { return !(addresses = splitWords(text)).empty(); };
    return {parameter::choice(how, {}, "only|add|remove"),
            {{},
             "ADDRESS...",
             Text::tr("Type GUIDs or paths."),
             read,
             [this] { return joinWords(addresses); },
             Parameter::Rest}};
}

Edit Pick::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    const Addresses::Found found = Addresses(scene).find(addresses);
    Edit edit = selectionEdit(scene, combine(scene, subject.nodes, found.nodes, how), Text::tr("Pick"));
    edit.report = found.complaint;
    return edit;
}

} // namespace lariat::op
