// The whole surface is triangulated in the plane of its places, with the loops as borders, and the part is then found
// by flooding. Where the surface wraps, what lies near one side is repeated beyond the other, and of the triangles that
// this repeats, one is kept. Seams and poles then need no cuts: triangles that share sites are neighbours.

#include "core/io/import/brep/trim.h"

#include "core/mesh/adjacency.h"
#include "core/mesh/triangulate.h"

#include <map>
#include <random>
#include <unordered_map>

namespace lariat {
namespace {

/// A corner that triangles may have: a point of a loop, or a node of the grid. A pole is a line of many sites.
struct Site {
    static constexpr std::uint32_t notYet = ~0U;

    Vec2 place{0.0};
    std::uint32_t point = notYet; ///< in the pool
    bool beyond = false;          ///< off the surface, or past all loops
};

struct Pole {
    int axis;
    int line; ///< its place on that axis
    Vec3 position;
    std::uint32_t point = Site::notYet;
};

class Trimmer {
public:
    Trimmer(const SurfaceGrid& surface, PointPool& points, const std::function<void(std::size_t)>& spend)
        : surface_(surface), cells_(surface.cells()), points_(points), spend_(spend) {
        for (int axis = 0; axis < 2; ++axis) {
            for (int end = 0; end < 2; ++end) {
                if (const std::optional<Vec3>& position = surface.pole(axis, end)) {
                    poles_.push_back({axis, end * cells_[axis], *position});
                }
            }
        }
    }

    /// Returns false if it strays from the surface.
    bool addLoop(const PointLoop& loop, double slack) {
        std::optional<Site> before;
        for (const std::uint32_t point : loop) {
            if (!claimPole(point) && !siteOfPoint_.contains(point)) {
                const std::optional<Vec2> place = locate(points_[point], before, slack);
                if (!place) {
                    return false;
                }
                siteOfPoint_[point] = addSite(before.emplace(Site{*place + jitter(), point}));
            }
        }
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const std::uint32_t next = loop[(i + 1) % loop.size()];
            if (loop[i] != next) {
                loops_.add(loop[i], next, 0);
                rim_.add(siteOf(loop[i], next), siteOf(next, loop[i]), loopCount_);
            }
        }
        ++loopCount_;
        return true;
    }

    std::optional<std::vector<Corners>> trim() {
        gatherChords();
        chooseWindow();
        layChords();
        layNodes();
        if (!triangulate()) {
            return std::nullopt;
        }
        std::vector<Corners> part;
        for (const Corners& sites : flood()) {
            const Corners corners{pointOf(sites[0]), pointOf(sites[1]), pointOf(sites[2])};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
                part.push_back(corners);
                loops_.addTriangle(corners, 0);
            }
        }
        bool rimIsLoops = true;
        loops_.forEachEdge([&](std::span<const EdgeUse> edge) { rimIsLoops = rimIsLoops && edge.size() % 2 == 0; });
        return rimIsLoops ? std::optional(std::move(part)) : std::nullopt;
    }

private:
    /// One step of a loop, between places that do not wrap.
    struct Chord {
        std::array<std::uint32_t, 2> sites;
        std::array<Vec2, 2> places;
    };

    /// Too little to move anything, but it decides between triangulations that are equally good, alike in all repeats.
    Vec2 jitter() { return Vec2{random_(), random_()} * (1e-7 / std::minstd_rand::max()); }

    std::uint32_t addSite(const Site& site) {
        sites_.push_back(site);
        return static_cast<std::uint32_t>(sites_.size() - 1);
    }

    /// Whether `point` stands for a pole, as the first to lie at one does.
    bool claimPole(std::uint32_t point) {
        for (Pole& pole : poles_) {
            if (pole.point == Site::notYet && glm::distance(pole.position, points_[point]) <= surface_.tolerance()) {
                pole.point = point;
            }
        }
        return std::ranges::count(poles_, point, &Pole::point) > 0;
    }

    /// Goes on from the site before if that leads to the point, which is quicker than a search.
    [[nodiscard]] std::optional<Vec2> locate(const Vec3& point, const std::optional<Site>& before, double slack) const {
        const auto gap = [&](const Vec2& place) { return glm::distance(surface_.at(place), point); };
        Vec2 place = before ? surface_.descend(point, before->place) : Vec2(0.0);
        if (!before || !(gap(place) <= std::min(slack / 4, glm::distance(point, points_[before->point]) / 10))) {
            spend_(1 + cells_.x * cells_.y / 16);
            const Vec2 found = surface_.search(point);
            place = before && gap(place) <= gap(found) ? place : found;
        }
        constexpr double inset = 1e-6; // off the lines of the poles
        return gap(place) <= slack ? std::optional(glm::clamp(place, Vec2(inset), Vec2(cells_) - inset)) : std::nullopt;
    }

