#include "core/spatial/clash/narrow_phase.h"

#include <unordered_map>

namespace lariat::relations {
namespace {

/// The primitives of a mesh that face, or as lines run, about as one of them does.
class Patch {
public:
    Patch(const MeshPair& pair, const PairedMesh& mesh, std::uint32_t item)
        : pair_(pair), mesh_(mesh), seed_(mesh.primitive(item)), normal_(seed_.normal()) {}

    [[nodiscard]] const Triangle& seed() const { return seed_; }
    [[nodiscard]] const Vec3& normal() const { return normal_; }

    [[nodiscard]] std::vector<Triangle> around(const Vec3& point, double slack) const {
        const Triangle dot{{point, point, point}};
        std::vector<Triangle> primitives;
        pair_.anyPrimitive(mesh_, pair_.intervalsOf(dot), slack, [&](std::uint32_t item) {
            const Triangle primitive = mesh_.primitive(item);
            if (holds(primitive) && closestPoints(dot, primitive, slack).length <= slack) {
                primitives.push_back(primitive);
            }
            return false;
        });
        return primitives;
    }

private:
    [[nodiscard]] bool holds(const Triangle& primitive) const {
        constexpr double leastCosine = 0.5;
        const Vec3 normal = primitive.normal();
        if (normal_ == Vec3(0.0)) {
            const auto directionOf = [](const Triangle& line) { return unitOr(line.longestEdge(), Vec3(0.0)); };
            return normal == Vec3(0.0) && std::abs(glm::dot(directionOf(primitive), directionOf(seed_))) >= leastCosine;
        }
        return glm::dot(normal, normal_) >= leastCosine;
    }

