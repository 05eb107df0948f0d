#include "core/relations/verdicts.h"

#include "core/relations/carving.h"
#include "core/relations/nearest.h"
#include "core/relations/passage.h"

namespace lariat::relations {
namespace {

/// The search for a clash in one pair, by the three ways in which objects can overlap. Places are in the pair's space.
class ClashSearch {
public:
    ClashSearch(const Pairing& pair, const Solids& solids, double depth)
        : pair_(pair), solids_(solids), depth_(depth), slack_(depth / 100) {}

    std::optional<Vec3> find() {
        if (findCrossedPrimitives() || (!touches_ && !solids_.sunkenPoint(pair_))) {
            return place_;
        }
        const std::optional<Solid> a = solids_.of(pair_.a());
        const std::optional<Solid> b = solids_.of(pair_.b());
        if (!(b && findSunken(pair_.a(), a, pair_.b(), *b)) && !(a && findSunken(pair_.b(), b, pair_.a(), *a))) {
            findPassage(a, b);
        }
        return place_;
    }

private:
    /// Most clashes have two primitives that no move by the depth would part. This also learns whether any touch.
    bool findCrossedPrimitives() {
        double reach = slack_;
        return pair_.anyPair(reach, [&](std::uint32_t first, std::uint32_t second) {
            const Simplex a = pair_.a().primitive(first);
            const Simplex b = pair_.b().primitive(second);
            const double crossing = depthOfCrossing(a, b, -reach);
            if (crossing >= -slack_) {
                touches_ = true;
                reach = -depth_;
            }
            if (crossing > depth_) {
                place_ = nearestPoints(a, b).from;
            }
            return place_.has_value();
        });
    }

    /// Looks for surface of `inner` that is deep in `solid`, or for a ball that is in both solids.
    bool findSunken(const Body& inner, const std::optional<Solid>& own, const Body& outer, const Solid& solid) {
        // A face is moved into its own matter by `inset`, and must then be `clearance` from both surfaces. They add up
        // to the depth, and carving, which may reach √3 times as far, does not reach from the face itself.
        const double inset = 0.65 * depth_;
        const double clearance = 0.35 * depth_;
        const std::array<Plane, 6> sides = solid.sides();
        const auto anyPieceInside = [&](const Simplex& simplex, double radius, const PieceTest& found) {
            ConvexPolygon polygon = polygonOf(simplex);
            const auto keepsSome = [&](const Plane& side) { return polygon.clip({side.normal, side.offset - radius}); };
            return std::ranges::all_of(sides, keepsSome) &&
                   anyClearPiece(pair_, outer, simplex, polygon, radius, [&](const ConvexPolygon& piece) {
                       return solid.contains(centreOf(piece)) && found(piece);
                   });
        };
        const PieceTest mark = [&](const ConvexPolygon& piece) {
            place_ = centreOf(piece);
            return true;
        };
        const PieceTest markIfInOwn = [&](const ConvexPolygon& piece) {
            return own->contains(centreOf(piece)) && mark(piece);
        };
        return pair_.anyPrimitive(inner, outer.shadow(), inset, [&](std::uint32_t item) {
            const Simplex face = inner.primitive(item);
            const Vec3 shift = own ? own->inwardFrom(item, face) * inset : Vec3(0.0);
            bool mayBeDeep = shift == Vec3(0.0);
            const Simplex moved{face[0] + shift, face[1] + shift, face[2] + shift};
            const auto holdsBall = [&](const ConvexPolygon& piece) {
                mayBeDeep = true; // even if its own solid is too thin for a ball
                return anyClearPiece(pair_, inner, moved, piece, clearance, markIfInOwn);
            };
            return (shift != Vec3(0.0) && anyPieceInside(moved, clearance, holdsBall)) ||
                   (mayBeDeep && anyPieceInside(face, depth_, mark));
        });
    }

