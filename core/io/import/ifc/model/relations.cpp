#include "core/io/import/ifc/model/relations.h"

#include "core/scene/ifc_classes.h"

#include <unordered_set>

namespace lariat::ifc {
namespace {

/// The name of the system of classification that a reference is from.
std::string systemOf(Entity reference) {
    constexpr int deepest = 32;
    for (int level = 0; level < deepest && reference.is("IFCCLASSIFICATIONREFERENCE"); ++level) {
        reference = reference[IfcClassificationReference::ReferencedSource].target().value_or(reference);
    }
    return reference.is("IFCCLASSIFICATION") ? reference[IfcClassification::Name].text() : std::string();
}

} // namespace

/// Adds the IfcMaterials of an IfcMaterialSelect. A usage leads to a set, that to its members, and those to materials.
void Relations::Materials::gather(const Entity& select, int levelsLeft, Faults& faults) {
    if (select.is("IFCMATERIAL")) {
        if (std::ranges::find(all, select) == all.end()) {
            all.push_back(select);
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
                       [&](const Entity& next) {
                           const std::string name =
                               (isNamed ? select[IfcMaterialProfile::Name] : select[IfcMaterialLayer::Name]).text();
                           if (next.is("IFCMATERIAL") && !name.empty()) {
                               named.emplace(name, next);
                           }
                           gather(next, below, faults);
                       });
    }
}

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
    read("IFCRELNESTS", IfcRelAggregates::RelatingObject, IfcRelAggregates::RelatedObjects, each(&Links::nested));
    for (const char* type : {"IFCRELASSIGNSTOGROUP", "IFCRELASSIGNSTOGROUPBYFACTOR"}) {
        read(type, IfcRelAssignsToGroup::RelatedObjects, IfcRelAssignsToGroup::RelatingGroup, each(&Links::groups));
    }
    read("IFCRELREFERENCEDINSPATIALSTRUCTURE", IfcRelContainedInSpatialStructure::RelatedElements,
         IfcRelContainedInSpatialStructure::RelatingStructure, [](Links& links, const Entity& place) {
             if (place.is("IFCSPATIALZONE")) {
                 links.groups.push_back(place);
             }
         });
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
                 entry->second.gather(select, 3, faults);
             }
         });
}

const Links& Relations::operator[](const Entity& entity) const {
    static const Links unrelated;
    const auto found = links_.find(entity.index());
    return found == links_.end() ? unrelated : found->second;
}

const Relations::Materials& Relations::selectedFor(const Entity& product) const {
    static const Materials without;
    const Links& own = (*this)[product];
    const std::optional<Entity> select = own.material || !own.type ? own.material : (*this)[*own.type].material;
    return select ? materials_.at(select->index()) : without;
}

std::vector<Entity> Relations::materialsOf(const Entity& product) const {
    return selectedFor(product).all;
}

std::map<std::string, Entity> Relations::namedMaterialsOf(const Entity& product) const {
    return selectedFor(product).named;
}

std::vector<Entity> Relations::groupsOf(const Entity& product) const {
    std::vector<Entity> groups;
    std::unordered_set<std::uint32_t> known;
    const auto add = [&](const Entity& group) {
        if (known.insert(group.index()).second) {
            groups.push_back(group);
        }
    };
    for (const Entity& whole : wholesFrom(product)) {
        if (whole == product || (!(*this)[whole].groups.empty() && !isIfcKindOf(whole.type(), "IfcSpatialElement"))) {
            std::ranges::for_each((*this)[whole].groups, add);
        }
    }
    for (std::size_t done = 0; done < groups.size();) {
        const Links& links = (*this)[groups[done++]];
        std::ranges::for_each(links.groups, add);
        if (links.whole && ifcClassCalled(links.whole->type()).empty()) { // a system of systems
            add(*links.whole);
        }
    }
    return groups;
}

std::vector<Entity> Relations::classificationsOf(const Entity& product) const {
    const Links& own = (*this)[product];
    std::vector<Entity> all = own.classifications;
    if (own.type) {
        std::ranges::copy_if((*this)[*own.type].classifications, std::back_inserter(all), [&](const Entity& ofType) {
            return std::ranges::count(own.classifications, systemOf(ofType), systemOf) == 0;
        });
    }
    std::erase_if(all, [](const Entity& reference) { return !reference.is("IFCCLASSIFICATIONREFERENCE"); });
    return all;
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
