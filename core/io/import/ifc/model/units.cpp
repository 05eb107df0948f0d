#include "core/io/import/ifc/model/units.h"

#include "core/io/import/ifc/shapes/context.h"

#include <numbers>

namespace lariat::ifc {
namespace {

double sizeOfSiUnit(const Entity& unit) {
    const std::optional<double> prefix = part21::siPrefix(unit[IfcSIUnit::Prefix]);
    if (!prefix) {
        throw Error(Text::tr("a unit has an unknown prefix"));
    }
    const std::string name = unit[IfcSIUnit::Name].word();
    return std::pow(*prefix, name.starts_with("CUBIC") ? 3 : (name.starts_with("SQUARE") ? 2 : 1)) /
           (name == "GRAM" ? 1000 : 1);
}

double sizeOfNamedUnit(const Entity& unit) {
    constexpr int longestChain = 16;
    double size = 1;
    Entity base = unit;
    for (int link = 0; base.type().starts_with("IFCCONVERSIONBASEDUNIT"); ++link) {
        if (link == longestChain) {
            throw Error(Text::tr("units are defined by each other, in a cycle"));
        }
        const Entity measure = base[IfcConversionBasedUnit::ConversionFactor];
        size *= measure[IfcMeasureWithUnit::ValueComponent].number();
        base = measure[IfcMeasureWithUnit::UnitComponent];
    }
    if (!base.is("IFCSIUNIT")) {
        throw unsupported(base);
    }
    size *= sizeOfSiUnit(base);
    if (!(size > 1e-60 && size < 1e60)) {
        throw Error(Text::tr("a unit has no sensible size"));
    }
    return size;
}

/// Older programs state no unit of angle, and some of them write degrees. Their arcs give that away.
bool trimsInDegrees(const part21::File& file) {
    using enum IfcTrimmedCurve;
    for (const Entity& curve : file.all("IFCTRIMMEDCURVE")) {
        const std::optional<Entity> basis = curve[BasisCurve].target();
        if (!basis || !(basis->isAnyOf({"IFCCIRCLE", "IFCELLIPSE"}))) {
            continue;
        }
        for (const Value& trim : {curve[Trim1][0], curve[Trim1][1], curve[Trim2][0], curve[Trim2][1]}) {
            if (trim.kind() == Value::Kind::Number && std::abs(trim.number()) > 4 * std::numbers::pi) {
                return true;
            }
        }
    }
    return false;
}

Value assignedUnits(const part21::File& file) {
    for (const Entity& project : file.all("IFCPROJECT")) {
        if (const std::optional<Entity> assignment = project[IfcProject::UnitsInContext].target()) {
            return (*assignment)[IfcUnitAssignment::Units];
        }
    }
    const std::vector<Entity> assignments = file.all("IFCUNITASSIGNMENT");
    return assignments.empty() ? Value() : assignments[0][IfcUnitAssignment::Units];
}

} // namespace

double sizeOfUnit(const Entity& unit) {
    if (!unit.is("IFCDERIVEDUNIT")) {
        return sizeOfNamedUnit(unit);
    }
    double size = 1;
    for (const Entity element : unit[IfcDerivedUnit::Elements]) {
        size *= std::pow(sizeOfNamedUnit(element[IfcDerivedUnitElement::Unit]),
                         element[IfcDerivedUnitElement::Exponent].number());
    }
    return size;
}

Units unitsOf(const part21::File& file, Faults& faults, Warnings& warnings) {
    std::map<std::string, Entity> stated;
    faults.forEach(assignedUnits(file),
                   [&](const Entity& unit) { stated.try_emplace(unit[IfcSIUnit::UnitType].word(), unit); });

    Units units;
    if (!stated.contains("LENGTHUNIT")) {
        warnings.add(Text::tr("It states no unit of length, and is taken to be in metres."));
    } else {
        try {
            units.length = sizeOfUnit(stated.at("LENGTHUNIT"));
        } catch (const Error& error) {
            throw Error(Text::tr("Its unit of length cannot be read, because %1.").arg(messageOf(error)));
        }
    }
    const auto read = [&](const char* kind, double& size) {
        faults.attempt([&] { size = stated.contains(kind) ? sizeOfUnit(stated.at(kind)) : size; });
    };
    read("AREAUNIT", units.area);
    read("VOLUMEUNIT", units.volume);
    read("MASSDENSITYUNIT", units.density);
    read("PLANEANGLEUNIT", units.angle);
    if (!stated.contains("PLANEANGLEUNIT")) {
        faults.attempt([&] { units.angle = trimsInDegrees(file) ? std::numbers::pi / 180 : 1; });
    }
    // Degrees are often stated to three or four digits, which would leave a full turn ajar.
    if (std::abs(units.angle * 180 / std::numbers::pi - 1) < 0.005) {
        units.angle = std::numbers::pi / 180;
    }
    return units;
}

} // namespace lariat::ifc
