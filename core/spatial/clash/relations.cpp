#include "core/spatial/clash/relations.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/bvh/walk_overlaps.h"
#include "core/mesh/hausdorff.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/measure.h"
#include "core/spatial/clash/narrow_phase.h"

namespace lariat {
namespace {

using relations::finestGap;
using relations::NarrowPhase;

/// Calls `ask(object, results)` for each on all cores, and returns what it adds, in the order of the objects.
template <class Result, class Objects, class Ask>
std::vector<Result> gather(const Objects& objects, Progress& progress, const Ask& ask) {
    const std::size_t grain = std::clamp<std::size_t>(objects.size() / 64, 4, 512);
    std::vector<std::vector<Result>> slices(objects.size() / grain + 1);
    parallelFor(objects.size(), grain, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, objects.size());
        for (std::size_t i = begin; i < end; ++i) {
            ask(objects[i], slices[begin / grain]);
        }
    });
    std::vector<Result> results;
    for (const std::vector<Result>& slice : slices) {
        results.insert(results.end(), slice.begin(), slice.end());
    }
    return results;
}

/// The objects for which `holds(id)`.
template <class Holds>
NodeSet objectsWhere(std::span<const NodeId> objects, Progress& progress, const Holds& holds) {
    NodeSet found;
    found.insert(gather<NodeId>(objects, progress, [&](NodeId id, std::vector<NodeId>& results) {
        if (holds(id)) {
            results.push_back(id);
        }
    }));
    return found;
}

bool isMachinePart(const Scene& scene, NodeId id) {
    return scene.geometry(id).data().faceting.deviation > 0 &&
           std::ranges::any_of(scene.mesh(id).assets, &Asset::mechanical);
}

/// An object, where it stands for one question.
struct Placed {
    NodeId id;
    PlacedMesh mesh;
};

double usualDepth(const Scene& scene, NodeId a, NodeId b) {
    return isMachinePart(scene, a) && isMachinePart(scene, b) ? partClashDepth : defaultClashDepth;
}

std::optional<Vec3> clashOf(const Scene& scene, const Placed& a, const Placed& b, std::optional<double> depth,
                            const Progress& progress) {
    const std::optional<Vec3> place =
        NarrowPhase(progress).clash(a.mesh, b.mesh, depth ? *depth : usualDepth(scene, a.id, b.id));
    return place && !isWholeOf(scene, a.id, b.id) && !isWholeOf(scene, b.id, a.id) ? place : std::nullopt;
}

/// The broad phase of a question that starts from some objects, which get a tree of their own. With it, the work
/// follows the number of objects near them, whether they are few or many and whatever the distance.
class BroadPhase {
public:
    BroadPhase(std::vector<NodeId> ids, std::function<PlacedMesh(NodeId)> placeOf) : placeOf_(std::move(placeOf)) {
        const auto boxOf = [&](NodeId id) { return placeOf_(id).looseBounds(); };
        std::erase_if(ids, [&](NodeId id) {
            const Box box = boxOf(id);
            return !box.inRange();
        });
        tree_ = Bvh(std::move(ids), boxOf, 1);
    }
    BroadPhase(const Scene& scene, const NodeSet& nodes)
        : BroadPhase((nodes & scene.objects()).toVector(), [&scene](NodeId id) { return placedMesh(scene, id); }) {}

    /// Calls `found(id, mesh)` for those that may be within `reach` of the box, until it returns true.
    template <class Found>
    bool anyNear(const Box& box, const double& reach, const Found& found) const {
        return walkNearest(tree_, box, reach, [&](NodeId id) { return found(id, placeOf_(id)); });
    }

    /// The objects of `among` that may be within `reach` of one.
    [[nodiscard]] std::vector<NodeId> candidates(const SceneIndex& index, double reach, const NodeSet& among) const {
        const BoxTestRegion near{[&](const Box& box) {
            return walkNearest(tree_, box, reach, [](NodeId) { return true; }) ? Overlap::Crossing : Overlap::Outside;
        }};
        std::vector<NodeId> ids;
        index.forEachInRegion(near, among, [&](NodeId id, Tests) { ids.push_back(id); });
        return ids;
    }