    /// The site of `point` on a chord to `other`. A chord runs straight to a pole's line.
    std::uint32_t siteOf(std::uint32_t point, std::uint32_t other) {
        const auto pole = std::ranges::find(poles_, point, &Pole::point);
        if (pole == poles_.end()) {
            return siteOfPoint_.at(point);
        }
        const auto [foot, isNew] = feet_.try_emplace({point, other}, 0);
        if (isNew) {
            Vec2 place = siteOfPoint_.contains(other) ? sites_[siteOfPoint_[other]].place : Vec2(0.5);
            place[pole->axis] = pole->line;
            foot->second = addSite({place, point});
        }
        return foot->second;
    }

    std::uint32_t pointOf(std::uint32_t number) {
        Site& site = sites_[number];
        site.point = site.point == Site::notYet ? points_.add(surface_.at(glm::round(site.place))) : site.point;
        return site.point;
    }

    void gatherChords() {
        rim_.forEachEdge([&](std::span<const EdgeUse> edge) {
            Chord chord{{edge[0].low, edge[0].high}, {sites_[edge[0].low].place, sites_[edge[0].high].place}};
            for (int axis = 0; axis < 2; ++axis) {
                const double laps = std::round((chord.places[1][axis] - chord.places[0][axis]) / cells_[axis]);
                chord.places[1][axis] -= surface_.wraps(axis) ? laps * cells_[axis] : 0;
            }
            chords_.push_back(chord);
        });
    }

    /// The nodes that take part: a cell past the loops, or up to a pole, or some way into the next lap.
    void chooseWindow() {
        Rect reach;
        Vec2 longest(0.0);
        for (const Chord& chord : chords_) {
            reach.add(chord.places[0]);
            reach.add(chord.places[1]);
            longest = glm::max(longest, glm::abs(chord.places[1] - chord.places[0]));
        }
        reach = chords_.empty() ? Rect{Vec2(0.0), cells_} : reach;
        for (int axis = 0; axis < 2; ++axis) {
            const int margin = std::min(cells_[axis], 4 + static_cast<int>(longest[axis]));
            const bool wraps = surface_.wraps(axis);
            low_[axis] = wraps ? -margin : surface_.pole(axis, 0) ? 0 : static_cast<int>(reach.min[axis]) - 1;
            high_[axis] = wraps                    ? cells_[axis] + margin
                          : surface_.pole(axis, 1) ? cells_[axis]
                                                   : static_cast<int>(std::ceil(reach.max[axis])) + 1;
        }
        crowded_.resize(cells_.x * cells_.y + cells_.x + cells_.y + 1);
    }

    /// Calls `visit` with each offset by whole laps that puts `place` in the window.
    template <class Visit>
    void forEachRepeat(const Vec2& place, const Visit& visit) const {
        const glm::ivec2 most(surface_.wraps(0) ? 1 : 0, surface_.wraps(1) ? 1 : 0);
        for (int x = -most.x; x <= most.x; ++x) {
            for (int y = -most.y; y <= most.y; ++y) {
                if (const Vec2 offset = glm::ivec2(x, y) * cells_; Rect{low_, high_}.contains(place + offset)) {
                    visit(offset);
                }
            }
        }
    }

    /// Its number among the places that are triangulated.
    std::uint32_t lay(std::uint32_t site, const Vec2& place) {
        laid_.push_back(place);
        siteOfLaid_.push_back(site);
        return static_cast<std::uint32_t>(laid_.size() - 1);
    }

    [[nodiscard]] std::size_t nodeAt(const glm::ivec2& node) const {
        const glm::ivec2 inside = surface_.inDomain(node);
        return inside.y * (cells_.x + 1) + inside.x;
    }

