#pragma once

#include "core/document/edit.h"

#include <functional>

namespace lariat {

/// Where `point` comes to be when the object that it lies on goes from one world transform to another.
[[nodiscard]] Vec3 carriedPoint(const Vec3& point, const Affine& from, const Affine& to);

/// Between the nearest points of two objects.
[[nodiscard]] Measurement measureGap(const Scene& scene, NodeId from, NodeId to);

/// Adds to `edit` what it does to the scene's measurements. A point moves with its object, and stays where it is if
/// that gets another shape. It passes to the piece or the merged object that takes its object's place, or else to
/// `successorOf(object)` if that is given. A gap is measured again. A measurement goes with any of its objects, and
/// also once it no longer holds: when its circle is stretched, or a successor has no such point. The edit's report
/// tells of those, and their objects are returned.
NodeSet followMeasurements(Edit& edit, const Scene& scene, const std::function<NodeId(NodeId)>& successorOf = {});

/// About how many nodes and triangles that would work on, for an edit of `nodes`.
[[nodiscard]] std::size_t costOfFollowing(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
