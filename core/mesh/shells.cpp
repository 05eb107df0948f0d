#include "core/mesh/shells.h"

#include "core/base/union_find.h"
#include "core/bvh/walk_ray.h"
#include "core/mesh/adjacency.h"
#include "core/mesh/point_pool.h"

#include <map>
#include <numeric>

namespace lariat {
namespace {

/// A union-find over the two sides of each triangle, so that each knows whether it is wound against its set's first.
class OrientedSets {
public:
    explicit OrientedSets(std::size_t triangles) : sides_(2 * triangles) {}

    std::uint32_t firstOf(std::uint32_t triangle) { return sides_.find(2 * triangle) / 2; }
    bool isAgainstFirst(std::uint32_t triangle) { return sides_.find(2 * triangle) % 2 != 0; }

    void join(std::uint32_t a, std::uint32_t b, bool against) {
        const std::uint32_t first = sides_.find(2 * a);
        const std::uint32_t second = sides_.find(2 * b + (against ? 1 : 0));
        if (first / 2 != second / 2) {
            sides_.join(first, second);
            sides_.join(first ^ 1, second ^ 1);
        }
    }

private:
    UnionFind sides_;
};

class ShellFinder : Shells {
public:
    ShellFinder(std::span<const Vec3> points, std::vector<Corners> given, double rounding)
        : points_(points), sets_(given.size()) {
        triangles = std::move(given);
        reversed.resize(triangles.size());
        uses_.reserve(3 * triangles.size());
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            const auto [a, b, c] = triangles[triangle];
            if (a != b && b != c && c != a) {
                uses_.addTriangle(triangles[triangle], triangle);
            }
            bounds_.add(at(triangle).bounds());
        }
        tolerance_ = std::max(4 * rounding, 1e-9 * bounds_.diagonal());
    }

    Shells find(Gaps gaps, Winding winding) {
        watertight = uses_.balanced() || weldCracks(tolerance_) || weldLoosely();
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            branches = branches || edge.size() > 2;
            if (edge.size() == 2) {
                sets_.join(edge[0].owner, edge[1].owner, edge[0].weight == edge[1].weight);
            } else if (winding == Winding::ByBody && pairsOffInTurn(edge)) {
                for (std::size_t i = 0; i < edge.size(); i += 2) {
                    sets_.join(edge[i].owner, edge[i + 1].owner, false);
                }
            }
        });
        if (!watertight) {
            windAlike();
            for (EdgeUse& use : uses_.all()) {
                use.weight = reversed[use.owner] ? -use.weight : use.weight;
            }
            watertight = uses_.balanced();
        }
        if (watertight || gaps == Gaps::Bridge) {
            std::vector<BoundaryEdge> boundary = joinPatches();
            joinAcrossCracks(boundary);
            gatherShells();
            bridgeShells(boundary);
            orientShells(winding);
        }
        return std::move(*this);
    }