    void layChords() {
        constexpr double clearance = 0.4;
        std::map<std::tuple<std::uint32_t, int, int>, std::uint32_t> repeats; // by site and laps
        const auto layOnce = [&](std::uint32_t site, const Vec2& place) {
            const glm::ivec2 laps = glm::round((place - sites_[site].place) / Vec2(cells_));
            const auto [known, isNew] = repeats.try_emplace({site, laps.x, laps.y}, 0);
            known->second = isNew ? lay(site, sites_[site].place + Vec2(laps * cells_)) : known->second;
            return known->second;
        };
        for (const Chord& chord : chords_) {
            const auto& [a, b] = chord.places;
            forEachRepeat((a + b) / 2.0, [&](const Vec2& offset) {
                borders_.push_back({layOnce(chord.sites[0], chord.places[0] + offset),
                                    layOnce(chord.sites[1], chord.places[1] + offset), 0});
            });
            const glm::ivec2 first = glm::ceil(glm::min(a, b) - clearance);
            const glm::ivec2 last = glm::floor(glm::max(a, b) + clearance);
            spend_(1 + (last.x - first.x + 1) * (last.y - first.y + 1) / 64);
            for (int x = first.x; x <= last.x; ++x) {
                for (int y = first.y; y <= last.y; ++y) {
                    if (distanceToSegment(a, b, Vec2(x, y)) < clearance) {
                        crowded_[nodeAt({x, y})] = true;
                    }
                }
            }
        }
    }

    void layNode(const glm::ivec2& node) {
        Site site{Vec2(node) + jitter()};
        for (int axis = 0; axis < 2; ++axis) {
            if (!surface_.wraps(axis) && (node[axis] == low_[axis] || node[axis] == high_[axis])) {
                site.place[axis] = node[axis];
                site.beyond = site.beyond || !surface_.pole(axis, node[axis] == low_[axis] ? 0 : 1);
            }
        }
        for (Pole& pole : poles_) {
            if (node[pole.axis] == pole.line) {
                pole.point = pole.point == Site::notYet ? points_.add(pole.position) : pole.point;
                site.point = pole.point;
            }
        }
        if (site.beyond || site.point != Site::notYet || !crowded_[nodeAt(node)]) {
            const std::uint32_t number = addSite(site);
            forEachRepeat(site.place, [&](const Vec2& offset) { lay(number, site.place + offset); });
        }
    }

    void layNodes() {
        const glm::bvec2 wraps(surface_.wraps(0), surface_.wraps(1));
        const glm::ivec2 first = glm::mix(low_, glm::ivec2(0), wraps);
        const glm::ivec2 last = glm::mix(high_, cells_ - 1, wraps);
        spend_((high_.x - low_.x) * (high_.y - low_.y));
        for (int x = first.x; x <= last.x; ++x) {
            for (int y = first.y; y <= last.y; ++y) {
                layNode({x, y});
            }
        }
        // A frame around it all, since only what has a winding number is triangulated. It runs along the poles' lines.
        const Vec2 room = glm::mix(Vec2(0.0), Vec2(cells_), wraps);
        const Rect frame{Vec2(low_) - room, Vec2(high_) + room};
        const std::uint32_t outside = addSite({Vec2(0.0), Site::notYet, true});
        const auto start = static_cast<std::uint32_t>(laid_.size());
        for (const int corner : {0, 1, 3, 2}) {
            const std::uint32_t from = lay(outside, frame.corner(corner));
            borders_.push_back({from, corner == 2 ? start : from + 1, 1});
        }
    }

    /// Adds those of `triangles` whose middle is in the first lap, as triangles of sites.
    void keepFirstLap(std::span<const PlaneTriangle> triangles, std::vector<Corners>& kept) const {
        for (const PlaneTriangle& piece : triangles) {
            const auto [a, b, c] = piece.corners;
            const Vec2 middle = (laid_[a] + laid_[b] + laid_[c]) / 3.0;
            const auto inLap = [&](int axis) {
                return !surface_.wraps(axis) || (middle[axis] >= 0 && middle[axis] < cells_[axis]);
            };
            const Corners sites{siteOfLaid_[a], siteOfLaid_[b], siteOfLaid_[c]};
            if (inLap(0) && inLap(1) && sites[0] != sites[1] && sites[1] != sites[2] && sites[2] != sites[0]) {
                kept.push_back(sites);
            }
        }
    }

