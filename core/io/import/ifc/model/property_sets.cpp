#include "core/io/import/ifc/model/property_sets.h"

#include "core/io/import/part21/tokens.h"
#include "core/io/import/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QScopedValueRollback>

#include <charconv>

namespace lariat::ifc {
namespace {

/// A converted number is rounded, so that 2700 mm is 2.7 and not 2.7000000000000002.
std::string jsonNumber(double number, double unit) {
    if (!std::isfinite(number * unit)) {
        throw Error(Text::tr("a number is missing or malformed"));
    }
    std::array<char, 32> digits{};
    char* const first = digits.data();
    const bool whole = number == std::trunc(number) && std::abs(number) < 1e15;
    return {first,
            unit == 1 && !whole
                ? std::to_chars(first, first + digits.size(), number).ptr
                : std::to_chars(first, first + digits.size(), number * unit + 0.0, std::chars_format::general, 15).ptr};
}

/// The sets whose properties are attributes: their names, from the first after those of IfcRoot. A # marks a length.
const std::map<std::string_view, std::pair<std::string, std::vector<std::string_view>>> predefinedSets{
    {"IFCDOORLININGPROPERTIES",
     {"DoorLining",
      {"#LiningDepth", "#LiningThickness", "#ThresholdDepth", "#ThresholdThickness", "#TransomThickness",
       "#TransomOffset", "#LiningOffset", "#ThresholdOffset", "#CasingThickness", "#CasingDepth", "ShapeAspectStyle",
       "#LiningToPanelOffsetX", "#LiningToPanelOffsetY"}}},
    {"IFCDOORPANELPROPERTIES", {"DoorPanel", {"#PanelDepth", "PanelOperation", "PanelWidth", "PanelPosition"}}},
    {"IFCPERMEABLECOVERINGPROPERTIES",
     {"PermeableCovering", {"OperationType", "PanelPosition", "#FrameDepth", "#FrameThickness"}}},
    {"IFCWINDOWLININGPROPERTIES",
     {"WindowLining",
      {"#LiningDepth", "#LiningThickness", "#TransomThickness", "#MullionThickness", "FirstTransomOffset",
       "SecondTransomOffset", "FirstMullionOffset", "SecondMullionOffset", "ShapeAspectStyle", "#LiningOffset",
       "#LiningToPanelOffsetX", "#LiningToPanelOffsetY"}}},
    {"IFCWINDOWPANELPROPERTIES", {"WindowPanel", {"OperationType", "PanelPosition", "#FrameDepth", "#FrameThickness"}}},
};

/// The first text among an entity's attributes, which is a name or a code for all that a property can refer to.
Value firstTextOf(const Entity& entity) {
    for (const Value& attribute : entity.attributes()) {
        if (attribute.kind() == Value::Kind::Text) {
            return attribute;
        }
    }
    return {};
}

} // namespace

std::size_t placeOfMembers(const Entity& set) {
    return set.is("IFCELEMENTQUANTITY") ? placeOf(IfcElementQuantity::Quantities)
                                        : placeOf(IfcPropertySet::HasProperties);
}

std::string keyPrefixOf(const Entity& set) {
    const std::string name = set[IfcRoot::Name].text();
    if (name.empty()) {
        return set.is("IFCELEMENTQUANTITY") ? "Quantities." : "Properties.";
    }
    return name == looseSetName ? std::string() : name + '.';
}

std::string measureOfQuantity(const Entity& quantity) {
    constexpr std::string_view start = "IFCQUANTITY";
    const std::string_view type = quantity.type();
    return type.starts_with(start) ? "IFC" + std::string(type.substr(start.size())) + "MEASURE" : std::string();
}

const PropertyList& PropertySets::operator[](const Entity& set) {
    const auto [entry, isNew] = known_.try_emplace(set.index());
    if (isNew) {
        groupsInSet_ = 0;
        if (isListingSet(set)) {
            addMembers(entry->second, keyPrefixOf(set), set.attributes()[placeOfMembers(set)]);
        } else {
            faults_.attempt([&] { addPredefined(entry->second, set); });
        }
    }
    return entry->second;
}

PropertySets::Spelled PropertySets::spell(const Value& value, std::string_view measure, const Value& unit) const {
    if (value.kind() == Value::Kind::Word) {
        const std::string word = value.word();
        if (word == "T" || word == "F" || word == "TRUE" || word == "FALSE") {
            return {word[0] == 'T' ? "true" : "false", Property::Scalar};
        }
        return {word == "U" ? "UNKNOWN" : word};
    }
    if (value.kind() == Value::Kind::List) { // a compound angle, or a complex number
        std::string numbers;
        for (const Value& member : value) {
            numbers += (numbers.empty() ? "" : ",") + jsonNumber(member.number(), 1);
        }
        return {'[' + numbers + ']', Property::Json};
    }
    if (value.kind() != Value::Kind::Number) {
        return {value.text()};
    }
    const std::string type = measure.empty() ? part21::upperCase(value.type()) : std::string(measure);
    const auto [factor, offset, symbol] = units_.of(type, unit);
    const double number = value.number() + offset / factor;
    return {jsonNumber(offset == 0 ? number : std::round(number * 1e9) / 1e9, factor), Property::Scalar, symbol};
}

void PropertySets::addStated(PropertyList& list, const std::string& key, const Value& value, const Value& unit) {
    if (value) {
        addValue(list, key, value, {}, unit);
    } else {
        list.push_back(pool_.intern(Property::blank(key)));
    }
}

void PropertySets::addValue(PropertyList& list, const std::string& key, const Value& value, std::string_view measure,
                            const Value& unit) {
    if (value && value.kind() != Value::Kind::Reference) {
        const Spelled spelled = spell(value, measure, unit);
        list.push_back(pool_.intern({key, spelled.text, spelled.type, spelled.unit}));
    }
}

std::string PropertySets::jsonArray(const Value& values, const Value& unit) const {
    QJsonArray array;
    for (const Value& value : values) {
        const Spelled spelled = spell(value, {}, unit);
        array.append(spelled.type == Property::Text
                         ? toQString(spelled.text)
                         : QJsonDocument::fromJson('[' + QByteArray::fromStdString(spelled.text) + ']')[0]);
    }
    return QJsonDocument(array).toJson(QJsonDocument::Compact).toStdString();
}

void PropertySets::addList(PropertyList& list, const std::string& key, const Value& values, const Value& unit) {
    if (values[1]) {
        list.push_back(pool_.intern({key, jsonArray(values, unit), Property::Json, spell(values[0], {}, unit).unit}));
    } else {
        addStated(list, key, values[0], unit);
    }
}

void PropertySets::addMembers(PropertyList& list, const std::string& prefix, const Value& members) {
    faults_.forEach(members, [&](const Entity& property) {
        addProperty(list, prefix + property[IfcProperty::Name].text(), property);
    });
}

void PropertySets::addProperty(PropertyList& list, const std::string& key, const Entity& property) {
    const std::string_view type = property.type();
    if (type == "IFCPROPERTYSINGLEVALUE") {
        addStated(list, key, property[IfcPropertySingleValue::NominalValue], property[IfcPropertySingleValue::Unit]);
    } else if (const std::string measure = measureOfQuantity(property); !measure.empty()) {
        if (const Value value = property[IfcQuantityLength::LengthValue]) {
            const Spelled spelled = spell(value, measure, property[IfcQuantityLength::Unit]);
            list.push_back(
                pool_.intern({key, spelled.text,
                              value.kind() == Value::Kind::Number ? Property::Quantity : spelled.type, spelled.unit}));
        }
    } else if (type == "IFCPROPERTYENUMERATEDVALUE") {
        using enum IfcPropertyEnumeratedValue;
        addList(list, key, property[EnumerationValues],
                property[EnumerationReference].target()
                    ? Entity(property[EnumerationReference])[IfcPropertyEnumeration::Unit]
                    : Value());
    } else if (type == "IFCPROPERTYLISTVALUE") {
        addList(list, key, property[IfcPropertyListValue::ListValues], property[IfcPropertyListValue::Unit]);
    } else if (type == "IFCPROPERTYBOUNDEDVALUE") {
        using enum IfcPropertyBoundedValue;
        addValue(list, key + ".Lower", property[LowerBoundValue], {}, property[Unit]);
        addValue(list, key + ".Upper", property[UpperBoundValue], {}, property[Unit]);
        addValue(list, key + ".SetPoint", property[SetPointValue], {}, property[Unit]);
    } else if (type == "IFCPROPERTYTABLEVALUE") {
        using enum IfcPropertyTableValue;
        addList(list, key + ".Defining", property[DefiningValues], property[DefiningUnit]);
        addList(list, key + ".Defined", property[DefinedValues], property[DefinedUnit]);
    } else if (type == "IFCPROPERTYREFERENCEVALUE") {
        using enum IfcPropertyReferenceValue;
        addValue(list, key, property[PropertyReference] ? firstTextOf(property[PropertyReference]) : Value());
    } else if (type == "IFCCOMPLEXPROPERTY" || type == "IFCPHYSICALCOMPLEXQUANTITY") {
        constexpr std::size_t deepest = 8;
        constexpr std::size_t mostGroups = 1000;
        if (depth_ == deepest || ++groupsInSet_ > mostGroups) {
            throw Error(Text::tr("complex properties are nested too deeply, or in a cycle"));
        }
        const QScopedValueRollback deeper(depth_, depth_ + 1);
        addMembers(list, key + '.',
                   type == "IFCCOMPLEXPROPERTY" ? property[IfcComplexProperty::HasProperties]
                                                : property[IfcPhysicalComplexQuantity::HasQuantities]);
    } else {
        throw unsupported(property);
    }
}

void PropertySets::addPredefined(PropertyList& list, const Entity& set) {
    const auto known = predefinedSets.find(set.type());
    if (known == predefinedSets.end()) {
        throw unsupported(set);
    }
    const auto& [usualName, attributes] = known->second;
    const std::string prefix = (set[IfcRoot::Name].text().empty() ? usualName : set[IfcRoot::Name].text()) + '.';
    for (std::size_t i = 0; i < attributes.size(); ++i) {
        const bool isLength = attributes[i].starts_with('#');
        addValue(list, prefix + std::string(attributes[i].substr(isLength ? 1 : 0)),
                 set.attributes()[placeOf(IfcRoot::Description) + 1 + i], isLength ? "IFCLENGTHMEASURE" : "");
    }
}

} // namespace lariat::ifc
