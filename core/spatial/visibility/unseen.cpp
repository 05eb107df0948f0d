#include "core/spatial/visibility/visibility.h"

#include "core/base/parallel.h"
#include "core/mesh/adjacency.h"
#include "core/mesh/solid.h"
#include "core/scene/measure.h"
#include "core/spatial/visibility/obstacles.h"
#include "core/spatial/visibility/twins.h"

#include <unordered_map>

namespace lariat {
namespace {

/// Where a scene is looked at from: from all round, far outside it, or from some points, in every direction.
class Viewers {
public:
    /// Without viewpoints they are outside. The list must outlive this.
    explicit Viewers(std::span<const Vec3> viewpoints) : points_(viewpoints) {}

    /// A look at some point of `triangle`. From outside, `fromBehind` is the chance that it is at the back.
    [[nodiscard]] Sightline at(const Triangle& triangle, double fromBehind, Random& random) const {
        const Vec3 target = random.pointOn(triangle);
        return outside() ? Sightline{target, random.directionAbove(random.fraction() < fromBehind ? -triangle.normal()
                                                                                                  : triangle.normal())}
                         : through(target, random);
    }

    /// Any look through `target`.
    [[nodiscard]] Sightline through(const Vec3& target, Random& random) const {
        return outside() ? Sightline{target, random.direction()}
                         : between(target, points_[random.below(points_.size())]);
    }

    /// Any look at all, at a scene within `bounds`.
    [[nodiscard]] Sightline anywhere(const Box& bounds, Random& random) const {
        if (outside()) {
            return through(random.pointIn(bounds), random);
        }
        const Vec3& eye = points_[random.below(points_.size())];
        return {eye, random.direction(), 0};
    }

    /// All of the outside counts as one.
    [[nodiscard]] std::size_t count() const { return std::max<std::size_t>(points_.size(), 1); }

private:
    [[nodiscard]] bool outside() const { return points_.empty(); }

    static Sightline between(const Vec3& target, const Vec3& eye) {
        return {target, unitOr(eye - target, {0, 1, 0}), glm::distance(eye, target)};
    }

    std::span<const Vec3> points_;
};

/// Anticlockwise from its front, also under a mirror.
Triangle triangleInWorld(const Scene& scene, NodeId object, std::uint32_t item) {
    Triangle triangle = scene.world(object) * scene.geometry(object).data().triangle(item);
    if (scene.world(object).mirrors()) {
        std::swap(triangle.corners[1], triangle.corners[2]);
    }
    return triangle;
}

/// The objects that place one geometry, and what has been seen of it on any of them.
struct Instances {
    explicit Instances(const Geometry& source) : geometry(source), area(source.area()) {}

    /// The triangle's area, where the geometry's average is 1.
    [[nodiscard]] double sizeOf(std::uint32_t item) const {
        return area > 0 ? geometry.data().triangle(item).area() / area * static_cast<double>(geometry.triangleCount())
                        : 1;
    }

    /// Whether each corner of a triangle is also that of a seen one, which faces much the same way.
    [[nodiscard]] bool isSeenAround(std::uint32_t item) const {
        const MeshData& mesh = geometry.data();
        const Vec3 normal = mesh.triangle(item).normal();
        return std::ranges::all_of(geometry.adjacency().pointsOf(item), [&](std::uint32_t point) {
            return std::ranges::any_of(geometry.adjacency().cornersAt(point), [&](std::uint32_t corner) {
                const std::uint32_t other = mesh.primitiveAt(corner);
                return seen.contains(faceAt(other)) && glm::dot(mesh.triangle(other).normal(), normal) > 0.7;
            });
        });
    }

