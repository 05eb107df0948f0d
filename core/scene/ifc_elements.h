#pragma once

#include "core/scene/identity.h"

#include <unordered_map>

namespace lariat {

// What the nodes of an IFC model are to each other.

inline constexpr std::string_view layerClass = "IfcBuildingElementPart";

/// Whether it is a wall, a door, an assembly or any other thing that is built.
[[nodiscard]] bool isIfcElement(const Scene& scene, NodeId id);
/// Whether it is a project, a site, a building or a storey, or one of a road's or a bridge's that are like those.
[[nodiscard]] bool isSpatialStructure(const Scene& scene, NodeId id);
/// Whether it is one of those, or a room or a zone: what stands in it is no part of it.
[[nodiscard]] bool isPlace(const Scene& scene, NodeId id);
/// Without the objects that are no things, such as rooms and alignments.
[[nodiscard]] NodeSet withoutPlaces(const Scene& scene, NodeSet nodes);

/// Whether `body` is the own body of an IFC element, and `part` lies in that element.
[[nodiscard]] bool isWholeOf(const Scene& scene, NodeId body, NodeId part);

/// Whether it is the body of an element that its parts fill, as layers fill a wall. They show in its place.
[[nodiscard]] bool isFilledBody(const Scene& scene, NodeId id);

/// By part, the element that it shows in place of: the parts that fill it, or its layers if it has no body. They answer
/// queries for it. None does while the element's own body is shown.
using StandIns = std::unordered_map<NodeId, NodeId>;
[[nodiscard]] StandIns standInsOf(const Scene& scene);
/// Without the bodies for which others among them stand in, and which would count twice.
[[nodiscard]] NodeSet withoutFilledBodies(const Scene& scene, NodeSet objects);

/// The elements that have no body, and are only a group of their parts, as most stairs, roofs and curtain walls are.
[[nodiscard]] NodeSet bodilessElements(const Scene& scene);

} // namespace lariat
