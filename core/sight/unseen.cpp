#include "core/sight/unseen.h"

#include "core/base/parallel.h"
#include "core/scene/measure.h"
#include "core/select/twins.h"
#include "core/sight/frontier.h"
#include "core/sight/viewers.h"

#include <unordered_map>

namespace lariat {
namespace {

double areaOf(const Geometry& geometry, std::uint32_t item) {
    return glm::length(geometry.data().faceNormal(item)) / 2;
}

/// The objects that place one geometry, and what has been seen of it on any of them.
struct Instances {
    explicit Instances(const Geometry& source) : geometry(source) {
        forEachTriangle(geometry.data(), [&](std::size_t, std::uint32_t item) { area += areaOf(geometry, item); });
    }

    /// The triangle's area, where the geometry's average is 1.
    [[nodiscard]] double sizeOf(std::uint32_t item) const {
        return area > 0 ? areaOf(geometry, item) / area * static_cast<double>(geometry.triangleCount()) : 1;
    }

    const Geometry& geometry;
    double area = 0;
    std::vector<NodeId> objects;
    std::vector<NodeId> seenObjects;
    IdSet seen; ///< by face
    std::size_t seenCount = 0;
    std::size_t seenFromBehind = 0;
    std::unique_ptr<Frontier> frontier; ///< of `seen`; made when it is first needed
};

struct Sighting {
    NodeId object;
    std::uint32_t item;
    bool fromBehind = false;
};

/// Collects what can be seen of some objects. Only a ray that met a triangle marks it.
class Survey {
    using Triangle = std::pair<std::uint32_t, std::uint32_t>; ///< the number of its `Instances`, and its item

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
        const double usual = std::clamp(2.4e8 / triangles_, 64.0, 2000.0);
        for (auto targets = advance(); !targets.empty(); targets = advance()) {
            gather(targets.size(), fraction, fraction, [&](std::size_t number, Looker& looker) {
                const auto [groupNumber, item] = targets[number];
                const Instances& group = groups_[groupNumber];
                const auto looks = static_cast<std::size_t>(usual * std::clamp(group.sizeOf(item), 0.1, 2.0));
                // Looks at the inside of a solid are wasted.
                const double fromBehind =
                    static_cast<double>(group.seenFromBehind) / static_cast<double>(group.seenCount);
                aimAt(group.seenObjects, item, looks * viewers_.count(), std::clamp(fromBehind, 0.1, 0.9), looker);
            });
        }
    }

    /// A quarter of a million random looks, as a viewer's are. They find the large triangle of which a small part
    /// shows. Returns how many triangles were new.
    std::size_t sweep(double fraction) {
        return gather(256, fraction, fraction, [&](std::size_t, Looker& looker) {
            Dice& dice = looker.dice;
            for (int i = 0; i < 1024; ++i) {
                if (i % 8 != 0) {
                    look(viewers_.anywhere(bounds_, dice), looker);
                } else { // an object may be lost in the scene's box
                    const NodeId id = objects_[dice.below(objects_.size())];
                    look(viewers_.through(scene_.world(id) * dice.pointIn(scene_.geometry(id).bounds()), dice), looker);
                }
            }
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
        Dice dice;
        std::vector<Sighting>& found;
    };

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
        const std::size_t start = looker.dice.below(objects.size());
        for (std::size_t number = 0; number < looks; ++number) {
            if (progress_.cancelled()) {
                throw Cancelled();
            }
            const NodeId id = objects[(start + number) % objects.size()];
            const Facet facet(scene_, id, item);
            const Sightline line = viewers_.at(facet, fromBehind, looker.dice);
            if (!looker.obstacles.block(line)) {
                looker.found.push_back({id, item, glm::dot(facet.normal, line.toViewer) < 0});
                return true;
            }
        }
        return false;
    }

    void look(const Sightline& line, Looker& looker) const {
        for (const RayHit& hit : looker.obstacles.seenAlong(line)) {
            if (!isKnown(hit.object, hit.item)) {
                const Facet facet(scene_, hit.object, hit.item);
                looker.found.push_back({hit.object, hit.item, glm::dot(facet.normal, line.toViewer) < 0});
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
                Looker looker{{index_, inTheWay_, Obstacles::Backs::HideNothing}, Dice(seeds_ + i), found[i]};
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

    /// The triangles that the latest sightings have brought into the frontier.
    std::vector<Triangle> advance() {
        std::vector<Triangle> reached;
        for (const auto& [number, item] : std::exchange(latest_, {})) {
            Instances& group = groups_[number];
            if (group.seenCount == group.geometry.triangleCount()) {
                continue;
            }
            if (!group.frontier) {
                group.frontier = std::make_unique<Frontier>(group.geometry.data());
            }
            for (const FaceId face : group.frontier->add(faceAt(item))) {
                if (!group.seen.contains(face)) {
                    reached.emplace_back(number, firstIndexOf(group.geometry.data(), face));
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
    Viewers viewers_;
    Progress& progress_;
    std::vector<Instances> groups_;
    std::vector<std::uint32_t> groupOf_; ///< by object
    std::uint64_t seeds_ = 0;            ///< how many have been used
    NodeSet seenObjects_;
    std::vector<Triangle> latest_; ///< seen, but not yet in a frontier's set
};

} // namespace

FaceSet unseenFaces(const SceneIndex& index, const NodeSet& nodes, std::span<const Vec3> viewpoints,
                    Progress& progress) {
    const Scene& scene = index.scene();
    Survey survey(index, nodes & scene.objects() & scene.shown(), viewpoints, progress);
    survey.aimAtTriangles(0, 0.3);
    survey.aimAtObjects(0.3, 0.35);

    // Until fewer than one random look in 20,000 finds something new.
    constexpr int mostSweeps = 16;
    constexpr std::size_t nextToNothing = 13;
    for (int sweep = 1; sweep <= mostSweeps && !survey.unseen().empty(); ++sweep) {
        const double fraction = 1 - 0.6 / sweep;
        const std::size_t news = survey.sweep(fraction);
        survey.aimAtFrontier(fraction);
        if (news <= nextToNothing) {
            break;
        }
    }
    return survey.unseen();
}

} // namespace lariat