    /// The objects of `among` for which `related(source, object)` holds with another than themselves.
    template <class Related>
    NodeSet relatedAmong(const NodeSet& among, const SceneIndex& index, double reach, Progress& progress,
                         const Related& related) const {
        return objectsWhere(candidates(index, reach, among), progress, [&](NodeId id) {
            const PlacedMesh object = placedMesh(index.scene(), id);
            return anyNear(object.looseBounds(), reach, [&](NodeId other, const PlacedMesh& source) {
                return other != id && related(Placed{other, source}, Placed{id, object});
            });
        });
    }

    [[nodiscard]] NodeSet within(double distance, const NodeSet& among, const SceneIndex& index,
                                 Progress& progress) const {
        return relatedAmong(among, index, distance + finestGap, progress, [&](const Placed& a, const Placed& b) {
            return NarrowPhase(progress).gap(a.mesh, b.mesh, distance, distance).has_value();
        });
    }

    [[nodiscard]] NodeSet clashing(const NodeSet& among, const SceneIndex& index, Progress& progress) const {
        return relatedAmong(
            among, index, relations::widestCoincidence, progress,
            [&](const Placed& a, const Placed& b) { return clashOf(index.scene(), a, b, {}, progress).has_value(); });
    }

private:
    std::function<PlacedMesh(NodeId)> placeOf_;
    Bvh tree_;
};

/// Calls `near(a, b, results)` once for each two of `objects` whose boxes may be within `reach`, with the lesser first.
template <class Near>
std::vector<ObjectPair> pairsAmong(const SceneIndex& index, const NodeSet& objects, double reach, Progress& progress,
                                   const Near& near) {
    const std::vector<SceneIndex::Clusters> trees = index.clustersOf(objects);
    std::vector<ObjectPair> pairs;
    for (auto own = trees.begin(); own != trees.end(); ++own) {
        const std::vector<Subtree> parts = subtreesOf(*own->bvh, objects.size() / 512);
        const auto ask = [&](const Subtree& part, std::vector<ObjectPair>& results) {
            for (auto other = own; other != trees.end(); ++other) {
                walkOverlaps(part, *other->bvh, reach, [&](NodeId a, NodeId b) {
                    if (own->objects.contains(a) && other->objects.contains(b)) {
                        near(std::min(a, b), std::max(a, b), results);
                    }
                });
            }
        };
        std::ranges::copy(gather<ObjectPair>(parts, progress, ask), std::back_inserter(pairs));
    }
    return pairs;
}

/// The same for one of `first` and one of `second`, in that order unless both are in both.
template <class Near>
std::vector<ObjectPair> pairsBetween(const SceneIndex& index, const NodeSet& first, const NodeSet& second, double reach,
                                     Progress& progress, const Near& near) {
    const bool swapped = second.size() < first.size(); // the smaller set does the asking
    const NodeSet askers = index.objects() & (swapped ? second : first);
    const NodeSet& asked = swapped ? first : second;
    return gather<ObjectPair>(askers.toVector(), progress, [&](NodeId id, std::vector<ObjectPair>& results) {
        const bool isAskedToo = asked.contains(id);
        index.walkNearest(index.scene().looseBounds(id), reach, asked, [&](NodeId other) {
            const bool eitherWay = isAskedToo && askers.contains(other);
            if (!eitherWay || id < other) {
                const auto [a, b] = swapped && !eitherWay ? std::pair(other, id) : std::pair(id, other);
                near(a, b, results);
            }
            return false;
        });
    });
}

