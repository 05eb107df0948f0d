#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// Whether a property with this key names its node in every revision of the model.
[[nodiscard]] bool isGuidKey(std::string_view key);

// Each is empty if the node has none.
[[nodiscard]] std::string_view guidOf(const Scene& scene, NodeId id);
[[nodiscard]] std::string_view ifcClassOf(const Scene& scene, NodeId id);

} // namespace lariat