    const Geometry& geometry;
    double area;
    std::vector<NodeId> objects;
    std::vector<NodeId> seenObjects;
    IdSet seen; ///< by face
    std::size_t seenCount = 0;
    std::size_t seenFromBehind = 0;
    IdSet seenPoints;                      ///< the corners of seen faces
    std::vector<std::uint8_t> seenCorners; ///< by face: how many of those it has
};

struct Sighting {
    NodeId object;
    std::uint32_t item;
    bool fromBehind = false;
};

/// Collects what can be seen of some objects. Only a ray that met a triangle marks it.
class Survey {
    using Target = std::pair<std::uint32_t, std::uint32_t>; ///< the number of its `Instances`, and its item

public:
    Survey(const SceneIndex& index, const NodeSet& objects, std::span<const Vec3> viewpoints, Progress& progress)
        : index_(index), scene_(index.scene()), objects_(objects.toVector()), inTheWay_(withoutTwins(scene_, objects)),
          bounds_(tightBounds(scene_, objects)), triangles_(static_cast<double>(countTriangles(scene_, objects))),
          viewers_(viewpoints), progress_(progress), groupOf_(scene_.idLimit()) {
        std::unordered_map<const Geometry*, std::uint32_t> numbers;
        for (const NodeId id : objects) {
            const auto [entry, isNew] = numbers.try_emplace(&scene_.geometry(id), groups_.size());
            if (isNew) {
                groups_.emplace_back(*entry->first);
            }
            groupOf_[id] = entry->second;
            groups_[entry->second].objects.push_back(id);
        }
        for (const Instances& group : groups_) {
            const double area = areaOf(group.geometry.data(), scene_.world(group.objects.front()).linear);
            meanArea_ += area * static_cast<double>(group.objects.size()) / triangles_;
        }
    }

    /// Gives each triangle a few looks on each instance, which finds those in plain sight however small they are.
    void aimAtTriangles(double from, double to) {
        std::vector<std::pair<const Instances*, Bvh::Items>> slices;
        for (const Instances& group : groups_) {
            const Bvh::Items items = group.geometry.tree().items(); // neighbours follow one another here
            const std::size_t size = std::max<std::size_t>(64 / group.objects.size(), 1);
            for (std::size_t first = 0; first < items.size(); first += size) {
                slices.emplace_back(&group, items.subspan(first, std::min(size, items.size() - first)));
            }
        }
        gather(slices.size(), from, to, [&](std::size_t number, Looker& looker) {
            const auto& [group, items] = slices[number];
            for (const std::uint32_t item : items) {
                if (group->geometry.kindOf(item) == Primitive::Triangles) {
                    aimAt(group->objects, item, fewLooks(*group, item) * group->objects.size(), 0.5, looker);
                }
            }
        });
    }

    /// An instance need not have been looked at yet, if its triangles were seen on others first.
    void aimAtObjects(double from, double to) {
        gather(objects_.size(), from, to, [&](std::size_t number, Looker& looker) {
            const NodeId id = objects_[number];
            const Instances& group = groups_[groupOf_[id]];
            bool seen = seenObjects_.contains(id);
            for (auto face = group.seen.begin(); !seen && face != group.seen.end(); ++face) {
                const std::uint32_t item = firstIndexOf(group.geometry.data(), *face);
                seen = aimAt(std::array{id}, item, fewLooks(group, item), 0.5, looker);
            }
        });
    }

