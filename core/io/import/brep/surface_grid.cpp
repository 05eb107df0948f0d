#include "core/io/import/brep/trim.h"

#include <algorithm>
#include <numeric>

namespace lariat {
namespace {

constexpr int mostHalvings = 9;

/// Halves the stretches of one parameter over which the surface is not straight.
class LineFitter {
public:
    LineFitter(const SurfaceGrid::Function& function, const SurfaceGrid::Lines& breaks, int axis, double deflection)
        : function_(function), breaks_(breaks[axis]), axis_(axis), deflection_(deflection) {
        const std::vector<double>& other = breaks[1 - axis];
        const std::size_t count = std::clamp<std::size_t>(3 * other.size(), 7, 25);
        for (std::size_t i = 0; i < count; ++i) {
            const double place = static_cast<double>(i * (other.size() - 1)) / static_cast<double>(count - 1);
            const std::size_t low = std::min(static_cast<std::size_t>(place), other.size() - 2);
            across_.push_back(std::lerp(other[low], other[low + 1], place - static_cast<double>(low)));
        }
    }

    std::vector<double> fit() {
        lines_ = {breaks_.front()};
        reach(breaks_.back(), 0);
        return lines_;
    }

private:
    [[nodiscard]] Vec3 at(double along, double across) const {
        return axis_ == 0 ? function_(along, across) : function_(across, along);
    }

    [[nodiscard]] bool strays(double from, double to, std::span<const double> breaks) const {
        constexpr double sagOfChord = 0.034; // of an arc of a little over 15 degrees
        return std::ranges::any_of(across_, [&](double across) {
            const Vec3 a = at(from, across);
            const Vec3 b = at(to, across);
            const double allowed = std::clamp(sagOfChord * glm::distance(a, b), deflection_ / 200, deflection_);
            const auto off = [&](double along) { return distanceToSegment(a, b, at(along, across)) > allowed; };
            return off(std::midpoint(from, to)) || off(std::lerp(from, to, 0.25)) || off(std::lerp(from, to, 0.75)) ||
                   std::ranges::any_of(breaks, off);
        });
    }

    /// Breaks are split at first, since the surface may have a crease there.
    void reach(double to, int halvings) {
        const double from = lines_.back();
        const auto first = std::ranges::upper_bound(breaks_, from);
        const std::span between(first, std::max(first, std::ranges::lower_bound(breaks_, to)));
        if (halvings < mostHalvings && strays(from, to, between)) {
            reach(between.empty() ? std::midpoint(from, to) : between[between.size() / 2], halvings + 1);
            reach(to, halvings + 1);
        } else {
            lines_.push_back(to);
        }
    }

