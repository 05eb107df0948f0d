#include "core/operations/landing.h"

#include "core/bvh/walk_pair.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/select/combine.h"
#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/region/volume.h"

namespace lariat {
namespace {

/// A triangle that is not upright, as a height over the ground that it covers.
class HeightField {
public:
    /// Nothing if its footprint is too narrow to leave anything when each side is moved in by `slack`.
    static std::optional<HeightField> of(const Triangle& triangle, double slack) {
        const Vec3 normal = triangle.scaledNormal();
        HeightField field;
        double around = 0;
        for (int i = 0; i < 3; ++i) {
            const Vec3 side = triangle.edge(i);
            around += std::hypot(side.x, side.z);
            const Vec3 inward = Vec3(side.z, 0, -side.x) * (normal.y < 0 ? -1.0 : 1.0);
            field.walls_.at(i) = Plane::through(triangle[i], unitOr(inward, Vec3(0.0)));
        }
        if (std::abs(normal.y) <= 2 * slack * around) {
            return std::nullopt;
        }
        field.above_ = Plane::through(triangle[0], normal / normal.y);
        return field;
    }

    /// Keeps the part of `polygon` over or under it, at least `inset` from its sides, and says whether there is any.
    bool clip(ConvexPolygon& polygon, double inset) const {
        return std::ranges::all_of(walls_,
                                   [&](const Plane& wall) { return polygon.clip({wall.normal, wall.offset - inset}); });
    }
    [[nodiscard]] double heightOf(const Vec3& point) const { return above_(point); }

private:
    std::array<Plane, 3> walls_{};
    Plane above_{};
};

/// One search of two meshes' trees, in world axes about the falling object's origin.
class Fall {
public:
    Fall(const Scene& scene, NodeId falling, NodeId still, double lowered, double limit)
        : scene_(scene), falling_(falling), origin_(scene.world(falling).translation), best_(limit),
          upper_{scene.geometry(falling), {scene.world(falling).linear}},
          lower_{scene.geometry(still),
                 {scene.world(still).linear, scene.world(still).translation - origin_ - Vec3(0, lowered, 0)}},
          slack_(2 * (placedMesh(scene, falling).rounding() + placedMesh(scene, still).rounding())) {}

    double run() {
        walkPair(upper_, upper_.root(), lower_, lower_.root(), *this);
        return best_;
    }

    // What `walkPair` asks.

    [[nodiscard]] double distance(const Box& upper, const Box& lower) const {
        const bool below = upper.max.y >= lower.min.y - slack_ && upper.min.x <= lower.max.x &&
                           lower.min.x <= upper.max.x && upper.min.z <= lower.max.z && lower.min.z <= upper.max.z;
        return below ? upper.min.y - lower.max.y : infinity;
    }
    [[nodiscard]] double reach() const { return std::min(best_ - slack_, largestCoordinate); }
    static bool worthOpening(const Branch<Box>&, const Branch<Box>&) { return true; }
    bool found(std::uint32_t upper, std::uint32_t lower) {
        if (lower_.geometry.kindOf(lower) == Primitive::Triangles) {
            meet(upper_.primitive(upper), lower_.primitive(lower));
        }
        return best_ <= 0;
    }

private:
    /// A mesh's tree, with its boxes along the world's axes.
    struct Tree {
        const Geometry& geometry;
        Affine place;

        [[nodiscard]] Triangle primitive(std::uint32_t item) const { return place * geometry.data().asTriangle(item); }
        [[nodiscard]] Branch<Box> branch(const Box& box, const Bvh::Node* node, Bvh::Items items) const {
            const Box placed = transformed(box.intersected(geometry.bounds()), place);
            return {placed, node, items.data(), static_cast<std::uint32_t>(items.size()),
                    static_cast<float>(placed.diagonal())};
        }
        [[nodiscard]] Branch<Box> root() const { return branch(geometry.bounds(), &geometry.tree().node(0), {}); }

