#include "core/mesh/triangulate.h"

#include "core/math/ray.h"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

namespace lariat {
namespace {

/// Points are rounded to whole numbers below 2 to this power, so that all differences are exact.
constexpr int gridBits = 48;
/// With no more points or borders than this, their order does not matter.
constexpr std::size_t fewToTile = 32;

/// 1 if `c` lies to the left of the line from `a` to `b`, -1 if to the right, and 0 if on it. Exact on the grid.
int sideOfLine(const Vec2& a, const Vec2& b, const Vec2& c) {
    const Vec2 u = b - a;
    const Vec2 v = c - a;
    double left = u.x * v.y;
    double right = u.y * v.x;
    if (left == right && left != 0) { // what rounding took from each product decides
        left = std::fma(u.x, v.y, -left);
        right = std::fma(u.y, v.x, -right);
    }
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

/// Whether `d` lies, beyond doubt, in the circle through the anticlockwise `a`, `b` and `c`.
bool inCircle(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    double sum = 0;
    double size = 0;
    const auto add = [&](const Vec2& p, const Vec2& q, const Vec2& r) {
        sum += glm::dot(p, p) * cross2(q, r);
        size += glm::dot(p, p) * (std::abs(q.x * r.y) + std::abs(q.y * r.x));
    };
    add(a - d, b - d, c - d);
    add(b - d, c - d, a - d);
    add(c - d, a - d, b - d);
    return sum > 1e-14 * size;
}

/// The points on the grid, followed by the corners of a triangle around them.
std::vector<Vec2> framedOnGrid(std::span<const Vec2> points) {
    double reach = 1e-100;
    for (const Vec2& point : points) {
        reach = std::max(reach, std::max(std::abs(point.x - points[0].x), std::abs(point.y - points[0].y)));
    }
    const double scale = std::ldexp(1.0, gridBits - 1 - std::ilogb(reach));
    std::vector<Vec2> grid;
    grid.reserve(points.size() + 3);
    for (const Vec2& point : points) {
        grid.emplace_back(glm::i64vec2((point - points[0]) * scale));
    }
    constexpr double far = 4.0 * (std::uint64_t{1} << gridBits);
    grid.insert(grid.end(), {{-far, -far / 2}, {far, -far / 2}, {0, far}});
    return grid;
}

/// In rounds that are random samples of doubling size, which keeps flips few; and within a round along a Z curve, which
/// keeps each point near the last.
std::vector<std::uint32_t> insertionOrder(std::span<const Vec2> grid) {
    std::vector<std::uint32_t> order(grid.size());
    std::iota(order.begin(), order.end(), 0);
    if (grid.size() <= fewToTile) {
        return order;
    }
    constexpr int curveBits = 28;
    std::minstd_rand random;
    std::vector<std::uint64_t> keys;
    for (const Vec2& point : grid) {
        const glm::u64vec2 cell(point + static_cast<double>(std::uint64_t{1} << gridBits));
        std::uint64_t key = std::bit_width(random());
        for (int bit = gridBits; bit > gridBits - curveBits; --bit) {
            key = key << 2 | (cell.x >> bit & 1) << 1 | (cell.y >> bit & 1);
        }
        keys.push_back(key);
    }
    std::ranges::sort(order, {}, [&](std::uint32_t point) { return keys[point]; });
    return order;
}

/// Triangles as half-edges: `e ^ 1` is the other half of `e`, and each runs anticlockwise around the one on its left.
class Triangulator {
public:
    explicit Triangulator(std::span<const Vec2> points)
        : points_(framedOnGrid(points)), leaving_(points_.size()), standIn_(points.size()) {
        halves_.reserve(6 * points_.size());
        const auto frame = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t side = 0; side < 3; ++side) {
            addEdge(frame + side, frame + (side + 1) % 3);
        }
        link(0, 2, 4);
        link(5, 3, 1);
        for (const std::uint32_t point : insertionOrder(std::span(points_).first(frame))) {
            insert(point);
        }
    }

    /// Returns false if that is too much work.
    bool addBorders(std::span<const ConstrainedEdge> borders) {
        for (const ConstrainedEdge& border : borders) {
            pending_.push_back({standIn_[border.from], standIn_[border.to], border.weight});
        }
        if (pending_.size() > fewToTile) { // taken in order, each tooth of a slanted comb would cross all the others
            std::minstd_rand random;
            for (std::size_t i = 1; i < pending_.size(); ++i) {
                std::swap(pending_[i], pending_[random() % (i + 1)]);
            }
        }
        const std::size_t size = points_.size() + borders.size();
        while (!pending_.empty()) {
            if (steps_ > 500 * size || result_.detours.size() > fewToTile + size / 8) {
                return false;
            }
            const ConstrainedEdge border = pending_.back();
            pending_.pop_back();
            if (border.from != border.to) {
                advance(border);
            }
        }
        return true;
    }

    /// Floods inward from the frame, a region at a time.
    Triangulation finish() {
        std::vector<bool> seen(halves_.size());
        seen[1] = seen[3] = seen[5] = true;
        std::vector<std::pair<Half, int>> entrances{{0, 0}};
        result_.triangles.reserve(points_.size());
        for (std::uint32_t region = 0; !entrances.empty(); ++region) {
            const auto [entrance, winding] = entrances.back();
            entrances.pop_back();
            for (stack_.assign(1, entrance); !stack_.empty();) {
                const Half e = pop();
                if (seen[e]) {
                    continue;
                }
                if (winding != 0 && std::max({from(e), to(e), apex(e)}) < standIn_.size()) {
                    result_.triangles.push_back({{from(e), to(e), apex(e)}, winding, region});
                }
                for (const Half side : {e, next(e), next(next(e))}) {
                    seen[side] = true;
                    if (!seen[side ^ 1] && halves_[side].fixed) {
                        entrances.emplace_back(side ^ 1, winding - halves_[side].weight);
                    } else if (!seen[side ^ 1]) {
                        stack_.push_back(side ^ 1);
                    }
                }
            }
        }
        return std::move(result_);
    }

private:
    using Half = std::uint32_t;
    static constexpr Half frameHalves = 6;

    struct HalfEdge {
        std::uint32_t from = 0;
        Half next = 0;
        int weight = 0;
        bool fixed = false;
    };

    [[nodiscard]] Half next(Half e) const { return halves_[e].next; }
    [[nodiscard]] std::uint32_t from(Half e) const { return halves_[e].from; }
    [[nodiscard]] std::uint32_t to(Half e) const { return from(e ^ 1); }
    [[nodiscard]] std::uint32_t apex(Half e) const { return to(next(e)); }
    [[nodiscard]] int side(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return sideOfLine(points_[a], points_[b], points_[c]);
    }

    Half pop() {
        const Half e = stack_.back();
        stack_.pop_back();
        return e;
    }
    Half addEdge(std::uint32_t a, std::uint32_t b) {
        halves_.push_back({a});
        halves_.push_back({b});
        return static_cast<Half>(halves_.size() - 2);
    }
    void moveEdge(Half e, std::uint32_t a, std::uint32_t b) {
        halves_[e].from = a;
        halves_[e ^ 1].from = b;
    }
    void link(Half a, Half b, Half c) {
        halves_[a].next = b;
        halves_[b].next = c;
        halves_[c].next = a;
        for (const Half e : {a, b, c}) {
            leaving_[from(e)] = e;
        }
    }
    void setBorder(Half e, bool fixed, int weight) {
        halves_[e].fixed = halves_[e ^ 1].fixed = fixed;
        halves_[e].weight = weight;
        halves_[e ^ 1].weight = -weight;
    }

    [[nodiscard]] bool wantsFlip(Half e) const {
        return e >= frameHalves && !halves_[e].fixed &&
               inCircle(points_[from(e)], points_[to(e)], points_[apex(e)], points_[apex(e ^ 1)]);
    }
    /// Makes `e` the other diagonal of its two triangles, and stacks the sides of the one that was on its right.
    void flip(Half e) {
        const Half a = next(e);
        const Half b = next(a);
        const Half c = next(e ^ 1);
        const Half d = next(c);
        moveEdge(e, from(d), from(b));
        link(e, b, c);
        link(e ^ 1, d, a);
        stack_.push_back(c);
        stack_.push_back(d);
    }

    /// A side of the triangle that holds `point`. Trying the sides in random order keeps the walk from circling.
    Half locate(std::uint32_t point) {
        Half e = side(from(last_), to(last_), point) < 0 ? last_ ^ 1 : last_;
        for (;;) {
            Half a = next(e);
            Half b = next(a);
            if ((coin_() & 0x100) != 0) {
                std::swap(a, b);
            }
            if (side(from(a), to(a), point) < 0) {
                e = a ^ 1;
            } else if (side(from(b), to(b), point) < 0) {
                e = b ^ 1;
            } else {
                return e;
            }
        }
    }

    void insert(std::uint32_t point) {
        last_ = locate(point);
        const std::array<Half, 3> sides{last_, next(last_), next(next(last_))};
        for (const Half e : sides) {
            if (points_[from(e)] == points_[point]) {
                standIn_[point] = from(e);
                return;
            }
        }
        standIn_[point] = point;
        std::array<Half, 3> spokes{};
        for (int i = 0; i < 3; ++i) {
            spokes[i] = addEdge(point, from(sides[i]));
        }
        for (int i = 0; i < 3; ++i) {
            link(spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
        }
        for (const Half e : sides) {
            if (side(from(e), to(e), point) == 0) {
                flip(e);
            } else {
                stack_.push_back(e);
            }
        }
        while (!stack_.empty()) {
            if (const Half e = pop(); wantsFlip(e)) {
                flip(e);
            }
        }
        last_ = spokes[0];
    }

    /// Lays `border` as far as the first point on it, and leaves the rest pending.
    void advance(const ConstrainedEdge& border) {
        const auto [a, b, weight] = border;
        Half e = leaving_[a];
        for (;; e = next(next(e)) ^ 1, ++steps_) {
            const int turn = to(e) == b ? 0 : side(a, to(e), b);
            if (turn == 0 && glm::dot(points_[to(e)] - points_[a], points_[b] - points_[a]) > 0) {
                setBorder(e, true, halves_[e].weight + weight);
                pending_.push_back({to(e), b, weight});
                return;
            }
            if (turn > 0 && side(a, apex(e), b) < 0) {
                break;
            }
        }
        // Both banks are listed from `a` on. The right one runs that way, and the left one back.
        right_.assign(1, e);
        left_.assign(1, next(next(e)));
        crossed_.clear();
        for (e = next(e);; ++steps_) {
            if (halves_[e].fixed) {
                detour(border, e);
                return;
            }
            crossed_.push_back(e);
            const Half onRight = next(e ^ 1);
            const Half onLeft = next(onRight);
            const int where = side(a, b, to(onRight));
            if (where <= 0) {
                right_.push_back(onRight);
            }
            if (where >= 0) {
                left_.push_back(onLeft);
            }
            if (where == 0) {
                break;
            }
            e = where < 0 ? onLeft : onRight;
        }
        pending_.push_back({to(right_.back()), b, weight});
        replaceCrossedEdges(weight);
    }

    void replaceCrossedEdges(int weight) {
        stack_ = crossed_;
        const Half base = crossed_.back();
        crossed_.pop_back();
        moveEdge(base, from(right_.front()), to(right_.back()));
        setBorder(base, true, weight);
        std::ranges::reverse(left_);
        fillBank(right_, base ^ 1);
        fillBank(left_, base);
        // Flips only improve the triangles' shapes, so they may stop short where they would be too many.
        for (std::size_t flips = fewToTile + 8 * stack_.size(); flips > 0 && !stack_.empty();) {
            if (const Half e = pop(); wantsFlip(e)) {
                stack_.insert(stack_.end(), {next(e), next(next(e))});
                flip(e);
                --flips;
            }
        }
    }

    /// Fills the polygon of `bank` and `base` with the crossed edges. All of it is in sight of the base, so each convex
    /// corner is an ear.
    void fillBank(std::vector<Half>& bank, Half base) {
        std::size_t height = 0;
        for (std::size_t i = 0; i < bank.size(); ++i) {
            Half e = bank[i];
            for (; height > 0 && side(from(bank[height - 1]), from(e), to(e)) > 0; --height) {
                Half closing = base;
                if (height > 1 || i + 1 < bank.size()) {
                    closing = crossed_.back();
                    crossed_.pop_back();
                    moveEdge(closing, to(e), from(bank[height - 1]));
                }
                link(bank[height - 1], e, closing);
                e = closing ^ 1;
            }
            bank[height++] = e;
        }
    }

    /// Bends `border` or the fixed edge `e` that it crosses, whichever moves less, through an end of the other.
    void detour(const ConstrainedEdge& border, Half e) {
        const ConstrainedEdge other{from(e), to(e), halves_[e].weight};
        const auto gap = [&](const ConstrainedEdge& line, std::uint32_t point) {
            return distanceToSegment(points_[line.from], points_[line.to], points_[point]);
        };
        const auto nearerEnd = [&](const ConstrainedEdge& line, const ConstrainedEdge& ends) {
            return gap(line, ends.from) < gap(line, ends.to) ? ends.from : ends.to;
        };
        const auto bend = [&](const ConstrainedEdge& line, std::uint32_t via) {
            pending_.insert(pending_.end(), {{line.from, via, line.weight}, {via, line.to, line.weight}});
            result_.detours.push_back({{line.from, line.to, via}, line.weight, 0});
        };
        if (gap(border, nearerEnd(border, other)) <= gap(other, nearerEnd(other, border))) {
            bend(border, nearerEnd(border, other));
        } else {
            setBorder(e, false, 0);
            bend(other, nearerEnd(other, border));
            pending_.push_back(border);
        }
    }

    std::vector<Vec2> points_;
    std::vector<Half> leaving_;          ///< for each point, some half-edge that starts there
    std::vector<std::uint32_t> standIn_; ///< for each point, itself or the equal one that was inserted
    std::vector<HalfEdge> halves_;
    std::vector<ConstrainedEdge> pending_;
    std::vector<Half> stack_, left_, right_, crossed_;
    Half last_ = 0;
    std::minstd_rand coin_;
    std::size_t steps_ = 0;
    Triangulation result_;
};

} // namespace

std::optional<Triangulation> triangulateConstrained(std::span<const Vec2> points,
                                                    std::span<const ConstrainedEdge> borders) {
    Triangulator triangulator(points);
    return triangulator.addBorders(borders) ? std::optional(triangulator.finish()) : std::nullopt;
}

} // namespace lariat
