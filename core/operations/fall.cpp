#include "core/operations/fall.h"

#include "core/bvh/walk_pair.h"
#include "core/scene/measure.h"
#include "core/spatial/rays/ray_walk.h"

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

} // namespace

double fallOnto(const Scene& scene, NodeId falling, NodeId still, double lowered, double limit) {
    return Fall(scene, falling, still, lowered, limit).run();
}

} // namespace lariat