    const MeshPair& pair_;
    const PairedMesh& mesh_;
    Triangle seed_;
    Vec3 normal_;
};

/// Follows the contact from primitive to primitive as `a` slides.
bool staysInContact(const Patch& a, const Vec3& direction, const Patch& b, double length, double slack) {
    Triangle moving = a.seed();
    Triangle still = b.seed();
    double slid = lastContact(moving, direction, still, slack);
    while (slid >= 0 && slid <= length) {
        const Vec3 shift = direction * slid;
        const Gap parting = closestPoints(moving + shift, still);
        const std::vector<Triangle> others = b.around(parting.to, slack);
        const double before = slid;
        for (const Triangle& one : a.around(parting.from - shift, slack)) {
            for (const Triangle& other : others) {
                if (const double last = lastContact(one, direction, other, slack); last > slid) {
                    slid = last;
                    moving = one;
                    still = other;
                }
            }
        }
        if (slid == before) {
            return false;
        }
    }
    return slid > length;
}

/// Whether the surfaces pass through each other by more than `depth` where two of their primitives meet, however finely
/// they are divided there: no slide of that length frees the patch around one from the patch around the other.
///
/// A patch ends where the surface has turned by 60 degrees. So it cannot reach round a shaft, which no slide would
/// free from its bore. Primitives within `slack` of each other meet.
bool passesThrough(const MeshPair& pair, std::uint32_t itemOfA, std::uint32_t itemOfB, double depth, double slack) {
    const Patch a(pair, pair.a(), itemOfA);
    const Patch b(pair, pair.b(), itemOfB);
    const bool faceOfA = a.normal() != Vec3(0.0);
    const Vec3 up = faceOfA ? a.normal() : b.normal();
    const Patch& other = faceOfA ? b : a;
    if (up == Vec3(0.0)) {
        return false;
    }
    const auto holdsBothWays = [&](const Vec3& direction) {
        return staysInContact(a, direction, b, depth, slack) && staysInContact(a, -direction, b, depth, slack);
    };
    if (!holdsBothWays(up) || (other.normal() != Vec3(0.0) && !holdsBothWays(other.normal()))) {
        return false;
    }
    // The faces and corners of a cube. Any way out is within 37 degrees of one, where it is a quarter longer at most.
    const Vec3 along = unitOr(unitCross(up, other.normal()), perpendicularTo(up));
    const Mat3 cube(up, along, glm::cross(up, along));
    const std::array<Vec3, 6> ways{{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};
    return std::ranges::all_of(ways, [&](const Vec3& way) { return holdsBothWays(glm::normalize(cube * way)); });
}

/// Branch and bound. Boxes and fixed axes are too loose to prove that a gap is the least, so as in GJK (Gilbert,
/// Johnson and Keerthi, 1988) the best gap so far gives a separating axis, along which most branches' supports are
/// further apart.
class ClosestPointSearch {
public:
    ClosestPointSearch(const MeshPair& pair, double limit, double enough)
        : pair_(pair), reach_(limit), enough_(enough) {}

    std::optional<Gap> find() {
        const auto found = [&](std::uint32_t first, std::uint32_t second) {
            const Triangle a = pair_.a().primitive(first);
            const Triangle b = pair_.b().primitive(second);
            if (!isBeyondReach(b.along(axis_).low - a.along(axis_).high)) {
                measure(a, b, best_.length);
            }
            return isDone();
        };
        pair_.anyPair(reach_, found, [&](const MeshBranch& a, const MeshBranch& b) { return mayBeNearer(a, b); });
        return best_.length <= reach_ ? std::optional(best_) : std::nullopt;
    }

private:
    // Of the primitives of two branches. Beyond these, opening the branches is quicker.
    static constexpr std::uint32_t mostToRead = 48;
    static constexpr std::uint32_t leastToTryAgain = 6;

    [[nodiscard]] bool isDone() const { return best_.length <= enough_; }
    [[nodiscard]] bool isBeyondReach(double gap) const { return gap > reach_ * (1 - 1e-9); }

    /// Keeps their gap if it is the least so far. Returns the axis across it.
    Vec3 measure(const Triangle& a, const Triangle& b, double limit) {
        const Gap gap = closestPoints(a, b, limit);
        const Vec3 axis = unitOr(gap.to - gap.from, Vec3(0.0));
        if (gap.length < best_.length) {
            best_ = gap;
            axis_ = axis;
            reach_ = std::min(reach_, gap.length);
        }
        return axis;
    }

    bool mayBeNearer(const MeshBranch& a, const MeshBranch& b) {
        if (isDone()) {
            return false;
        }
        const std::uint32_t primitives = a.count + b.count;
        if (primitives > mostToRead || axis_ == Vec3(0.0)) {
            return true;
        }
        const PairedMesh::Support one = pair_.a().supportOf(a, axis_);
        const PairedMesh::Support other = pair_.b().supportOf(b, -axis_);
        if (isBeyondReach(-other.height - one.height)) {
            return false;
        }
        if (primitives < leastToTryAgain) {
            return true;
        }
        // The two primitives that stood in the way are likely to be near, and the axis across them to part the rest.
        const Vec3 axis = measure(pair_.a().primitive(one.item), pair_.b().primitive(other.item), infinity);
        return !isBeyondReach(-pair_.b().supportOf(b, -axis).height - pair_.a().supportOf(a, axis).height);
    }

    const MeshPair& pair_;
    double reach_;
    double enough_;
    Gap best_;       ///< even if it is beyond the limit
    Vec3 axis_{0.0}; ///< across it
};

/// For surfaces that do not meet: a point of `inner` in the solid of `outer`. A piece is then all in or all out, unless
/// it enters by a gap that is bridged.
std::optional<Vec3> pointInside(const MeshPair& pair, const PairedMesh& inner, const PairedMesh& outer) {
    const std::optional<PlacedSolid> solid = PlacedSolid::of(outer.geometry(), outer.place());
    if (!solid) {
        return std::nullopt;
    }
    std::optional<Vec3> found;
    const PairedMesh samples = pair.inPlaceOf(inner, inner.geometry().pieceSamples());
    pair.anyPrimitive(samples, outer.intervals(), 0, [&](std::uint32_t item) {
        if (const Vec3 point = samples.primitive(item)[0]; solid->contains(point)) {
            found = point;
        }
        return found.has_value();
    });
    const GeometryPtr& bridges = outer.geometry().solid().bridges;
    for (std::size_t first = 0; !found && bridges && first < bridges->data().indices.size(); first += 3) {
        const Triangle bridge = outer.place() * bridges->data().triangle(first);
        pair.anyPrimitive(inner, pair.intervalsOf(bridge), 0, [&](std::uint32_t item) {
            if (const Gap gap = closestPoints(inner.primitive(item), bridge, 0); gap.length == 0) {
                found = gap.from;
            }
            return found.has_value();
        });
    }
    return found;
}

std::optional<Vec3> pointOfOneInTheOther(const MeshPair& pair) {
    if (!pair.mayBeWithin(0)) {
        return std::nullopt;
    }
    const std::optional<Vec3> point = pointInside(pair, pair.a(), pair.b());
    return point ? point : pointInside(pair, pair.b(), pair.a());
}

/// Tells the primitives that have next to no solid behind them, and asks only once about each.
class ThinFaces {
public:
    ThinFaces(const PairedSolid& object, double thickness) : object_(object), thickness_(thickness) {}

    bool contains(std::uint32_t item) {
        const auto [entry, isNew] = known_.try_emplace(item, true);
        if (const Vec3 inward = isNew ? object_.inwardFrom(item) : Vec3(0.0); inward != Vec3(0.0)) {
            entry->second = !object_.solid->contains(object_.mesh.primitive(item).centroid() + inward * thickness_);
        }
        return entry->second;
    }

private:
    const PairedSolid& object_;
    double thickness_;
    std::unordered_map<std::uint32_t, bool> known_;
};

/// The search for a clash in one pair, by the three ways in which objects can overlap. Places are in the pair's space.
class ClashSearch {
public:
    ClashSearch(const MeshPair& pair, double depth) : pair_(pair), depth_(depth), slack_(depth / 100) {}

    std::optional<Vec3> find() {
        if (findCrossedPrimitives() || (!touches_ && !pointOfOneInTheOther(pair_))) {
            return place_;
        }
        const PairedSolid a(pair_.a());
        const PairedSolid b(pair_.b());
        if (!findPenetration(a, b) && !findPenetration(b, a)) {
            findCrossedSheets(a, b);
        }
        return place_;
    }

private:
    // A face that is moved into its own solid by the inset, and is then still the clearance from both surfaces, shows a
    // ball in both solids. They add up to the depth, and an erosion of √3 times the clearance is short of the inset.
    [[nodiscard]] double inset() const { return 0.65 * depth_; }
    [[nodiscard]] double clearance() const { return 0.35 * depth_; }

    /// Most clashes have two primitives that no move by the depth would part. This also learns whether any touch.
    bool findCrossedPrimitives() {
        double reach = slack_;
        return pair_.anyPair(reach, [&](std::uint32_t first, std::uint32_t second) {
            const Triangle a = pair_.a().primitive(first);
            const Triangle b = pair_.b().primitive(second);
            const double penetration = penetrationDepth(a, b, -reach);
            if (penetration >= -slack_) {
                touches_ = true;
                reach = -depth_;
            }
            if (penetration > depth_ && penetration > depth_ + bulgeOf(pair_.a()) + bulgeOf(pair_.b())) {
                place_ = closestPoints(a, b).from;
            }
            return place_.has_value();
        });
    }

    bool findPenetration(const PairedSolid& inner, const PairedSolid& outer) {
        return outer.solid && pair_.anyPrimitive(inner.mesh, outer.mesh.intervals(), inset(),
                                                 [&](std::uint32_t item) { return penetrates(inner, item, outer); });
    }

    /// Whether both solids hold a ball behind the primitive, or it lies deeper than the depth in the outer one.
    bool penetrates(const PairedSolid& inner, std::uint32_t item, const PairedSolid& outer) {
        const Triangle face = inner.mesh.primitive(item);
        if (const Vec3 inward = inner.inwardFrom(item); inward != Vec3(0.0)) {
            const Triangle moved = face + inward * (inset() + bulgeOf(inner.mesh, item));
            ErodedPieces inOuter(pair_, outer, clearance(), moved, ConvexPolygon(moved));
            std::optional<ConvexPolygon> piece = inOuter.next();
            if (!piece) {
                return false; // then the face itself is not deep either
            }
            for (; piece; piece = inOuter.next()) {
                if (takePlaceOf(ErodedPieces(pair_, inner, clearance(), moved, *piece).next())) {
                    return true;
                }
            }
        }
        const auto deeperThan = [&](double depth) {
            return ErodedPieces(pair_, outer, depth, face, ConvexPolygon(face)).next();
        };
        const std::optional<ConvexPolygon> piece = deeperThan(depth_);
        const double bulge = piece ? bulgeAround(inner.mesh, face) : 0;
        return takePlaceOf(bulge > 0 ? deeperThan(depth_ + bulge) : piece);
    }

    /// The rim of a flat face stands out as far as the bore that it borders.
    [[nodiscard]] double bulgeAround(const PairedMesh& mesh, const Triangle& place) const {
        double most = 0;
        if (const double reach = bulgeOf(mesh); reach > 0) {
            pair_.anyPrimitive(mesh, pair_.intervalsOf(place), reach, [&](std::uint32_t item) {
                if (const double bulge = bulgeOf(mesh, item);
                    bulge > most && closestPoints(place, mesh.primitive(item), bulge).length <= bulge) {
                    most = bulge;
                }
                return false;
            });
        }
        return most;
    }

    bool takePlaceOf(const std::optional<ConvexPolygon>& piece) {
        if (piece) {
            place_ = centroidOf(piece->corners());
        }
        return piece.has_value();
    }

    /// What passes through a thick solid has been found by now. This is for open surfaces and foils.
    void findCrossedSheets(const PairedSolid& a, const PairedSolid& b) {
        ThinFaces thinOfA(a, 3 * depth_);
        ThinFaces thinOfB(b, 3 * depth_);
        pair_.anyPair(slack_, [&](std::uint32_t first, std::uint32_t second) {
            if (thinOfA.contains(first) && thinOfB.contains(second)) {
                const Gap gap = closestPoints(a.mesh.primitive(first), b.mesh.primitive(second), slack_);
                const Triangle contact{{gap.from, gap.from, gap.from}};
                if (gap.length <= slack_ &&
                    passesThrough(pair_, first, second,
                                  depth_ + bulgeAround(a.mesh, contact) + bulgeAround(b.mesh, contact), slack_)) {
                    place_ = gap.from;
                }
            }
            return place_.has_value();
        });
    }

    const MeshPair& pair_;
    double depth_;
    double slack_;
    bool touches_ = false;
    std::optional<Vec3> place_;
};

} // namespace

std::optional<Gap> NarrowPhase::gap(const PlacedMesh& a, const PlacedMesh& b, double limit, double enough) const {
    if (quicklySeparated(a, b, limit + 2 * finestGap)) {
        return std::nullopt;
    }
    const MeshPair pair(a, b, progress_);
    if (!pair.mayBeWithin(limit + finestGap)) {
        return std::nullopt;
    }
    const double slack = std::min(a.rounding() + b.rounding(), finestGap);
    std::optional<Gap> best = ClosestPointSearch(pair, limit + slack, enough + slack).find();
    if (best && best->length <= slack) {
        best = {0, best->from, best->from};
    } else if (!best || best->length > enough) {
        if (const std::optional<Vec3> point = pointOfOneInTheOther(pair)) {
            best = {0, *point, *point};
        }
    }
    return best ? std::optional(Gap{best->length, pair.inWorld(best->from), pair.inWorld(best->to)}) : std::nullopt;
}

std::optional<Vec3> NarrowPhase::clash(const PlacedMesh& a, const PlacedMesh& b, double depth) const {
    if (quicklySeparated(a, b, widestCoincidence)) {
        return std::nullopt;
    }
    const MeshPair pair(a, b, progress_);
    const double noise = std::max(a.rounding() + b.rounding(), 1e-9);
    const double aboveNoise = std::max(depth, noise);
    std::optional<Vec3> place =
        findCoincidence(pair, aboveNoise, std::min(std::max(depth / 10, noise), widestCoincidence));
    if (!place && pair.mayBeWithin(-depth)) {
        place = ClashSearch(pair, aboveNoise).find();
    }
    return place ? std::optional(pair.inWorld(*place)) : std::nullopt;
}

} // namespace lariat::relations
