#pragma once

#include "core/scene/scene.h"

namespace lariat {

// What a node's properties say of it.

/// Whether a property with this key names its node in every revision of the model.
[[nodiscard]] bool isGuidKey(std::string_view key);
/// Whether it is a GUID or a quantity, which neither a piece of its object nor a merger can have.
[[nodiscard]] bool holdsOnlyOfWhole(const Property& property);
/// Null if there is none.
[[nodiscard]] const Property* guidIn(Properties::View properties);

// Each is empty if the node has none.
[[nodiscard]] std::string_view guidOf(const Scene& scene, NodeId id);
/// For a copy, that of what it was copied from.
[[nodiscard]] std::string_view originalGuidOf(const Scene& scene, NodeId id);
[[nodiscard]] std::string_view ifcClassOf(const Scene& scene, NodeId id);
/// The value of the property with just this key. Empty if it has none.
[[nodiscard]] std::string_view propertyOf(const Scene& scene, NodeId id, std::string_view key);

} // namespace lariat
