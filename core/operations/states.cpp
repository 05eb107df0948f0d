#include "core/operations/states.h"

#include "core/scene/hierarchy.h"
#include "core/scene/models.h"
#include "core/scene/rigs.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

constexpr NodeFlags hidingFlags = hiddenFlag | isolatedFlag | authoredHiddenFlag;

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

NodeSet flagged(const Scene& scene, NodeFlags flag) {
    NodeSet nodes;
    for (const NodeId id : scene.nodes() - scene.selectable()) {
        if ((scene.flags(id) & flag) != 0) {
            nodes.insert(id);
        }
    }
    return nodes;
}

/// Gives the flags in `mask` the values that they have in `flags`.
void putFlags(Edit& edit, const Scene& scene, NodeId id, NodeFlags mask, NodeFlags flags) {
    if ((scene.flags(id) & mask) != flags) {
        edit.patch.flags.set(id, (scene.flags(id) & ~mask) | flags);
    }
}

} // namespace

Edit setFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag) {
    Edit edit(scene, flag == hiddenFlag ? Text::tr("Hide") : Text::tr("Lock"));
    for (const NodeId id : topmost(scene, nodes)) {
        putFlags(edit, scene, id, flag == hiddenFlag ? hidingFlags : flag, flag);
    }
    return edit;
}

Edit clearFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag) {
    Edit edit(scene, flag == hiddenFlag ? Text::tr("Show") : Text::tr("Unlock"));
    for (const NodeId id : nodes& scene.nodes()) {
        putFlags(edit, scene, id, flag == hiddenFlag ? hidingFlags : flag, 0);
    }
    return edit;
}

NodeFlags withStatesOf(NodeFlags group, NodeFlags own) {
    // Of two reasons to be hidden, the user's wins over the source's, and that over an isolation.
    const NodeFlags both = (group & ~roleFlags) | own;
    if ((group & hidingFlags) == hiddenFlag || (own & hidingFlags) == hiddenFlag) {
        return both & ~(isolatedFlag | authoredHiddenFlag);
    }
    return (both & authoredHiddenFlag) != 0 ? both & ~isolatedFlag : both;
}

Edit endIsolation(const Scene& scene) {
    Edit edit = clearFlag(scene, flagged(scene, isolatedFlag), hiddenFlag);
    edit.label = Text::tr("End isolation");
    return edit;
}

bool isIsolating(const Scene& scene) {
    return std::ranges::any_of(scene.nodes() - scene.shown(),
                               [&](NodeId id) { return (scene.flags(id) & isolatedFlag) != 0; });
}

NodeSet roomsOf(const Scene& scene) {
    NodeSet rooms;
    for (const NodeId id : scene.objects()) {
        if (ifcClassOf(scene, id) == "IfcSpace") {
            rooms.insert(id);
        }
    }
    return rooms;
}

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
    Edit edit(scene, Text::tr("Show view"));
    for (const NodeId id : (flagged(scene, hiddenFlag) ^ view.hidden) & scene.nodes()) {
        putFlags(edit, scene, id, hidingFlags, view.hidden.contains(id) ? hiddenFlag : 0);
    }
    edit.section.emplace(view.section);
    edit.camera = view.camera;
    return edit;
}

Edit removeView(const Scene& scene, const std::string& name) {
    Edit edit(scene, Text::tr("Remove view"));
    edit.patch.views = without(scene.data().views, name);
    return edit;
}

Edit op::ShowAll::run(const Subject& on) {
    NodeSet hidden = on.scene().nodes() - on.scene().shown();
    for (const NodeId id : hidden& on.scene().objects()) {
        if (isFilledBody(on.scene(), id)) {
            hidden.erase(id);
        }
    }
    return clearFlag(on.scene(), hidden, hiddenFlag);
}

Edit op::Isolate::run(const Scene& scene, const NodeSet& nodes) {
    Edit edit(scene, Text::tr("Isolate"));
    for (const NodeId id :
         topmost(scene, scene.nodes() - withAncestors(scene, withBones(scene, withCompleteGroups(scene, nodes))))) {
        if ((scene.flags(id) & hiddenFlag) == 0) {
            putFlags(edit, scene, id, hidingFlags, hiddenFlag | isolatedFlag);
        }
    }
    return edit;
}

Edit op::Rooms::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    Edit edit = shown ? clearFlag(scene, roomsOf(scene), hiddenFlag) : setFlag(scene, roomsOf(scene), hiddenFlag);
    edit.label = shown ? Text::tr("Show rooms") : Text::tr("Hide rooms");
    return edit;
}

Edit op::KeepSet::run(const Subject& subject) const {
    std::string chosen = name.toStdString();
    for (int number = 1; chosen.empty(); ++number) {
        const std::string next = Text::tr("Set %1").arg(number).toStdString();
        chosen = std::ranges::count(subject.scene().data().sets, next, &SelectionSet::name) == 0 ? next : "";
    }
    return storeSet(subject.scene(), {chosen, subject.nodes});
}

Edit op::RemoveSet::run(const Subject& subject) const {
    return removeSet(subject.scene(), name.toStdString());
}

Parameters op::KeepView::parameters() {
    return {parameter::text(name, Text::tr("Name")),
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
    return storeView(subject.scene(), name.toStdString(), camera, subject.section);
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
    return removeView(subject.scene(), name.toStdString());
}

OperationKinds OperationTable::states() {
    return {
        operationRow<op::Hide>("hide", Nodes, Edits, "&Hide", "Hide the selection").evenLocked(),
        operationRow<op::Show>("show", Nodes, Edits, "Show", "Show what --on names").evenLocked(),
        operationRow<op::ShowAll>("show-all", Nothing, Edits, "Sho&w All", "Show all that is hidden"),
        operationRow<op::Isolate>("isolate", Survivors, Edits, "&Isolate", "Hide all but the selection").evenLocked(),
        operationRow<op::EndIsolation>("end-isolation", Nothing, Edits, "En&d Isolation",
                                       "Show what Isolate hid, and leave hidden what was so before"),
        operationRow<op::Rooms>("rooms", Nothing, Edits, "Show Rooms (Spaces)",
                                "Show or hide the spaces of an IFC building"),
        operationRow<op::Lock>("lock", Nodes, Edits, "Loc&k", "Keep the selection in view, but out of reach")
            .evenLocked(),
        operationRow<op::Unlock>("unlock", Nodes, Edits, "Unlock", "Unlock what --on names").evenLocked(),
        operationRow<op::UnlockAll>("unlock-all", Nothing, Edits, "&Unlock All", "Unlock all that is locked"),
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