    /// What passes through thick matter has been found by now. This is for open surfaces and thin sheets.
    void findPassage(const std::optional<Solid>& a, const std::optional<Solid>& b) {
        using Known = std::unordered_map<std::uint32_t, bool>;
        const auto isThin = [&](const Body& body, const std::optional<Solid>& solid, Known& known, std::uint32_t item) {
            if (!solid) {
                return true;
            }
            const auto [entry, isNew] = known.try_emplace(item);
            if (isNew) {
                const Simplex face = body.primitive(item);
                const Vec3 inward = solid->inwardFrom(item, face);
                entry->second = inward == Vec3(0.0) || !solid->contains(centreOf(face) + inward * (3 * depth_));
            }
            return entry->second;
        };
        Known knownOfA;
        Known knownOfB;
        pair_.anyPair(slack_, [&](std::uint32_t first, std::uint32_t second) {
            if (isThin(pair_.a(), a, knownOfA, first) && isThin(pair_.b(), b, knownOfB, second)) {
                const Gap gap = nearestPoints(pair_.a().primitive(first), pair_.b().primitive(second), slack_);
                if (gap.length <= slack_ && passesThrough(pair_, first, second, depth_, slack_)) {
                    place_ = gap.from;
                }
            }
            return place_.has_value();
        });
    }

    const Pairing& pair_;
    const Solids& solids_;
    double depth_;
    double slack_;
    bool touches_ = false;
    std::optional<Vec3> place_;
};

bool liesAllOver(const Pairing& pair, const Body& cover, const Body& body, double tolerance) {
    return !pair.anyPrimitive(body, body.shadow(), infinity, [&](std::uint32_t item) {
        const Simplex primitive = body.primitive(item);
        return anyClearPiece(pair, cover, primitive, polygonOf(primitive), tolerance,
                             [](const ConvexPolygon&) { return true; });
    });
}

} // namespace

std::optional<Gap> Verdicts::gapOrEnough(const Placed& a, const Placed& b, double limit, double enough) const {
    if (plainlyApart(a, b, limit + 2 * finestGap)) {
        return std::nullopt;
    }
    const Pairing pair(a, b, progress_);
    if (!pair.mayBeWithin(limit + finestGap)) {
        return std::nullopt;
    }
    const double slack = std::min(a.rounding() + b.rounding(), finestGap);
    std::optional<Gap> best = nearestOnSurfaces(pair, limit + slack, enough + slack);
    if (best && best->length <= slack) {
        best = {0, best->from, best->from};
    } else if (!best || best->length > enough) {
        if (const std::optional<Vec3> point = solids_.sunkenPoint(pair)) {
            best = {0, *point, *point};
        }
    }
    return best ? std::optional(Gap{best->length, pair.inWorld(best->from), pair.inWorld(best->to)}) : std::nullopt;
}

std::optional<Vec3> Verdicts::clash(const Placed& a, const Placed& b, double depth) const {
    if (plainlyApart(a, b, 0)) {
        return std::nullopt;
    }
    const Pairing pair(a, b, progress_);
    if (!pair.mayBeWithin(-depth)) {
        return std::nullopt;
    }
    const double telling = std::max({depth, a.rounding() + b.rounding(), 1e-9}); // less would be noise
    const std::optional<Vec3> place = ClashSearch(pair, solids_, telling).find();
    return place ? std::optional(pair.inWorld(*place)) : std::nullopt;
}

bool Verdicts::coincide(const Placed& a, const Placed& b) const {
    if (a.geometry == b.geometry && a.world == b.world) {
        return true;
    }
    const Pairing pair(a, b, progress_);
    const double size = std::min(a.looseBounds().diagonal(), b.looseBounds().diagonal());
    const double tolerance = std::max({std::min(duplicateTolerance, size / 1000), a.rounding() + b.rounding(), 1e-12});
    return pair.mayBeWithin(tolerance) && liesAllOver(pair, pair.a(), pair.b(), tolerance) &&
           liesAllOver(pair, pair.b(), pair.a(), tolerance);
}

} // namespace lariat::relations
