#include "core/edit/placing/fall.h"

#include "core/select/ray_walk.h"

namespace lariat {
namespace {

/// A triangle that is not upright, as a height over the ground that it covers.
class Roof {
public:
    /// Nothing if its shadow is too narrow to leave anything when each side is moved in by `slack`.
    static std::optional<Roof> of(const ConvexPolygon& primitive, double slack) {
        const std::span<const Vec3> corners = primitive.corners();
        if (corners.size() != 3) {
            return std::nullopt;
        }
        const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        Roof roof;
        double around = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 side = corners[(i + 1) % 3] - corners[i];
            around += std::hypot(side.x, side.z);
            const Vec3 inward = Vec3(side.z, 0, -side.x) * (normal.y < 0 ? -1.0 : 1.0);
            roof.walls_.at(i) = Plane::through(corners[i], unitOr(inward, Vec3(0.0)));
        }
        if (std::abs(normal.y) <= 2 * slack * around) {
            return std::nullopt;
        }
        roof.above_ = Plane::through(corners[0], normal / normal.y);
        return roof;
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
          slack_(2e-7 * (upper_.magnitude() + lower_.magnitude()) + 1e-14 * maxComponent(magnitudes(origin_))) {}

    double distance() {
        descend(upper_.root(), lower_.root());
        return best_;
    }

private:
    /// A node of a tree, or some items of it.
    struct Branch {
        Box box;
        const Bvh::Node* node;
        Bvh::Items items;
    };

    struct Body {
        const Geometry& geometry;
        Affine place;

        [[nodiscard]] double magnitude() const { return geometry.bounds().magnitude() * place.largestScale(); }
        [[nodiscard]] Branch root() const {
            return {transformed(geometry.bounds(), place), &geometry.tree().node(0), {}};
        }
        [[nodiscard]] Branch lane(const Bvh::Node& node, unsigned lane) const {
            const Bvh& tree = geometry.tree();
            return {transformed(tree.box(node, lane).intersected(geometry.bounds()), place),
                    lane < node.innerLanes ? &tree.node(node.firstChild + lane) : nullptr, tree.items(node, lane)};
        }
        [[nodiscard]] ConvexPolygon primitive(std::uint32_t item) const {
            const ConvexPolygon local = geometry.primitive(item);
            ConvexPolygon placed;
            std::ranges::for_each(local.corners(), [&](const Vec3& corner) { placed.add(place * corner); });
            return placed;
        }
    };

    [[nodiscard]] bool mayBeNearer(const Box& upper, const Box& lower) const {
        return best_ > 0 && upper.min.y - lower.max.y < best_ - slack_ && upper.max.y >= lower.min.y - slack_ &&
               upper.min.x <= lower.max.x && lower.min.x <= upper.max.x && upper.min.z <= lower.max.z &&
               lower.min.z <= upper.max.z;
    }

    void descend(const Branch& upper, const Branch& lower) { // NOLINT(misc-no-recursion): trees are shallow
        if (!mayBeNearer(upper.box, lower.box)) {
            return;
        }
        if (upper.node == nullptr && lower.node == nullptr) {
            for (const std::uint32_t a : upper.items) {
                for (const std::uint32_t b : lower.items) {
                    meet(upper_.primitive(a), lower_.primitive(b));
                }
            }
            return;
        }
        const bool opensUpper =
            lower.node == nullptr || (upper.node != nullptr && upper.box.diagonal() > lower.box.diagonal());
        const Bvh::Node& node = *(opensUpper ? upper : lower).node;
        std::vector<Branch> lanes;
        for (unsigned rest = node.usedLanes; rest != 0; rest &= rest - 1) {
            lanes.push_back((opensUpper ? upper_ : lower_).lane(node, std::countr_zero(rest)));
        }
        std::ranges::sort(lanes, {}, [&](const Branch& lane) { return opensUpper ? lane.box.min.y : -lane.box.max.y; });
        for (const Branch& lane : lanes) {
            opensUpper ? descend(lane, lower) : descend(upper, lane);
        }
    }

    void meet(const ConvexPolygon& upper, const ConvexPolygon& lower) {
        if (lower.corners().size() < 3) {
            return;
        }
        const std::optional<Roof> below = Roof::of(lower, slack_);
        const std::optional<Roof> roof = below ? below : Roof::of(upper, slack_);
        ConvexPolygon shared = below ? upper : lower;
        ConvexPolygon inner = shared;
        if (!roof || !roof->clip(inner, shared.corners().size() < 3 ? 0 : slack_) || !roof->clip(shared, 0)) {
            return;
        }
        double least = infinity;
        double most = -infinity;
        Vec3 middle(0.0);
        for (const Vec3& corner : shared.corners()) {
            const double gap = below ? roof->heightOf(corner) : -roof->heightOf(corner);
            least = std::min(least, gap);
            most = std::max(most, gap);
            middle += corner / static_cast<double>(shared.corners().size());
        }
        if (most > slack_ || (least >= -slack_ && isUnderside(middle))) {
            best_ = std::min(best_, least > slack_ ? least : 0);
        }
    }

    /// Of two faces that lie in each other, this tells which is on top. Their winding cannot be trusted to.
    [[nodiscard]] bool isUnderside(const Vec3& point) const {
        Ray ray{origin_ + point, {0, -1, 0}, 4 * slack_};
        bool lowest = true;
        forEachTriangleAlong(scene_, falling_, scene_.world(falling_).inverse(), ray,
                             [&](std::uint32_t, const TriangleHit&) { lowest = false; });
        return lowest;
    }

    const Scene& scene_;
    NodeId falling_;
    Vec3 origin_;
    double best_;
    Body upper_;
    Body lower_;
    double slack_;
};

} // namespace

double fallOnto(const Scene& scene, NodeId falling, NodeId still, double lowered, double limit) {
    return Fall(scene, falling, still, lowered, limit).distance();
}

} // namespace lariat
