#include "core/relations/relations.h"

#include "core/relations/box_search.h"
#include "core/relations/gather.h"
#include "core/relations/verdicts.h"

namespace lariat {
namespace {

using relations::finestGap;
using relations::objectsWhere;
using relations::placed;
using relations::Placed;
using relations::Solids;
using relations::Verdicts;

/// The objects that a question starts from, in a tree of their own. With it, the work follows the number of objects
/// near them, whether they are few or many and whatever the distance.
class Sources {
public:
    Sources(std::vector<NodeId> ids, std::function<Placed(NodeId)> placeOf) : placeOf_(std::move(placeOf)) {
        const auto boxOf = [&](NodeId id) { return placeOf_(id).looseBounds(); };
        std::erase_if(ids, [&](NodeId id) {
            const Box box = boxOf(id);
            return !inRange(box.min) || !inRange(box.max);
        });
        tree_ = Bvh(std::move(ids), boxOf, 1);
    }
    Sources(const Scene& scene, const NodeSet& nodes)
        : Sources((nodes & scene.objects()).toVector(), [&scene](NodeId id) { return placed(scene, id); }) {}

    /// Calls `found(id, placed)` for those that may be within `reach` of the box, until it returns true.
    template <class Found>
    bool anyNear(const Box& box, const double& reach, const Found& found) const {
        return relations::anyItemNear(tree_, box, reach, [&](NodeId id) { return found(id, placeOf_(id)); });
    }

    /// The objects of `among` that may be within `reach` of one.
    [[nodiscard]] std::vector<NodeId> candidates(const SceneIndex& index, double reach, const NodeSet& among) const {
        std::vector<NodeId> ids;
        for (const ObjectTree& objects : index.trees()) {
            const Bvh& tree = *objects.bvh;
            std::vector<std::uint32_t> nodes(tree.empty() ? 0 : 1, 0);
            while (!nodes.empty()) {
                const Bvh::Node& node = tree.node(nodes.back());
                nodes.pop_back();
                for (unsigned lanes = node.usedLanes; lanes != 0; lanes &= lanes - 1) {
                    const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
                    const auto isNear = [&] {
                        return relations::anyItemNear(tree_, tree.box(node, lane), reach, [](NodeId) { return true; });
                    };
                    const NodeId id = tree.items(node, lane).front();
                    if (lane < node.innerLanes) {
                        nodes.insert(nodes.end(), isNear() ? 1 : 0, node.firstChild + lane);
                    } else if (among.contains(id) && objects.current.contains(id) && isNear()) {
                        ids.push_back(id);
                    }
                }
            }
        }
        return ids;
    }

    /// The objects of `among` for which `related(source, object)` holds with another than themselves.
    template <class Related>
    NodeSet relatedAmong(const NodeSet& among, const SceneIndex& index, double reach, Progress& progress,
                         const Related& related) const {
        return objectsWhere(candidates(index, reach, among), progress, [&](NodeId id) {
            const Placed object = placed(index.scene(), id);
            return anyNear(object.looseBounds(), reach,
                           [&](NodeId other, const Placed& source) { return other != id && related(source, object); });
        });
    }

    [[nodiscard]] NodeSet within(double distance, const NodeSet& among, const SceneIndex& index, const Solids& solids,
                                 Progress& progress) const {
        const Verdicts verdicts(solids, progress);
        return relatedAmong(among, index, distance + finestGap, progress,
                            [&](const Placed& a, const Placed& b) { return verdicts.within(a, b, distance); });
    }

