#pragma once

#include "core/mesh/vertices.h"
#include "core/operations/operation.h"

namespace lariat {

enum class SplitBy { LoosePieces, Material, Bodies };

enum class MergeInto { One, OnePerMaterial };

namespace op {

/// An object with several pieces becomes a group of them, each with its pivot at its own centre.
struct Split {
    SplitBy by = SplitBy::LoosePieces;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(by, {}, "loose|material|bodies")}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

/// Welds vertices and joins parts. Drops triangles without area, empty groups, and the scene's unused materials.
struct Clean {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress);
};

struct RecomputeNormals {
    double degrees = defaultSmoothingAngle;

    [[nodiscard]] Parameters parameters() {
        return {parameter::number(degrees, Text::tr("Smooth up to (degrees)"), "DEGREES", 0, 180)};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

/// Copies become instances of one mesh. No vertex moves by more than `tolerance`; without one, by more than rounding
/// explains. Copies with other UVs, normals or colours stay apart, and each keeps its materials.
struct ShareMeshes {
    std::optional<double> tolerance{};

    [[nodiscard]] Parameters parameters() { return {parameter::length(tolerance, Text::tr("Tolerance"))}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

struct Merge {
    MergeInto into = MergeInto::One;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(into, {}, "all|material")}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes, Progress& progress) const;
};

} // namespace op

} // namespace lariat
