#include "core/io/import/step/entities.h"

#include "core/base/csv.h"
#include "core/io/import/part21/tokens.h"

namespace lariat::step {
namespace {

double sizeOfUnit(const Entity& unit, int depth);

/// In SI units.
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
        size = part21::siPrefix(si[schema::OwnSiUnit::Prefix]).value_or(0) / (unit.part("MASS_UNIT") ? 1000 : 1);
    } else if (unit.isAnyOf({"DERIVED_UNIT", "AREA_UNIT", "VOLUME_UNIT"}) && depth < 8) {
        size = 1;
        for (const Entity element : unit[schema::DerivedUnit::Elements]) {
            size *= std::pow(sizeOfUnit(element[schema::DerivedUnitElement::Unit], depth + 1),
                             element[schema::DerivedUnitElement::Exponent].number());
        }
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

int idOf(const Entity& entity) {
    return static_cast<int>(entity.index()) + 1;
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

std::optional<double> densityOf(const Entity& item) {
    using enum schema::MeasureRepresentationItem;
    if (!item.is("MEASURE_REPRESENTATION_ITEM")) {
        return std::nullopt;
    }
    const double density = item[ValueComponent].number() * sizeOfUnit(item[UnitComponent], 0);
    return density > 0 && std::isfinite(density) ? std::optional(density) : std::nullopt;
}

Attribute attributeOf(const Entity& link) {
    static const std::map<std::string, std::string_view> symbols{
        {"LENGTH_MEASURE", "m"}, {"AREA_MEASURE", "m²"}, {"VOLUME_MEASURE", "m³"}, {"MASS_MEASURE", "kg"}};
    const Entity definition = link[schema::ShapeDefinitionRepresentation::Definition];
    const Entity item =
        Entity(link[schema::ShapeDefinitionRepresentation::UsedRepresentation])[schema::Representation::Items][0];
    const Value measure = item.part("MEASURE_WITH_UNIT");
    const Value value = measure ? measure[schema::MeasureWithUnit::ValueComponent]
                                : item[schema::DescriptiveRepresentationItem::Description];
    const Value unit = measure ? measure[schema::MeasureWithUnit::UnitComponent]
                               : item[schema::MeasureRepresentationItem::UnitComponent];
    Attribute attribute{definition[schema::PropertyDefinition::Name].text(), value.text()};
    if (value.kind() == Value::Kind::Number) {
        const auto known = symbols.find(part21::upperCase(value.type()));
        attribute.unit = known != symbols.end() ? known->second : (attribute.key == densityKey ? "kg/m³" : "");
        attribute.unit = unit ? attribute.unit : "";
        const double number = value.number() * (attribute.unit.empty() ? 1 : sizeOfUnit(unit, 0));
        attribute.value = plainNumber(QByteArray::number(number, 'g', 15).toDouble());
        attribute.type = Property::Scalar;
    } else if (value.kind() == Value::Kind::Word || attribute.value == "TRUE" || attribute.value == "FALSE") {
        attribute.value = value.isFalse() || attribute.value == "FALSE" ? "false" : "true";
        attribute.type = Property::Scalar;
    }
    return attribute;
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

Excerpt::Excerpt(const File& file)
    : file_(file), text_("ISO-10303-21;HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');"
                         "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));ENDSEC;DATA;\n") {}

int Excerpt::add(const Entity& face) {
    // The second try keeps a face whose edges lead to a neighbour's missing surface.
    return tryAdding(face, Curves::All) || tryAdding(face, Curves::InSpace) ? idOf(face) : 0;
}

std::string Excerpt::finish() && {
    return std::move(text_) + "ENDSEC;END-ISO-10303-21;\n";
}

bool Excerpt::tryAdding(const Entity& face, Curves curves) {
    const std::size_t length = text_.size();
    std::vector<Entity> queue;
    if (written_.insert(face.index()).second) {
        queue.push_back(face);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (!write(queue[next], curves, queue)) {
            text_.resize(length);
            for (const Entity& entity : queue) {
                written_.erase(entity.index());
            }
            return false;
        }
    }
    return true;
}

bool Excerpt::write(Entity entity, Curves curves, std::vector<Entity>& queue) {
    using namespace part21;
    text_.append("#").append(std::to_string(idOf(entity))).append("=").append(entity.type());
    const std::string_view written = entity.written();
    const char* const end = written.data() + written.size();
    for (const char* at = written.data(); at < end;) {
        if (*at == '#') {
            std::optional<Entity> target = Value(&file_, at, end).target();
            if (target && curves == Curves::InSpace && target->isAnyOf({"SURFACE_CURVE", "SEAM_CURVE"})) {
                target = (*target)[schema::SurfaceCurve::Curve3D].target();
            }
            if (!target) {
                return false;
            }
            if (written_.insert(target->index()).second) {
                queue.push_back(*target);
            }
            text_.append("#").append(std::to_string(idOf(*target)));
            at = std::find_if_not(at + 1, end, isDigit);
        } else if (*at == '\'') {
            text_ += "''";
            at = afterString(at, end);
        } else if (const char* const next = afterBlanks(at, end); next != at) {
            at = next;
        } else {
            text_ += *at++;
        }
    }
    text_ += ";\n";
    return true;
}

} // namespace lariat::step
