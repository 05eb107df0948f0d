#pragma once

#include "core/scene/scene.h"
#include "core/spatial/region/query.h"

// At the level of models and of assemblies, what is hit stands for the whole that it is in. Of the options, these
// functions read `level`, `rule` and `inside`.

namespace lariat {

/// The wholes of which `found` has something, or by the rule to enclose has all the selectable objects. An assembly is
/// the outermost group below a model's top that is no site, building or storey. What is in none stands for itself.
[[nodiscard]] std::vector<NodeId> wholesOf(const Scene& scene, const NodeSet& found, const SelectOptions& options);

/// The selectable objects and markers of those wholes. At other levels, `found` itself.
[[nodiscard]] NodeSet atLevel(const Scene& scene, NodeSet found, const SelectOptions& options);

/// `found`, which `atLevel` gave and filters may have narrowed, with the groups that are to be selected for it.
[[nodiscard]] NodeSet withWholes(const Scene& scene, const NodeSet& found, SelectOptions options);

} // namespace lariat
