#pragma once

#include "app/options/arguments.h"
#include "core/base/progress.h"
#include "core/query/query.h"
#include "core/scene/scene_index.h"

#include <functional>

namespace lariat::cli {

/// The filters on the command line. They are read before the model, so that a slip costs no import.
class FilterFlags {
public:
    explicit FilterFlags(const Arguments& arguments);

    /// The objects that pass them all, or nothing if there are no filters. `warnings` gains what a query has missed.
    [[nodiscard]] std::optional<NodeSet> apply(const SceneIndex& index, const NodeSet& selection, Progress& progress,
                                               QStringList& warnings) const;

private:
    std::vector<std::function<NodeSet(const SceneIndex&, Progress&)>> filters_;
    std::optional<Query> where_;
};

} // namespace lariat::cli
