#include "core/io/import/ifc/units.h"

#include "core/io/import/ifc/shaping.h"

#include <cmath>
#include <numbers>

namespace lariat::ifc {
namespace {

double sizeOfSiUnit(const Entity& unit) {
    static const std::map<std::string_view, double> prefixes{
        {"", 1},         {"EXA", 1e18},  {"PETA", 1e15},  {"TERA", 1e12},   {"GIGA", 1e9},   {"MEGA", 1e6},
        {"KILO", 1e3},   {"HECTO", 1e2}, {"DECA", 1e1},   {"DECI", 1e-1},   {"CENTI", 1e-2}, {"MILLI", 1e-3},
        {"MICRO", 1e-6}, {"NANO", 1e-9}, {"PICO", 1e-12}, {"FEMTO", 1e-15}, {"ATTO", 1e-18}};
    const auto prefix = prefixes.find(unit[2].word());
    if (prefix == prefixes.end()) {
        throw Error(Text::tr("a unit has an unknown prefix"));
    }
    const std::string name = unit[3].word();
    return std::pow(prefix->second, name.starts_with("CUBIC") ? 3 : (name.starts_with("SQUARE") ? 2 : 1));
}

/// Older programs state no unit of angle, and some of them write degrees. Their arcs give that away.
bool trimsInDegrees(const step_text::File& file) {
    for (const Entity& curve : file.all("IFCTRIMMEDCURVE")) {
        const std::optional<Entity> basis = curve[0].target();
        if (!basis || !(basis->is("IFCCIRCLE") || basis->is("IFCELLIPSE"))) {
            continue;
        }
        for (const Value& trim : {curve[1][0], curve[1][1], curve[2][0], curve[2][1]}) {
            if (trim.kind() == Value::Kind::Number && std::abs(trim.number()) > 4 * std::numbers::pi) {
                return true;
            }
        }
    }
    return false;
}

Value assignedUnits(const step_text::File& file) {
    for (const Entity& project : file.all("IFCPROJECT")) {
        if (const std::optional<Entity> assignment = project[8].target()) {
            return (*assignment)[0];
        }
    }
    const std::vector<Entity> assignments = file.all("IFCUNITASSIGNMENT");
    return assignments.empty() ? Value() : assignments[0][0];
}

} // namespace

double sizeOfUnit(const Entity& unit) {
    constexpr int longestChain = 16;
    double size = 1;
    Entity base = unit;
    for (int link = 0; base.type().starts_with("IFCCONVERSIONBASEDUNIT"); ++link) {
        if (link == longestChain) {
            throw Error(Text::tr("units are defined by each other, in a cycle"));
        }
        const Entity measure = base[3];
        size *= measure[0].number();
        base = measure[1];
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

Units unitsOf(const step_text::File& file, Faults& faults, Warnings& warnings) {
    std::map<std::string, Entity> stated;
    faults.forEach(assignedUnits(file), [&](const Entity& unit) { stated.try_emplace(unit[1].word(), unit); });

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
