#include "core/revisions/same_primitives.h"

#include "core/base/buckets.h"

namespace lariat {
namespace {

bool haveSameCorners(const Triangle& a, const Triangle& b, double tolerance) {
    const auto meet = [&](unsigned i, unsigned j) {
        return glm::dot(a[i] - b[j], a[i] - b[j]) <= tolerance * tolerance;
    };
    if (meet(0, 0) && meet(1, 1) && meet(2, 2)) {
        return true;
    }
    // A bit for each corner that has a partner. Without branches, since the processor cannot guess which meet.
    unsigned metInA = 0;
    unsigned metInB = 0;
    for (unsigned i = 0; i < 3; ++i) {
        for (unsigned j = 0; j < 3; ++j) {
            const auto met = static_cast<unsigned>(meet(i, j));
            metInA |= met << i;
            metInB |= met << j;
        }
    }
    return (metInA & metInB) == 0b111;
}

/// The primitives of a mesh, in the world.
class PlacedPrimitives {
public:
    explicit PlacedPrimitives(const PlacedMesh& placed) : mesh_(placed.geometry->data()), firsts_(mesh_.primitives()) {
        points_.reserve(mesh_.positions.size());
        for (const glm::vec3& position : mesh_.positions) {
            bounds_.add(points_.emplace_back(placed.world * Vec3(position)));
        }
    }

    Triangle operator[](std::size_t number) const {
        const std::uint32_t* corners = &mesh_.indices[firsts_[number]];
        const std::uint32_t last = mesh_.parts[mesh_.partAt(firsts_[number])].corners() - 1;
        return {{points_[corners[0]], points_[corners[last / 2]], points_[corners[last]]}};
    }

    /// Those from `first` on, by where their centres lie along a skew direction. It is a bucket sort.
    [[nodiscard]] std::vector<std::pair<double, std::uint32_t>> sortedFrom(std::size_t first) const {
        const std::size_t count = firsts_.size() - first;
        const double start = alongSkew(bounds_.min);
        const double bucketsPerMetre = static_cast<double>(count) / std::max(alongSkew(bounds_.size()), 1e-30);
        std::vector<double> places(count);
        std::vector<std::uint32_t> keys(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto [a, b, c] = (*this)[first + i].corners;
            places[i] =
                mesh_.kindAt(firsts_[first + i]) == Primitive::Lines ? alongSkew(a + c) / 2 : alongSkew(a + b + c) / 3;
            const double bucket = (places[i] - start) * bucketsPerMetre;
            keys[i] = bucket > 0 ? static_cast<std::uint32_t>(std::min(bucket, static_cast<double>(count - 1))) : 0;
        }
        const Buckets buckets(keys, count);
        std::vector<std::pair<double, std::uint32_t>> sorted;
        sorted.reserve(count);
        for (std::size_t bucket = 0; bucket < count; ++bucket) {
            for (const std::uint32_t i : buckets[bucket]) {
                sorted.emplace_back(places[i], first + i);
            }
            if (buckets[bucket].size() > 1) {
                std::sort(sorted.end() - std::ssize(buckets[bucket]), sorted.end());
            }
        }
        return sorted;
    }

private:
    const MeshData& mesh_;
    std::vector<std::uint32_t> firsts_;
    std::vector<Vec3> points_;
    Box bounds_;
};

} // namespace

bool haveSamePrimitives(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    const std::size_t count = a.geometry->primitiveCount();
    if (count != b.geometry->primitiveCount()) {
        return false;
    }
    const PlacedPrimitives ofA(a);
    const PlacedPrimitives ofB(b);
    std::size_t inOrder = 0;
    while (inOrder < count && haveSameCorners(ofA[inOrder], ofB[inOrder], tolerance)) {
        ++inOrder;
    }
    if (inOrder == count) {
        return true;
    }

    // Sorted alike, partners have nearly the same rank, so the search for one spreads out from there.
    const auto mine = ofA.sortedFrom(inOrder);
    const auto theirs = ofB.sortedFrom(inOrder);
    std::vector<bool> taken(theirs.size());
    for (std::size_t rank = 0; rank < mine.size(); ++rank) {
        const auto inReach = [&](std::size_t place) { // one before the first wraps round, past the last
            return place < theirs.size() && std::abs(theirs[place].first - mine[rank].first) <= tolerance;
        };
        const auto take = [&](std::size_t place) {
            if (!inReach(place) || taken[place] ||
                !haveSameCorners(ofA[mine[rank].second], ofB[theirs[place].second], tolerance)) {
                return false;
            }
            taken[place] = true;
            return true;
        };
        for (std::size_t step = 0; !take(rank + step) && !take(rank - step - 1); ++step) {
            if (!inReach(rank + step) && !inReach(rank - step - 1)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace lariat
