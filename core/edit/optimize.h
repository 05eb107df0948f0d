#pragma once

#include "core/base/progress.h"
#include "core/edit/edit.h"

namespace lariat {

// Each acts on the objects in `nodes`. They can take long, so they report progress and can be cancelled.

enum class SplitBy { LoosePieces, Material };

/// An object with several pieces becomes a group of them, each with its pivot at its own centre.
[[nodiscard]] Edit splitObjects(const Scene& scene, const NodeSet& nodes, SplitBy by, Progress& progress);

/// Copies become instances of one mesh. No vertex moves by more than `tolerance`; without one, by more than rounding
/// explains. Copies with other UVs, normals or colours stay apart, and each keeps its materials.
[[nodiscard]] Edit shareMeshes(const Scene& scene, const NodeSet& nodes, std::optional<double> tolerance,
                               Progress& progress);

enum class MergeInto { One, OnePerMaterial };

[[nodiscard]] Edit mergeObjects(const Scene& scene, const NodeSet& nodes, MergeInto into, Progress& progress);

struct SimplifyGoal {
    enum Kind { Triangles, Error };
    Kind kind;
    double value; ///< the most triangles for all the objects together, or the largest error in metres
};

/// For a budget, it finds the smallest error that meets it. The report says if none does.
[[nodiscard]] Edit simplifyObjects(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal,
                                   Progress& progress);

/// Welds vertices and joins parts. Drops triangles without area, empty groups, and the scene's unused materials.
[[nodiscard]] Edit cleanUp(const Scene& scene, const NodeSet& nodes, Progress& progress);

[[nodiscard]] Edit recomputeNormals(const Scene& scene, const NodeSet& nodes, double degrees, Progress& progress);

} // namespace lariat
