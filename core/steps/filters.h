#pragma once

#include "core/query/query.h"
#include "core/scene/scene_data.h"
#include "core/steps/options.h"

namespace lariat {

class Runner;

/// Short forms of queries.
struct Filters {
    std::optional<Query> where{};
    std::optional<QString> name{};
    std::optional<QString> material{};
    std::optional<QString> smallerThan{};
    std::optional<QString> largerThan{};
    std::optional<QString> buried{};
    std::optional<QString> like{};
    std::optional<double> shapeTolerance{};
    std::optional<QString> set{};

    [[nodiscard]] OptionGroup options();
    /// The objects that pass them all, or nothing if there are none. It warns of what a query has missed.
    [[nodiscard]] std::optional<NodeSet> apply(Runner& runner) const;
};

/// A mistake in it is a `QueryError`.
[[nodiscard]] Parameter queryParameter(std::optional<Query>& query);

} // namespace lariat
