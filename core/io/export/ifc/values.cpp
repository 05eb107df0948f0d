#include "core/io/export/ifc/values.h"

#include "core/base/csv.h"
#include "core/io/import/ifc/model/property_sets.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lariat::ifc {
namespace {

/// One of the values of a property that has several, by what follows its name in a key.
struct Slot {
    std::string_view type;
    std::string_view name;
    std::size_t place;
    std::size_t unit;
};

template <class Attribute>
constexpr Slot slot(std::string_view type, std::string_view name, Attribute place, Attribute unit) {
    return {type, name, placeOf(place), placeOf(unit)};
}

using Bounded = IfcPropertyBoundedValue;
using Table = IfcPropertyTableValue;
constexpr std::array valueSlots{slot("IFCPROPERTYBOUNDEDVALUE", "Lower", Bounded::LowerBoundValue, Bounded::Unit),
                                slot("IFCPROPERTYBOUNDEDVALUE", "Upper", Bounded::UpperBoundValue, Bounded::Unit),
                                slot("IFCPROPERTYBOUNDEDVALUE", "SetPoint", Bounded::SetPointValue, Bounded::Unit),
                                slot("IFCPROPERTYTABLEVALUE", "Defining", Table::DefiningValues, Table::DefiningUnit),
                                slot("IFCPROPERTYTABLEVALUE", "Defined", Table::DefinedValues, Table::DefinedUnit)};

const Slot* slotOf(const Entity& property, std::string_view name) {
    const auto* const found =
        std::ranges::find_if(valueSlots, [&](const Slot& each) { return property.is(each.type) && each.name == name; });
    return found == valueSlots.end() ? nullptr : found;
}

/// The place of the members of a complex property or quantity.
std::optional<std::size_t> placeOfNested(const Entity& property) {
    if (property.is("IFCCOMPLEXPROPERTY")) {
        return placeOf(IfcComplexProperty::HasProperties);
    }
    return property.is("IFCPHYSICALCOMPLEXQUANTITY") ? std::optional(placeOf(IfcPhysicalComplexQuantity::HasQuantities))
                                                     : std::nullopt;
}

/// What follows the property's name and a dot. Nothing if `path` does not start so.
std::optional<std::string_view> pathWithin(const Entity& property, std::string_view path) {
    const std::string start = property[IfcProperty::Name].text() + '.';
    return path.starts_with(start) ? std::optional(path.substr(start.size())) : std::nullopt;
}

std::optional<double> numberOf(const Property& value) {
    return value.type == Property::Text ? std::nullopt : toNumber(value.value);
}

bool isList(const Property& value) {
    return value.type == Property::Json && value.value.starts_with('[');
}

std::string typeForNumber(const Property& value, double number) {
    static const std::map<std::string_view, std::string> measures{{"m", "IFCLENGTHMEASURE"},
                                                                  {"m²", "IFCAREAMEASURE"},
                                                                  {"m³", "IFCVOLUMEMEASURE"},
                                                                  {"kg", "IFCMASSMEASURE"},
                                                                  {"kg/m³", "IFCMASSDENSITYMEASURE"}};
    const auto measure = measures.find(value.unit);
    if (measure != measures.end()) {
        return measure->second;
    }
    return number == std::trunc(number) && std::abs(number) < 2e9 ? "IFCINTEGER" : "IFCREAL";
}

bool isInteger(const Value& number) {
    return number.kind() == Value::Kind::Number && number.written().find('.') == std::string_view::npos;
}

} // namespace

std::string ValueWriter::bare(const Property& value, const Value& like, std::string_view measure,
                              const Value& unit) const {
    if (value.isBlank()) {
        return std::string(part21::unset);
    }
    if (isList(value)) { // a compound angle
        return '(' + std::string(value.value.substr(1, value.value.size() - 2)) + ')';
    }
    const std::optional<double> number = numberOf(value);
    if (!number) {
        return part21::stringLiteral(value.value);
    }
    const Conversion conversion = units_.of(measure, unit);
    const double inFile = (*number - conversion.offset) / conversion.factor;
    const bool isWhole = inFile == std::trunc(inFile) && std::abs(inFile) < 1e15;
    return isWhole && (isInteger(like) || measure.ends_with("INTEGER")) ? plainNumber(inFile)
                                                                        : part21::realLiteral(inFile);
}

