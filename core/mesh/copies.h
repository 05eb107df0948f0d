#pragma once

#include "core/base/progress.h"
#include "core/mesh/geometry.h"

namespace lariat {

/// A geometry at the size that it has in the world, with figures that no turn, move or reordering changes.
struct Shape {
    Shape() = default;
    Shape(const Geometry& source, const Mat3& toWorld);

    const Geometry* geometry = nullptr;
    Mat3 linear{1.0};
    Vec3 centroid{0.0};   ///< of the primitives' corners, in mesh space
    double spread = 0;    ///< their root-mean-square distance from it
    double radius = 0;    ///< their greatest
    double paint = 0;     ///< the mean of their UVs and colours, mixed into one number
    double tolerance = 0; ///< how far a vertex of a copy may lie from its place

    static constexpr double paintTolerance = 2e-5;

    /// Sets the tolerance to `chosen`, or else to what rounding explains among coordinates as large as `magnitude`.
    void setTolerance(std::optional<double> chosen, double magnitude);
};

enum class Likeness {
    Form,      ///< the primitives coincide
    Appearance ///< and so do their parts, normals, UVs and colours
};

/// The turn that lays `from` on `to` when their centroids meet, if they are copies. The order of vertices, triangles
/// and lines does not matter; that of loose points does. A mirror image is no copy.
[[nodiscard]] std::optional<Mat3> align(const Shape& from, const Shape& to, Likeness likeness);

struct Copy {
    std::size_t original; ///< the shape's own number if it is one
    Mat3 turn{1.0};       ///< from the original
};

/// Sorts shapes into originals and their copies. Only shapes whose figures agree are held against each other.
[[nodiscard]] std::vector<Copy> findCopies(std::span<const Shape> shapes, Likeness likeness, Progress& progress);

/// The numbers of the shapes that have the form of one of `examples`. Each is held against one example of each form,
/// and never against another of `shapes`, since a copy of a copy need not be within the tolerance.
[[nodiscard]] std::vector<std::size_t> copiesOf(std::span<const Shape> examples, std::span<const Shape> shapes,
                                                Progress& progress);

} // namespace lariat
