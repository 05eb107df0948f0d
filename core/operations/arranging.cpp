#include "core/operations/arranging.h"

#include "core/base/error.h"
#include "core/operations/addresses.h"
#include "core/operations/face_edits.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"

namespace lariat::op {

Edit Delete::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return subject.faces.empty() ? removeNodes(scene, subject.nodes)
                                 : deleteFaces(scene, subject.faces, subject.progress);
}

Edit Keep::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const NodeSet kept = withAncestors(scene, withDescendants(scene, subject.nodes | subject.faces.objects()));
    Edit edit = removeNodes(scene, scene.nodes() - kept);
    if (!subject.faces.empty()) {
        Edit cropping = cropToFaces(scene, subject.faces, subject.progress);
        cropping.patch.flags = std::move(edit.patch.flags);
        cropping.report = edit.report;
        cropping.spared = edit.spared;
        edit = std::move(cropping);
    }
    edit.label = Text::tr("Delete the rest");
    return edit;
}

Edit Duplicate::run(const Subject& subject) {
    return duplicateNodes(subject.scene(), subject.nodes);
}

Edit Group::run(const Subject& subject) {
    return groupNodes(subject.scene(), subject.nodes);
}

Edit Ungroup::run(const Subject& subject) {
    return ungroupNodes(subject.scene(), subject.nodes);
}

Parameters Rename::parameters() {
    return {parameter::text(name, Text::tr("Name"))};
}

Edit Rename::run(const Subject& subject) const {
    return renameNodes(subject.scene(), subject.nodes, name.toStdString());
}

Parameters RenameEach::parameters() {
    return {parameter::text(pattern.text, Text::tr("New name"), "PATTERN"),
            parameter::count(pattern.first, Text::tr("First number"), 0, 1'000'000'000).orLeftOut(),
            parameter::anyText(pattern.find, Text::tr("In the old name, find"), "FIND"),
            parameter::anyText(pattern.replacement, Text::tr("Replace it with"), "REPLACEMENT")};
}

Edit RenameEach::run(const Subject& subject) const {
    return renameEach(subject.scene(), subject.nodes, pattern);
}

Parameters MoveInto::parameters() {
    return {parameter::anyText(group, {}, "ADDRESS"), parameter::count(place, {}, 0, 1'000'000'000).orLeftOut()};
}

Edit MoveInto::run(const Subject& subject) const {
    const NodeId parent = group.isEmpty() ? none : Addresses(subject.scene()).find(group);
    if (parent == none && !group.isEmpty()) {
        throw Error(Text::tr("%1 is not in this model.").arg(group));
    }
    return reparentNodes(subject.scene(), subject.nodes, parent,
                         place > 0 ? std::optional<std::size_t>(place - 1) : std::nullopt);
}

Edit Hide::run(const Subject& subject) {
    return setFlag(subject.scene(), subject.nodes, hiddenFlag);
}

Edit Show::run(const Subject& subject) {
    return clearFlag(subject.scene(), subject.nodes, hiddenFlag);
}

Edit ShowAll::run(const Subject& subject) {
    return clearFlag(subject.scene(), subject.scene().nodes(), hiddenFlag);
}

Edit Isolate::run(const Subject& subject) {
    return isolate(subject.scene(), subject.nodes);
}

Edit EndIsolation::run(const Subject& subject) {
    return endIsolation(subject.scene());
}

Parameters Rooms::parameters() {
    return {parameter::choice(shown, {}, "hide|show")};
}

Edit Rooms::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    Edit edit = shown ? clearFlag(scene, roomsOf(scene), hiddenFlag) : setFlag(scene, roomsOf(scene), hiddenFlag);
    edit.label = shown ? Text::tr("Show rooms") : Text::tr("Hide rooms");
    return edit;
}

Edit Lock::run(const Subject& subject) {
    return setFlag(subject.scene(), subject.nodes, lockedFlag);
}

Edit Unlock::run(const Subject& subject) {
    return clearFlag(subject.scene(), subject.nodes, lockedFlag);
}

Edit UnlockAll::run(const Subject& subject) {
    return clearFlag(subject.scene(), subject.scene().nodes(), lockedFlag);
}

Parameters KeepSet::parameters() {
    return {parameter::text(name, Text::tr("Name")).orLeftOut()};
}

Edit KeepSet::run(const Subject& subject) const {
    std::string chosen = name.toStdString();
    for (int number = 1; chosen.empty(); ++number) {
        const std::string next = Text::tr("Set %1").arg(number).toStdString();
        chosen = std::ranges::count(subject.scene().data().sets, next, &SelectionSet::name) == 0 ? next : "";
    }
    return storeSet(subject.scene(), {chosen, subject.nodes});
}

Parameters RemoveSet::parameters() {
    return {parameter::text(name, Text::tr("Name"))};
}

Edit RemoveSet::run(const Subject& subject) const {
    return removeSet(subject.scene(), name.toStdString());
}

} // namespace lariat::op
