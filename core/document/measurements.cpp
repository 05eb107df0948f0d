#include "core/document/measurements.h"

#include "core/scene/hierarchy.h"
#include "core/spatial/clash/relations.h"

#include <ranges>

namespace lariat {
namespace {

/// The nodes that measurements follow, and the groups that those are in.
NodeSet measuredNodes(const Scene& scene) {
    NodeSet nodes;
    for (const Measurement& measurement : scene.data().measurements) {
        for (const NodeId id : measurement.objects) {
            if (id != none) {
                nodes.insert(id);
            }
        }
    }
    return withAncestors(scene, nodes);
}

/// Of a diameter: 0 for a circle.
double ovalityOf(const Measurement& measurement) {
    const Vec3 a = measurement.points[1] - measurement.points[0];
    const Vec3 b = measurement.points[2] - measurement.points[0];
    const double size = glm::dot(a, a) + glm::dot(b, b);
    return size > 0 ? std::hypot(glm::dot(a, a) - glm::dot(b, b), 2 * glm::dot(a, b)) / size : 0;
}

/// The middle of an object's corners that are nearest to `point`. That is one corner, or the centre of a rim.
Vec3 middleOfNearestCorners(const Scene& scene, NodeId id, const Vec3& point, double tolerance) {
    const auto corners = scene.geometry(id).data().positions | std::views::transform([&](const glm::vec3& position) {
                             return scene.world(id) * Vec3(position);
                         });
    const auto distanceOf = [&](const Vec3& corner) { return glm::distance(corner, point); };
    const double reach = distanceOf(std::ranges::min(corners, {}, distanceOf)) + tolerance;
    Box nearest;
    for (const Vec3& corner : corners) {
        if (distanceOf(corner) <= reach) {
            nearest.add(corner);
        }
    }
    return nearest.centre();
}

/// Carries measurements from a scene into the one that an edit makes of it.
class MeasurementFollower {
public:
    MeasurementFollower(const Scene& before, const Edit& edit, const std::function<NodeId(NodeId)>& successorOf)
        : before_(before), after_(sceneAfter(before, edit)), added_(after_.objects() - before.nodes()),
          successorOf_(successorOf) {}

    std::optional<Measurement> follow(const Measurement& old) {
        Measurement next = old;
        bool changed = false;
        for (std::size_t i = 0; i < old.pointCount(); ++i) {
            const NodeId from = old.objects[i];
            if (from == none) {
                continue;
            }
            // A circle goes by its rim, and as a whole.
            const Vec3& point = old.points[old.kind == Measurement::Diameter ? 1 : i];
            const NodeId to = next.objects[i] = successorOf_ ? successorOf_(from) : heirOf(from, point);
            if (!after_.objects().contains(to)) {
                return std::nullopt;
            }
            const bool keepsShape = sameShape(from, to);
            if (keepsShape) {
                next.points[i] = carriedPoint(old.points[i], before_.world(from), after_.world(to));
            }
            if (!keepsShape && successorOf_ && old.kind != Measurement::Gap && !hasStill(from, to, point)) {
                spoilt.insert(from);
                return std::nullopt;
            }
            changed = changed || !keepsShape || before_.world(from) != after_.world(to);
        }
        if (old.kind == Measurement::Diameter && std::abs(ovalityOf(next) - ovalityOf(old)) > 1e-4) {
            spoilt.insert(std::ranges::min(old.objects));
            return std::nullopt;
        }
        if (old.kind != Measurement::Gap || !changed) {
            return next;
        }
        if (const auto [first, second, unused] = next.objects; first != second && first != none && second != none) {
            return measureGap(after_, first, second);
        }
        next.kind = Measurement::Distance;
        return next;
    }

    NodeSet spoilt; ///< the objects of the measurements that no longer hold

private:
    const SceneIndex& index() { return index_ ? *index_ : index_.emplace(after_); }

