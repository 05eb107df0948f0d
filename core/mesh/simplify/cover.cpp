#include "core/mesh/simplify/cover.h"

#include <algorithm>
#include <numeric>

namespace lariat::simplify {
namespace {

/// Whether `point` is further than `distance` from the triangle along some axis.
bool isClearOf(const Triangle& triangle, const Vec3& point, double distance) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 gaps = glm::max(glm::min(glm::min(a, b), c) - point, point - glm::max(glm::max(a, b), c));
    return maxComponent(gaps) > distance;
}

Vec3 meanOf(std::span<const Vec3> points) {
    return std::accumulate(points.begin(), points.end(), Vec3(0.0)) / static_cast<double>(points.size());
}

} // namespace

Vec3 Triangle::weightsNearest(const Vec3& point) const {
    const Vec3 ab = corners[1] - corners[0];
    const Vec3 ac = corners[2] - corners[0];
    const Vec3 offset = point - corners[0];
    const Vec3 up = glm::cross(ab, ac);
    const Vec3 across = glm::cross(up, offset) / glm::dot(up, up);
    const double ofB = glm::dot(across, ac);
    const double ofC = -glm::dot(across, ab);
    const Vec3 inPlane(1 - ofB - ofC, ofB, ofC);

    // Outside, it is on an edge that the point is beyond.
    Vec3 weights = inPlane;
    double least = infinity;
    for (int opposite = 0; opposite < 3; ++opposite) {
        if (!(inPlane[opposite] >= 0)) {
            const int from = (opposite + 1) % 3;
            const int to = (opposite + 2) % 3;
            const Vec3 edge = corners[to] - corners[from];
            const double along = std::clamp(glm::dot(point - corners[from], edge) / glm::dot(edge, edge), 0.0, 1.0);
            if (const Vec3 gap = corners[from] + edge * along - point; glm::dot(gap, gap) < least) {
                least = glm::dot(gap, gap);
                weights[opposite] = 0;
                weights[from] = 1 - along;
                weights[to] = along;
            }
        }
    }
    return weights;
}

bool Cover::proves(const Triangle& triangle, std::span<const Triangle> others, double limit) {
    others_ = others;
    limit_ = limit;
    used_.clear();
    polygon_.assign(triangle.corners.begin(), triangle.corners.end());
    if (likeliest_ < others.size() && strayCorner(others[likeliest_]) == nullptr) {
        used_.push_back(likeliest_);
        return true;
    }
    candidates_.resize(others.size());
    std::iota(candidates_.begin(), candidates_.end(), 0);
    waiting_.clear();
    points_.clear();
    near_.clear();
    // A surface that runs along the very limit would be cut without end.
    for (std::size_t pieces = 64 + 16 * others.size(); pieces > 0 && settlePolygon(); --pieces) {
        if (waiting_.empty()) {
            return true;
        }
        const Piece piece = waiting_.back();
        waiting_.pop_back();
        polygon_.assign(points_.data() + piece.points.begin, points_.data() + piece.points.end);
        candidates_.assign(near_.data() + piece.near.begin, near_.data() + piece.near.end);
        points_.resize(piece.points.begin);
        near_.resize(piece.near.begin);
    }
    return false;
}

double Cover::reached() const {
    double most = 0;
    const auto measure = [&](const Vec3& point) {
        double least = infinity;
        for (auto other = others_.begin(); other != others_.end() && least > most; ++other) {
            if (!isClearOf(*other, point, least)) {
                least = std::min(least, std::sqrt(other->squaredDistance(point)));
            }
        }
        most = std::max(most, least);
    };
    measure(meanOf(polygon_));
    std::ranges::for_each(polygon_, measure);
    return most;
}

