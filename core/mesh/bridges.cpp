#include "core/mesh/shells.h"

#include "core/base/parallel.h"
#include "core/bvh/walk_nearest.h"

#include <map>
#include <set>

namespace lariat {
namespace {

/// Clips ears off a set of directed edges, the smallest first. Opposite edges cancel, so the loops need not be known.
class HoleFiller {
public:
    explicit HoleFiller(std::span<const Vec3> points) : points_(points) {}

    void addEdge(std::uint32_t from, std::uint32_t to) {
        if (const auto opposite = leaving_.find({to, from}); opposite != leaving_.end()) {
            leaving_.erase(opposite);
            arriving_.erase(arriving_.find({from, to}));
        } else if (from != to) {
            leaving_.emplace(from, to);
            arriving_.emplace(to, from);
        }
    }

    void addTriangle(const Corners& corners) {
        for (int i = 0; i < 3; ++i) {
            addEdge(corners[i], corners[(i + 1) % 3]);
        }
        if (const double area = triangleOf(points_, corners).area(); area > 0) {
            area_ += area;
            triangles_.push_back(corners);
        }
    }

    std::optional<std::vector<Corners>> fill(double mostArea) {
        for (const auto& [from, to] : leaving_) {
            findEar(from);
        }
        while (!queue_.empty() && area_ <= mostArea) {
            const Corners corners = queue_.begin()->second;
            addTriangle(corners);
            for (const std::uint32_t point : corners) {
                findEar(point);
            }
        }
        return leaving_.empty() && area_ <= mostArea ? std::optional(std::move(triangles_)) : std::nullopt;
    }

private:
    using Edges = std::multiset<std::pair<std::uint32_t, std::uint32_t>>;
    using Ear = std::pair<double, Corners>; ///< with its area

    /// Queues the smallest ear at `point` in place of its last. At the hub of many holes it tries only a few.
    void findEar(std::uint32_t point) {
        constexpr int mostTried = 4;
        Ear& ear = ears_[point];
        queue_.erase(ear);
        ear = {infinity, {}};
        auto in = arriving_.lower_bound({point, 0});
        for (int i = 0; i < mostTried && in != arriving_.end() && in->first == point; ++i, ++in) {
            auto out = leaving_.lower_bound({point, 0});
            for (int j = 0; j < mostTried && out != leaving_.end() && out->first == point; ++j, ++out) {
                const Corners corners{point, in->second, out->second};
                ear = std::min(ear, Ear{triangleOf(points_, corners).area(), corners});
            }
        }
        if (ear.first < infinity) {
            queue_.insert(ear);
        }
    }

    std::span<const Vec3> points_;
    Edges leaving_;
    Edges arriving_; ///< the same, with the end first
    std::map<std::uint32_t, Ear> ears_;
    std::set<Ear> queue_;
    std::vector<Corners> triangles_;
    double area_ = 0;
};

/// Where bodies touch, several edges lie in one crack, and only pairs of them close it. So those that run back along
/// each other from end to end are paired, each once.
void pairOff(std::span<const Vec3> points, std::span<BoundaryEdge> edges, const Bvh& tree) {
    std::vector<bool> paired(edges.size());
    for (std::size_t number = 0; number < edges.size(); ++number) {
        BoundaryEdge& edge = edges[number];
        if (paired[number] || edge.opposite == nullptr) {
            continue;
        }
        double reach = glm::distance(points[edge.from], points[edge.to]) / 500;
        std::optional<std::uint32_t> best;
        int triesLeft = 1000;
        walkNearest(tree, {points[edge.from], points[edge.from]}, reach, [&](std::uint32_t other) {
            const double gap = std::max(glm::distance(points[edge.from], points[edges[other].to]),
                                        glm::distance(points[edge.to], points[edges[other].from]));
            if (!paired[other] && gap < reach) {
                reach = gap;
                best = other;
            }
            return --triesLeft == 0;
        });
        if (best) {
            edge.opposite = &edges[*best];
            edges[*best].opposite = &edge;
            paired[number] = paired[*best] = true;
        }
    }
}

} // namespace

void matchAcrossCracks(std::span<const Vec3> points, std::span<BoundaryEdge> edges, double rounding) {
    const auto lineOf = [&](const BoundaryEdge& edge) { return triangleOf(points, {edge.from, edge.to, edge.to}); };
    const Bvh tree(edges.size(), [&](std::uint32_t number) { return lineOf(edges[number]).bounds(); });
    const auto match = [&](BoundaryEdge& edge) {
        const Triangle line = lineOf(edge);
        const Vec3 middle = (line[0] + line[1]) / 2.0;
        const double length = glm::length(line.edge(0));
        double reach = length / 8;
        int triesLeft = 1000; // in a heap of edges, any will do
        walkNearest(tree, {middle, middle}, reach, [&](std::uint32_t number) {
            const Triangle other = lineOf(edges[number]);
            const double cosine = glm::dot(line.edge(0), other.edge(0)) / (length * glm::length(other.edge(0)));
            const double gap = distanceToSegment(other[0], other[1], middle);
            // Where bodies touch, several are about as near, and the winding that the file gives is the best guide.
            const double cost = cosine < 0 ? gap : 2 * gap + length / 500 + rounding;
            if (&edges[number] != &edge && std::abs(cosine) > 0.7 && cost < reach) {
                reach = cost;
                edge.opposite = &edges[number];
            }
            return --triesLeft == 0;
        });
    };
    parallelFor(edges.size(), 4096, [&](std::size_t begin, std::size_t end) {
        std::ranges::for_each(edges.subspan(begin, end - begin), match);
    });
    pairOff(points, edges, tree);
}

bool runsWithOpposite(std::span<const Vec3> points, const BoundaryEdge& edge) {
    return glm::dot(points[edge.to] - points[edge.from], points[edge.opposite->to] - points[edge.opposite->from]) > 0;
}

std::optional<std::vector<Corners>> bridgeGaps(std::span<const Vec3> points, std::span<const BoundaryEdge> edges,
                                               double mostArea) {
    Vec3 outline(0.0); // no surface within the edges has less than half its length for an area
    for (const BoundaryEdge& edge : edges) {
        outline += triangleOf(points, {edges.front().from, edge.from, edge.to}).scaledNormal();
    }
    if (glm::length(outline) / 2 > mostArea) {
        return std::nullopt;
    }
    HoleFiller filler(points);
    for (const BoundaryEdge& edge : edges) {
        filler.addEdge(edge.from, edge.to);
        if (edge.opposite != nullptr && !runsWithOpposite(points, edge)) {
            const auto distance = [&](std::uint32_t end) { return glm::distance(points[end], points[edge.from]); };
            filler.addTriangle(
                {edge.to, edge.from, std::ranges::min(edge.opposite->to, edge.opposite->from, {}, distance)});
        }
    }
    return filler.fill(mostArea);
}

} // namespace lariat
