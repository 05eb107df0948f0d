#include "core/scene/shared_properties.h"

#include <unordered_map>

namespace lariat {

std::vector<SharedProperty> sharedProperties(const Scene& scene, std::span<const NodeId> nodes) {
    struct Tally {
        std::string_view value;
        std::size_t holders = 0; ///< how many of the nodes, from the first on and without a gap, have the key
        bool agreed = true;
    };
    std::unordered_map<std::string_view, Tally> tallies;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        bool anyLeft = false;
        for (const Property& property : scene.properties(nodes[i])) {
            const auto entry =
                i == 0 ? tallies.try_emplace(property.key, Tally{property.value}).first : tallies.find(property.key);
            if (entry != tallies.end() && entry->second.holders == i) {
                entry->second.agreed = entry->second.agreed && entry->second.value == property.value;
                ++entry->second.holders;
                anyLeft = true;
            }
        }
        if (!anyLeft) {
            return {};
        }
    }

    std::vector<SharedProperty> shared;
    for (const Property& property : nodes.empty() ? Properties::View() : scene.properties(nodes.front())) {
        if (const Tally& tally = tallies[property.key]; tally.holders == nodes.size()) {
            shared.push_back(
                {std::string(property.key), tally.agreed ? std::optional(std::string(property.value)) : std::nullopt});
        }
    }
    return shared;
}

} // namespace lariat