private:
    [[nodiscard]] Triangle at(std::uint32_t triangle) const { return triangleOf(points_, triangles[triangle]); }
    /// Its length is the area.
    [[nodiscard]] Vec3 normalOf(std::uint32_t triangle) const {
        return at(triangle).scaledNormal() * (reversed[triangle] ? -0.5 : 0.5);
    }

    /// A quick way out for plainly open surfaces: in a crack, the longest edge has some other end of an edge on it.
    [[nodiscard]] bool mayBeCracks(std::span<const EdgeUse> boundary, double tolerance) const {
        const auto length = [&](const EdgeUse& use) { return glm::distance(points_[use.low], points_[use.high]); };
        const EdgeUse& longest = *std::ranges::max_element(boundary, {}, length);
        const auto liesOnIt = [&](std::uint32_t point) {
            return point != longest.low && point != longest.high &&
                   distanceToSegment(points_[longest.low], points_[longest.high], points_[point]) <= tolerance;
        };
        return length(longest) <= tolerance || std::ranges::any_of(boundary, [&](const EdgeUse& use) {
                   return liesOnIt(use.low) || liesOnIt(use.high);
               });
    }

    /// Joins the nearby ends of unmatched edges, and splits those edges at the ends on them. Returns whether all match.
    bool weldCracks(double tolerance) {
        std::vector<EdgeUse> boundary;
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            if (edge.size() % 2 != 0) {
                boundary.push_back(edge[0]);
            }
        });
        if (!boundary.empty() && !mayBeCracks(boundary, tolerance)) {
            return false;
        }
        EdgeUses welded;
        std::vector<EdgeUse> unmatched;  // between places in the pool
        std::vector<std::uint32_t> ends; // for each place in the pool, the point
        PointPool pool(tolerance);
        const auto pooled = [&](std::uint32_t point) {
            const std::uint32_t place = pool.add(points_[point]);
            ends.resize(pool.points().size(), point);
            return place;
        };
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            const bool matched = netWeight(edge) == 0;
            for (const EdgeUse& use : edge) {
                if (matched) {
                    welded.add(use.low, use.high, use.owner, use.weight);
                } else {
                    unmatched.push_back({pooled(use.low), pooled(use.high), use.owner, use.weight});
                }
            }
        });
        PointsOnSegments finder(pool.points(), tolerance);
        for (const EdgeUse& use : unmatched) {
            if (finder.steps() > 1000 * unmatched.size() || welded.all().size() > 32 * uses_.all().size()) {
                return false; // a heap of overlapping edges, not a surface with cracks
            }
            if (use.low != use.high) {
                const auto stops = finder.along(use.low, use.high);
                for (std::size_t i = 1; i < stops.size(); ++i) {
                    welded.add(ends[stops[i - 1].second], ends[stops[i].second], use.owner, use.weight);
                }
            }
        }
        uses_ = std::move(welded);
        return uses_.balanced();
    }

    /// For files whose numbers were written with six digits. If it leaves some cracks, bridges do better without it.
    bool weldLoosely() {
        EdgeUses before = uses_;
        if (weldCracks(std::max(4 * tolerance_, 1e-5 * bounds_.diagonal()))) {
            return true;
        }
        uses_ = std::move(before);
        return false;
    }

    /// Winds each patch of neighbours as most of its area is wound.
    void windAlike() {
        std::vector<double> votes(triangles.size());
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            votes[sets_.firstOf(triangle)] += at(triangle).area() * (sets_.isAgainstFirst(triangle) ? -1 : 1);
        }
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            reversed[triangle] = sets_.isAgainstFirst(triangle) != (votes[sets_.firstOf(triangle)] < 0);
        }
    }

    /// `against` is for the two as they are wound by now.
    void join(std::uint32_t a, std::uint32_t b, bool against) {
        sets_.join(a, b, against != (reversed[a] != reversed[b]));
    }

    /// Where more than two triangles meet, joins the patches that need each other to close. Returns what stays open.
    std::vector<BoundaryEdge> joinPatches() {
        std::vector<BoundaryEdge> boundary;
        std::map<std::uint32_t, int> weights;
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            const int net = netWeight(edge);
            if (edge.size() == 2 && net == 0) {
                return;
            }
            weights.clear();
            for (const EdgeUse& use : edge) {
                weights[sets_.firstOf(use.owner)] += use.weight;
            }
            std::erase_if(weights, [](const auto& patch) { return patch.second == 0; });
            for (const auto& patch : weights) {
                join(weights.begin()->first, patch.first, false);
            }
            const auto [from, to] =
                net > 0 ? std::pair(edge[0].low, edge[0].high) : std::pair(edge[0].high, edge[0].low);
            for (int i = 0; i < std::abs(net); ++i) {
                boundary.push_back({from, to, weights.begin()->first});
            }
        });
        return boundary;
    }

    void joinAcrossCracks(std::span<BoundaryEdge> boundary) {
        if (boundary.empty()) {
            return;
        }
        matchAcrossCracks(points_, boundary, tolerance_);
        for (const bool against : {false, true}) { // a patch is turned over only where nothing speaks for its winding
            for (const BoundaryEdge& edge : boundary) {
                if (edge.opposite != nullptr && runsWithOpposite(points_, edge) == against) {
                    join(edge.triangle, edge.opposite->triangle, against);
                }
            }
        }
        const std::vector<bool> before = reversed;
        windAlike();
        for (BoundaryEdge& edge : boundary) {
            if (reversed[edge.triangle] != before[edge.triangle]) {
                std::swap(edge.from, edge.to);
            }
        }
    }

    /// The volume is summed over tetrahedra with a corner of the shell's first triangle.
    void addToShell(std::uint32_t triangle, std::uint32_t number) {
        Shell& shell = shells[number];
        const Vec3 normal = normalOf(triangle);
        shell.bounds.add(at(triangle).bounds());
        shell.volume += glm::dot(at(triangle)[0] - at(firsts_[number])[0], normal) / 3;
        shell.area += glm::length(normal);
        shellOf.push_back(number);
    }

    void gatherShells() {
        shellOf.reserve(triangles.size());
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            if (const std::uint32_t first = sets_.firstOf(triangle); first != triangle) {
                addToShell(triangle, shellOf[first]);
            } else {
                firsts_.push_back(first);
                shells.emplace_back();
                addToShell(triangle, static_cast<std::uint32_t>(shells.size() - 1));
            }
        }
    }

    /// Marks those as open whose gaps are too large.
    void bridgeShells(std::span<const BoundaryEdge> boundary) {
        std::map<std::uint32_t, std::vector<BoundaryEdge>> byShell;
        for (const BoundaryEdge& edge : boundary) {
            byShell[shellOf[edge.triangle]].push_back(edge);
        }
        for (const auto& [number, edges] : byShell) {
            Shell& shell = shells[number];
            const double area = shell.area;
            const std::size_t count = triangles.size();
            const std::optional<std::vector<Corners>> bridges = bridgeGaps(points_, edges, area / 100);
            for (const Corners& bridge : bridges.value_or(std::vector<Corners>())) {
                triangles.push_back(bridge);
                reversed.push_back(false);
                addToShell(static_cast<std::uint32_t>(triangles.size() - 1), number);
            }
            if (!bridges || shell.area - area > 0.75 * std::abs(shell.volume) / shell.bounds.diagonal()) {
                shell = {shell.bounds, area, 0, true};
                triangles.resize(count);
                reversed.resize(count);
                shellOf.resize(count);
            }
        }
    }

    /// The smallest larger shell whose box holds this one's, and which winds around a point just inside its `face`.
    [[nodiscard]] std::optional<std::uint32_t> containerOf(const Shell& shell, std::uint32_t face,
                                                           const Bvh& tree) const {
        const Vec3 inward = glm::normalize(normalOf(face)) * (shell.volume > 0 ? -1.0 : 1.0);
        const double depth = std::min(4 * tolerance_, std::abs(shell.volume) / shell.area);
        const Ray ray{at(face).at({0.31, 0.33, 0.36}) + inward * depth, skewDirections[0]};
        std::map<std::uint32_t, int> windings;
        forEachHit(
            tree, ray, [&](std::uint32_t triangle) { return at(triangle); },
            [&](std::uint32_t triangle, const TriangleHit& hit) {
                windings[shellOf[triangle]] += hit.fromBehind != reversed[triangle] ? 1 : -1;
            });
        std::optional<std::uint32_t> smallest;
        for (const auto& [number, winding] : windings) {
            const Shell& other = shells[number];
            const Box room = other.bounds.grown(tolerance_);
            if (winding != 0 && std::abs(other.volume) > std::abs(shell.volume) && room.contains(shell.bounds.min) &&
                room.contains(shell.bounds.max) &&
                (!smallest || std::abs(other.volume) < std::abs(shells[*smallest].volume))) {
                smallest = number;
            }
        }
        return smallest;
    }

    /// Turns each shell outward, unless it is a void: one that lies in the matter of another and faces the other way.
    void orientShells(Winding winding) {
        Interval volumes{0, 0};
        for (Shell& shell : shells) {
            shell.volume = std::abs(shell.volume) > shell.area * tolerance_ / 8 ? shell.volume : 0;
            volumes = {std::min(volumes.low, shell.volume), std::max(volumes.high, shell.volume)};
        }
        const bool byNesting = winding == Winding::Lost && shells.size() > 1;
        if (volumes.low == 0 && !byNesting) {
            return;
        }
        const Bvh tree(volumes.high > 0 || byNesting ? triangles.size() : 0,
                       [&](std::uint32_t triangle) { return at(triangle).bounds(); });
        std::vector<std::uint32_t> largestFaces = firsts_;
        for (const std::uint32_t triangle : tree.items()) {
            std::uint32_t& largest = largestFaces[shellOf[triangle]];
            largest = at(triangle).area() > at(largest).area() ? triangle : largest;
        }
        std::vector<std::uint32_t> order(shells.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t shell) { return -std::abs(shells[shell].volume); });
        std::vector<bool> turned(shells.size());
        for (const std::uint32_t number : order) {
            const Shell& shell = shells[number];
            const auto container = shell.volume == 0 ? std::nullopt : containerOf(shell, largestFaces[number], tree);
            const bool inMatter = container && turned[*container] == (shells[*container].volume < 0);
            turned[number] = inMatter && !byNesting ? turned[*container] : (shell.volume < 0) != inMatter;
        }
        for (std::uint32_t number = 0; number < shells.size(); ++number) {
            shells[number].volume *= turned[number] ? -1 : 1;
        }
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            reversed[triangle] = reversed[triangle] != turned[shellOf[triangle]];
        }
    }

    std::span<const Vec3> points_;
    Box bounds_;
    double tolerance_ = 0;
    EdgeUses uses_;
    OrientedSets sets_;
    std::vector<std::uint32_t> firsts_; ///< the first triangle of each shell
};

} // namespace

Shells findShells(std::span<const Vec3> points, std::vector<Corners> triangles, double rounding, Gaps gaps,
                  Winding winding) {
    return ShellFinder(points, std::move(triangles), rounding).find(gaps, winding);
}

} // namespace lariat