    bool triangulate() {
        // Along an axis of one cell the surface is straight. Squeezing that makes triangles run along it.
        const Vec2 scale(cells_.x == 1 ? 0.25 : 1, cells_.y == 1 ? 0.25 : 1);
        std::vector<Vec2> squeezed(laid_.size());
        std::ranges::transform(laid_, squeezed.begin(), [&](const Vec2& place) { return place * scale; });
        const std::optional<Triangulation> triangulation = triangulateConstrained(squeezed, borders_);
        if (triangulation) {
            keepFirstLap(triangulation->triangles, triangles_);
            keepFirstLap(triangulation->detours, detours_);
        }
        return triangulation.has_value();
    }

    /// The triangles of the part. Each step across a loop leads into it or out.
    [[nodiscard]] std::vector<Corners> flood() const {
        const auto count = static_cast<std::uint32_t>(triangles_.size());
        const std::uint32_t detour = count + loopCount_; // the owners are triangles, then loops, then this
        EdgeUses uses;
        std::vector<std::pair<std::uint32_t, bool>> pending; // a triangle, and whether it is in
        for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
            uses.addTriangle(triangles_[triangle], triangle);
            if (std::ranges::any_of(triangles_[triangle], [&](std::uint32_t site) { return sites_[site].beyond; })) {
                pending.emplace_back(triangle, false);
            }
        }
        std::ranges::for_each(rim_.all(),
                              [&](const EdgeUse& use) { uses.add(use.low, use.high, count + use.owner, use.weight); });
        std::ranges::for_each(detours_, [&](const Corners& corners) { uses.addTriangle(corners, detour); });

        std::vector<std::vector<std::pair<std::uint32_t, bool>>> neighbours(count); // and whether a loop is between
        std::pair<std::uint32_t, bool> leftOfLoop{0, true};
        std::uint32_t firstLoop = detour;
        uses.forEachEdge([&](std::span<const EdgeUse> edge) {
            const auto sides = edge.first(std::ranges::lower_bound(edge, count, {}, &EdgeUse::owner) - edge.begin());
            for (std::size_t i = 1; i < sides.size(); ++i) {
                neighbours[sides[0].owner].emplace_back(sides[i].owner, (edge.size() - sides.size()) % 2 != 0);
                neighbours[sides[i].owner].emplace_back(sides[0].owner, (edge.size() - sides.size()) % 2 != 0);
            }
            if (sides.size() == 2 && edge.size() == 3 && edge[2].owner < firstLoop) {
                firstLoop = edge[2].owner;
                leftOfLoop = {edge[0].owner, edge[0].weight == edge[2].weight};
            }
        });
        if (pending.empty() && count > 0) {
            pending.push_back(leftOfLoop);
        }
        std::vector<bool> seen(count);
        std::vector<Corners> part = detours_;
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const auto [triangle, inside] = pending[next];
            if (seen[triangle]) {
                continue;
            }
            seen[triangle] = true;
            for (const auto& [neighbour, crosses] : neighbours[triangle]) {
                pending.emplace_back(neighbour, inside != crosses);
            }
            if (inside) {
                part.push_back(triangles_[triangle]);
            }
        }
        return part;
    }

    const SurfaceGrid& surface_;
    glm::ivec2 cells_;
    PointPool& points_;
    const std::function<void(std::size_t)>& spend_;
    std::minstd_rand random_;

    std::vector<Site> sites_;
    std::vector<Pole> poles_;
    std::unordered_map<std::uint32_t, std::uint32_t> siteOfPoint_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> feet_; ///< sites on poles, by their chords' points
    EdgeUses loops_;                                                        ///< between points
    EdgeUses rim_; ///< the same between sites, owned by their loops
    std::uint32_t loopCount_ = 0;
    std::vector<Chord> chords_;

    glm::ivec2 low_{0};
    glm::ivec2 high_{0};
    std::vector<bool> crowded_; ///< for each node, whether a chord passes so near that it would make slivers
    std::vector<Vec2> laid_;
    std::vector<std::uint32_t> siteOfLaid_;
    std::vector<ConstrainedEdge> borders_;
    std::vector<Corners> triangles_;
    std::vector<Corners> detours_;
};

} // namespace

std::optional<std::vector<Corners>> trimSurface(const SurfaceGrid& surface, std::span<const PointLoop> loops,
                                                double slack, PointPool& points,
                                                const std::function<void(std::size_t)>& spend) {
    Trimmer trimmer(surface, points, spend);
    const bool fits = std::ranges::all_of(loops, [&](const PointLoop& loop) { return trimmer.addLoop(loop, slack); });
    return fits ? trimmer.trim() : std::nullopt;
}

} // namespace lariat
