#include "core/math/decompose.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <functional>

namespace lariat {
namespace {

/// The axes of `matrix`, longest first.
std::array<int, 3> axesByLength(const Mat3& matrix) {
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, std::greater(), [&](int axis) { return glm::length(matrix[axis]); });
    return order;
}

/// A rotation whose axis `first` follows that column of `matrix`, and whose axis `second` leans toward its own.
Mat3 frameAlong(const Mat3& matrix, int first, int second) {
    Mat3 frame(1.0);
    frame[first] = unitOr(matrix[first], unitAxis(first));
    const auto across = [&](const Vec3& v) { return v - frame[first] * glm::dot(v, frame[first]); };
    Vec3 lean = across(matrix[second]);
    if (glm::length(lean) <= 1e-12 * glm::length(matrix[first])) {
        lean = across(unitAxis(second));
    }
    frame[second] =
        glm::length(lean) > 1e-12 * glm::length(matrix[second]) ? glm::normalize(lean) : perpendicularTo(frame[first]);
    const int third = 3 - first - second;
    frame[third] = glm::cross(frame[(third + 1) % 3], frame[(third + 2) % 3]);
    return frame;
}

} // namespace

// One-sided Jacobi: turn pairs of columns until all three stand at right angles.
SingularValues singularValues(const Mat3& matrix) {
    Mat3 columns = matrix;
    Mat3 turns(1.0);
    for (int step = 0; step < 30; ++step) {
        const int p = step % 3;
        const int q = (step + 1) % 3;
        const double difference = glm::dot(columns[p], columns[p]) - glm::dot(columns[q], columns[q]);
        const double product = glm::dot(columns[p], columns[q]);
        if (std::abs(product) <= 1e-16 * glm::length(columns[p]) * glm::length(columns[q])) {
            continue;
        }
        const double angle = std::atan(2 * product / difference) / 2;
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        for (Mat3* const m : {&columns, &turns}) {
            const Vec3 old = (*m)[p];
            (*m)[p] = old * cosine + (*m)[q] * sine;
            (*m)[q] = (*m)[q] * cosine - old * sine;
        }
    }
    const auto order = axesByLength(columns);
    const Mat3 sorted(turns[order[0]], turns[order[1]], glm::cross(turns[order[0]], turns[order[1]]));
    columns = matrix * sorted;
    const Mat3 outer = frameAlong(columns, 0, 1);
    return {outer,
            {glm::dot(outer[0], columns[0]), glm::dot(outer[1], columns[1]), glm::dot(outer[2], columns[2])},
            glm::transpose(sorted)};
}

bool Factors::sheared() const {
    const Mat3 excess = shear - Mat3(1.0);
    return maxComponent(glm::abs(excess[0]) + glm::abs(excess[1]) + glm::abs(excess[2])) > 2e-6;
}

Factors factorize(const Mat3& matrix) {
    Factors factors;
    factors.scale = {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
    Mat3 directions(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        directions[axis] = unitOr(matrix[axis], Vec3(0.0));
    }
    if (glm::determinant(directions) < 0) {
        const int flipped = std::ranges::min({0, 1, 2}, {}, [&](int axis) { return directions[axis][axis]; });
        factors.scale[flipped] = -factors.scale[flipped];
        directions[flipped] = -directions[flipped];
    }
    const int first = factors.scale.x != 0 ? 0 : (factors.scale.y != 0 ? 1 : 2);
    const int second = first == 0 && factors.scale.y != 0 ? 1 : (first == 2 ? 0 : 2);
    factors.rotation = frameAlong(directions, first, second);
    for (int axis = 0; axis < 3; ++axis) {
        if (factors.scale[axis] != 0) {
            factors.shear[axis] = directions[axis] * factors.rotation;
        }
    }
    return factors;
}

Trs Trs::of(const Affine& transform) {
    const Factors factors = factorize(transform.linear);
    return {transform.translation, factors.rotation, factors.scale};
}

glm::dvec4 quaternionOf(const Mat3& rotation) {
    const auto turn = glm::normalize(glm::quat_cast(rotation));
    return {turn.x, turn.y, turn.z, turn.w};
}

Mat3 rotationFromQuaternion(const glm::dvec4& quaternion) {
    return glm::mat3_cast(glm::normalize(glm::dquat(quaternion.w, quaternion.x, quaternion.y, quaternion.z)));
}

Vec3 eulerAngles(const Mat3& rotation) {
    const double cosY = std::hypot(rotation[0].x, rotation[0].y);
    const double y = std::atan2(-rotation[0].z, cosY);
    if (cosY < 1e-7) { // x and z turn about the same line, so x takes it all
        return glm::degrees(Vec3(std::atan2(-rotation[2].y, rotation[1].y), y, 0));
    }
    return glm::degrees(Vec3(std::atan2(rotation[1].z, rotation[2].z), y, std::atan2(rotation[0].y, rotation[0].x)));
}

Mat3 rotationFromEuler(const Vec3& degrees) {
    return glm::mat3_cast(glm::dquat(glm::radians(degrees)));
}

Vec3 permutedSizes(const Mat3& axes, const Vec3& sizes) {
    return Mat3(magnitudes(axes[0]), magnitudes(axes[1]), magnitudes(axes[2])) * sizes;
}

Vec3 permutedAngles(const Mat3& axes, const Vec3& degrees) {
    if (axes == Mat3(1.0) || std::ranges::count(std::array{degrees.x, degrees.y, degrees.z}, 0.0) >= 2) {
        return axes * degrees + 0.0;
    }
    return glm::round(eulerAngles(axes * rotationFromEuler(degrees) * glm::transpose(axes)) * 1e9) / 1e9 + 0.0;
}

Mat3 rotationAbout(const Vec3& axis, double radians) {
    return glm::mat3_cast(glm::angleAxis(radians, glm::normalize(axis)));
}

} // namespace lariat
