#include "core/io/import/step/entities.h"

namespace lariat::step {
namespace {

double sizeOfUnit(const Entity& unit, int depth);

/// In metres or radians.
double sizeOfMeasure(const Entity& measure, int depth = 0) {
    const Value attributes = attributesAs(measure, "MEASURE_WITH_UNIT");
    return attributes[0].number() * sizeOfUnit(attributes[1], depth + 1);
}

double sizeOfUnit(const Entity& unit, int depth) {
    static const std::map<std::string, double> prefixes{
        {"", 1},         {"MEGA", 1e6},   {"KILO", 1e3},   {"HECTO", 1e2}, {"DECA", 10},   {"DECI", 0.1},
        {"CENTI", 1e-2}, {"MILLI", 1e-3}, {"MICRO", 1e-6}, {"NANO", 1e-9}, {"PICO", 1e-12}};
    double size = 0;
    if (const Value based = unit.part("CONVERSION_BASED_UNIT"); based && depth < 8) {
        size = sizeOfMeasure(based[1], depth);
    } else if (const Value si = unit.part("SI_UNIT"); si && prefixes.contains(si[0].word())) {
        size = prefixes.at(si[0].word());
    }
    if (!(size > 1e-13 && size < 1e13)) {
        throw Error(Text::tr("a unit has no size"));
    }
    return size;
}

Vec3 directionOr(const Value& direction, const Vec3& fallback) {
    return direction ? unitOr(tripleOf(Entity(direction)[1]), fallback) : fallback;
}

Mat3 axesOf(const Value& zAxis, const Value& xAxis) {
    const Vec3 z = directionOr(zAxis, {0, 0, 1});
    const Vec3 hint = directionOr(xAxis, std::abs(z.x) < 1 - 1e-12 ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    const Vec3 y = unitOr(glm::cross(z, hint), perpendicularTo(z));
    return {glm::cross(y, z), y, z};
}

} // namespace

std::vector<Entity> allOf(const File& file, std::initializer_list<std::string_view> types) {
    std::vector<Entity> entities;
    for (const std::string_view type : types) {
        std::ranges::copy(file.all(type), std::back_inserter(entities));
    }
    return entities;
}

bool isAnyOf(const Entity& entity, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, entity.type()) != types.end();
}

Units unitsOf(const Entity& representation) {
    const Entity context = attributesAs(representation, "REPRESENTATION")[2];
    Units found;
    for (const Entity unit : context.part("GLOBAL_UNIT_ASSIGNED_CONTEXT")[0]) {
        if (unit.part("LENGTH_UNIT")) {
            found.length = sizeOfUnit(unit, 0) / millimetre;
        } else if (unit.part("PLANE_ANGLE_UNIT")) {
            found.angle = sizeOfUnit(unit, 0);
        }
    }
    for (const Value& reference : context.part("GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT")[0]) {
        const std::optional<Entity> measure = reference.target();
        const auto unit = measure ? attributesAs(*measure, "MEASURE_WITH_UNIT")[1].target() : std::nullopt;
        if (unit && unit->part("LENGTH_UNIT")) {
            found.tolerance = std::clamp(sizeOfMeasure(*measure) / millimetre, 1e-7, 1.0);
        }
    }
    return found;
}

Vec3 tripleOf(const Value& list) {
    return {list[0].number(), list[1].number(), list[2].numberOr(0)};
}

Affine frameOf(const Entity& placement, double unit) {
    if (placement.is("AXIS2_PLACEMENT_3D")) {
        return {axesOf(placement[2], placement[3]), tripleOf(Entity(placement[1])[1]) * unit};
    }
    if (!placement.is("CARTESIAN_TRANSFORMATION_OPERATOR_3D") || placement.attributes().size() < 5) {
        throw Error(Text::tr("a placement is of an unknown kind"));
    }
    const std::size_t first = placement.attributes().size() - 5; // programs write from one to three names before these
    Mat3 axes = axesOf(placement[first + 4], placement[first]);
    if (glm::dot(directionOr(placement[first + 1], axes[1]), axes[1]) < 0) {
        axes[1] = -axes[1];
    }
    return {axes * placement[first + 3].numberOr(1), tripleOf(Entity(placement[first + 2])[1]) * unit};
}

} // namespace lariat::step