/// The pairs whose boxes are within `reach`, and for which `test(a, b)` gives a gap.
template <class Test>
std::vector<ObjectPair> findPairs(const SceneIndex& index, const NodeSet& first, const NodeSet& second, double reach,
                                  Progress& progress, const Test& test) {
    const Scene& scene = index.scene();
    std::atomic<std::size_t> count = 0;
    const auto near = [&](NodeId a, NodeId b, std::vector<ObjectPair>& results) {
        if (const std::optional<Gap> gap = test(Placed{a, placedMesh(scene, a)}, Placed{b, placedMesh(scene, b)})) {
            if (++count > mostPairs) {
                throw Error(Text::tr("There are more than %1 pairs. Ask about fewer objects, or a smaller gap.")
                                .arg(formatCount(mostPairs)));
            }
            results.push_back({a, b, gap->length, (gap->from + gap->to) / 2.0});
        }
    };
    std::vector<ObjectPair> pairs = first == second && 2 * first.size() > index.objects().size()
                                        ? pairsAmong(index, first & index.objects(), reach, progress, near)
                                        : pairsBetween(index, first, second, reach, progress, near);
    std::ranges::sort(pairs, {}, [](const ObjectPair& pair) { return std::pair(pair.a, pair.b); });
    return pairs;
}

/// Surfaces of the two that are no further apart lie on each other.
double toleranceBetween(const PlacedMesh& a, const PlacedMesh& b) {
    const double size = std::min(a.looseBounds().diagonal(), b.looseBounds().diagonal());
    return std::max({std::min(duplicateTolerance, size / 1000), 2 * (a.rounding() + b.rounding()), 1e-12});
}

bool areDuplicates(const PlacedMesh& a, const PlacedMesh& b, const Progress& progress) {
    return (a.geometry == b.geometry && a.world == b.world) || surfacesCoincide(a, b, toleranceBetween(a, b), progress);
}

} // namespace

Gap gapBetween(const Scene& scene, NodeId from, NodeId to) {
    const Progress unwatched;
    return NarrowPhase(unwatched).gap(placedMesh(scene, from), placedMesh(scene, to), infinity).value_or(Gap());
}

NodeSet objectsWithin(const SceneIndex& index, const NodeSet& of, double distance, const NodeSet& among,
                      Progress& progress) {
    return BroadPhase(index.scene(), of).within(distance, among - of, index, progress);
}

NodeSet objectsWithin(const SceneIndex& index, const Vec3& point, double distance, const NodeSet& among,
                      Progress& progress) {
    MeshData mesh;
    mesh.positions = {glm::vec3(0.0F)};
    mesh.indices = {0};
    mesh.closePart(Primitive::Points);
    const Geometry dot(std::move(mesh));
    const BroadPhase source({none}, [&](NodeId) { return PlacedMesh{&dot, Affine::translate(point)}; });
    return source.within(distance, among, index, progress);
}

std::vector<Neighbour> neighboursOf(const SceneIndex& index, const NodeSet& of, double distance, const NodeSet& among,
                                    Progress& progress) {
    const BroadPhase sources(index.scene(), of);
    const auto measure = [&](NodeId id, std::vector<Neighbour>& results) {
        const PlacedMesh object = placedMesh(index.scene(), id);
        std::optional<double> least;
        double reach = distance + finestGap;
        sources.anyNear(object.looseBounds(), reach, [&](NodeId, const PlacedMesh& source) {
            if (const std::optional<Gap> gap = NarrowPhase(progress).gap(source, object, least.value_or(distance))) {
                least = reach = std::min(gap->length, least.value_or(distance));
            }
            return least == 0.0;
        });
        if (least) {
            results.push_back({id, *least});
        }
    };
    std::vector<Neighbour> neighbours =
        gather<Neighbour>(sources.candidates(index, distance + finestGap, among - of), progress, measure);
    std::ranges::sort(neighbours, {},
                      [](const Neighbour& neighbour) { return std::pair(neighbour.gap, neighbour.id); });
    return neighbours;
}

NodeSet objectsConnected(const SceneIndex& index, const NodeSet& from, const NodeSet& through, Progress& progress) {
    NodeSet connected = from & index.scene().objects();
    NodeSet unreached = through - from;
    for (NodeSet latest = connected; !latest.empty();) {
        latest = BroadPhase(index.scene(), latest).within(touchingGap, unreached, index, progress);
        connected |= latest;
        unreached -= latest;
    }
    return connected;
}

