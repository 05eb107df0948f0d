#include "core/mesh/hausdorff.h"

#include "core/mesh/mesh_pair.h"

#include <numeric>

namespace lariat {
namespace {

/// Whether `point` is further than `distance` from the triangle along some axis.
bool isClearOf(const Triangle& triangle, const Vec3& point, double distance) {
    const Box box = triangle.bounds();
    return maxComponent(glm::max(box.min - point, point - box.max)) > distance;
}

bool liesOn(const MeshPair& pair, const PairedMesh& mesh, const PairedMesh& other, double tolerance) {
    HausdorffTest test;
    std::vector<Triangle> near;
    return std::ranges::all_of(mesh.geometry().tree().items(), [&](std::uint32_t item) {
        const Triangle triangle = mesh.primitive(item);
        near.clear();
        pair.anyPrimitive(other, pair.intervalsOf(triangle), tolerance, [&](std::uint32_t found) {
            near.push_back(other.primitive(found));
            return false;
        });
        return test.proves(triangle, near, tolerance);
    });
}

} // namespace

bool surfacesCoincide(const PlacedMesh& a, const PlacedMesh& b, double tolerance, const Progress& progress) {
    const MeshPair pair(a, b, progress);
    if (!pair.mayBeWithin(tolerance)) {
        return false;
    }
    // Most that differ show it in their boxes, and then need no tree.
    const Box first = a.bounds();
    const Box second = b.bounds();
    const Vec3 apart = glm::max(magnitudes(first.min - second.min), magnitudes(first.max - second.max));
    if (!first.inRange() || !(maxComponent(apart) <= tolerance)) {
        return false;
    }
    return liesOn(pair, pair.a(), pair.b(), tolerance) && liesOn(pair, pair.b(), pair.a(), tolerance);
}

bool HausdorffTest::proves(const Triangle& triangle, std::span<const Triangle> others, double limit) {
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

double HausdorffTest::reached() const {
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
    measure(centroidOf(polygon_));
    std::ranges::for_each(polygon_, measure);
    return most;
}

std::optional<std::uint32_t> HausdorffTest::nearTo(const Vec3& point) const {
    std::optional<std::uint32_t> nearest;
    double least = limit_ * limit_;
    for (const std::uint32_t candidate : candidates_) {
        const Triangle& other = others_[candidate];
        if (isClearOf(other, point, limit_)) {
            continue;
        }
        const Vec3 weights = other.closestWeights(point);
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

const Vec3* HausdorffTest::strayCorner(const Triangle& other) const {
    for (const Vec3& point : polygon_) {
        if (!(other.squaredDistance(point) <= limit_ * limit_)) {
            return &point;
        }
    }
    return nullptr;
}

bool HausdorffTest::settlePolygon() {
    const Vec3 centre = centroidOf(polygon_);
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

    const Vec3 up = other.scaledNormal();
    for (int edge = 0; edge < 3; ++edge) {
        const Vec3& from = other[edge];
        const Vec3 out = glm::cross(other.edge(edge), up);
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
        const Vec3 foot = other.at(other.closestWeights(*stray));
        cutBeyond(foot, glm::normalize(*stray - foot), 0.75);
    }
    used_.push_back(likeliest_ = *nearest);
    return true;
}

void HausdorffTest::cutOff(const Vec3& direction, double offset) {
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
        const Interval extent = others_[candidate].along(direction);
        if (extent.high - offset >= -shortOfCut) {
            near_.push_back(candidate);
        }
        candidates_[staying] = candidate;
        staying += extent.low - offset <= limit_ ? 1 : 0;
    }
    candidates_.resize(staying);
    piece.points.end = points_.size();
    piece.near.end = near_.size();
    waiting_.push_back(piece);
}

} // namespace lariat
