#include "core/mesh/shells.h"

#include "core/geometry/bvh_cast.h"
#include "core/mesh/edge_uses.h"
#include "core/mesh/point_pool.h"

#include <map>
#include <numeric>

namespace lariat {
namespace {

/// Sets of triangles, in which each knows whether it is wound against its set's root.
class WoundSets {
public:
    struct Member {
        std::uint32_t root;
        bool against;
    };

    explicit WoundSets(std::size_t count) : parents_(count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            parents_[i] = {i, false};
        }
    }

    Member find(std::uint32_t triangle) {
        bool against = false;
        while (parents_[triangle].root != triangle) {
            Member& step = parents_[triangle];
            step = {parents_[step.root].root, step.against != parents_[step.root].against};
            against = against != step.against;
            triangle = step.root;
        }
        return {triangle, against};
    }
    void join(std::uint32_t a, std::uint32_t b, bool against) {
        const Member first = find(a);
        const Member second = find(b);
        if (first.root != second.root) {
            parents_[std::max(first.root, second.root)] = {std::min(first.root, second.root),
                                                           against != (first.against != second.against)};
        }
    }

private:
    std::vector<Member> parents_;
};

class ShellFinder {
public:
    ShellFinder(std::span<const Vec3> points, std::span<const Corners> triangles, double rounding)
        : points_(points), triangles_(triangles), sets_(triangles.size()) {
        uses_.reserve(3 * triangles.size());
        for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
            const auto [a, b, c] = triangles[triangle];
            if (a != b && b != c && c != a) {
                uses_.addTriangle(triangles[triangle], triangle);
            }
            bounds_.add(boxOf(triangle));
        }
        tolerance_ = std::max(4 * rounding, 1e-9 * bounds_.diagonal());
        result_.reversed.resize(triangles.size());
    }

    Shells find() {
        // The second try is for files whose numbers were written with six digits.
        const double loose = std::max(4 * tolerance_, 1e-5 * bounds_.diagonal());
        result_.closed = uses_.balanced() || shutCracks(tolerance_) || shutCracks(loose);
        result_.doubled = true;
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            result_.doubled = result_.doubled && edge.size() >= 4;
            if (edge.size() == 2) {
                sets_.join(edge[0].owner, edge[1].owner, edge[0].weight == edge[1].weight);
            }
        });
        if (!result_.closed) {
            windAlike();
            result_.closed = uses_.balanced();
        }
        if (result_.closed) {
            gatherShells();
            orientShells();
        }
        return std::move(result_);
    }

