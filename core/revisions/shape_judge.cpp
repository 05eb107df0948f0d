#include "core/revisions/shape_judge.h"

#include "core/mesh/congruence.h"
#include "core/mesh/hausdorff.h"
#include "core/revisions/same_primitives.h"

namespace lariat {
namespace {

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
