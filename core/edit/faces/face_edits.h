#pragma once

#include "core/base/progress.h"
#include "core/edit/edit.h"

namespace lariat {

/// What becomes of the objects that share a geometry with one whose faces are edited. Hidden and locked ones always
/// stay as they are.
enum class Copies {
    Stay,  ///< each object loses or changes only its own faces; those with the same faces go on sharing
    Follow ///< a face that is selected in one of them is edited in all
};

// Each edit's report says what became of the copies.

/// An object with nothing left is deleted.
[[nodiscard]] Edit deleteFaces(const Scene& scene, const FaceSet& faces, Copies copies, Progress& progress);

/// Deletes all else of the objects that have any of `faces`, which stay selected.
[[nodiscard]] Edit cropToFaces(const Scene& scene, const FaceSet& faces, Copies copies, Progress& progress);

/// Moves each object's faces into a new object beside it, and selects those. An object of nothing else stays as it is.
[[nodiscard]] Edit separateFaces(const Scene& scene, const FaceSet& faces, Copies copies, Progress& progress);

/// Turns the faces over, with their normals.
[[nodiscard]] Edit flipFaces(const Scene& scene, const FaceSet& faces, Copies copies, Progress& progress);

/// `material` is one of the scene's, or else is added to them.
[[nodiscard]] Edit paintFaces(const Scene& scene, const FaceSet& faces, const Material& material, Copies copies,
                              Progress& progress);

/// `scene`, with the same ids, in which the objects that have any of `faces` have nothing else.
[[nodiscard]] Scene croppedScene(Scene scene, const FaceSet& faces, Progress& progress);

} // namespace lariat
