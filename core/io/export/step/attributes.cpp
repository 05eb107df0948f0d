#include "core/io/export/step/attributes.h"

namespace lariat::step {

using part21::stringLiteral;

std::optional<Handle> productOf(const Extract& extract, Handle definition) {
    const std::optional<Handle> version = extract.target(definition, schema::ProductDefinition::Formation);
    return version ? extract.target(*version, schema::ProductDefinitionFormation::OfProduct) : std::nullopt;
}

AttributeWriter::AttributeWriter(const StepSource& source, Extract& extract, std::string context)
    : source_(source), extract_(extract), context_(std::move(context)) {}

void AttributeWriter::setOnProduct(Handle definition, const Property& change) {
    removeUserAttribute(definition, change.key);
    const std::optional<Handle> product = productOf(extract_, definition);
    const auto unlessBlank = [&](const auto& make) { return change.isBlank() ? std::nullopt : std::optional(make()); };
    if (product && (change.key == partNumberKey || change.key == descriptionKey)) {
        extract_.set(*product, change.key == partNumberKey ? schema::Product::Id : schema::Product::Description,
                     stringLiteral(change.value));
    } else if (change.key == substanceKey) {
        setOfMaterial(definition, "material name", unlessBlank([&] {
                          return "DESCRIPTIVE_REPRESENTATION_ITEM(" + stringLiteral(change.value) + ",'')";
                      }));
    } else if (change.key == densityKey && change.type != Property::Text) {
        setOfMaterial(definition, "density", unlessBlank([&] {
                          return itemFor({"density measure", change.value, change.type, change.unit});
                      }));
    } else if (!change.isBlank()) {
        addUserAttribute(definition, change);
    }
}

void AttributeWriter::setOnUsage(Handle usage, const Property& change) {
    removeUserAttribute(usage, change.key);
    addUserAttribute(usage, change);
}

void AttributeWriter::remove(Handle subject, const std::function<bool(const Entity&)>& isMeant) {
    for (const Tie& tie : extract_.tiesOn(subject)) {
        if (const std::optional<Entity> property = extract_.sourceOf(tie.dependent);
            property && property->is("PROPERTY_DEFINITION") && isMeant(*property)) {
            extract_.untie(tie.dependent, subject);
        }
    }
}

void AttributeWriter::removeUserAttribute(Handle subject, std::string_view key) {
    remove(subject, [&](const Entity& property) {
        return property[schema::PropertyDefinition::Name].text() == key &&
               lowered(property[schema::PropertyDefinition::Description].text()) == userAttribute;
    });
}

void AttributeWriter::addUserAttribute(Handle subject, const Property& change) {
    const std::string property = addProperty(subject, change.key, userAttribute, "", itemFor(change));
    if (source_.graph.firstFile().schema() != "CONFIG_CONTROL_DESIGN") { // the first edition of AP203 has none
        std::string& general = generalProperties_[change.key];
        general = general.empty() ? extract_.addReferenced("GENERAL_PROPERTY(''," + stringLiteral(change.key) + ",$)")
                                  : general;
        extract_.want(extract_.add("GENERAL_PROPERTY_ASSOCIATION('',$," + general + ',' + property + ')'));
    }
}

void AttributeWriter::setOfMaterial(Handle definition, const std::string& kind,
                                    const std::optional<std::string>& item) {
    remove(definition, [&](const Entity& property) {
        return std::ranges::any_of(source_.graph.tiesOn(source_.graph.handleOf(property)), [&](const Tie& tie) {
            const auto values =
                source_.graph.entity(tie.dependent)[schema::ShapeDefinitionRepresentation::UsedRepresentation].target();
            return values && (*values)[schema::Representation::Name].text() == kind;
        });
    });
    if (item) {
        addProperty(definition, "material property", kind, kind, *item);
    }
}

std::string AttributeWriter::addProperty(Handle subject, std::string_view name, std::string_view description,
                                         std::string_view representation, const std::string& item) {
    std::string property = extract_.addReferenced("PROPERTY_DEFINITION(" + stringLiteral(name) + ',' +
                                                  stringLiteral(description) + ',' + extract_.reference(subject) + ')');
    const std::string values = extract_.addReferenced("REPRESENTATION(" + stringLiteral(representation) + ",(" +
                                                      extract_.addReferenced(item) + ")," + context_ + ')');
    extract_.want(extract_.add("PROPERTY_DEFINITION_REPRESENTATION(" + property + ',' + values + ')'));
    return property;
}

std::string AttributeWriter::itemFor(const Property& value) {
    static const std::map<std::string_view, std::string> measures{{"m", "LENGTH_MEASURE"},
                                                                  {"m²", "AREA_MEASURE"},
                                                                  {"m³", "VOLUME_MEASURE"},
                                                                  {"kg", "MASS_MEASURE"},
                                                                  {"kg/m³", "POSITIVE_RATIO_MEASURE"}};
    const std::string name = stringLiteral(value.key);
    const std::optional<double> number = value.type == Property::Text ? std::nullopt : toNumber(value.value);
    if (!number) {
        const std::string text = value.isBoolean() ? part21::upperCase(value.value) : std::string(value.value);
        return "DESCRIPTIVE_REPRESENTATION_ITEM(" + name + ',' + stringLiteral(text) + ')';
    }
    if (const auto measure = measures.find(value.unit); measure != measures.end()) {
        return "MEASURE_REPRESENTATION_ITEM(" + name + ',' + measure->second + '(' + part21::realLiteral(*number) +
               ")," + unitFor(measure->first) + ')';
    }
    return "VALUE_REPRESENTATION_ITEM(" + name + ",NUMERIC_MEASURE(" + part21::realLiteral(*number) + "))";
}

std::string AttributeWriter::unitFor(std::string_view symbol) {
    if (units_.empty()) { // those that nothing uses are not written
        const std::string metre = units_["m"] =
            extract_.addReferenced("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT($,.METRE.))");
        const std::string kilogram = units_["kg"] =
            extract_.addReferenced("(MASS_UNIT()NAMED_UNIT(*)SI_UNIT(.KILO.,.GRAM.))");
        const auto power = [&](const std::string& unit, double exponent) {
            return extract_.addReferenced("DERIVED_UNIT_ELEMENT(" + unit + ',' + part21::realLiteral(exponent) + ')');
        };
        units_["m²"] = extract_.addReferenced("DERIVED_UNIT((" + power(metre, 2) + "))");
        units_["m³"] = extract_.addReferenced("DERIVED_UNIT((" + power(metre, 3) + "))");
        units_["kg/m³"] = extract_.addReferenced(
            "DERIVED_UNIT(" + part21::listLiteral(std::array{power(kilogram, 1), power(metre, -3)}) + ')');
    }
    return units_.at(symbol);
}

} // namespace lariat::step
