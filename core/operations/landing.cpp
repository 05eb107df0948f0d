#include "core/operations/landing.h"

#include "core/base/error.h"
#include "core/operations/fall.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/spatial/region/volume.h"

#include <numeric>

namespace lariat {
namespace {

/// All under the top of `box`, as far down as anything can be.
Box columnUnder(Box box) {
    box.min.y = -largestCoordinate;
    return box;
}

/// The objects that something can land on, found by the ground that they cover.
class Obstacles {
public:
    /// Those of `objects` in `column`.
    Obstacles(const SceneIndex& index, const NodeSet& objects, const Box& column) : scene_(index.scene()) {
        index.forEachInRegion(Volume(column), objects,
                              [&](NodeId id, Tests) { entries_.push_back({id, scene_.looseBounds(id)}); });
        footprints_ = Bvh(entries_.size(), [&](std::uint32_t i) { return footprintOf(entries_[i].box); }, 1);
    }

    struct Stop {
        double distance = infinity;
        NodeId obstacle = none;
    };

    /// Shortens `stop` to where `object` lands. `fallen` says by id how far each obstacle has been lowered, and is not
    /// a number for one that is yet to fall.
    void stop(NodeId object, std::span<const double> fallen, Stop& stop) const {
        const Box own = scene_.looseBounds(object);
        std::vector<std::pair<double, NodeId>> candidates;
        walkRegion(footprints_, planesOf(footprintOf(own)), [&](Bvh::Items items, Tests) {
            for (const std::uint32_t i : items) {
                const auto& [id, box] = entries_[i];
                const double gap = own.min.y - box.max.y + fallen[id];
                if (gap < stop.distance && own.max.y >= box.min.y - fallen[id]) {
                    candidates.emplace_back(gap, id);
                }
            }
            return false;
        });
        std::ranges::sort(candidates);
        for (const auto& [gap, id] : candidates) {
            if (gap >= stop.distance) {
                break;
            }
            if (const double distance = fallOnto(scene_, object, id, fallen[id], stop.distance);
                distance < stop.distance) {
                stop = {distance, id};
            }
        }
    }

private:
    struct Entry {
        NodeId id;
        Box box;
    };

    static Box footprintOf(Box box) {
        box.min.y = box.max.y = 0;
        return box;
    }

    const Scene& scene_;
    std::vector<Entry> entries_;
    Bvh footprints_;
};

/// Nodes that fall as one.
struct Load {
    std::span<const NodeId> tops;
    double bottom;
};

} // namespace

Edit op::Land::run(const Subject& subject) const {
    const SceneIndex& index = subject.index;
    const NodeSet& nodes = subject.nodes;
    Progress& progress = subject.progress;
    const Scene& scene = index.scene();
    const std::vector<NodeId> tops = topmost(scene, nodes);
    const NodeSet all = objectsIn(scene, nodes);
    const NodeSet objects = (all & scene.shown()).empty() ? all : all & scene.shown();
    const Box bounds = tightBounds(scene, objects);
    if (bounds.empty()) {
        return {scene, {}};
    }
    std::vector<Load> loads;
    if (falling == Falling::Together) {
        loads.push_back({tops, bounds.min.y});
    } else {
        std::ranges::transform(tops, std::back_inserter(loads),
                               [&](const NodeId& top) { return Load{{&top, 1}, boundsOfNode(scene, top).min.y}; });
        std::ranges::stable_sort(loads, {}, &Load::bottom);
    }

    const Obstacles obstacles(index, falling == Falling::Each ? scene.shown() : scene.shown() - all,
                              columnUnder(bounds));
    std::vector<double> fallen(scene.idLimit());
    std::ranges::for_each(all, [&](NodeId id) { fallen[id] = NAN; });
    Obstacles::Stop stop;
    const std::size_t count = objects.size();
    std::size_t done = 0;
    for (const Load& load : loads) {
        std::vector<std::pair<double, NodeId>> lowestFirst;
        for (const NodeId top : load.tops) {
            for (const NodeId id :
                 scene.subtree(top) | std::views::filter([&](NodeId part) { return objects.contains(part); })) {
                lowestFirst.emplace_back(scene.looseBounds(id).min.y, id);
            }
        }
        std::ranges::sort(lowestFirst);
        stop = {};
        for (const auto& [bottom, id] : lowestFirst) {
            progress.report(done++, count);
            obstacles.stop(id, fallen, stop);
        }
        const double distance = stop.obstacle != none ? stop.distance : (std::isfinite(load.bottom) ? load.bottom : 0);
        for (const NodeId top : load.tops) {
            std::ranges::for_each(scene.subtree(top), [&](NodeId id) { fallen[id] = distance; });
        }
    }

    Edit edit = transformNodes(
        scene, nodes, [&](NodeId id) { return Affine::translate({0, -fallen[id], 0}); }, Text::tr("Drop"));
    if (edit.patch.empty() && loads.size() == 1 && stop.obstacle != none) {
        edit.report = Text::tr("It cannot drop: it stands on “%1”, or runs into that.")
                          .arg(QString::fromStdString(scene.name(stop.obstacle)));
    }
    return edit;
}

Parameters op::Land::parameters() {
    return {parameter::choice(falling, {}, "together|each").orLeftOut()};
}

OperationKinds landingRows() {
    using enum OperationKind::Needs;
    using enum OperationKind::Effect;
    return {
        operationRow<op::Land>("land", Nodes, Edits, "Drop onto What Is &Below",
                               "Lower the selection until it touches something, or else to the ground", "Dropping")
            .repeating(),
    };
}

} // namespace lariat
