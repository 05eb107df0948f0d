#include "core/io/import/ifc/model/layers.h"

#include "core/io/import/ifc/schema.h"

namespace lariat::ifc {

Layers::Layers(const part21::File& file, Faults& faults) {
    using enum IfcPresentationLayerWithStyle;
    for (const Entity& layer : file.allOf({"IFCPRESENTATIONLAYERASSIGNMENT", "IFCPRESENTATIONLAYERWITHSTYLE"})) {
        faults.forEach(layer[AssignedItems],
                       [&](const Entity& member) { byMember_.emplace(member.index(), names_.size()); });
        names_.push_back(layer[Name].text());
    }
}

std::vector<std::string> Layers::of(const Entity& product) {
    constexpr int deepest = 16;
    Numbers layers;
    const std::optional<Entity> shape = byMember_.empty() ? std::nullopt : product[IfcProduct::Representation].target();
    if (shape) {
        for (const Value& member : (*shape)[IfcProductRepresentation::Representations]) {
            if (const std::optional<Entity> representation = member.target()) {
                addAllOf(*representation, deepest, layers);
            }
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(layers, std::back_inserter(names), [&](std::uint32_t layer) { return names_[layer]; });
    return names;
}

void Layers::addOwn(const Entity& member, Numbers& layers) const {
    for (auto [entry, end] = byMember_.equal_range(member.index()); entry != end; ++entry) {
        layers.insert(entry->second);
    }
}

void Layers::addAllOf(const Entity& representation, int levelsLeft, Numbers& layers) {
    addOwn(representation, layers);
    for (const Value& member : representation[IfcRepresentation::Items]) {
        const std::optional<Entity> item = member.target();
        if (!item) {
            continue;
        }
        addOwn(*item, layers);
        const auto map = item->is("IFCMAPPEDITEM") ? (*item)[IfcMappedItem::MappingSource].target() : std::nullopt;
        if (const auto shown = map ? (*map)[IfcRepresentationMap::MappedRepresentation].target() : std::nullopt) {
            const auto [entry, isNew] = byMap_.try_emplace(map->index());
            Numbers& known = entry->second;
            if (isNew && levelsLeft > 0) {
                addAllOf(*shown, levelsLeft - 1, known);
            }
            layers.insert(known.begin(), known.end());
        }
    }
}

} // namespace lariat::ifc
