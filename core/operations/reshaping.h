#pragma once

#include "core/mesh/normals.h"
#include "core/operations/merge.h"
#include "core/operations/operation.h"
#include "core/operations/simplify.h"
#include "core/operations/split.h"

namespace lariat::op {

struct Split {
    SplitBy by = SplitBy::LoosePieces;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Clean {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct RecomputeNormals {
    double degrees = defaultSmoothingAngle;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct ShareMeshes {
    std::optional<double> tolerance{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Simplify {
    SimplifyGoal goal{SimplifyGoal::Error, 0.001};
    bool inPercent = false;                 ///< of the triangles that there are
    std::shared_ptr<Simplifier> prepared{}; ///< one that a preview has done the work in

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct Merge {
    MergeInto into = MergeInto::One;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