    const SurfaceGrid::Function& function_;
    const std::vector<double>& breaks_;
    int axis_;
    double deflection_;
    std::vector<double> across_; ///< the values of the other parameter at which the surface is tried
    std::vector<double> lines_;
};

/// How far, at most, the middle of a cell lies from its diagonals because the cell is twisted.
double largestTwist(const SurfaceGrid::Function& function, const SurfaceGrid::Lines& lines) {
    const auto& [us, vs] = lines;
    double most = 0;
    std::vector<Vec3> before;
    std::vector<Vec3> row(us.size());
    for (const double v : vs) {
        std::ranges::transform(us, row.begin(), [&](double u) { return function(u, v); });
        for (std::size_t i = 1; i < before.size(); ++i) {
            const Vec3 normal = unitOr(glm::cross(row[i] - before[i - 1], row[i - 1] - before[i]), Vec3(0.0));
            most = std::max(most, std::abs(glm::dot(before[i] - before[i - 1], normal)) / 2);
        }
        before = row;
    }
    return most;
}

} // namespace

SurfaceGrid::SurfaceGrid(Function function, Lines lines, double tolerance)
    : function_(std::move(function)), lines_(std::move(lines)), tolerance_(tolerance),
      cells_(lines_[0].size() - 1, lines_[1].size() - 1) {
    std::array<bool, 2> joined{};
    for (int axis = 0; axis < 2; ++axis) {
        const auto side = [&](int end, double along) {
            const Vec2 place(end * cells_[axis], along);
            return at(axis == 0 ? place : Vec2(place.y, place.x));
        };
        const auto allAlong = [&](const auto& gap) {
            bool near = true;
            for (int i = 0; near && i <= 2 * cells_[1 - axis]; ++i) {
                near = glm::length(gap(i / 2.0)) <= tolerance;
            }
            return near;
        };
        joined[axis] = cells_[axis] > 2 && allAlong([&](double along) { return side(0, along) - side(1, along); });
        for (int end = 0; end < 2 && !joined[axis]; ++end) {
            if (const Vec3 first = side(end, 0); allAlong([&](double along) { return side(end, along) - first; })) {
                poles_[axis][end] = first;
            }
        }
    }
    wraps_ = joined;
}

Vec2 SurfaceGrid::inDomain(Vec2 place) const {
    for (int axis = 0; axis < 2; ++axis) {
        const double size = cells_[axis];
        place[axis] -= wraps_[axis] ? size * std::floor(place[axis] / size) : 0;
        place[axis] = place[axis] > 0 ? std::min(place[axis], size) : 0;
    }
    return place;
}

Vec3 SurfaceGrid::at(const Vec2& place) const {
    Vec2 parameters = inDomain(place);
    for (int axis = 0; axis < 2; ++axis) {
        const int cell = std::min(static_cast<int>(parameters[axis]), cells_[axis] - 1);
        parameters[axis] = std::lerp(lines_[axis][cell], lines_[axis][cell + 1], parameters[axis] - cell);
    }
    return function_(parameters.x, parameters.y);
}

// Gauss-Newton steps, halved until they come nearer.
Vec2 SurfaceGrid::descend(const Vec3& point, Vec2 start) const {
    constexpr double nudge = 1e-6;
    Vec3 gap = point - at(start);
    for (int round = 0; round < 30; ++round) {
        std::array<Vec3, 2> slopes{};
        for (int axis = 0; axis < 2; ++axis) {
            Vec2 beside = start;
            beside[axis] += start[axis] + nudge < cells_[axis] ? nudge : -nudge;
            slopes[axis] = (at(beside) - (point - gap)) / (beside[axis] - start[axis]);
        }
        const auto& [u, v] = slopes;
        const double damping = 1e-12 * (glm::dot(u, u) + glm::dot(v, v)); // at a pole, one slope is zero
        const glm::dmat2 metric(glm::dot(u, u) + damping, glm::dot(u, v), glm::dot(u, v), glm::dot(v, v) + damping);
        Vec2 step = glm::inverse(metric) * Vec2(glm::dot(u, gap), glm::dot(v, gap));
        step /= std::max(1.0, glm::length(step) / 4);
        for (;; step /= 2) {
            if (!(glm::length(step) > nudge)) {
                return start;
            }
            if (const Vec3 next = point - at(start + step); glm::dot(next, next) < glm::dot(gap, gap)) {
                gap = next;
                break;
            }
        }
        start = inDomain(start + step);
    }
    return start;
}

Vec2 SurfaceGrid::search(const Vec3& point) const {
    const int width = cells_.x + 1;
    for (auto node = static_cast<int>(nodes_.size()); node < width * (cells_.y + 1); ++node) {
        nodes_.push_back(at(glm::ivec2(node % width, node / width)));
    }
    // Cells can be long, so each is judged by its two midlines; and the surface can fold, so several are tried.
    std::vector<std::pair<double, int>> candidates;
    for (int row = 0; row < cells_.y; ++row) {
        for (int node = row * width; node < row * width + cells_.x; ++node) {
            const auto midline = [&](int along, int across) {
                return distanceToSegment((nodes_[node] + nodes_[node + across]) / 2.0,
                                         (nodes_[node + along] + nodes_[node + along + across]) / 2.0, point);
            };
            const double gap = std::min(midline(1, width), midline(width, 1));
            candidates.emplace_back(std::isnan(gap) ? infinity : gap, node);
        }
    }
    const std::size_t tries = std::min<std::size_t>(candidates.size(), 6);
    std::partial_sort(candidates.begin(), candidates.begin() + tries, candidates.end());
    Vec2 best(0.0);
    double least = infinity;
    for (const auto& [roughly, node] : std::span(candidates).first(tries)) {
        const Vec2 place = descend(point, Vec2(glm::ivec2(node % width, node / width)) + 0.5);
        if (const double gap = glm::distance(at(place), point); gap < least) {
            least = gap;
            best = place;
        }
    }
    return best;
}

SurfaceGrid::Lines fittingLines(const SurfaceGrid::Function& function, const SurfaceGrid::Lines& breaks,
                                double deflection) {
    SurfaceGrid::Lines lines{LineFitter(function, breaks, 0, deflection).fit(),
                             LineFitter(function, breaks, 1, deflection).fit()};
    for (;;) {
        std::vector<double>& fewer = lines[lines[0].size() <= lines[1].size() ? 0 : 1];
        if (fewer.size() > 64 || largestTwist(function, lines) <= 2 * deflection) {
            return lines;
        }
        for (std::size_t i = fewer.size() - 1; i > 0; --i) {
            fewer.insert(fewer.begin() + i, std::midpoint(fewer[i - 1], fewer[i]));
        }
    }
}

} // namespace lariat