    [[nodiscard]] NodeSet clashing(double depth, const NodeSet& among, const SceneIndex& index, const Solids& solids,
                                   Progress& progress) const {
        const Verdicts verdicts(solids, progress);
        return relatedAmong(among, index, 0, progress,
                            [&](const Placed& a, const Placed& b) { return verdicts.clash(a, b, depth).has_value(); });
    }

private:
    std::function<Placed(NodeId)> placeOf_;
    Bvh tree_;
};

} // namespace

Gap gapBetween(const Scene& scene, NodeId from, NodeId to) {
    const Solids solids;
    const Progress progress;
    return Verdicts(solids, progress).gap(placed(scene, from), placed(scene, to), infinity).value_or(Gap());
}

NodeSet objectsWithin(const SceneIndex& index, const NodeSet& of, double distance, const NodeSet& among,
                      Progress& progress) {
    return Sources(index.scene(), of).within(distance, among - of, index, {}, progress);
}

NodeSet objectsWithin(const SceneIndex& index, const Vec3& point, double distance, const NodeSet& among,
                      Progress& progress) {
    MeshData mesh;
    mesh.positions = {glm::vec3(0.0F)};
    mesh.indices = {0};
    mesh.closePart(Primitive::Points);
    const Geometry dot(std::move(mesh));
    const Sources source({none}, [&](NodeId) { return Placed{&dot, Affine::translate(point)}; });
    return source.within(distance, among, index, {}, progress);
}

std::vector<Neighbour> neighboursOf(const SceneIndex& index, const NodeSet& of, double distance, const NodeSet& among,
                                    Progress& progress) {
    const Sources sources(index.scene(), of);
    const Solids solids;
    const Verdicts verdicts(solids, progress);
    const auto measure = [&](NodeId id, std::vector<Neighbour>& results) {
        const Placed object = placed(index.scene(), id);
        std::optional<double> least;
        double reach = distance + finestGap;
        sources.anyNear(object.looseBounds(), reach, [&](NodeId, const Placed& source) {
            if (const std::optional<Gap> gap = verdicts.gap(source, object, least.value_or(distance))) {
                least = reach = std::min(gap->length, least.value_or(distance));
            }
            return least == 0.0;
        });
        if (least) {
            results.push_back({id, *least});
        }
    };
    std::vector<Neighbour> neighbours =
        relations::gather<Neighbour>(sources.candidates(index, distance + finestGap, among - of), progress, measure);
    std::ranges::sort(neighbours, {},
                      [](const Neighbour& neighbour) { return std::pair(neighbour.gap, neighbour.id); });
    return neighbours;
}

NodeSet objectsConnected(const SceneIndex& index, const NodeSet& from, const NodeSet& through, Progress& progress) {
    const Solids solids;
    NodeSet connected = from & index.scene().objects();
    NodeSet unreached = through - from;
    for (NodeSet latest = connected; !latest.empty();) {
        latest = Sources(index.scene(), latest).within(touchingGap, unreached, index, solids, progress);
        connected |= latest;
        unreached -= latest;
    }
    return connected;
}

NodeSet objectsInside(const SceneIndex& index, const NodeSet& containers, const NodeSet& among, Progress& progress) {
    const Sources sources(index.scene(), containers);
    const Solids solids;
    return objectsWhere(sources.candidates(index, 0, among - containers), progress, [&](NodeId id) {
        const Vec3 centre = index.scene().world(id) * index.scene().geometry(id).bounds().centre();
        return sources.anyNear({centre, centre}, 0, [&](NodeId, const Placed& container) {
            const std::optional<relations::Solid> solid = solids.of(*container.geometry, container.world);
            return solid && solid->contains(centre);
        });
    });
}

NodeSet objectsClashing(const SceneIndex& index, const NodeSet& with, const NodeSet& among, Progress& progress) {
    return Sources(index.scene(), with).clashing(defaultClashDepth, among, index, {}, progress);
}

NodeSet duplicateObjects(const SceneIndex& index, const NodeSet& among, Progress& progress) {
    const Solids solids;
    const Verdicts verdicts(solids, progress);
    return objectsWhere(relations::indexedObjects(index, among).toVector(), progress, [&](NodeId id) {
        const Placed object = placed(index.scene(), id);
        const Vec3 corner = object.world * object.geometry->data().corner(0); // a duplicate is there too
        const double reach = 2 * std::max(duplicateTolerance, 2 * object.rounding());
        return relations::anyObjectNear(index, {corner, corner}, reach, [&](NodeId other) {
            return other < id && among.contains(other) && verdicts.coincide(placed(index.scene(), other), object);
        });
    });
}

struct MovingClashes::State {
    SceneIndex index;
    std::vector<NodeId> moving;
    NodeSet obstacles;
    double depth = 0;
    Solids solids;
};

MovingClashes::MovingClashes(SceneIndex index, const NodeSet& moving, const NodeSet& obstacles, double depth) {
    auto state = std::make_shared<State>();
    state->moving = (moving & index.scene().objects()).toVector();
    state->index = std::move(index);
    state->obstacles = obstacles - moving;
    state->depth = depth;
    state_ = std::move(state);
}

NodeSet MovingClashes::struck(const std::function<Affine(NodeId)>& changeOf, Progress& progress) const {
    const Scene& scene = state_->index.scene();
    const Sources moved(state_->moving,
                        [&](NodeId id) { return Placed{&scene.geometry(id), changeOf(id) * scene.world(id)}; });
    return moved.clashing(state_->depth, state_->obstacles, state_->index, state_->solids, progress);
}

} // namespace lariat
