#include "core/io/import/ifc/model/descriptions.h"

#include "core/io/import/ifc/schema.h"
#include "core/io/import/text.h"

#include <algorithm>

namespace lariat::ifc {
namespace {

std::string joined(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() || name.empty() ? "" : ", ") + name;
    }
    return text;
}

/// Spatial elements have a long name where other elements have a tag.
bool isSpatial(const Entity& product) {
    return product.isAnyOf({"IFCBRIDGE", "IFCBRIDGEPART", "IFCBUILDING", "IFCBUILDINGSTOREY",
                            "IFCEXTERNALSPATIALELEMENT", "IFCFACILITY", "IFCFACILITYPART", "IFCFACILITYPARTCOMMON",
                            "IFCMARINEFACILITY", "IFCMARINEPART", "IFCRAILWAY", "IFCRAILWAYPART", "IFCROAD",
                            "IFCROADPART", "IFCSITE", "IFCSPACE", "IFCSPATIALZONE"});
}

} // namespace

std::string nameOf(const Entity& product) {
    const std::string name = product[IfcRoot::Name].text();
    if (name.empty()) {
        return spelling(product.type()).substr(3);
    }
    return trimmed(name).empty() ? name : std::string(trimmed(name));
}

Descriptions::Descriptions(const part21::File& file, const Units& units, const Relations& relations, PropertyPool& pool,
                           Faults& faults)
    : file_(file), relations_(relations), pool_(pool), faults_(faults), sets_(units, pool, faults) {}

PropertiesPtr Descriptions::of(const Entity& product, const std::optional<Entity>& space) {
    ++products_;
    list_.clear();
    addIdentity(product);
    if (space) {
        addText("IFC space", nameOf(*space));
    }
    if (product.is("IFCPROJECT")) {
        addText("IFC schema", file_.schema());
        faults_.attempt([&] { addAll(mapConversion()); });
    }
    const auto addSet = [&](const Entity& set) { addAll(sets_[set]); };
    if (const std::optional<Entity>& type = relations_[product].type) {
        faults_.forEach((*type)[IfcTypeObject::HasPropertySets], addSet);
        std::ranges::for_each(relations_[*type].propertySets, addSet);
    }
    std::ranges::for_each(relations_[product].propertySets, addSet);
    return pool_.list(list_);
}

void Descriptions::addText(std::string_view key, std::string_view text) {
    if (!trimmed(text).empty()) {
        list_.push_back(pool_.intern({key, text}));
    }
}

void Descriptions::addAll(const PropertyList& properties) {
    for (const Property* property : properties) {
        Slot& slot = slots_[property->key.data()];
        if (slot.product == products_) {
            list_[slot.place] = property;
        } else {
            slot = {products_, list_.size()};
            list_.push_back(property);
        }
    }
}

void Descriptions::addIdentity(const Entity& product) {
    const Links& links = relations_[product];
    addText("IFC class", spelling(product.type()));
    addText("IFC GUID", product[IfcRoot::GlobalId].text());
    addText("IFC type", links.type ? (*links.type)[IfcRoot::Name].text() : std::string());
    std::vector<std::string> names;
    for (const Entity& material : relations_.materialsOf(product)) {
        names.push_back(material[IfcMaterial::Name].text());
    }
    addText("IFC material", joined(names));

    names.clear();
    for (const Entity& reference :
         (links.classifications.empty() && links.type ? relations_[*links.type] : links).classifications) {
        if (reference.is("IFCCLASSIFICATIONREFERENCE")) {
            names.emplace_back(trimmed(reference[IfcClassificationReference::Identification].text() + ' ' +
                                       reference[IfcClassificationReference::Name].text()));
        }
    }
    addText("IFC classification", joined(names));
    addText("IFC description", product[IfcRoot::Description].text());
    if (!product.is("IFCPROJECT")) {
        addText("IFC object type", product[IfcProduct::ObjectType].text());
        if (isSpatial(product)) {
            addText("IFC long name", product[IfcSpatialElement::LongName].text());
        } else {
            addText("IFC tag", product[IfcElement::Tag].text());
        }
        addText("IFC predefined type", predefinedTypeOf(product));
    }
}

PropertyList Descriptions::mapConversion() {
    using enum IfcMapConversionScaled;
    using enum IfcProjectedCRS;
    const std::vector<Entity> operations =
        file_.allOf({"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED", "IFCRIGIDOPERATION"});
    PropertyList list;
    if (operations.empty()) {
        return list;
    }
    const Entity& operation = operations.front();
    const Entity system = operation[TargetCRS];
    const auto add = [&](const char* name, const Value& value, std::string_view measure = {}, const Value& unit = {}) {
        sets_.addValue(list, std::string("MapConversion.") + name, value, measure, unit);
    };
    add("TargetCRS", system[Name]);
    add("Description", system[Description]);
    add("GeodeticDatum", system[GeodeticDatum]);
    const bool projected = system.is("IFCPROJECTEDCRS");
    const Value unit = projected ? system[MapUnit] : system[IfcGeographicCRS::HeightUnit];
    add(projected ? "Eastings" : "FirstCoordinate", operation[Eastings], projected ? "IFCLENGTHMEASURE" : "", unit);
    add(projected ? "Northings" : "SecondCoordinate", operation[Northings], projected ? "IFCLENGTHMEASURE" : "", unit);
    add("OrthogonalHeight", operation[OrthogonalHeight], "IFCLENGTHMEASURE", unit);
    std::size_t place = placeOf(XAxisAbscissa);
    for (const char* name : {"XAxisAbscissa", "XAxisOrdinate", "Scale", "FactorX", "FactorY", "FactorZ"}) {
        add(name, operation.attributes()[place++]);
    }
    if (projected) {
        add("VerticalDatum", system[VerticalDatum]);
        add("MapProjection", system[MapProjection]);
        add("MapZone", system[MapZone]);
    }
    return list;
}

} // namespace lariat::ifc