private:
    struct Shell {
        Box box;
        double volume = 0; ///< signed
        double area = 0;
        std::uint32_t largestTriangle = 0;
        double largestArea = -1;
        bool reversed = false;
    };

    [[nodiscard]] const Vec3& corner(std::uint32_t triangle, int i) const { return points_[triangles_[triangle][i]]; }
    [[nodiscard]] Box boxOf(std::uint32_t triangle) const {
        Box box;
        for (int i = 0; i < 3; ++i) {
            box.add(corner(triangle, i));
        }
        return box;
    }
    /// Its length is the area.
    [[nodiscard]] Vec3 normalOf(std::uint32_t triangle) const {
        const Vec3& a = corner(triangle, 0);
        return glm::cross(corner(triangle, 1) - a, corner(triangle, 2) - a) * (result_.reversed[triangle] ? -0.5 : 0.5);
    }

    /// A quick way out for plainly open surfaces: in a crack, the longest edge has some other end of an edge on it.
    [[nodiscard]] bool mayBeCracks(std::span<const EdgeUse> rim, double tolerance) const {
        const auto length = [&](const EdgeUse& use) { return glm::distance(points_[use.low], points_[use.high]); };
        const EdgeUse& longest = *std::ranges::max_element(rim, {}, length);
        const auto liesOnIt = [&](std::uint32_t point) {
            return point != longest.low && point != longest.high &&
                   distanceToSegment(points_[longest.low], points_[longest.high], points_[point]) <= tolerance;
        };
        return length(longest) <= tolerance ||
               std::ranges::any_of(rim, [&](const EdgeUse& use) { return liesOnIt(use.low) || liesOnIt(use.high); });
    }

    /// Joins the nearby ends of unmatched edges, and splits those edges at the ends on them. Returns whether all match.
    bool shutCracks(double tolerance) {
        std::vector<EdgeUse> rim;
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            if (edge.size() % 2 != 0) {
                rim.push_back(edge[0]);
            }
        });
        if (!rim.empty() && !mayBeCracks(rim, tolerance)) {
            return false;
        }
        EdgeUses mended;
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
                    mended.add(use.low, use.high, use.owner, use.weight);
                } else {
                    unmatched.push_back({pooled(use.low), pooled(use.high), use.owner, use.weight});
                }
            }
        });
        PointsOnSegments finder(pool.points(), tolerance);
        for (const EdgeUse& use : unmatched) {
            if (finder.steps() > 1000 * unmatched.size() || mended.all().size() > 32 * uses_.all().size()) {
                return false; // a heap of overlapping edges, not a surface with cracks
            }
            if (use.low != use.high) {
                const auto stops = finder.along(use.low, use.high);
                for (std::size_t i = 1; i < stops.size(); ++i) {
                    mended.add(ends[stops[i - 1].second], ends[stops[i].second], use.owner, use.weight);
                }
            }
        }
        uses_ = std::move(mended);
        return uses_.balanced();
    }

    /// Winds each patch of neighbours as most of its area is wound.
    void windAlike() {
        std::vector<double> votes(triangles_.size());
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            const auto [root, against] = sets_.find(triangle);
            votes[root] += glm::length(normalOf(triangle)) * (against ? -1 : 1);
        }
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            const auto [root, against] = sets_.find(triangle);
            result_.reversed[triangle] = against != (votes[root] < 0);
        }
        for (EdgeUse& use : uses_.all()) {
            use.weight = result_.reversed[use.owner] ? -use.weight : use.weight;
        }
    }

    /// Where more than two triangles meet, joins the patches that need each other to close.
    void joinPatches() {
        std::map<std::uint32_t, int> weights;
        uses_.forEachEdge([&](std::span<const EdgeUse> edge) {
            if (edge.size() == 2) {
                return;
            }
            weights.clear();
            for (const EdgeUse& use : edge) {
                weights[sets_.find(use.owner).root] += use.weight;
            }
            std::erase_if(weights, [](const auto& patch) { return patch.second == 0; });
            for (const auto& patch : weights) {
                sets_.join(weights.begin()->first, patch.first, false);
            }
        });
    }

    void gatherShells() {
        joinPatches();
        shellOf_.resize(triangles_.size());
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            const std::uint32_t root = sets_.find(triangle).root; // the first of its set
            if (root == triangle) {
                shellOf_[root] = static_cast<std::uint32_t>(shells_.size());
                shells_.emplace_back();
            }
            shellOf_[triangle] = shellOf_[root];
            Shell& shell = shells_[shellOf_[root]];
            const Vec3 normal = normalOf(triangle);
            const double area = glm::length(normal);
            shell.box.add(boxOf(triangle));
            shell.volume += glm::dot(corner(triangle, 0) - corner(root, 0), normal) / 3;
            shell.area += area;
            if (area > shell.largestArea) {
                shell.largestArea = area;
                shell.largestTriangle = triangle;
            }
        }
        for (Shell& shell : shells_) {
            shell.volume = std::abs(shell.volume) > shell.area * tolerance_ / 8 ? shell.volume : 0;
        }
    }

    /// The smallest larger shell whose box holds this one's, and which holds a point just inside it.
    [[nodiscard]] const Shell* containerOf(const Shell& shell, const Bvh& tree) const {
        const std::uint32_t face = shell.largestTriangle;
        const Vec3 inward = glm::normalize(normalOf(face)) * (shell.volume > 0 ? -1.0 : 1.0);
        const Vec3 onFace = 0.31 * corner(face, 0) + 0.33 * corner(face, 1) + 0.36 * corner(face, 2);
        const double depth = std::min(4 * tolerance_, std::abs(shell.volume) / shell.area);
        const Ray ray{onFace + inward * depth,
                      {0.5377, 0.3188, 0.7806}}; // along no edge that a model is likely to have
        std::map<std::uint32_t, int> crossings;
        cast(tree, ray, [&](Bvh::Items items) {
            for (const std::uint32_t triangle : items) {
                if (intersect(ray, corner(triangle, 0), corner(triangle, 1), corner(triangle, 2))) {
                    crossings[shellOf_[triangle]] += glm::dot(normalOf(triangle), ray.direction) > 0 ? 1 : -1;
                }
            }
        });
        const Shell* smallest = nullptr;
        for (const auto& [number, winding] : crossings) {
            const Shell& other = shells_[number];
            const Box room{other.box.min - tolerance_, other.box.max + tolerance_};
            if (winding != 0 && std::abs(other.volume) > std::abs(shell.volume) && room.contains(shell.box.min) &&
                room.contains(shell.box.max) &&
                (smallest == nullptr || std::abs(other.volume) < std::abs(smallest->volume))) {
                smallest = &other;
            }
        }
        return smallest;
    }

    void orientShells() {
        const auto any = [&](double sign) {
            return std::ranges::any_of(shells_, [&](const Shell& shell) { return shell.volume * sign > 0; });
        };
        const Bvh tree = any(1) && any(-1)
                             ? treeOver(triangles_.size(), [&](std::uint32_t triangle) { return boxOf(triangle); })
                             : Bvh();
        std::vector<std::uint32_t> order(shells_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t shell) { return -std::abs(shells_[shell].volume); });
        for (const std::uint32_t number : order) {
            Shell& shell = shells_[number];
            const Shell* container = tree.empty() || shell.volume == 0 ? nullptr : containerOf(shell, tree);
            const bool inMatter = container != nullptr && container->reversed == (container->volume < 0);
            shell.reversed = inMatter ? container->reversed : shell.volume < 0;
            result_.volume += shell.reversed ? -shell.volume : shell.volume;
        }
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            result_.reversed[triangle] = result_.reversed[triangle] != shells_[shellOf_[triangle]].reversed;
        }
    }

    std::span<const Vec3> points_;
    std::span<const Corners> triangles_;
    Box bounds_;
    double tolerance_ = 0;
    EdgeUses uses_;
    WoundSets sets_;
    std::vector<Shell> shells_;
    std::vector<std::uint32_t> shellOf_;
    Shells result_;
};

} // namespace

Shells findShells(std::span<const Vec3> points, std::span<const Corners> triangles, double rounding) {
    return ShellFinder(points, triangles, rounding).find();
}

} // namespace lariat
