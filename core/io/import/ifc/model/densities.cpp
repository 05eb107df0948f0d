#include "core/io/import/ifc/model/densities.h"

#include "core/io/import/ifc/schema.h"

namespace lariat::ifc {

std::unordered_map<std::uint32_t, double> densitiesOf(const part21::File& file, const Units& units, Faults& faults) {
    std::unordered_map<std::uint32_t, double> densities;
    const auto add = [&](const Entity& material, const Value& value, const Value& unit) {
        if (const double density = value.numberOr(0) * (unit ? sizeOfUnit(unit) : units.density);
            density > 0 && std::isfinite(density)) {
            densities.emplace(material.index(), density);
        }
    };
    const auto addListed = [&](const Value& material, const Value& properties) {
        using enum IfcPropertySingleValue;
        faults.forEach(properties, [&](const Entity& property) {
            if (property.is("IFCPROPERTYSINGLEVALUE") && property[IfcProperty::Name].text() == "MassDensity") {
                add(material, property[NominalValue], property[Unit]);
            }
        });
    };
    for (const Entity& set : file.all("IFCMATERIALPROPERTIES")) {
        addListed(set[IfcMaterialProperties::Material], set[IfcMaterialProperties::Properties]);
    }
    for (const Entity& set : file.all("IFCEXTENDEDMATERIALPROPERTIES")) {
        addListed(set[IfcExtendedMaterialProperties::Material], set[IfcExtendedMaterialProperties::ExtendedProperties]);
    }
    for (const Entity& set : file.all("IFCGENERALMATERIALPROPERTIES")) {
        using enum IfcGeneralMaterialProperties;
        faults.attempt([&] { add(set[Material], set[MassDensity], {}); });
    }
    return densities;
}

} // namespace lariat::ifc