std::optional<std::uint32_t> Cover::nearTo(const Vec3& point) const {
    std::optional<std::uint32_t> nearest;
    double least = limit_ * limit_;
    for (const std::uint32_t candidate : candidates_) {
        const Triangle& other = others_[candidate];
        if (isClearOf(other, point, limit_)) {
            continue;
        }
        const Vec3 weights = other.weightsNearest(point);
        if (const Vec3 gap = other.at(weights) - point; glm::dot(gap, gap) <= least) {
            least = glm::dot(gap, gap);
            nearest = candidate;
            if (weights.x * weights.y * weights.z > 0) {
                break;
            }
        }
    }
    return nearest;
}

const Vec3* Cover::strayCorner(const Triangle& other) const {
    for (const Vec3& point : polygon_) {
        if (!(other.squaredDistance(point) <= limit_ * limit_)) {
            return &point;
        }
    }
    return nullptr;
}

bool Cover::settlePolygon() {
    const Vec3 centre = meanOf(polygon_);
    const std::optional<std::uint32_t> nearest = nearTo(centre);
    if (!nearest) {
        return false;
    }
    const Triangle& other = others_[*nearest];
    // Each cut passes between the centre and the limit, and at least `margin` of the limit from the other.
    const auto cutBeyond = [&](const Vec3& on, const Vec3& direction, double margin) {
        const double gap = std::max(margin * limit_, (glm::dot(direction, centre - on) + limit_) / 2);
        cutOff(direction, glm::dot(direction, on) + gap);
    };

    const Vec3 up = other.normal();
    for (int edge = 0; edge < 3; ++edge) {
        const Vec3& from = other.corners[edge];
        const Vec3 out = glm::cross(other.corners[(edge + 1) % 3] - from, up);
        const double allowed = limit_ * limit_ * glm::dot(out, out);
        const auto isBeyond = [&](const Vec3& point) {
            const double past = glm::dot(out, point - from);
            return past > 0 && past * past > allowed;
        };
        if (std::ranges::any_of(polygon_, isBeyond)) {
            cutBeyond(from, glm::normalize(out), 0.25);
        }
    }
    constexpr int mostCuts = 16;
    for (int cuts = 0; const Vec3* stray = strayCorner(other); ++cuts) {
        if (cuts == mostCuts || !nearTo(*stray)) {
            return false;
        }
        const Vec3 foot = other.at(other.weightsNearest(*stray));
        cutBeyond(foot, glm::normalize(*stray - foot), 0.75);
    }
    used_.push_back(likeliest_ = *nearest);
    return true;
}

void Cover::cutOff(const Vec3& direction, double offset) {
    Piece piece{{points_.size(), 0}, {near_.size(), 0}};
    kept_.clear();
    Vec3 last = polygon_.back();
    double lastPast = glm::dot(direction, last) - offset;
    for (const Vec3& point : polygon_) {
        const double past = glm::dot(direction, point) - offset;
        if ((past > 0) != (lastPast > 0)) {
            kept_.push_back(last + (point - last) * (lastPast / (lastPast - past)));
            points_.push_back(kept_.back());
        }
        (past > 0 ? points_ : kept_).push_back(point);
        last = point;
        lastPast = past;
    }
    if (kept_.empty() || points_.size() == piece.points.begin) { // rounding has moved the cut off the polygon
        points_.resize(piece.points.begin);
        return;
    }
    polygon_.swap(kept_);

    // Among many, those that reach past the cut are nearly always enough. The rest may be a whole fan, whose hub is
    // near every cut.
    constexpr std::size_t many = 64;
    const double shortOfCut = candidates_.size() > many ? 0 : limit_;
    std::size_t staying = 0;
    for (const std::uint32_t candidate : candidates_) {
        const auto& [a, b, c] = others_[candidate].corners;
        const Vec3 past = Vec3(glm::dot(direction, a), glm::dot(direction, b), glm::dot(direction, c)) - offset;
        if (maxComponent(past) >= -shortOfCut) {
            near_.push_back(candidate);
        }
        candidates_[staying] = candidate;
        staying += maxComponent(-past) >= -limit_ ? 1 : 0;
    }
    candidates_.resize(staying);
    piece.points.end = points_.size();
    piece.near.end = near_.size();
    waiting_.push_back(piece);
}

} // namespace lariat::simplify