std::string ValueWriter::typed(const Property& value, const Value& like, const Value& unit) const {
    constexpr qsizetype longestLabel = 255;
    if (value.isBlank()) {
        return std::string(part21::unset);
    }
    std::string type = part21::upperCase(like.type());
    const bool wasLogical = like.kind() == Value::Kind::Word && !type.empty();
    if (value.isBoolean() || (wasLogical && (value.value == "true" || value.value == "false"))) {
        return (wasLogical ? type : "IFCBOOLEAN") + (value.value == "true" ? "(.T.)" : "(.F.)");
    }
    if (wasLogical && value.value == "UNKNOWN") {
        return "IFCLOGICAL(.U.)";
    }
    if (const std::optional<double> number = numberOf(value)) {
        const bool suits = like.kind() == Value::Kind::Number && !type.empty() &&
                           (!type.ends_with("INTEGER") || *number == std::trunc(*number));
        type = suits ? type : typeForNumber(value, *number);
        return type + '(' + bare(value, suits ? like : Value(), type, unit) + ')';
    }
    if (isList(value) && like.kind() == Value::Kind::List && !type.empty()) {
        return type + '(' + bare(value, like, {}) + ')';
    }
    if (toQString(value.value).size() > longestLabel) {
        type = "IFCTEXT";
    } else if (like.kind() != Value::Kind::Text || type.empty()) {
        type = "IFCLABEL";
    }
    return type + '(' + part21::stringLiteral(value.value) + ')';
}

std::vector<std::string> ValueWriter::typedList(const Property& value, const Value& like, const Value& unit) const {
    if (!isList(value)) {
        return {typed(value, like, unit)};
    }
    std::vector<std::string> members;
    for (const auto& member : QJsonDocument::fromJson(QByteArrayView(value.value).toByteArray()).array()) {
        const std::string text = member.toVariant().toString().toStdString();
        members.push_back(
            typed({{}, text, member.isDouble() || member.isBool() ? Property::Scalar : Property::Text, value.unit},
                  like, unit));
    }
    return members;
}

bool ValueWriter::holds(const Entity& property,
                        std::string_view path) { // NOLINT(misc-no-recursion): the path gets shorter
    const std::optional<std::size_t> nested = placeOfNested(property);
    const std::optional<std::string_view> rest = pathWithin(property, path);
    if (nested) {
        return rest &&
               std::ranges::any_of(part21::targetsOf(property.attributes()[*nested]), [&](const Entity& member) {
                   return holds(member, *rest);
               }); // NOLINT(misc-no-recursion)
    }
    if (property.isAnyOf({"IFCPROPERTYBOUNDEDVALUE", "IFCPROPERTYTABLEVALUE"})) {
        return rest && slotOf(property, *rest) != nullptr;
    }
    return property[IfcProperty::Name].text() == path;
}

