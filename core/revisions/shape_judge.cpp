#include "core/revisions/shape_judge.h"

#include "core/base/buckets.h"
#include "core/mesh/copies.h"
#include "core/mesh/hausdorff.h"
#include "core/mesh/shells.h"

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
    explicit PlacedPrimitives(const PlacedMesh& placed) {
        const MeshData& mesh = placed.geometry->data();
        points_.reserve(mesh.positions.size());
        for (const glm::vec3& position : mesh.positions) {
            bounds_.add(points_.emplace_back(placed.world * Vec3(position)));
        }
        corners_.reserve(placed.geometry->primitiveCount());
        for (const Part& part : mesh.parts) {
            const std::uint32_t last = part.corners() - 1;
            for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
                corners_.push_back({mesh.indices[first], mesh.indices[first + last / 2], mesh.indices[first + last]});
            }
        }
    }

    /// As `MeshData::asTriangle` has it.
    Triangle operator[](std::size_t number) const { return triangleOf(points_, corners_[number]); }

    /// Those from `first` on, by where their centres lie along a skew direction. It is a bucket sort.
    [[nodiscard]] std::vector<std::pair<double, std::uint32_t>> sortedFrom(std::size_t first) const {
        const std::size_t count = corners_.size() - first;
        const double start = alongSkew(bounds_.min);
        const double bucketsPerMetre = static_cast<double>(count) / std::max(alongSkew(bounds_.size()), 1e-30);
        std::vector<double> places(count);
        std::vector<std::uint32_t> keys(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [a, b, c] = corners_[first + i];
            const double ends = alongSkew(points_[a]) + alongSkew(points_[c]);
            places[i] = a == b ? ends / 2 : (ends + alongSkew(points_[b])) / 3;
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
    std::vector<Corners> corners_;
    std::vector<Vec3> points_;
    Box bounds_;
};

/// Whether each primitive of one has its corners within `tolerance` of those of one of the other, in any order and
/// whichever way it faces. Where that holds, this is much quicker than `surfacesCoincide`.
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

using JudgedBody = ShapeJudge::Body;

/// Whether no point of `box` lands further apart than the tolerance.
bool placeAlike(const Affine& a, const Affine& b, const Box& box, double tolerance) {
    const Box apart = transformed(box, {a.linear - b.linear, a.translation - b.translation});
    return glm::length(glm::max(-apart.min, apart.max)) <= tolerance;
}

/// Whether the two differ, for what is in `box`, by no more than a turn and a move.
bool shapeAlike(const Affine& a, const Affine& b, const Box& box, double tolerance) {
    const auto lengthsAgree = [&](const Vec3& v) {
        return std::abs(glm::length(a.linear * v) - glm::length(b.linear * v)) <= tolerance;
    };
    const Mat3 sides = unitCubeTo(box).linear;
    for (int axis = 0; axis < 3; ++axis) {
        if (!lengthsAgree(sides[axis]) || !lengthsAgree(sides[axis] + sides[(axis + 1) % 3])) {
            return false;
        }
    }
    return a.mirrors() == b.mirrors();
}

bool areOneMesh(const Geometry& a, const Geometry& b) {
    return a.data().positions == b.data().positions && a.data().indices == b.data().indices &&
           a.primitiveCount() == b.primitiveCount();
}

std::optional<Mat3> turnBetween(const JudgedBody& before, const JudgedBody& after, double tolerance) {
    Shape from(*before.figure.geometry, before.world.linear);
    Shape to(*after.figure.geometry, after.world.linear);
    from.tolerance = to.tolerance = tolerance;
    return align(from, to, Likeness::Form);
}

/// The transform that lays the mesh of `before` on `after`, without changing its shape. Its own comes first.
std::optional<Affine> layingOn(const JudgedBody& before, const JudgedBody& after, double tolerance,
                               const Progress& progress) {
    const Geometry& geometry = *before.figure.geometry;
    if (areOneMesh(geometry, *after.figure.geometry) &&
        placeAlike(before.world, after.world, geometry.bounds(), tolerance)) {
        return before.world;
    }
    const PlacedMesh old{&geometry, before.world};
    const PlacedMesh target{after.figure.geometry, after.world};
    if ((before.figure.mayCoincideWith(after.figure) && haveSamePrimitives(old, target, tolerance)) ||
        surfacesCoincide(old, target, tolerance, progress)) {
        return before.world;
    }
    if (before.figure.resembles(after.figure)) {
        const Affine shifted = Affine::translate(after.figure.centre - before.figure.centre) * before.world;
        if (haveSamePrimitives({&geometry, shifted}, target, tolerance)) {
            return shifted;
        }
        if (const std::optional<Mat3> turn = turnBetween(before, after, tolerance)) {
            return Affine::about(after.figure.centre, *turn) * shifted;
        }
    }
    // If it was also cut into other triangles, only its new transform or its box can say where it went.
    const Affine byBox = Affine::translate(target.bounds().centre() - old.bounds().centre()) * before.world;
    for (const Affine& guess : {after.world, byBox}) {
        if (shapeAlike(before.world, guess, geometry.bounds(), tolerance) &&
            !placeAlike(before.world, guess, geometry.bounds(), tolerance / 2) &&
            surfacesCoincide({&geometry, guess}, target, tolerance, progress)) {
            return guess;
        }
    }
    return std::nullopt;
}

double distanceMoved(const JudgedBody& before, const Affine& laid) {
    const Vec3 middle = before.figure.geometry->bounds().centre();
    return glm::distance(before.world * middle, laid * middle);
}

} // namespace

std::optional<ShapeJudge::Verdict> ShapeJudge::byPrecedent(const Body& before, const Body& after) const {
    if (!last_ || last_->before != before.figure.geometry || last_->after != after.figure.geometry) {
        return std::nullopt;
    }
    // A difference grows and shrinks with the instance, and the tolerance does not.
    const double scale = before.world.largestScale();
    if (last_->fits ? scale > 2 * last_->scale : scale < last_->scale / 2) {
        return std::nullopt;
    }
    const double tolerance = before.figure.toleranceWith(after.figure);
    const Box& box = before.figure.geometry->bounds();
    const Affine laid = after.world * last_->between;
    if (placeAlike(before.world, laid, box, tolerance)) {
        return Verdict{last_->fits ? Same : Reshaped};
    }
    // One that stayed where it was may have been turned onto itself.
    const bool left =
        distanceMoved(before, laid) > tolerance && glm::distance(before.figure.centre, after.figure.centre) > tolerance;
    if (last_->fits && left && shapeAlike(before.world, laid, box, tolerance)) {
        return Verdict{Moved, distanceMoved(before, laid)};
    }
    return std::nullopt;
}

ShapeJudge::Verdict ShapeJudge::judge(const Body& before, const Body& after) {
    if (const std::optional<Verdict> known = byPrecedent(before, after)) {
        return *known;
    }
    const std::optional<Affine> laid = layingOn(before, after, before.figure.toleranceWith(after.figure), progress_);
    if (const std::optional<Affine> back = after.world.inverse()) {
        last_ = {before.figure.geometry, after.figure.geometry, *back * laid.value_or(before.world),
                 before.world.largestScale(), laid.has_value()};
    }
    if (!laid) {
        return {Reshaped};
    }
    return *laid == before.world ? Verdict{Same} : Verdict{Moved, distanceMoved(before, *laid)};
}

} // namespace lariat