    /// Gives many looks to each triangle beside those that were seen, and beside what that finds. Nearly all that shows
    /// only in a crevice lies there.
    void aimAtFrontier(double fraction) {
        const double usual = std::clamp(1.2e9 / triangles_, 64.0, 10'000.0);
        for (auto targets = advance(); !targets.empty(); targets = advance()) {
            gather(targets.size(), fraction, fraction, [&](std::size_t number, Looker& looker) {
                const auto [groupNumber, item] = targets[number];
                const Instances& group = groups_[groupNumber];
                // By area, since what a viewer would miss goes by that.
                const double size = triangleInWorld(scene_, group.objects.front(), item).area() / meanArea_;
                const auto looks = static_cast<std::size_t>(usual * std::clamp(size, 0.05, 2.0));
                // Looks at the inside of a solid are wasted.
                const double fromBehind =
                    static_cast<double>(group.seenFromBehind) / static_cast<double>(group.seenCount);
                aimAt(group.seenObjects, item, looks * viewers_.count(), std::clamp(fromBehind, 0.1, 0.9), looker);
            });
        }
    }

    /// A quarter of a million random looks, as a viewer's are. They find the large triangle of which a small part
    /// shows. Only those that pass the box of an object `inDoubt` can find anything. Returns how many triangles were
    /// new.
    std::size_t sweep(const NodeSet& inDoubt, double fraction) {
        const Bvh boxes((inDoubt & index_.objects()).toVector(), [&](NodeId id) { return scene_.looseBounds(id); }, 1);
        return gather(256, fraction, fraction, [&](std::size_t, Looker& looker) {
            for (int i = 0; i < 1024; ++i) {
                const Sightline line =
                    i % 8 != 0 ? viewers_.anywhere(bounds_, looker.random) : throughAnObject(looker.random);
                const Ray ray{line.target, -line.toViewer, -line.distance, infinity};
                if (!boxes.empty() &&
                    walkInOrder(boxes, LaneRay(ray, boxes.centre()), [](Bvh::Items) { return true; })) {
                    look(line, looker);
                }
            }
        });
    }

    /// Counts a triangle as seen if the surface that it is part of was seen at each of its corners. Half of what the
    /// looks miss is such a gap, and keeping it costs no vertex.
    void closeGaps() {
        parallelEach(groups_.size(), [&](std::size_t number) {
            Instances& group = groups_[number];
            const MeshData& mesh = group.geometry.data();
            IdSet gaps;
            for (std::uint32_t face = 0; face < group.seenCorners.size(); ++face) {
                if (group.seenCorners[face] == 3 && !group.seen.contains(face) &&
                    group.isSeenAround(firstIndexOf(mesh, face))) {
                    gaps.insert(face);
                }
            }
            group.seen |= gaps;
        });
    }

    [[nodiscard]] FaceSet unseen() const {
        std::vector<FaceSet::Entry> entries;
        for (const Instances& group : groups_) {
            const MeshFaces all = MeshFaces::allOf(group.geometry);
            const MeshFaces rest(all.ids() - group.seen);
            for (const NodeId id : group.objects) {
                entries.push_back({id, seenObjects_.contains(id) ? rest : all});
            }
        }
        return FaceSet(std::move(entries));
    }

private:
    /// One piece of work's tools, and what it has found.
    struct Looker {
        Obstacles obstacles;
        Random random;
        std::vector<Sighting>& found;
    };

    /// An object may be lost in the scene's box.
    [[nodiscard]] Sightline throughAnObject(Random& random) const {
        const NodeId id = objects_[random.below(objects_.size())];
        return viewers_.through(scene_.world(id) * random.pointIn(scene_.geometry(id).bounds()), random);
    }

    [[nodiscard]] bool isKnown(NodeId object, std::uint32_t item) const {
        return seenObjects_.contains(object) && groups_[groupOf_[object]].seen.contains(faceAt(item));
    }

    /// Half of a mesh's are shared out evenly, and half by area. A small scene can afford more.
    [[nodiscard]] std::size_t fewLooks(const Instances& group, std::uint32_t item) const {
        const double usual = std::clamp(1e6 / triangles_, 16.0, 256.0);
        return static_cast<std::size_t>(usual * (1 + group.sizeOf(item)) / 2) * viewers_.count();
    }

    /// Looks at a triangle on each of `objects`, which are instances of one geometry, in turn. Returns whether it was
    /// seen.
    bool aimAt(std::span<const NodeId> objects, std::uint32_t item, std::size_t looks, double fromBehind,
               Looker& looker) const {
        const std::size_t start = looker.random.below(objects.size());
        for (std::size_t number = 0; number < looks; ++number) {
            if (progress_.cancelled()) {
                throw Cancelled();
            }
            const NodeId id = objects[(start + number) % objects.size()];
            const Triangle triangle = triangleInWorld(scene_, id, item);
            const Sightline line = viewers_.at(triangle, fromBehind, looker.random);
            if (!looker.obstacles.block(line)) {
                looker.found.push_back({id, item, glm::dot(triangle.normal(), line.toViewer) < 0});
                return true;
            }
        }
        return false;
    }

    void look(const Sightline& line, Looker& looker) const {
        for (const RayHit& hit : looker.obstacles.seenAlong(line)) {
            if (!isKnown(hit.object, hit.item)) {
                const Triangle triangle = triangleInWorld(scene_, hit.object, hit.item);
                looker.found.push_back({hit.object, hit.item, glm::dot(triangle.normal(), line.toViewer) < 0});
            }
        }
    }

    /// Calls `work(number, Looker&)` on all cores, in batches, and after each records in order what was found.
    /// Returns how much was new. Progress runs from `from` to `to`.
    template <class Work>
    std::size_t gather(std::size_t count, double from, double to, const Work& work) {
        constexpr std::size_t batch = 4096;
        std::size_t news = 0;
        for (std::size_t first = 0; first < count; first += batch) {
            std::vector<std::vector<Sighting>> found(std::min(batch, count - first));
            parallelEach(found.size(), [&](std::size_t i) {
                progress_.report(std::lerp(from, to, static_cast<double>(first + i) / static_cast<double>(count)));
                Looker looker{{index_, inTheWay_, Obstacles::Backs::HideNothing}, Random(seeds_ + i), found[i]};
                work(first + i, looker);
            });
            seeds_ += found.size();
            for (const std::vector<Sighting>& sightings : found) {
                for (const Sighting& sighting : sightings) {
                    news += isKnown(sighting.object, sighting.item) ? 0 : 1;
                    record(sighting);
                }
            }
        }
        return news;
    }

    void record(const Sighting& sighting) {
        Instances& group = groups_[groupOf_[sighting.object]];
        if (!seenObjects_.contains(sighting.object)) {
            seenObjects_.insert(sighting.object);
            group.seenObjects.push_back(sighting.object);
        }
        if (!group.seen.contains(faceAt(sighting.item))) {
            group.seen.insert(faceAt(sighting.item));
            ++group.seenCount;
            group.seenFromBehind += sighting.fromBehind ? 1 : 0;
            latest_.emplace_back(groupOf_[sighting.object], sighting.item);
        }
    }

    /// The unseen triangles that have two corners on seen ones since the latest sightings.
    std::vector<Target> advance() {
        std::vector<Target> reached;
        for (const auto& [number, item] : std::exchange(latest_, {})) {
            Instances& group = groups_[number];
            if (group.seenCount == group.geometry.triangleCount()) {
                continue;
            }
            const MeshData& mesh = group.geometry.data();
            const Adjacency& adjacency = group.geometry.adjacency();
            group.seenCorners.resize(faceLimit(mesh));
            for (const std::uint32_t point : adjacency.pointsOf(item)) {
                if (group.seenPoints.contains(point)) {
                    continue;
                }
                group.seenPoints.insert(point);
                for (const std::uint32_t corner : adjacency.cornersAt(point)) {
                    const std::uint32_t other = mesh.primitiveAt(corner);
                    if (mesh.kindAt(other) == Primitive::Triangles && ++group.seenCorners[faceAt(other)] == 2 &&
                        !group.seen.contains(faceAt(other))) {
                        reached.emplace_back(number, other);
                    }
                }
            }
        }
        return reached;
    }

    const SceneIndex& index_;
    const Scene& scene_;
    std::vector<NodeId> objects_;
    NodeSet inTheWay_;
    Box bounds_;
    double triangles_;
    double meanArea_ = std::numeric_limits<double>::min(); ///< of a triangle in the world
    Viewers viewers_;
    Progress& progress_;
    std::vector<Instances> groups_;
    std::vector<std::uint32_t> groupOf_; ///< by object
    std::uint64_t seeds_ = 0;            ///< how many have been used
    NodeSet seenObjects_;
    std::vector<Target> latest_; ///< seen, but not yet among the seen points
};

} // namespace

FaceSet unseenFaces(const SceneIndex& index, const NodeSet& nodes, std::span<const Vec3> viewpoints,
                    Progress& progress) {
    const Scene& scene = index.scene();
    Survey survey(index, nodes & scene.objects() & scene.shown(), viewpoints, progress);
    survey.aimAtTriangles(0, 0.3);
    survey.aimAtObjects(0.3, 0.35);

    constexpr int mostSweeps = 24;
    for (int sweep = 1, quiet = 0; sweep <= mostSweeps && quiet < 2; ++sweep) {
        const NodeSet inDoubt = survey.unseen().objects();
        if (inDoubt.empty()) {
            break;
        }
        const double fraction = 1 - 0.6 / sweep;
        quiet = survey.sweep(inDoubt, fraction) == 0 ? quiet + 1 : 0;
        survey.aimAtFrontier(fraction);
    }
    survey.closeGaps();
    return survey.unseen();
}

} // namespace lariat
