#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// A key that each of some nodes has.
struct SharedProperty {
    std::string key;
    std::optional<std::string> value; ///< if they agree on it

    bool operator==(const SharedProperty&) const = default;
};

/// In the order of the first node. For one node, all that it has.
[[nodiscard]] std::vector<SharedProperty> sharedProperties(const Scene& scene, std::span<const NodeId> nodes);

} // namespace lariat
