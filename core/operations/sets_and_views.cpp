#include "core/operations/sets_and_views.h"

#include "core/operations/states.h"

namespace lariat {
namespace {

template <class Named>
void putByName(std::vector<Named>& list, const Named& item) {
    if (const auto old = std::ranges::find(list, item.name, &Named::name); old != list.end()) {
        *old = item;
    } else {
        list.push_back(item);
    }
}

/// Nothing, if none has that name.
template <class Named>
std::optional<std::vector<Named>> without(std::vector<Named> list, const std::string& name) {
    const bool found = std::erase_if(list, [&](const Named& item) { return item.name == name; }) > 0;
    return found ? std::optional(std::move(list)) : std::nullopt;
}

/// `wanted`, or if that is empty, `form` with the first number that no other has.
template <class Named>
std::string nameAmong(const std::vector<Named>& list, const QString& wanted, const QString& form) {
    std::string name = wanted.toStdString();
    for (int number = 1; name.empty(); ++number) {
        const std::string next = form.arg(number).toStdString();
        name = std::ranges::count(list, next, &Named::name) == 0 ? next : "";
    }
    return name;
}

} // namespace

Edit storeSet(const Scene& scene, const SelectionSet& set) {
    Edit edit(scene, Text::tr("Keep selection set"));
    putByName(edit.patch.sets.emplace(scene.data().sets), set);
    return edit;
}

Edit removeSet(const Scene& scene, const std::string& name) {
    Edit edit(scene, Text::tr("Remove selection set"));
    edit.patch.sets = without(scene.data().sets, name);
    return edit;
}

Edit storeView(const Scene& scene, const std::string& name, const Camera& camera,
               const std::optional<Section>& section) {
    Edit edit(scene, Text::tr("Keep view"));
    putByName(edit.patch.views.emplace(scene.data().views), {name, camera, section, flagged(scene, hiddenFlag)});
    return edit;
}

Edit showView(const Scene& scene, const NamedView& view) {
    Edit edit = hideExactly(scene, view.hidden, Text::tr("Show view"));
    edit.section.emplace(view.section);
    edit.camera = view.camera;
    return edit;
}

Edit op::KeepSet::run(const Subject& subject) const {
    return storeSet(subject.scene(), {nameAmong(subject.scene().data().sets, name, Text::tr("Set %1")), subject.nodes});
}

Edit op::RemoveSet::run(const Subject& subject) const {
    return removeSet(subject.scene(), name.toStdString());
}

Parameters op::KeepView::parameters() {
    return {parameter::anyText(name, Text::tr("Name"), "NAME"),
            parameter::point(camera.eye, {}),
            parameter::point(camera.target, {}),
            parameter::point(camera.up, {}).orLeftOut(),
            parameter::number(camera.fov, {}, "FOV", 1e-6, 179.9).orLeftOut(),
            parameter::length(camera.height, {}).orLeftOut()};
}

Edit op::KeepView::run(const Subject& subject) const {
    if (!camera.valid()) {
        throw Error(Text::tr("A view's eye must stand apart from its target, and not look along its up direction."));
    }
    return storeView(subject.scene(), nameAmong(subject.scene().data().views, name, Text::tr("View %1")), camera,
                     subject.section);
}

Edit op::ShowView::run(const Subject& subject) const {
    const std::vector<NamedView>& views = subject.scene().data().views;
    const auto view = std::ranges::find(views, name.toStdString(), &NamedView::name);
    if (view == views.end()) {
        throw Error(Text::tr("There is no view \"%1\".").arg(name));
    }
    return showView(subject.scene(), *view);
}

Edit op::RemoveView::run(const Subject& subject) const {
    Edit edit(subject.scene(), Text::tr("Remove view"));
    edit.patch.views = without(subject.scene().data().views, name.toStdString());
    return edit;
}

OperationKinds OperationTable::setsAndViews() {
    return {
        operationRow<op::KeepSet>("keep-set", Nodes, Edits, "Keep as a Set", "Keep the selection under a name")
            .evenLocked(),
        operationRow<op::RemoveSet>("remove-set", Nothing, Edits, "Remove a Set", "Forget a selection set"),
        operationRow<op::KeepView>("keep-view", Nothing, Edits, "Keep the View",
                                   "Save an eye and a target under a name, with the section and what is hidden"),
        operationRow<op::ShowView>("show-view", Nothing, Edits, "Show a View", "Go to a saved view"),
        operationRow<op::RemoveView>("remove-view", Nothing, Edits, "Remove a View", "Forget a saved view"),
    };
}

} // namespace lariat