/// A value that its enumeration lacks makes it a free one.
void ValueWriter::changeEnumerated(Statement& statement, const Entity& property, const Property& value) const {
    using enum IfcPropertyEnumeratedValue;
    const std::optional<Entity> choices = property[EnumerationReference].target();
    const Value allowed = choices ? (*choices)[IfcPropertyEnumeration::EnumerationValues] : Value();
    const std::vector<std::string> values =
        typedList(value, property[EnumerationValues] ? property[EnumerationValues][0] : allowed[0],
                  choices ? (*choices)[IfcPropertyEnumeration::Unit] : Value());
    statement[EnumerationValues] = part21::listLiteral(values);
    for (const std::string& each : values) {
        if (allowed.written().find(each) == std::string_view::npos) {
            statement[EnumerationReference] = part21::unset;
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the path gets shorter
std::optional<std::string> ValueWriter::changed(const Entity& property, std::string_view path, const Property& value) {
    Statement statement = extract_.statement(property.index());
    const std::string_view rest = pathWithin(property, path).value_or("");
    const Value attributes = property.attributes();
    if (const std::optional<std::size_t> nested = placeOfNested(property)) {
        std::vector<std::string> members;
        for (const Entity& member : part21::targetsOf(attributes[*nested])) {
            if (const auto kept = holds(member, rest) ? changed(member, rest, value) : extract_.reference(member)) {
                members.push_back(*kept);
            }
        }
        statement[*nested] = part21::listLiteral(members);
        return members.empty() ? std::nullopt : std::optional(extract_.addReferenced(statement.text()));
    }
    if (const Slot* const one = slotOf(property, rest)) {
        const Value like = attributes[one->place][0];
        statement[one->place] = property.is("IFCPROPERTYTABLEVALUE") && !value.isBlank()
                                    ? part21::listLiteral(typedList(value, like, attributes[one->unit]))
                                    : typed(value, like, attributes[one->unit]);
    } else if (value.isBlank() || value.value == "[]") {
        return std::nullopt;
    } else if (const std::string measure = measureOfQuantity(property); !measure.empty() && numberOf(value)) {
        using enum IfcQuantityLength;
        statement[LengthValue] = bare(value, property[LengthValue], measure, property[Unit]);
        if (property[Formula]) {
            statement[Formula] = part21::unset;
        }
    } else if (property.is("IFCPROPERTYENUMERATEDVALUE")) {
        changeEnumerated(statement, property, value);
    } else if (property.is("IFCPROPERTYLISTVALUE")) {
        using enum IfcPropertyListValue;
        statement[ListValues] = part21::listLiteral(typedList(value, property[ListValues][0], property[Unit]));
    } else if (property.is("IFCPROPERTYSINGLEVALUE")) {
        using enum IfcPropertySingleValue;
        statement[NominalValue] = typed(value, property[NominalValue], property[Unit]);
    } else {
        return fresh(path, value);
    }
    return extract_.addReferenced(statement.text());
}

std::string ValueWriter::fresh(std::string_view name, const Property& value) {
    const std::string start = '(' + part21::stringLiteral(name) + ",$,";
    if (isList(value) && value.value != "[]") {
        return extract_.addReferenced("IFCPROPERTYLISTVALUE" + start + part21::listLiteral(typedList(value, {}, {})) +
                                      ",$)");
    }
    return extract_.addReferenced("IFCPROPERTYSINGLEVALUE" + start + typed(value, {}, {}) + ',' + unitIfLacking(value) +
                                  ')');
}

std::string ValueWriter::unitIfLacking(const Property& value) {
    if (!value.unit.starts_with("kg") || !units_.of(typeForNumber(value, 0), {}).symbol.empty()) {
        return std::string(part21::unset);
    }
    if (massUnits_.empty()) {
        const auto power = [&](const std::string& unit, const char* exponent) {
            return extract_.addReferenced("IFCDERIVEDUNITELEMENT(" + unit + ',' + exponent + ')');
        };
        const std::string kilogram = massUnits_["kg"] = extract_.addReferenced("IFCSIUNIT(*,.MASSUNIT.,.KILO.,.GRAM.)");
        const std::array factors{power(kilogram, "1"),
                                 power(extract_.addReferenced("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)"), "-3")};
        massUnits_["kg/m³"] = extract_.addReferenced("IFCDERIVEDUNIT(" + part21::listLiteral(factors) +
                                                     ",.MASSDENSITYUNIT.,$" + (isIfc4x3_ ? ",$)" : ")"));
    }
    return massUnits_.contains(value.unit) ? massUnits_.at(value.unit) : std::string(part21::unset);
}

} // namespace lariat::ifc
