// A clash is sought in four ways, the cheapest first: two primitives that no move by the depth would part, which most
// have; triangles that lie on each other (coincidence.cpp); a piece of one surface that is left in the other's solid
// once that is eroded (erosion.cpp); and, for open surfaces and foils, patches that no slide frees (sliding.h).

#include "core/spatial/clash/narrow_phase.h"

#include "core/spatial/clash/sliding.h"

#include <unordered_map>
#include <utility>

namespace lariat::relations {
namespace {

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

/// A depth is known once the objects no longer clash at this many times as much.
constexpr double depthStep = 1.09;

/// The greatest depth below `high` that `holds`, by bisection on a logarithmic scale; or else `low`.
template <class Holds>
double greatestDepth(double low, double high, const Holds& holds) {
    if (high <= low * depthStep || !holds(low * depthStep)) {
        return low;
    }
    for (low *= depthStep; high > low * depthStep;) {
        const double middle = std::sqrt(low * high);
        if (holds(middle)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Tells the primitives that have next to no solid behind them, and asks only once about each at one thickness.
class ThinFaces {
public:
    explicit ThinFaces(const PairedSolid& object) : object_(object) {}

    bool contains(std::uint32_t item, double thickness) {
        auto& [asked, isThin] = known_[item];
        if (std::exchange(asked, thickness) != thickness) {
            const Vec3 inward = object_.inwardFrom(item);
            isThin = inward == Vec3(0.0) ||
                     !object_.solid->contains(object_.mesh.primitive(item).centroid() + inward * thickness);
        }
        return isThin;
    }

private:
    const PairedSolid& object_;
    std::unordered_map<std::uint32_t, std::pair<double, bool>> known_;
};

/// How near two surfaces must be to lie on each other over that width.
double coincidenceTolerance(double width, double noise) {
    return std::min(std::max(width / 10, noise), widestCoincidence);
}

/// The search for a clash in one pair, by the ways in which objects can overlap. Places are in the pair's space.
class ClashSearch {
public:
    ClashSearch(const MeshPair& pair, double depth) : pair_(pair) { setDepth(depth); }

    /// Surfaces within `tolerance` lie on each other.
    std::optional<Vec3> find(double tolerance) {
        if (!pair_.mayBeWithin(-depth_)) {
            return findCoincidence(pair_, depth_, tolerance);
        }
        if (findCrossedPrimitives(tolerance)) {
            return place_;
        }
        if (penetration_ >= -tolerance) {
            place_ = findCoincidence(pair_, depth_, tolerance);
        }
        if (!place_ && (penetration_ >= -slack_ || pointOfOneInTheOther(pair_))) {
            findOverlap();
        }
        return place_;
    }

    /// For a pair that clashes at the depth: the greatest at which it does, to a step. It is one search, in which each
    /// finding raises the depth that the rest must show.
    double deepest() {
        deepest_ = depth_;
        limit_ = -separation(pair_.a().intervals(), pair_.b().intervals());
        if (!raiseTo(depth_) && !raiseByCrossedPrimitives()) {
            findOverlap();
        }
        return *deepest_;
    }

private:
    // A face that is moved into its own solid by the inset, and is then still the clearance from both surfaces, shows a
    // ball as wide as the depth in both solids. An erosion of √3 times the clearance is short of the inset.
    [[nodiscard]] double inset() const { return 0.88 * depth_; }
    [[nodiscard]] double clearance() const { return 0.5 * depth_; }

    void setDepth(double depth) {
        depth_ = depth;
        slack_ = depth / 100;
    }

    /// Returns whether that is as deep as the boxes allow.
    bool raiseTo(double depth) {
        deepest_ = depth;
        setDepth(depth * depthStep);
        return depth_ > limit_;
    }

    /// Tries something that may show a clash. Returns whether the search is over.
    template <class Shows>
    bool attempt(const Shows& shows) {
        if (const bool shown = shows(); !shown || !deepest_) {
            return shown;
        }
        const double low = depth_;
        const double high = limit_ / std::sqrt(depthStep); // as between boxes
        const auto showsAt = [&](double depth) {
            setDepth(depth);
            return shows();
        };
        return raiseTo(high > low && showsAt(high) ? high : greatestDepth(low, high, showsAt));
    }

    /// Most clashes have two primitives that no move by the depth would part. Most other pairs are apart, so this also
    /// learns whether any primitives come within the slack, or within `tolerance`.
    bool findCrossedPrimitives(double tolerance) {
        double reach = std::max(slack_, tolerance);
        return pair_.anyPair(reach, [&](std::uint32_t first, std::uint32_t second) {
            const Triangle a = pair_.a().primitive(first);
            const Triangle b = pair_.b().primitive(second);
            const double penetration = penetrationDepth(a, b, -reach);
            penetration_ = std::max(penetration_, penetration);
            if (penetration >= -std::min(slack_, tolerance)) {
                reach = -depth_;
            }
            if (penetration > depth_ && penetration > depth_ + bulgeOf(pair_.a()) + bulgeOf(pair_.b())) {
                place_ = closestPoints(a, b).from;
            }
            return place_.has_value();
        });
    }

    bool raiseByCrossedPrimitives() {
        const double bulge = bulgeOf(pair_.a()) + bulgeOf(pair_.b());
        double reach = -depth_ - bulge;
        return pair_.anyPair(reach, [&](std::uint32_t first, std::uint32_t second) {
            const double found = penetrationDepth(pair_.a().primitive(first), pair_.b().primitive(second), -reach);
            const bool isOver =
                found > -reach && raiseTo((found - bulge) / 1.02); // so that it can be rounded up to that
            reach = -depth_ - bulge;
            return isOver;
        });
    }

    bool findOverlap() {
        const PairedSolid a(pair_.a());
        const PairedSolid b(pair_.b());
        return findPenetration(a, b) || findPenetration(b, a) || findCrossedSheets(a, b);
    }

    bool findPenetration(const PairedSolid& inner, const PairedSolid& outer) {
        return outer.solid && pair_.anyPrimitive(inner.mesh, outer.mesh.intervals(), inset(), [&](std::uint32_t item) {
            return attempt([&] { return penetrates(inner, item, outer); });
        });
    }

    /// Whether both solids hold a ball behind the primitive, or it lies deeper than the depth in the outer one.
    bool penetrates(const PairedSolid& inner, std::uint32_t item, const PairedSolid& outer) {
        const Triangle face = inner.mesh.primitive(item);
        if (const Vec3 inward = inner.inwardFrom(item); inward != Vec3(0.0)) {
            const Triangle moved = face + inward * (inset() + bulgeOf(inner.mesh, item));
            if (!ErodedPieces(pair_, outer, depth_ - inset(), moved, ConvexPolygon(moved)).next()) {
                return false; // then the face itself is not deep either
            }
            ErodedPieces inOuter(pair_, outer, clearance(), moved, ConvexPolygon(moved));
            while (const std::optional<ConvexPolygon> piece = inOuter.next()) {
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
    bool findCrossedSheets(const PairedSolid& a, const PairedSolid& b) {
        ThinFaces thinOfA(a);
        ThinFaces thinOfB(b);
        Sliding sliding(pair_);
        return pair_.anyPair(slack_, [&](std::uint32_t first, std::uint32_t second) {
            const Triangle one = a.mesh.primitive(first);
            const Triangle other = b.mesh.primitive(second);
            if (std::abs(glm::dot(one.normal(), other.normal())) > 1 - 1e-9) {
                return false; // surfaces that cross also meet somewhere at an angle
            }
            const Gap gap = closestPoints(one, other, slack_);
            const auto crosses = [&] {
                const Triangle contact{{gap.from, gap.from, gap.from}};
                if (thinOfA.contains(first, 3 * depth_) && thinOfB.contains(second, 3 * depth_) &&
                    sliding.passesThrough(
                        first, second, depth_ + bulgeAround(a.mesh, contact) + bulgeAround(b.mesh, contact), slack_)) {
                    place_ = gap.from;
                    return true;
                }
                return false;
            };
            return gap.length <= slack_ && attempt(crosses);
        });
    }

    const MeshPair& pair_;
    double depth_ = 0;
    double slack_ = 0;
    double penetration_ = -infinity; ///< the most of any two primitives that were tried
    std::optional<Vec3> place_;
    std::optional<double> deepest_; ///< so far, if that is what is sought
    double limit_ = 0;              ///< of that
};

/// No depth is less than the rounding of the vertices.
double noiseOf(const PlacedMesh& a, const PlacedMesh& b) {
    return std::max(a.rounding() + b.rounding(), 1e-9);
}

/// The number with the fewest digits in the step that begins at `depth`.
double roundestFrom(double depth) {
    for (double unit = std::pow(10, std::ceil(std::log10(depth)));; unit /= 10) {
        for (const double size : {unit, unit / 2}) {
            if (const double round = std::ceil(depth / size) * size; round <= depth * depthStep) {
                return round;
            }
        }
    }
}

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
    const double noise = noiseOf(a, b);
    const std::optional<Vec3> place =
        ClashSearch(pair, std::max(depth, noise)).find(coincidenceTolerance(depth, noise));
    return place ? std::optional(pair.inWorld(*place)) : std::nullopt;
}

double NarrowPhase::depth(const PlacedMesh& a, const PlacedMesh& b, double least) const {
    const MeshPair pair(a, b, progress_);
    const double noise = noiseOf(a, b);
    const auto coincides = [&](double width) {
        return findCoincidence(pair, std::max(width, noise), coincidenceTolerance(width, noise)).has_value();
    };
    const double widest = std::min(a.looseBounds().diagonal(), b.looseBounds().diagonal());
    const double depth = ClashSearch(pair, std::max(least, noise)).deepest();
    return roundestFrom(greatestDepth(depth, widest, coincides));
}

} // namespace lariat::relations
