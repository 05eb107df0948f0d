#pragma once

#include "core/base/progress.h"
#include "core/revisions/survey.h"

#include <functional>
#include <span>

namespace lariat {

/// Pairs points of `from` with points of `to`, the nearest pairs first. `offer(i, j)` says whether it takes one.
/// So that the time stays within n log n, a point gets only a few offers, and where very many are about equally far, a
/// near one has to do.
void pairNearest(std::span<const Vec3> from, std::span<const Vec3> to,
                 const std::function<bool(std::size_t, std::size_t)>& offer, Progress& progress);

/// For each id of `before`, the node of `after` that it has become, or `none`.
///
/// Objects are paired by GUID, or else by path. Among several with the same one, those that coincide come first, then
/// the nearest of the same shape, and then those that stand in each other's place. Two with different GUIDs are paired
/// only if they have one path and coincide. If that pairs none at all, as when a format has lost the tree, names stand
/// for paths. With `AreTheSame`, those that are left are paired if they coincide, or have a name that no other has.
/// Groups follow what is in them.
[[nodiscard]] std::vector<NodeId> pairNodes(const Survey& before, const Survey& after, Regrouped regrouped,
                                            Progress& progress);

/// Only the objects that are alone with their GUID or path on both sides, which does not depend on where they stand.
[[nodiscard]] std::vector<std::pair<NodeId, NodeId>> pairUnmistakable(const MarkedNodes& before,
                                                                      const MarkedNodes& after);

} // namespace lariat
