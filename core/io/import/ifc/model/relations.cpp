#include "core/io/import/ifc/model/relations.h"

namespace lariat::ifc {
namespace {

/// Adds the IfcMaterials of an IfcMaterialSelect. A usage leads to a set, that to its members, and those to materials.
void gatherMaterials(const Entity& select, int levelsLeft, std::vector<Entity>& materials, Faults& faults) {
    if (select.is("IFCMATERIAL")) {
        if (std::ranges::find(materials, select) == materials.end()) {
            materials.push_back(select);
        }
        return;
    }
    const std::string_view type = select.type();
    const bool isUsage = type.find("USAGE") != std::string_view::npos;
    const bool isNamed =
        !isUsage && (type.starts_with("IFCMATERIALPROFILE") || type.starts_with("IFCMATERIALCONSTITUENT"));
    const int below = std::min(levelsLeft - 1, isUsage ? 2 : (type.ends_with("SET") ? 1 : 0));
    if (below >= 0) {
        faults.forEach(isNamed ? select[IfcMaterialProfile::Material] : select[IfcMaterialLayer::Material],
                       [&](const Entity& next) { gatherMaterials(next, below, materials, faults); });
    }
}

} // namespace

Relations::Relations(const part21::File& file, Faults& faults) {
    // Gives the entities on one side of each relation a link to those on the other.
    const auto read = [&](std::string_view type, auto subjects, auto targets, const auto& link) {
        std::vector<Entity> objects;
        for (const Entity& relation : file.all(type)) {
            objects.clear();
            faults.forEach(relation[targets], [&](const Entity& object) { objects.push_back(object); });
            faults.forEach(relation[subjects], [&](const Entity& subject) {
                for (const Entity& object : objects) {
                    link(links_[subject.index()], object);
                }
            });
        }
    };
    const auto first = [](std::optional<Entity> Links::* field) {
        return [field](Links& links, const Entity& object) { links.*field = (links.*field).value_or(object); };
    };
    const auto each = [](std::vector<Entity> Links::* field) {
        return [field](Links& links, const Entity& object) { (links.*field).push_back(object); };
    };
    read("IFCRELAGGREGATES", IfcRelAggregates::RelatedObjects, IfcRelAggregates::RelatingObject, first(&Links::whole));
    read("IFCRELCONTAINEDINSPATIALSTRUCTURE", IfcRelContainedInSpatialStructure::RelatedElements,
         IfcRelContainedInSpatialStructure::RelatingStructure, first(&Links::container));
    read("IFCRELNESTS", IfcRelAggregates::RelatedObjects, IfcRelAggregates::RelatingObject, first(&Links::host));
    read("IFCRELADHERESTOELEMENT", IfcRelProjectsElement::RelatedFeatureElement, IfcRelProjectsElement::RelatingElement,
         first(&Links::host));
    read("IFCRELPROJECTSELEMENT", IfcRelProjectsElement::RelatedFeatureElement, IfcRelProjectsElement::RelatingElement,
         first(&Links::host));
    read("IFCRELFILLSELEMENT", IfcRelFillsElement::RelatedBuildingElement, IfcRelFillsElement::RelatingOpeningElement,
         first(&Links::host));
    read("IFCRELVOIDSELEMENT", IfcRelVoidsElement::RelatedOpeningElement, IfcRelVoidsElement::RelatingBuildingElement,
         first(&Links::voided));
    read("IFCRELVOIDSELEMENT", IfcRelVoidsElement::RelatingBuildingElement, IfcRelVoidsElement::RelatedOpeningElement,
         each(&Links::openings));
    read("IFCRELDEFINESBYTYPE", IfcRelDefinesByType::RelatedObjects, IfcRelDefinesByType::RelatingType,
         first(&Links::type));
    read("IFCRELDEFINESBYPROPERTIES", IfcRelDefinesByProperties::RelatedObjects,
         IfcRelDefinesByProperties::RelatingPropertyDefinition, each(&Links::propertySets));
    read("IFCRELASSOCIATESCLASSIFICATION", IfcRelAssociatesClassification::RelatedObjects,
         IfcRelAssociatesClassification::RelatingClassification, each(&Links::classifications));
    read("IFCRELASSOCIATESMATERIAL", IfcRelAssociatesMaterial::RelatedObjects,
         IfcRelAssociatesMaterial::RelatingMaterial, [&](Links& links, const Entity& select) {
             first (&Links::material)(links, select);
             if (const auto [entry, isNew] = materials_.try_emplace(select.index()); isNew) {
                 gatherMaterials(select, 3, entry->second, faults);
             }
         });
}

const Links& Relations::operator[](const Entity& entity) const {
    static const Links unrelated;
    const auto found = links_.find(entity.index());
    return found == links_.end() ? unrelated : found->second;
}

std::vector<Entity> Relations::materialsOf(const Entity& product) const {
    const Links& own = (*this)[product];
    const std::optional<Entity> select = own.material || !own.type ? own.material : (*this)[*own.type].material;
    return select ? materials_.at(select->index()) : std::vector<Entity>();
}

std::vector<Entity> Relations::wholesFrom(const Entity& product) const {
    constexpr std::size_t deepest = 32;
    std::vector<Entity> wholes;
    for (std::optional<Entity> next = product; next && wholes.size() < deepest; next = (*this)[*next].whole) {
        wholes.push_back(*next);
    }
    return wholes;
}

std::vector<Entity> Relations::openingsOf(const Entity& product) const {
    std::vector<Entity> openings;
    for (const Entity& whole : wholesFrom(product)) {
        if (whole != product && whole.is("IFCSITE")) { // an excavation cuts the ground, and not the building on it
            break;
        }
        std::ranges::copy((*this)[whole].openings, std::back_inserter(openings));
    }
    return openings;
}

std::optional<Entity> Relations::parentOf(const Entity& product) const {
    const Links& links = (*this)[product];
    if (links.whole && links.container) { // it should have only one; its assembly counts if the two agree
        const auto agrees = [&](const Entity& whole) { return (*this)[whole].container == links.container; };
        return std::ranges::any_of(wholesFrom(*links.whole), agrees) ? links.whole : links.container;
    }
    if (links.whole || links.container || !links.host) {
        return links.whole ? links.whole : links.container;
    }
    const Links& beside = (*this)[(*this)[*links.host].voided.value_or(*links.host)];
    return beside.container ? beside.container : beside.whole;
}

} // namespace lariat::ifc
