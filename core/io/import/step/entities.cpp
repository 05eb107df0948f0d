#include "core/io/import/step/entities.h"

namespace lariat::step {
namespace {

double sizeOfUnit(const Entity& unit, int depth);

/// In metres or radians.
double sizeOfMeasure(const Entity& measure, int depth = 0) {
    const Value attributes = attributesAs(measure, "MEASURE_WITH_UNIT");
    return attributes[schema::MeasureWithUnit::ValueComponent].number() *
           sizeOfUnit(attributes[schema::MeasureWithUnit::UnitComponent], depth + 1);
}

double sizeOfUnit(const Entity& unit, int depth) {
    double size = 0;
    if (const Value based = unit.part("CONVERSION_BASED_UNIT"); based && depth < 8) {
        size = sizeOfMeasure(based[schema::OwnConversionBasedUnit::ConversionFactor], depth);
    } else if (const Value si = unit.part("SI_UNIT")) {
        size = part21::siPrefix(si[schema::OwnSiUnit::Prefix]).value_or(0);
    }
    if (!(size > 1e-13 && size < 1e13)) {
        throw Error(Text::tr("a unit has no size"));
    }
    return size;
}

Vec3 directionOr(const Value& direction, const Vec3& fallback) {
    return direction ? unitOr(tripleOf(Entity(direction)[schema::CartesianPoint::Coordinates]), fallback) : fallback;
}

Mat3 axesOf(const Value& zAxis, const Value& xAxis) {
    const Vec3 z = directionOr(zAxis, {0, 0, 1});
    const Vec3 hint = directionOr(xAxis, std::abs(z.x) < 1 - 1e-12 ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    const Vec3 y = unitOr(glm::cross(z, hint), perpendicularTo(z));
    return {glm::cross(y, z), y, z};
}

} // namespace

Units unitsOf(const Entity& representation) {
    const Entity context = attributesAs(representation, "REPRESENTATION")[schema::Representation::ContextOfItems];
    Units found;
    for (const Entity unit : context.part("GLOBAL_UNIT_ASSIGNED_CONTEXT")[schema::OwnContext::Units]) {
        if (unit.part("LENGTH_UNIT")) {
            found.length = sizeOfUnit(unit, 0) / millimetre;
        } else if (unit.part("PLANE_ANGLE_UNIT")) {
            found.angle = sizeOfUnit(unit, 0);
        }
    }
    for (const Value& reference :
         context.part("GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT")[schema::OwnContext::Uncertainty]) {
        const std::optional<Entity> measure = reference.target();
        const auto unit =
            measure ? attributesAs(*measure, "MEASURE_WITH_UNIT")[schema::MeasureWithUnit::UnitComponent].target()
                    : std::nullopt;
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
        return {axesOf(placement[schema::Axis2Placement3D::Axis], placement[schema::Axis2Placement3D::RefDirection]),
                tripleOf(Entity(placement[schema::Axis2Placement3D::Location])[schema::CartesianPoint::Coordinates]) *
                    unit};
    }
    if (!placement.is("CARTESIAN_TRANSFORMATION_OPERATOR_3D") || placement.attributes().size() < 5) {
        throw Error(Text::tr("a placement is of an unknown kind"));
    }
    enum FromEnd : std::size_t {
        Axis3 = 1,
        Scale,
        LocalOrigin,
        Axis2,
        Axis1
    }; // programs write one to three names first
    const auto at = [all = placement.attributes()](FromEnd attribute) { return all[all.size() - attribute]; };
    Mat3 axes = axesOf(at(Axis3), at(Axis1));
    if (glm::dot(directionOr(at(Axis2), axes[1]), axes[1]) < 0) {
        axes[1] = -axes[1];
    }
    return {axes * at(Scale).numberOr(1),
            tripleOf(Entity(at(LocalOrigin))[schema::CartesianPoint::Coordinates]) * unit};
}

} // namespace lariat::step
