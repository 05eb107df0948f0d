#include "core/edit/states.h"

#include "core/base/error.h"
#include "core/scene/hierarchy.h"

namespace lariat {

Edit setFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag) {
    Edit edit(scene, flag == hiddenFlag ? Text::tr("Hide") : Text::tr("Lock"));
    for (const NodeId id : topmost(scene, nodes)) {
        if ((scene.flags(id) & flag) == 0) {
            edit.patch.flags.set(id, scene.flags(id) | flag);
        }
    }
    return edit;
}

Edit clearFlag(const Scene& scene, const NodeSet& nodes, NodeFlags flag) {
    Edit edit(scene, flag == hiddenFlag ? Text::tr("Show") : Text::tr("Unlock"));
    for (const NodeId id : nodes& scene.nodes()) {
        if ((scene.flags(id) & flag) != 0) {
            edit.patch.flags.set(id, scene.flags(id) & ~flag);
        }
    }
    return edit;
}

Edit isolate(const Scene& scene, const NodeSet& nodes) {
    Edit edit = setFlag(scene, scene.nodes() - withAncestors(scene, withDescendants(scene, nodes)), hiddenFlag);
    edit.label = Text::tr("Isolate");
    return edit;
}

NodeSet roomsOf(const Scene& scene) {
    NodeSet rooms;
    for (const NodeId id : scene.objects()) {
        const Properties::View properties = scene.properties(id);
        const auto kind = std::ranges::find(properties, std::string_view("IFC class"), &Property::key);
        if (kind != properties.end() && (*kind).value == "IfcSpace") {
            rooms.insert(id);
        }
    }
    return rooms;
}

Edit storeSet(const Scene& scene, const SelectionSet& set) {
    Edit edit(scene, Text::tr("Keep selection set"));
    auto& sets = edit.patch.sets.emplace(scene.data().sets);
    if (const auto old = std::ranges::find(sets, set.name, &SelectionSet::name); old != sets.end()) {
        *old = set;
    } else {
        sets.push_back(set);
    }
    return edit;
}

Edit removeSet(const Scene& scene, const std::string& name) {
    Edit edit(scene, Text::tr("Remove selection set"));
    std::vector<SelectionSet> sets = scene.data().sets;
    if (std::erase_if(sets, [&](const SelectionSet& set) { return set.name == name; }) > 0) {
        edit.patch.sets = std::move(sets);
    }
    return edit;
}

} // namespace lariat
