#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/scene/scene.h"

namespace lariat::relations {

/// Calls `ask(id, results)` for each object on all cores, and returns what it adds, in the order of the objects.
template <class Result, class Ask>
std::vector<Result> gather(std::span<const NodeId> objects, Progress& progress, const Ask& ask) {
    const std::size_t grain = std::clamp<std::size_t>(objects.size() / 64, 4, 512);
    std::vector<std::vector<Result>> slices(objects.size() / grain + 1);
    parallelFor(objects.size(), grain, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, objects.size());
        for (const NodeId id : objects.subspan(begin, end - begin)) {
            ask(id, slices[begin / grain]);
        }
    });
    std::vector<Result> results;
    for (const std::vector<Result>& slice : slices) {
        results.insert(results.end(), slice.begin(), slice.end());
    }
    return results;
}

/// The objects for which `holds(id)`.
template <class Holds>
NodeSet objectsWhere(std::span<const NodeId> objects, Progress& progress, const Holds& holds) {
    NodeSet found;
    found.insert(gather<NodeId>(objects, progress, [&](NodeId id, std::vector<NodeId>& results) {
        if (holds(id)) {
            results.push_back(id);
        }
    }));
    return found;
}

} // namespace lariat::relations
