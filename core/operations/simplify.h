#pragma once

#include "core/mesh/simplify/reduction.h"
#include "core/operations/operation.h"

#include <map>
#include <mutex>

namespace lariat {

struct SimplifyGoal {
    enum Kind { Triangles, Error };
    Kind kind;
    double value; ///< the most triangles for all the objects together, or the largest error in metres
};

/// What simplifying gives.
struct Simplified {
    Edit edit;
    std::size_t triangles;
    /// In metres. No point of the new surface is further from the old one, nor any of the old from the new.
    double error;
};

/// Simplifies objects to one goal after another, and does only the work that the earlier ones have not done.
/// All lose detail of the same size. For a budget that is the least that meets it; if none does, the edit's report
/// says so, and the result is the least harmful one that comes near the fewest triangles.
class Simplifier {
public:
    /// Calls from several threads take turns.
    [[nodiscard]] Simplified run(const Scene& scene, const NodeSet& nodes, const SimplifyGoal& goal,
                                 Progress& progress);
    /// Frees what it has worked out.
    void forget() {
        const std::scoped_lock lock(running_);
        reductions_.clear();
    }

private:
    /// A mesh as it was, and its largest scale.
    using Key = std::tuple<MeshId, GeometryPtr, std::vector<MaterialId>, double>;

    std::mutex running_;
    std::map<Key, Reduction> reductions_;
};

namespace op {

struct Simplify {
    SimplifyGoal goal{SimplifyGoal::Error, 0.001};
    bool inPercent = false;                 ///< of the triangles that there are
    std::shared_ptr<Simplifier> prepared{}; ///< one that a preview has done the work in

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
