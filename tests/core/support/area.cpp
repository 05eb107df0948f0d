#include "tests/core/support/area.h"

#include <algorithm>
#include <numbers>

namespace lariat::test {
namespace {

constexpr double slack = 0.1;

double turn(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

double gap(const Vec2& a, const Vec2& b, const Vec2& point) {
    return glm::distance(glm::mix(a, b, footOf(a, b, point)), point);
}

/// How far along `ab` it crosses `cd`, if it does.
std::optional<double> crossing(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    const double s = turn(c - a, d - c) / turn(b - a, d - c);
    const double t = turn(c - a, b - a) / turn(b - a, d - c);
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? std::optional(s) : std::nullopt;
}

std::vector<Vec2> hullOf(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](const Vec2& p) { return std::pair(p.x, p.y); });
    if (points.size() < 3) {
        return points;
    }
    std::vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2& p : points) {
            while (hull.size() >= start + 2 && turn(hull.back() - hull.end()[-2], p - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(p);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

bool hullHolds(const std::vector<Vec2>& hull, const Vec2& point) {
    double area = 0;
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2& next = hull[(i + 1) % hull.size()];
        area += turn(hull[i] - hull[0], next - hull[0]);
        if (turn(next - hull[i], point - hull[i]) < 0) {
            return false;
        }
    }
    return area > 1e-6;
}

/// Two half circles and the lines between them, true to 0.01 pixels.
std::vector<Vec2> capsule(const Vec2& a, const Vec2& b, double radius) {
    const int steps = 4 + static_cast<int>(12 * std::sqrt(radius));
    const double start = std::atan2(b.y - a.y, b.x - a.x) - std::numbers::pi / 2;
    std::vector<Vec2> points;
    for (int half = 0; half < 2; ++half) {
        for (int i = 0; i <= steps; ++i) {
            const double angle = start + std::numbers::pi * (half + 1.0 * i / steps);
            points.push_back((half == 0 ? b : a) + radius * Vec2(std::cos(angle), std::sin(angle)));
        }
    }
    return points;
}

} // namespace

double footOf(const Vec2& a, const Vec2& b, const Vec2& point) {
    return a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
}

double distanceToHull(std::vector<Vec2> points, const Vec2& point) {
    const std::vector<Vec2> hull = hullOf(std::move(points));
    double distance = hullHolds(hull, point) ? 0 : infinity;
    for (std::size_t i = 0; i < hull.size(); ++i) {
        distance = std::min(distance, gap(hull[i], hull[(i + 1) % hull.size()], point));
    }
    return distance;
}

Area::Area(const Region& region, const Vec2& screen) : screen_(screen) {
    if (const auto* rectangle = std::get_if<Rectangle>(&region)) {
        const Vec2 middle = (rectangle->from + rectangle->to) / 2.0;
        const Vec2 half = glm::max(glm::abs(rectangle->from - middle), 0.5);
        addLoop({middle - half, middle + Vec2(half.x, -half.y), middle + half, middle + Vec2(-half.x, half.y)});
    } else if (const auto* stroke = std::get_if<Stroke>(&region)) {
        const std::vector<Vec2>& path = stroke->path;
        for (std::size_t i = 0; i == 0 || i + 1 < path.size(); ++i) {
            addLoop(capsule(path[i], path[std::min(i + 1, path.size() - 1)], stroke->radius));
        }
    } else {
        addLoop(std::get<Polygon>(region).points);
    }
    findEdge();
}

void Area::addLoop(const std::vector<Vec2>& points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const Vec2& next = points[(i + 1) % points.size()]; glm::distance(next, points[i]) > 1e-9) {
            loops_.push_back({points[i], next});
        }
    }
}

