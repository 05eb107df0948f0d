#include "core/select/levels.h"

#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/select/combine.h"

namespace lariat {

std::vector<NodeId> wholesOf(const Scene& scene, const NodeSet& found, const SelectOptions& options) {
    NodeSet touched = withAncestors(scene, found);
    if (options.level == Level::Assembly) {
        NodeSet open = scene.nodes().contains(options.inside) ? withAncestors(scene, {options.inside}) : NodeSet();
        for (const NodeId group : touched - found) {
            if (scene.parent(group) == none || isSpatialStructure(scene, group)) {
                open.insert(group);
            }
        }
        touched -= open;
    }
    std::vector<NodeId> wholes = topmost(scene, touched);
    if (options.rule == Rule::Enclose) {
        const NodeSet missed = (scene.objects() & scene.selectable()) - found;
        std::erase_if(wholes, [&](NodeId whole) {
            return std::ranges::any_of(scene.subtree(whole), [&](NodeId id) { return missed.contains(id); });
        });
    }
    return wholes;
}

NodeSet atLevel(const Scene& scene, NodeSet found, const SelectOptions& options) {
    if (options.level != Level::Model && options.level != Level::Assembly) {
        return found;
    }
    NodeSet all;
    for (const NodeId whole : wholesOf(scene, found, options)) {
        all.insert(scene.subtree(whole));
    }
    return all & scene.objectsAndMarkers() & scene.selectable();
}

NodeSet withWholes(const Scene& scene, const NodeSet& found, SelectOptions options) {
    if (options.level != Level::Assembly) {
        return options.level == Level::Model ? withFullGroups(scene, found) : found;
    }
    options.rule = Rule::Enclose;
    NodeSet all = found;
    all.insert(wholesOf(scene, found, options));
    return all;
}

} // namespace lariat
