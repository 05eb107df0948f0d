#include "core/io/import/ifc/model/units.h"

#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/text.h"

#include <numbers>

namespace lariat::ifc {
namespace {

/// By the name of a unit's type, without its UNIT.
const std::map<std::string_view, std::string_view> symbols{{"ACCELERATION", "m/s²"},
                                                           {"AREA", "m²"},
                                                           {"AREADENSITY", "kg/m²"},
                                                           {"DYNAMICVISCOSITY", "Pa·s"},
                                                           {"ELECTRICCAPACITANCE", "F"},
                                                           {"ELECTRICCHARGE", "C"},
                                                           {"ELECTRICCONDUCTANCE", "S"},
                                                           {"ELECTRICCURRENT", "A"},
                                                           {"ELECTRICRESISTANCE", "Ω"},
                                                           {"ELECTRICVOLTAGE", "V"},
                                                           {"ENERGY", "J"},
                                                           {"FORCE", "N"},
                                                           {"FREQUENCY", "Hz"},
                                                           {"HEATFLUXDENSITY", "W/m²"},
                                                           {"HEATINGVALUE", "J/kg"},
                                                           {"ILLUMINANCE", "lx"},
                                                           {"INDUCTANCE", "H"},
                                                           {"KINEMATICVISCOSITY", "m²/s"},
                                                           {"LENGTH", "m"},
                                                           {"LINEARFORCE", "N/m"},
                                                           {"LINEARMOMENT", "N·m/m"},
                                                           {"LINEARSTIFFNESS", "N/m"},
                                                           {"LINEARVELOCITY", "m/s"},
                                                           {"LUMINOUSFLUX", "lm"},
                                                           {"LUMINOUSINTENSITY", "cd"},
                                                           {"MASS", "kg"},
                                                           {"MASSDENSITY", "kg/m³"},
                                                           {"MASSFLOWRATE", "kg/s"},
                                                           {"MASSPERLENGTH", "kg/m"},
                                                           {"MODULUSOFELASTICITY", "Pa"},
                                                           {"MOMENTOFINERTIA", "m⁴"},
                                                           {"PLANARFORCE", "Pa"},
                                                           {"PLANEANGLE", "rad"},
                                                           {"POWER", "W"},
                                                           {"PRESSURE", "Pa"},
                                                           {"ROTATIONALFREQUENCY", "Hz"},
                                                           {"SECTIONMODULUS", "m³"},
                                                           {"SHEARMODULUS", "Pa"},
                                                           {"SPECIFICHEATCAPACITY", "J/(kg·K)"},
                                                           {"THERMALADMITTANCE", "W/(m²·K)"},
                                                           {"THERMALCONDUCTANCE", "W/(m·K)"},
                                                           {"THERMALEXPANSIONCOEFFICIENT", "1/K"},
                                                           {"THERMALRESISTANCE", "m²·K/W"},
                                                           {"THERMALTRANSMITTANCE", "W/(m²·K)"},
                                                           {"TIME", "s"},
                                                           {"TORQUE", "N·m"},
                                                           {"VOLUME", "m³"},
                                                           {"VOLUMETRICFLOWRATE", "m³/s"},
                                                           {"WARPINGCONSTANT", "m⁶"}};

/// The MASS of IFCMASSMEASURE, and the LENGTH of IFCPOSITIVELENGTHMEASURE. Empty if it is no measure.
std::string_view unitTypeOf(std::string_view measure) {
    if (!measure.ends_with("MEASURE")) {
        return {};
    }
    for (const std::string_view prefix : {"IFC", "POSITIVE", "NONNEGATIVE"}) {
        measure.remove_prefix(measure.starts_with(prefix) ? prefix.size() : 0);
    }
    measure.remove_suffix(std::string_view("MEASURE").size());
    if (measure == "WEIGHT" || measure == "THERMALCONDUCTIVITY") {
        return measure == "WEIGHT" ? "MASS" : "THERMALCONDUCTANCE";
    }
    return measure;
}

std::string unitTypeOf(const Entity& unit) {
    const std::string type = unit[IfcSIUnit::UnitType].word();
    return type.substr(0, type.rfind("UNIT"));
}

/// Temperatures come out in degrees Celsius. Decibels and the like stay as they are.
Conversion conversionOf(const Entity& unit, std::string_view type) {
    if (type == "THERMODYNAMICTEMPERATURE") {
        if (unit.is("IFCSIUNIT")) {
            return {1, unit[IfcSIUnit::Name].word() == "KELVIN" ? -273.15 : 0, "°C"};
        }
        const bool isFahrenheit =
            lowered(unit[IfcConversionBasedUnit::Name].text()).find("fahrenheit") != std::string::npos;
        return isFahrenheit ? Conversion{5.0 / 9, -32 * 5.0 / 9, "°C"} : Conversion();
    }
    const auto symbol = symbols.find(type);
    return symbol == symbols.end() || unit.is("IFCCONTEXTDEPENDENTUNIT")
               ? Conversion()
               : Conversion{sizeOfUnit(unit), 0, symbol->second};
}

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

Conversion Units::of(std::string_view measure, const Value& unit) const {
    const std::string_view type = unitTypeOf(measure);
    if (unit) { // a plain number may have one too
        return conversionOf(unit, symbols.contains(type) ? std::string(type) : unitTypeOf(Entity(unit)));
    }
    const auto found = byType.find(type);
    return found == byType.end() ? Conversion() : found->second;
}

Units unitsOf(const part21::File& file, Faults& faults, Warnings& warnings) {
    std::map<std::string, Entity> stated;
    faults.forEach(assignedUnits(file), [&](const Entity& unit) { stated.try_emplace(unitTypeOf(unit), unit); });

    Units units;
    if (!stated.contains("LENGTH")) {
        warnings.add(Text::tr("It states no unit of length, and is taken to be in metres."));
    } else {
        try {
            units.length = sizeOfUnit(stated.at("LENGTH"));
        } catch (const Error& error) {
            throw Error(Text::tr("Its unit of length cannot be read, because %1.").arg(messageOf(error)));
        }
    }
    for (const std::string_view type : {"LENGTH", "AREA", "VOLUME"}) {
        units.byType.emplace(type, Conversion{1, 0, symbols.at(type)});
    }
    for (const auto& unit : stated) {
        faults.attempt([&] { units.byType[unit.first] = conversionOf(unit.second, unit.first); });
    }
    units.density = units.of("IFCMASSDENSITYMEASURE", {}).factor;
    units.angle = units.of("IFCPLANEANGLEMEASURE", {}).factor;
    if (!stated.contains("PLANEANGLE")) {
        faults.attempt([&] { units.angle = trimsInDegrees(file) ? std::numbers::pi / 180 : 1; });
    }
    // Degrees are often stated to three or four digits, which would leave a full turn ajar.
    if (std::abs(units.angle * 180 / std::numbers::pi - 1) < 0.005) {
        units.angle = std::numbers::pi / 180;
    }
    if (stated.contains("PLANEANGLE")) {
        units.byType["PLANEANGLE"].factor = units.angle;
    }
    return units;
}

} // namespace lariat::ifc
