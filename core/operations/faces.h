#pragma once

#include "core/operations/operation.h"

namespace lariat {

// Each changes only the objects that have any of `faces`. Copies with the same faces go on sharing one mesh, and the
// edit's report says how many did and did not follow.

/// An object with nothing left is deleted.
[[nodiscard]] Edit deleteFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// Deletes all else of the objects that have any of `faces`, which stay selected.
[[nodiscard]] Edit cropToFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// Moves each object's faces into a new object beside it, and selects those. An object of nothing else stays as it is.
[[nodiscard]] Edit separateFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// Turns the faces over, with their normals.
[[nodiscard]] Edit flipFaces(const Scene& scene, const FaceSet& faces, Progress& progress);

/// `material` is one of the scene's, or else is added to them.
[[nodiscard]] Edit paintFaces(const Scene& scene, const FaceSet& faces, const Material& material, Progress& progress);

/// `scene`, with the same ids, in which the objects that have any of `faces` have nothing else.
[[nodiscard]] Scene croppedScene(Scene scene, const FaceSet& faces, Progress& progress);

namespace op {

struct FloodToCrease {
    double degrees = 30;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct FloodOverPlane {
    double degrees = 1;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct GrowFaces {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct ShrinkFaces {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectInCopies {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectObjects {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Crop {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Flip {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Separate {
    [[nodiscard]] static Edit run(const Subject& subject);
};

} // namespace op

} // namespace lariat
