#pragma once

#include "core/base/progress.h"
#include "core/revisions/survey.h"

namespace lariat {

/// For each id of `before`, the node of `after` that it has become, or `none`.
///
/// Objects are paired by GUID, or else by path. Among several with the same one, those that coincide come first, then
/// the nearest of the same shape, and then those that stand in each other's place. Two with different GUIDs are paired
/// only if they have one path and coincide. If that pairs none at all, as when a format has lost the tree, names stand
/// for paths. Groups follow what is in them.
[[nodiscard]] std::vector<NodeId> pairNodes(const Survey& before, const Survey& after, Regrouped regrouped,
                                            Progress& progress);

/// Only the objects that are alone with their GUID or path on both sides, which does not depend on where they stand.
[[nodiscard]] std::vector<std::pair<NodeId, NodeId>> pairUnmistakable(const MarkedNodes& before,
                                                                      const MarkedNodes& after);

} // namespace lariat
