#include "core/operations/states.h"

#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/models.h"
#include "core/scene/rigs.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

constexpr NodeFlags hidingFlags = hiddenFlag | isolatedFlag | authoredHiddenFlag;

/// Gives the flags in `mask` the values that they have in `flags`.
void putFlags(Edit& edit, const Scene& scene, NodeId id, NodeFlags mask, NodeFlags flags) {
    if ((scene.flags(id) & mask) != flags) {
        edit.patch.flags.set(id, (scene.flags(id) & ~mask) | flags);
    }
}

} // namespace

NodeSet flagged(const Scene& scene, NodeFlags flag) {
    NodeSet nodes;
    for (const NodeId id : scene.nodes() - scene.selectable()) {
        if ((scene.flags(id) & flag) != 0) {
            nodes.insert(id);
        }
    }
    return nodes;
}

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

Edit hideExactly(const Scene& scene, const NodeSet& nodes, const QString& label) {
    Edit edit(scene, label);
    for (const NodeId id : (flagged(scene, hiddenFlag) ^ nodes) & scene.nodes()) {
        putFlags(edit, scene, id, hidingFlags, nodes.contains(id) ? hiddenFlag : 0);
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
    };
}

} // namespace lariat