    /// Whether `to` has what `point` was taken on: the same surface, or else the same corner or centre of a hole.
    bool hasStill(NodeId from, NodeId to, const Vec3& point) {
        const double tolerance = before_.looseBounds(from).diagonal() * 1e-5;
        const auto liesOn = [&](const SceneIndex& among, NodeId id) {
            Progress unwatched;
            return !objectsWithin(among, point, tolerance, {id}, unwatched).empty();
        };
        const Vec3 middle = middleOfNearestCorners(before_, from, point, tolerance);
        if (glm::distance(middle, point) > tolerance &&
            liesOn(oldIndex_ ? *oldIndex_ : oldIndex_.emplace(before_), from)) {
            return liesOn(index(), to);
        }
        return glm::distance(middleOfNearestCorners(after_, to, point, tolerance), middle) <= tolerance;
    }

    [[nodiscard]] bool sameShape(NodeId from, NodeId to) const {
        const Geometry& old = before_.geometry(from);
        return &old == &after_.geometry(to) || (successorOf_ && old.data() == after_.geometry(to).data());
    }

    /// The object that has `point` now. Only a merge, a split and their like make that another one.
    NodeId heirOf(NodeId id, const Vec3& point) {
        const bool stays = after_.objects().contains(id);
        if (added_.empty() || !before_.objects().contains(id) || (stays && after_.meshId(id) == before_.meshId(id))) {
            return id;
        }
        Progress unwatched;
        const NodeSet there =
            objectsWithin(index(), point, before_.looseBounds(id).diagonal() * 1e-5, added_, unwatched);
        if (!there.empty()) {
            return *there.begin();
        }
        const auto distanceToBox = [&](NodeId piece) { // for a point in the air, such as the centre of a hole
            const Box box = after_.looseBounds(piece);
            return glm::distance(point, glm::clamp(point, box.min, box.max));
        };
        return stays ? id : std::ranges::min(added_, {}, distanceToBox);
    }

    const Scene& before_;
    Scene after_;
    NodeSet added_;
    const std::function<NodeId(NodeId)>& successorOf_;
    std::optional<SceneIndex> oldIndex_;
    std::optional<SceneIndex> index_; ///< of `after_`, once it is needed
};

} // namespace

Vec3 carriedPoint(const Vec3& point, const Affine& from, const Affine& to) {
    // As a difference, so that a point whose object stays put is not rounded.
    const Vec3 local = from.inverse().value_or(Affine{Mat3(0.0)}) * point;
    return point + (to.linear - from.linear) * local + (to.translation - from.translation);
}

Measurement measureGap(const Scene& scene, NodeId from, NodeId to) {
    const Gap gap = gapBetween(scene, from, to);
    return {Measurement::Gap, {gap.from, gap.to, Vec3(0.0)}, {from, to, none}};
}

NodeSet followMeasurements(Edit& edit, const Scene& scene, const std::function<NodeId(NodeId)>& successorOf) {
    const NodeSet measured = measuredNodes(scene);
    bool touched = false;
    const auto look = [&](auto, const auto& patch) {
        touched = touched || std::ranges::any_of(patch.ids(), [&](NodeId id) { return measured.contains(id); });
    };
    if (!measured.empty()) {
        forEachNodeColumn(look, edit.patch);
    }
    if (!touched) {
        return {};
    }
    MeasurementFollower follower(scene, edit, successorOf);
    std::vector<Measurement> followed;
    for (const Measurement& measurement : scene.data().measurements) {
        if (const std::optional<Measurement> next = follower.follow(measurement)) {
            followed.push_back(*next);
        }
    }
    if (followed != scene.data().measurements) {
        edit.patch.measurements = std::move(followed);
    }
    if (!follower.spoilt.empty()) {
        edit.report = (edit.report + ' ' + Text::tr("Measurements that no longer hold were removed.")).trimmed();
    }
    return follower.spoilt;
}

std::size_t costOfFollowing(const Scene& scene, const NodeSet& nodes) {
    if ((measuredNodes(scene) & nodes).empty()) {
        return 0;
    }
    std::size_t cost = scene.idLimit();
    for (const Measurement& measurement : scene.data().measurements) {
        for (const NodeId id : measurement.objects) {
            if (measurement.kind == Measurement::Gap && scene.objects().contains(id)) {
                cost += scene.geometry(id).primitiveCount();
            }
        }
    }
    return cost;
}

} // namespace lariat
