#pragma once

#include "core/base/progress.h"
#include "core/edit/edit.h"

namespace lariat {

struct SimplifyGoal {
    enum Kind { Triangles, Error };
    Kind kind;
    double value; ///< the most triangles for all the objects together, or the largest error in metres
};

/// For a budget, it finds the smallest error that meets it. The report says if none does.
[[nodiscard]] Edit simplifyObjects(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal,
                                   Progress& progress);

} // namespace lariat
