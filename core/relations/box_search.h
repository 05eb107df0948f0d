#pragma once

#include "core/scene/scene_index.h"

namespace lariat::relations {

/// Calls `found(item)` for the items whose boxes may be within `reach` of `box`, about nearest first, until it returns
/// true. It may lower the reach as it goes.
template <class Found>
bool anyItemNear(const Bvh& tree, const Box& box, const double& reach, const Found& found) {
    if (tree.empty()) {
        return false;
    }
    struct Pending {
        const Bvh::Node* node;
        std::uint32_t lane;
        float squared;
    };
    std::array<Pending, 3 * Bvh::maxDepth + 4> stack;
    std::size_t height = 0;
    const glm::vec3 from = box.min - tree.centre();
    const glm::vec3 to = box.max - tree.centre();
    const auto squaredReach = [&] { return static_cast<float>(std::clamp(reach * reach * (1 + 1e-5), 1e-37, 1e37)); };
    float limit = squaredReach();

    const auto open = [&](const Bvh::Node& node) {
        const auto squaredRoom = [&](int axis) {
            const Float4 room =
                max4(max4(node.bounds[0][axis] - to[axis], from[axis] - node.bounds[1][axis]), splat(0));
            return room * room;
        };
        const Float4 squared = squaredRoom(0) + squaredRoom(1) + squaredRoom(2);
        const std::size_t bottom = height;
        for (unsigned lanes = node.usedLanes & lanesLess(squared, splat(limit)); lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            std::size_t place = height++;
            for (; place > bottom && stack[place - 1].squared < squared[lane]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {&node, lane, squared[lane]};
        }
    };
    open(tree.node(0));
    while (height > 0) {
        const Pending step = stack[--height];
        if (step.squared >= limit) {
            continue;
        }
        if (step.lane < step.node->innerLanes) {
            open(tree.node(step.node->firstChild + step.lane));
        } else if (std::ranges::any_of(tree.items(*step.node, step.lane), found)) {
            return true;
        } else {
            limit = squaredReach();
        }
    }
    return false;
}

/// The same for the objects of a scene.
template <class Found>
bool anyObjectNear(const SceneIndex& index, const Box& box, const double& reach, const Found& found) {
    return std::ranges::any_of(index.trees(), [&](const ObjectTree& tree) {
        return anyItemNear(*tree.bvh, box, reach, [&](NodeId id) { return tree.current.contains(id) && found(id); });
    });
}

/// The objects of `nodes` that the index can find: all but those beyond `largestCoordinate`.
inline NodeSet indexedObjects(const SceneIndex& index, const NodeSet& nodes) {
    NodeSet objects;
    for (const ObjectTree& tree : index.trees()) {
        objects |= nodes & tree.current;
    }
    return objects;
}

} // namespace lariat::relations
