#pragma once

#include "core/math/affine.h"

namespace lariat {

/// A matrix as `outer * diag(scale) * inner`. Both are rotations, so a mirror shows as a negative scale.
struct SingularValues {
    Mat3 outer;
    Vec3 scale;
    Mat3 inner;
};

/// Works for any matrix. The scales fall in size, and only the last can be negative.
[[nodiscard]] SingularValues singularValues(const Mat3& matrix);

/// A matrix as `rotation * shear * diag(scale)`: what a person edits.
struct Factors {
    Mat3 rotation{1.0};
    Mat3 shear{1.0};
    Vec3 scale{1.0}; ///< a mirror is one negative scale, on the axis that leaves the least rotation

    [[nodiscard]] Mat3 matrix() const { return rotation * shear * Affine::scale(scale).linear; }
    /// Whether there is more shear than rounding to floats explains.
    [[nodiscard]] bool sheared() const;
};

[[nodiscard]] Factors factorize(const Mat3& matrix);

/// A transform as glTF's nodes state it.
struct Trs {
    Vec3 translation{0.0};
    Mat3 rotation{1.0};
    Vec3 scale{1.0};

    /// Without its shear.
    [[nodiscard]] static Trs of(const Affine& transform);
    [[nodiscard]] Affine matrix() const {
        return {Mat3(rotation[0] * scale.x, rotation[1] * scale.y, rotation[2] * scale.z), translation};
    }
};

// A quaternion is X, Y, Z and W.
[[nodiscard]] glm::dvec4 quaternionOf(const Mat3& rotation);
[[nodiscard]] Mat3 rotationFromQuaternion(const glm::dvec4& quaternion);

/// Degrees about x, then y, then z.
[[nodiscard]] Vec3 eulerAngles(const Mat3& rotation);
[[nodiscard]] Mat3 rotationFromEuler(const Vec3& degrees);
[[nodiscard]] Mat3 rotationAbout(const Vec3& axis, double radians);

// `axes` only exchanges axes and their signs, as a quarter turn does. Each of these gives for the space that it leads
// to what was stated in the other.

/// For figures that belong to an axis and not to a direction, such as sizes and factors.
[[nodiscard]] Vec3 permutedSizes(const Mat3& axes, const Vec3& sizes);
/// For Euler angles. A turn about one axis stays one, with all its degrees.
[[nodiscard]] Vec3 permutedAngles(const Mat3& axes, const Vec3& degrees);

/// The exact quarter turn that takes +Z to +Y.
inline constexpr Mat3 zUpToYUp{1, 0, 0, 0, 0, -1, 0, 1, 0};

} // namespace lariat