        unsigned open(const Branch<Box>& parent, std::array<Branch<Box>, 4>& children) const {
            const Bvh& tree = geometry.tree();
            const Bvh::Node* node = parent.node;
            const unsigned count = node != nullptr ? std::popcount(node->usedLanes) : parent.count;
            for (unsigned i = 0; i < count; ++i) {
                children.at(i) =
                    node != nullptr
                        ? branch(tree.box(*node, i), tree.child(*node, i), tree.items(*node, i))
                        : Branch<Box>{primitive(parent.items[i]).bounds(), nullptr, parent.items + i, 1, -1};
            }
            return count;
        }
    };

    void meet(const Triangle& upper, const Triangle& lower) {
        const std::optional<HeightField> below = HeightField::of(lower, slack_);
        const std::optional<HeightField> field = below ? below : HeightField::of(upper, slack_);
        ConvexPolygon shared(below ? upper : lower);
        ConvexPolygon inner = shared;
        if (!field || !field->clip(inner, shared.corners().size() < 3 ? 0 : slack_) || !field->clip(shared, 0)) {
            return;
        }
        double least = infinity;
        double most = -infinity;
        for (const Vec3& corner : shared.corners()) {
            const double gap = below ? field->heightOf(corner) : -field->heightOf(corner);
            least = std::min(least, gap);
            most = std::max(most, gap);
        }
        if (most > slack_ || (least >= -slack_ && isUnderside(centroidOf(shared.corners())))) {
            best_ = std::min(best_, least > slack_ ? least : 0);
        }
    }

    /// Of two faces that lie in each other, this tells which is on top. Their winding cannot be trusted to.
    [[nodiscard]] bool isUnderside(const Vec3& point) const {
        const Ray ray{origin_ + point, {0, -1, 0}, 4 * slack_};
        bool lowest = true;
        forEachTriangleAlong(scene_, falling_, scene_.world(falling_).inverse(), ray,
                             [&](std::uint32_t, const TriangleHit&) { lowest = false; });
        return lowest;
    }

    const Scene& scene_;
    NodeId falling_;
    Vec3 origin_;
    double best_;
    Tree upper_;
    Tree lower_;
    double slack_;
};

/// How far the object `falling` can go straight down until it touches a face of `still`, which stands `lowered` below
/// its place. It is `limit` if that is less, and 0 if the two cross. What it only slides along, or touches from
/// beneath, does not hold it. The answer may be too large by the rounding of the meshes' floats.
double fallOnto(const Scene& scene, NodeId falling, NodeId still, double lowered, double limit) {
    return Fall(scene, falling, still, lowered, limit).run();
}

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

/// Each falls on its own, as a point.
Edit landMarkers(const Subject& subject) {
    const Scene& scene = subject.scene();
    const RayCaster caster(subject.index, scene.shown(), {});
    const auto fall = [&](NodeId id) {
        const Vec3& point = scene.world(id).translation;
        const RayHit hit = caster.nearest({point, {0, -1, 0}});
        return Affine::translate({0, hit ? -hit.t : -point.y, 0});
    };
    return transformNodes(scene, subject.nodes & scene.markers(), fall, Text::tr("Drop"));
}

} // namespace

Edit op::Land::run(const Subject& subject) const {
    const SceneIndex& index = subject.index;
    const NodeSet nodes = falling == Falling::Together ? withCompleteGroups(subject.scene(), subject.nodes)
                                                       : withFilledElements(subject.scene(), subject.nodes);
    Progress& progress = subject.progress;
    const Scene& scene = index.scene();
    const std::vector<NodeId> tops = topmost(scene, nodes);
    const NodeSet all = objectsIn(scene, nodes);
    const NodeSet objects = (all & scene.shown()).empty() ? all : all & scene.shown();
    const Box bounds = tightBounds(scene, objects);
    if (bounds.empty()) {
        return landMarkers(subject);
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

OperationKinds OperationTable::landing() {
    return {
        operationRow<op::Land>("land", Nodes, Edits, "Drop onto What Is &Below",
                               "Lower the selection until it touches something, or else to the ground", "Dropping")
            .repeating(),
    };
}

} // namespace lariat
