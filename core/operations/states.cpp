#include "core/operations/states.h"

#include "core/base/error.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"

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
    const NodeFlags both = group | own;
    if ((group & hidingFlags) == hiddenFlag || (own & hidingFlags) == hiddenFlag) {
        return both & ~(isolatedFlag | authoredHiddenFlag);
    }
    return (both & authoredHiddenFlag) != 0 ? both & ~isolatedFlag : both;
}

Edit isolate(const Scene& scene, const NodeSet& nodes) {
    Edit edit(scene, Text::tr("Isolate"));
    for (const NodeId id : topmost(scene, scene.nodes() - withAncestors(scene, withDescendants(scene, nodes)))) {
        if ((scene.flags(id) & hiddenFlag) == 0) {
            putFlags(edit, scene, id, hidingFlags, hiddenFlag | isolatedFlag);
        }
    }
    return edit;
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

} // namespace lariat
