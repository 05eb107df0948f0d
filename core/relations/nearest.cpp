#include "core/relations/nearest.h"

namespace lariat::relations {
namespace {

/// Boxes and fixed axes are too loose to prove that a gap is the least. The way across the best gap so far is not:
/// along it, the very corners of most other branches are further apart.
class NearestSearch {
public:
    NearestSearch(const Pairing& pair, double limit, double enough) : pair_(pair), reach_(limit), enough_(enough) {}

    std::optional<Gap> find() {
        const auto found = [&](std::uint32_t first, std::uint32_t second) {
            const Simplex a = pair_.a().primitive(first);
            const Simplex b = pair_.b().primitive(second);
            if (!isBeyondReach(extentAlong(b, way_).low - extentAlong(a, way_).high)) {
                measure(a, b, best_.length);
            }
            return isDone();
        };
        pair_.anyPair(reach_, found, [&](const Branch& a, const Branch& b) { return mayBeNearer(a, b); });
        return best_.length <= reach_ ? std::optional(best_) : std::nullopt;
    }

private:
    // Of the primitives of two branches. Beyond these, opening the branches is quicker.
    static constexpr std::uint32_t mostToRead = 48;
    static constexpr std::uint32_t leastToTryAgain = 12;

    [[nodiscard]] bool isDone() const { return best_.length <= enough_; }
    [[nodiscard]] bool isBeyondReach(double room) const { return room > reach_ * (1 - 1e-9); }

    /// Keeps their gap if it is the least so far. Returns the way across it.
    Vec3 measure(const Simplex& a, const Simplex& b, double limit) {
        const Gap gap = nearestPoints(a, b, limit);
        const Vec3 way = unitOr(gap.to - gap.from, Vec3(0.0));
        if (gap.length < best_.length) {
            best_ = gap;
            way_ = way;
            reach_ = std::min(reach_, gap.length);
        }
        return way;
    }

    bool mayBeNearer(const Branch& a, const Branch& b) {
        if (isDone()) {
            return false;
        }
        const std::uint32_t primitives = a.count + b.count;
        if (primitives > mostToRead || way_ == Vec3(0.0)) {
            return true;
        }
        const Body::Extreme one = pair_.a().furthest(a, way_);
        const Body::Extreme other = pair_.b().furthest(b, -way_);
        if (isBeyondReach(-other.height - one.height)) {
            return false;
        }
        if (primitives < leastToTryAgain) {
            return true;
        }
        // The two primitives that stood in the way are likely to be near, and the way across them to part the rest.
        const Vec3 way = measure(pair_.a().primitive(one.item), pair_.b().primitive(other.item), infinity);
        return !isBeyondReach(-pair_.b().furthest(b, -way).height - pair_.a().furthest(a, way).height);
    }

    const Pairing& pair_;
    double reach_;
    double enough_;
    Gap best_;      ///< even if it is beyond the limit
    Vec3 way_{0.0}; ///< across it
};

} // namespace

std::optional<Gap> nearestOnSurfaces(const Pairing& pair, double limit, double enough) {
    return NearestSearch(pair, limit, enough).find();
}

} // namespace lariat::relations
