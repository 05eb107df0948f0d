#include "core/relations/nearest.h"
#include <QtGlobal>
#include <cstdio>
namespace lariat::relations {
namespace {

const unsigned K = qEnvironmentVariableIntValue("K");
const int LOCAL = qEnvironmentVariableIntValue("LOCAL");
const unsigned LMIN = qEnvironmentVariableIntValue("LMIN");
const int FIRST = qEnvironmentVariableIntValue("FIRST");
struct Counts {
    long searches = 0, hooks = 0, opens = 0, tris = 0, prims = 0, exact = 0;
    ~Counts() {
        if (qEnvironmentVariableIsSet("K"))
            std::fprintf(stderr, "searches %ld hooks %ld opens %ld tris %ld prims %ld exact %ld\n", searches, hooks,
                         opens, tris, prims, exact);
    }
};
thread_local Counts counts;

/// Boxes and fixed axes are too loose to prove that a gap is the least. The way across the best gap so far is not:
/// along it, the very corners of most other branches are further apart.
class NearestSearch {
public:
    NearestSearch(const Pairing& pair, double limit, double enough) : pair_(pair), reach_(limit), enough_(enough) {}

    std::optional<Gap> find() {
        ++counts.searches;
        const auto found = [&](std::uint32_t first, std::uint32_t second) {
            ++counts.prims;
            const Simplex a = pair_.a().primitive(first);
            const Simplex b = pair_.b().primitive(second);
            if (!isBeyondReach(extentAlong(b, way_).low - extentAlong(a, way_).high)) {
                measure(a, b, best_.length);
            }
            return isDone();
        };
        pair_.anyPair(reach_, found, [&](const Branch& a, const Branch& b) {
            const bool r = mayBeNearer(a, b);
            counts.opens += r;
            return r;
        });
        return best_.length <= reach_ ? std::optional(best_) : std::nullopt;
    }

private:
    [[nodiscard]] bool isDone() const { return best_.length <= enough_; }
    [[nodiscard]] bool isBeyondReach(double room) const { return room > reach_ * (1 - 1e-9); }

    Vec3 measure(const Simplex& a, const Simplex& b, double limit) {
        ++counts.exact;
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
        if (a.count + b.count > K) {
            return true;
        }
        if (way_ == Vec3(0.0)) {
            if (FIRST == 0) {
                return true;
            }
            measure(pair_.a().primitive(a.items[a.count / 2]), pair_.b().primitive(b.items[b.count / 2]), infinity);
        }
        ++counts.hooks;
        Vec3 way = way_;
        for (int round = 0;; ++round) {
            counts.tris += a.count + b.count;
            const Body::Extreme one = pair_.a().furthest(a, way);
            const Body::Extreme other = pair_.b().furthest(b, -way);
            if (isBeyondReach(-other.height - one.height)) {
                return false;
            }
            if (round == LOCAL || a.count + b.count < LMIN) {
                return true;
            }
            way = measure(pair_.a().primitive(one.item), pair_.b().primitive(other.item), infinity);
        }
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
