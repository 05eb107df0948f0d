#include "core/spatial/section/caps.h"

#include "core/mesh/triangulate.h"

#include <clipper.hpp>

#include <map>

namespace lariat {
namespace {

using Spot = std::pair<ClipperLib::cInt, ClipperLib::cInt>;

/// Clipper works in integers. These are fine enough for any float, and small enough for its quick arithmetic.
class CutGrid {
public:
    explicit CutGrid(const Rect& bounds) : centre_(bounds.centre()), step_(bounds.diagonal() / (1 << 29)) {}

    [[nodiscard]] Spot spotOf(const Vec2& point) const {
        return {std::llround((point.x - centre_.x) / step_), std::llround((point.y - centre_.y) / step_)};
    }
    [[nodiscard]] Vec2 pointOf(const Vec2& spot) const { return centre_ + spot * step_; }

private:
    Vec2 centre_;
    double step_;
};

struct CutLink {
    Spot from;
    Spot to;
    const CutEdge* edge; ///< null across a crack
};

/// Takes out of `spots` the one that is nearest to `to`.
Spot takeNearest(std::vector<Spot>& spots, const Spot& to) {
    const auto nearest = std::ranges::min_element(spots, {}, [&](const Spot& spot) {
        return std::abs(spot.first - to.first) + std::abs(spot.second - to.second);
    });
    const Spot taken = *nearest;
    spots.erase(nearest);
    return taken;
}

/// Adds links until each spot can be left as often as it is reached.
void bridgeCracks(std::vector<CutLink>& links) {
    std::map<Spot, int> arrivals;
    for (const CutLink& link : links) {
        ++arrivals[link.to];
        --arrivals[link.from];
    }
    std::vector<Spot> looseEnds;
    std::vector<Spot> looseStarts;
    for (const auto& [spot, surplus] : arrivals) {
        std::vector<Spot>& loose = surplus < 0 ? looseStarts : looseEnds;
        loose.insert(loose.end(), std::abs(surplus), spot);
    }
    for (const Spot& end : looseEnds) {
        links.push_back({end, takeNearest(looseStarts, end), nullptr});
    }
}

struct CutLoops {
    std::uint32_t item = 0;
    ClipperLib::Paths paths;
};

/// By the part that has the longest edge of each.
std::map<std::uint32_t, CutLoops> loopsOf(std::vector<CutLink> links) {
    bridgeCracks(links);
    std::vector<std::pair<Spot, std::uint32_t>> exits;
    exits.reserve(links.size());
    for (std::uint32_t number = 0; number < links.size(); ++number) {
        exits.emplace_back(links[number].from, number);
    }
    std::ranges::sort(exits);
    IdSet used;
    const auto unusedFrom = [&](const Spot& spot) {
        return std::find_if(std::ranges::lower_bound(exits, std::pair(spot, 0U)), exits.end(),
                            [&](const auto& exit) { return !used.contains(exit.second); })
            ->second;
    };
    const auto lengthOf = [](const CutEdge* edge) {
        return edge != nullptr ? glm::distance(edge->from, edge->to) : -1;
    };
    std::map<std::uint32_t, CutLoops> loops;
    for (std::uint32_t first = 0; first < links.size(); ++first) {
        ClipperLib::Path path;
        const CutEdge* longest = nullptr;
        Spot spot = links[first].from;
        for (std::uint32_t at = first; !used.contains(at); at = spot == links[first].from ? first : unusedFrom(spot)) {
            const CutLink& link = links[at];
            used.insert(at);
            path.emplace_back(spot.first, spot.second);
            longest = lengthOf(link.edge) > lengthOf(longest) ? link.edge : longest;
            spot = link.to;
        }
        if (longest != nullptr) {
            loops[longest->part].item = longest->item;
            loops[longest->part].paths.push_back(std::move(path));
        }
    }
    return loops;
}

/// `outlines` must not cross.
std::vector<Vec2> trianglesWithin(const ClipperLib::Paths& outlines, const CutGrid& grid) {
    std::vector<Vec2> spots;
    std::vector<ConstrainedEdge> borders;
    for (const ClipperLib::Path& outline : outlines) {
        const auto first = static_cast<std::uint32_t>(spots.size());
        const auto count = static_cast<std::uint32_t>(outline.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            spots.emplace_back(outline[i].X, outline[i].Y);
            borders.push_back({first + i, first + (i + 1) % count});
        }
    }
    std::vector<Vec2> corners;
    if (const std::optional<Triangulation> triangulation =
            spots.empty() ? std::nullopt : triangulateConstrained(spots, borders)) {
        for (const auto& each : triangulation->triangles) {
            for (const std::uint32_t corner : each.corners) {
                corners.push_back(grid.pointOf(spots[corner]));
            }
        }
    }
    return corners;
}

} // namespace

std::vector<CutFace> fillCut(std::span<const CutEdge> edges) {
    Rect bounds;
    for (const CutEdge& edge : edges) {
        bounds.add(edge.from);
        bounds.add(edge.to);
    }
    if (!std::isnormal(bounds.diagonal())) {
        return {};
    }
    const CutGrid grid(bounds);
    std::vector<CutLink> links;
    for (const CutEdge& edge : edges) {
        if (const CutLink link{grid.spotOf(edge.from), grid.spotOf(edge.to), &edge}; link.from != link.to) {
            links.push_back(link);
        }
    }
    const std::map<std::uint32_t, CutLoops> loops = loopsOf(std::move(links));
    const ClipperLib::PolyFillType rule = ClipperLib::pftNonZero;
    std::vector<CutFace> faces;
    for (const auto& [part, own] : loops) {
        ClipperLib::Clipper clipper;
        clipper.AddPaths(own.paths, ClipperLib::ptSubject, true);
        if (loops.size() > 1) { // a hole may be lined with another material
            for (const auto& each : loops) {
                clipper.AddPaths(each.second.paths, ClipperLib::ptClip, true);
            }
        }
        ClipperLib::Paths outlines;
        clipper.Execute(loops.size() > 1 ? ClipperLib::ctIntersection : ClipperLib::ctUnion, outlines, rule, rule);
        faces.push_back({own.item, trianglesWithin(outlines, grid)});
    }
    return faces;
}

} // namespace lariat
