#include "core/io/import/ifc/model/georeference.h"

#include "core/io/import/ifc/schema.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/text.h"
#include "core/math/decompose.h"

namespace lariat::ifc {
namespace {

struct StatedConversion {
    std::string system;
    std::optional<double> mapUnit{}; ///< in metres
    Vec3 offset{0.0};
    double abscissa = 1;
    double ordinate = 0;
    double scale = 1;
    Vec3 factors{1.0};
};

std::optional<StatedConversion> conversionEntityOf(const part21::File& file) {
    using enum IfcMapConversionScaled;
    std::vector<Entity> operations = mapOperationsOf(file);
    std::erase_if(operations, [](const Entity& each) { return Entity(each[TargetCRS]).is("IFCGEOGRAPHICCRS"); });
    if (operations.empty()) {
        return std::nullopt;
    }
    const Entity& operation = operations.front();
    const Entity system = operation[TargetCRS];
    const Value unit = system[IfcProjectedCRS::MapUnit];
    return StatedConversion{
        system[IfcProjectedCRS::Name].text(),
        unit ? std::optional(sizeOfUnit(unit)) : std::nullopt,
        {operation[Eastings].numberOr(0), operation[Northings].numberOr(0), operation[OrthogonalHeight].numberOr(0)},
        operation[XAxisAbscissa].numberOr(1),
        operation[XAxisOrdinate].numberOr(0),
        operation[Scale].numberOr(1),
        {operation[FactorX].numberOr(1), operation[FactorY].numberOr(1), operation[FactorZ].numberOr(1)}};
}

std::optional<StatedConversion> conversionSetOf(const part21::File& file, const Relations& relations) {
    std::map<QString, Value> values; // by the names of the set and of the property, in lower case
    for (const Entity& owner : file.allOf({"IFCPROJECT", "IFCSITE"})) {
        for (const Entity& set : relations[owner].propertySets) {
            const QString name = toQString(set[IfcRoot::Name].text()).toLower();
            if (name != "epset_mapconversion" && name != "epset_projectedcrs") {
                continue;
            }
            for (const Entity& property : set[IfcPropertySet::HasProperties].entities()) {
                values.try_emplace(name + '.' + toQString(property[IfcProperty::Name].text()).toLower(),
                                   property[IfcPropertySingleValue::NominalValue]);
            }
        }
    }
    if (!values.contains("epset_mapconversion.eastings")) {
        return std::nullopt;
    }
    const auto number = [&](const char* name, double fallback) {
        return values[QString("epset_mapconversion.") + name].numberOr(fallback);
    };
    const std::string system = values["epset_projectedcrs.name"].text();
    return StatedConversion{.system = system.empty() ? values["epset_mapconversion.targetcrs"].text() : system,
                            .offset = {number("eastings", 0), number("northings", 0), number("orthogonalheight", 0)},
                            .abscissa = number("xaxisabscissa", 1),
                            .ordinate = number("xaxisordinate", 0),
                            .scale = number("scale", 1)};
}

/// No projection stretches by more.
bool isNearOne(double scale) {
    return std::abs(scale - 1) < 0.01;
}

double mapUnitOf(const StatedConversion& stated, double projectUnit) {
    if (!stated.mapUnit) { // the project's, unless the scale shows that it leads to metres
        return !isNearOne(stated.scale) && isNearOne(stated.scale / projectUnit) ? 1 : projectUnit;
    }
    // Offsets that no map has, with the number of its zone in front either, were written in the project's unit.
    constexpr double furthest = 1e8;
    return glm::length(stated.offset) * *stated.mapUnit > furthest ? projectUnit : *stated.mapUnit;
}

/// `Scale` should hold the change of unit too, but some programs leave that out, and some state it upside down.
Vec3 realScalesOf(const StatedConversion& stated, double projectUnitsInMapUnit, Warnings& warnings) {
    for (const double scale :
         {stated.scale, stated.scale * projectUnitsInMapUnit, stated.scale / projectUnitsInMapUnit}) {
        if (const Vec3 all = stated.factors * scale; isNearOne(all.x) && isNearOne(all.y) && isNearOne(all.z)) {
            return all;
        }
    }
    warnings.add(Text::tr("Its map conversion has a scale of %1, which its units do not explain. 1 was taken.")
                     .arg(stated.scale));
    return Vec3(1.0);
}

} // namespace

std::vector<Entity> mapOperationsOf(const part21::File& file) {
    std::vector<Entity> operations = file.allOf({"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED", "IFCRIGIDOPERATION"});
    std::ranges::stable_partition(operations, [](const Entity& each) {
        const std::optional<Entity> context = each[IfcMapConversionScaled::SourceCRS].target();
        return context && (*context)[IfcRepresentationContext::ContextType].text() == "Model";
    });
    return operations;
}

std::optional<MapConversion> mapConversionOf(const part21::File& file, const Relations& relations, const Units& units,
                                             Warnings& warnings) {
    std::optional<StatedConversion> stated = conversionEntityOf(file);
    stated = stated ? stated : conversionSetOf(file, relations);
    if (!stated) {
        return std::nullopt;
    }
    const double mapUnit = mapUnitOf(*stated, units.length);
    const Vec3 east = unitOr({stated->abscissa, stated->ordinate, 0}, unitAxis(0));
    const Mat3 turn(east, {-east.y, east.x, 0}, unitAxis(2));
    const Vec3 scales = realScalesOf(*stated, mapUnit / units.length, warnings);
    const Affine toMap{turn * Affine::scale(scales).linear * glm::transpose(zUpToYUp), stated->offset * mapUnit};
    if (!toMap.inRange()) {
        throw badCoordinate();
    }
    return MapConversion{stated->system, toMap};
}

} // namespace lariat::ifc