NodeSet objectsInside(const SceneIndex& index, const NodeSet& containers, const NodeSet& among, Progress& progress) {
    const BroadPhase sources(index.scene(), containers);
    return objectsWhere(sources.candidates(index, 0, among - containers), progress, [&](NodeId id) {
        const Vec3 centre = index.scene().world(id) * index.scene().geometry(id).bounds().centre();
        return sources.anyNear({centre, centre}, 0, [&](NodeId, const PlacedMesh& container) {
            const std::optional<PlacedSolid> solid = PlacedSolid::of(*container.geometry, container.world);
            return solid && solid->contains(centre);
        });
    });
}

NodeSet objectsClashing(const SceneIndex& index, const NodeSet& with, const NodeSet& among, Progress& progress) {
    return BroadPhase(index.scene(), with).clashing(among, index, progress);
}

NodeSet duplicateObjects(const SceneIndex& index, const NodeSet& among, Progress& progress) {
    return objectsWhere((index.objects() & among).toVector(), progress, [&](NodeId id) {
        const PlacedMesh object = placedMesh(index.scene(), id);
        const Vec3 corner = object.world * object.geometry->data().corner(0); // a duplicate is there too
        const double reach = 2 * std::max(duplicateTolerance, 2 * object.rounding());
        return index.walkNearest({corner, corner}, reach, among, [&](NodeId other) {
            return other < id && areDuplicates(placedMesh(index.scene(), other), object, progress);
        });
    });
}

std::vector<ObjectPair> findClashes(const SceneIndex& index, const NodeSet& first, const NodeSet& second,
                                    std::optional<double> depth, Progress& progress) {
    return findPairs(index, first, second, relations::widestCoincidence, progress,
                     [&](const Placed& a, const Placed& b) {
                         const std::optional<Vec3> place = clashOf(index.scene(), a, b, depth, progress);
                         return place ? std::optional(Gap{0, *place, *place}) : std::nullopt;
                     });
}

std::vector<ObjectPair> pairsWithin(const SceneIndex& index, const NodeSet& first, const NodeSet& second,
                                    double distance, Progress& progress) {
    return findPairs(index, first, second, distance + finestGap, progress, [&](const Placed& a, const Placed& b) {
        return NarrowPhase(progress).gap(a.mesh, b.mesh, distance);
    });
}

bool facesCoincide(const Scene& scene, NodeId a, NodeId b, const Progress& progress) {
    const PlacedMesh first = placedMesh(scene, a);
    const PlacedMesh second = placedMesh(scene, b);
    const double tolerance = toleranceBetween(first, second);
    return !quicklySeparated(first, second, tolerance) &&
           relations::anyFacesCoincide(MeshPair(first, second, progress), tolerance);
}

bool clashes(const Scene& scene, NodeId a, NodeId b, std::optional<double> depth, const Progress& progress) {
    return clashOf(scene, {a, placedMesh(scene, a)}, {b, placedMesh(scene, b)}, depth, progress).has_value();
}

double depthOfClash(const Scene& scene, NodeId a, NodeId b, std::optional<double> least, const Progress& progress) {
    return NarrowPhase(progress).depth(placedMesh(scene, a), placedMesh(scene, b),
                                       least ? *least : usualDepth(scene, a, b));
}

NodeSet MovingClashes::struck(const std::function<Affine(NodeId)>& changeOf, Progress& progress) const {
    const Scene& scene = index_.scene();
    const BroadPhase moved(withoutPlaces(scene, moving_ & scene.objects()).toVector(),
                           [&](NodeId id) { return PlacedMesh{&scene.geometry(id), changeOf(id) * scene.world(id)}; });
    return withoutPlaces(scene, moved.clashing(obstacles_, index_, progress));
}

} // namespace lariat