void Area::findEdge() {
    std::vector<Segment> all = loops_;
    const Vec2 right(screen_.x, 0);
    const Vec2 bottom(0, screen_.y);
    all.insert(all.end(), {{Vec2(0), right}, {right, screen_}, {screen_, bottom}, {bottom, Vec2(0)}});
    for (const auto& [a, b] : all) {
        std::vector<double> cuts{0, 1};
        for (const auto& [c, d] : all) {
            if (const auto s = crossing(a, b, c, d)) {
                cuts.push_back(*s);
            }
            if (gap(a, b, c) < 1e-7) {
                cuts.push_back(footOf(a, b, c));
            }
        }
        std::ranges::sort(cuts);
        const Vec2 aside = glm::normalize(Vec2(a.y - b.y, b.x - a.x)) * 1e-6;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const Vec2 middle = glm::mix(a, b, (cuts[i - 1] + cuts[i]) / 2);
            if (cuts[i] - cuts[i - 1] > 1e-6 && contains(middle + aside) != contains(middle - aside)) {
                edge_.push_back({glm::mix(a, b, cuts[i - 1]), glm::mix(a, b, cuts[i])});
            }
        }
    }
}

bool Area::contains(const Vec2& point) const {
    int winding = 0;
    for (const auto& [a, b] : loops_) {
        winding += a.y <= point.y && b.y > point.y && turn(b - a, point - a) > 0 ? 1 : 0;
        winding -= a.y > point.y && b.y <= point.y && turn(b - a, point - a) < 0 ? 1 : 0;
    }
    return winding != 0 && point.x >= 0 && point.y >= 0 && point.x <= screen_.x && point.y <= screen_.y;
}

Reach Area::reach(const Vec2& point) const {
    const bool onEdge = std::ranges::any_of(edge_, [&](const Segment& s) { return gap(s.a, s.b, point) <= slack; });
    const bool inside = contains(point + Vec2(1.3e-7, 0.7e-7)); // off any seam, where the winding is not defined
    return {inside && !onEdge, inside || onEdge, !inside && !onEdge, !inside || onEdge};
}

// The hull is tried at its corners, between the places where the edge crosses it, and beside the edge within it.
Reach Area::reach(std::vector<Vec2> points) const {
    const std::vector<Vec2> hull = hullOf(std::move(points));
    Reach result;
    const auto probe = [&](const Vec2& point) {
        if (!result.surelyIn || !result.surelyOut) {
            result.add(reach(point));
        }
    };
    Rect around;
    for (const Vec2& corner : hull) {
        around.add(Rect::around(corner, Vec2(3 * slack)));
    }
    std::vector<Segment> near;
    std::ranges::copy_if(edge_, std::back_inserter(near),
                         [&](const Segment& s) { return around.meets({glm::min(s.a, s.b), glm::max(s.a, s.b)}); });
    if (near.empty()) {
        return hull.empty() ? Reach() : reach(hull.front());
    }
    const Reach onEdge{false, true, false, true};
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2& a = hull[i];
        const Vec2& b = hull[(i + 1) % hull.size()];
        probe(a);
        std::vector<double> cuts;
        for (const auto& [c, d] : near) {
            if (const auto s = crossing(a, b, c, d)) {
                cuts.push_back(*s);
                result.add(onEdge);
            } else if (std::min(gap(a, b, c), gap(a, b, d)) <= slack) {
                result.add(onEdge);
            }
        }
        std::ranges::sort(cuts);
        for (std::size_t k = 1; k < cuts.size(); ++k) {
            probe(glm::mix(a, b, (cuts[k - 1] + cuts[k]) / 2));
        }
    }
    for (const auto& [a, b] : near) {
        const Vec2 aside = glm::normalize(Vec2(a.y - b.y, b.x - a.x)) * (2 * slack);
        const Vec2 middle = (a + b) / 2.0;
        for (const Vec2& point : {a, middle + aside, middle - aside}) {
            if (hullHolds(hull, point)) {
                probe(point);
            }
        }
    }
    return result;
}

} // namespace lariat::test
