#include "core/select/select.h"

#include "core/select/frustum.h"
#include "core/select/visible.h"

namespace lariat {

NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query) {
    Progress unwatched;
    return selectInRegion(index, query, unwatched);
}

NodeSet selectInRegion(const SceneIndex& index, const RegionQuery& query, Progress& progress) {
    const Outline outline(query.region, query.view.screen());
    if (outline.empty()) {
        return {};
    }
    SelectOptions options = query.options;
    NodeSet objects;
    switch (options.mode) {
    case Mode::Frustum:
        objects = selectInFrustum(index, query.view, outline, options);
        break;
    case Mode::Projected:
        options.rule = Rule::Touch;
        objects = selectProjected(index, query.view, outline, options);
        break;
    case Mode::Visible:
        options.test = TestShape::Triangles;
        objects = objectsInSight(index, query.view, outline, query.options, progress) & index.scene().selectable();
        if (options.rule == Rule::Enclose) {
            objects &= selectInFrustum(index, query.view, outline, options);
        }
        break;
    }
    return options.level == Level::Model ? wholeModels(index.scene(), objects, options.rule) : objects;
}

NodeSet wholeModels(const Scene& scene, const NodeSet& objects, Rule rule) {
    const NodeSet candidates = scene.objects() & scene.selectable();
    const NodeSet missed = candidates - objects;
    NodeSet result;
    for (const NodeId model : scene.children(none)) {
        const auto holdsAny = [&](const NodeSet& set) {
            return std::ranges::any_of(scene.subtree(model), [&](NodeId id) { return set.contains(id); });
        };
        if (holdsAny(objects) && (rule == Rule::Touch || !holdsAny(missed))) {
            result.insert(scene.subtree(model));
        }
    }
    return result & candidates;
}

} // namespace lariat
