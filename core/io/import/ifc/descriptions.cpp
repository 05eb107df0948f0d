#include "core/io/import/ifc/descriptions.h"

#include "core/io/import/ifc/classes.h"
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

bool isAmong(const Entity& entity, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, entity.type()) != types.end();
}

/// Spatial elements have a long name where other elements have a tag.
bool isSpatial(const Entity& product) {
    return isAmong(product,
                   {"IFCBRIDGE", "IFCBRIDGEPART", "IFCBUILDING", "IFCBUILDINGSTOREY", "IFCEXTERNALSPATIALELEMENT",
                    "IFCFACILITY", "IFCFACILITYPART", "IFCFACILITYPARTCOMMON", "IFCMARINEFACILITY", "IFCMARINEPART",
                    "IFCRAILWAY", "IFCRAILWAYPART", "IFCROAD", "IFCROADPART", "IFCSITE", "IFCSPACE", "IFCSPATIALZONE"});
}

/// Empty if it has none, and for the few classes that keep it in an unusual place.
std::string predefinedTypeOf(const Entity& product) {
    static constexpr std::array meaningless{"NOTDEFINED", "ELEMENT", "COMPLEX", "PARTIAL"};
    const std::size_t usual = isAmong(product, {"IFCELEMENTASSEMBLY", "IFCSPACE"}) ? 9 : 8;
    const std::string word = product[isAmong(product, {"IFCDOOR", "IFCWINDOW"}) ? 10 : usual].word();
    return std::ranges::find(meaningless, word) == meaningless.end() ? word : std::string();
}

} // namespace

std::string nameOf(const Entity& product) {
    const std::string name = product[2].text();
    if (name.empty()) {
        return spelling(product.type()).substr(3);
    }
    return trimmed(name).empty() ? name : std::string(trimmed(name));
}

Descriptions::Descriptions(const step_text::File& file, const Units& units, const Relations& relations,
                           PropertyPool& pool, Faults& faults)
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
        faults_.forEach((*type)[5], addSet);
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
    addText("IFC GUID", product[0].text());
    addText("IFC type", links.type ? (*links.type)[2].text() : std::string());
    std::vector<std::string> names;
    for (const Entity& material : relations_.materialsOf(product)) {
        names.push_back(material[0].text());
    }
    addText("IFC material", joined(names));

    names.clear();
    for (const Entity& reference :
         (links.classifications.empty() && links.type ? relations_[*links.type] : links).classifications) {
        if (reference.is("IFCCLASSIFICATIONREFERENCE")) {
            names.emplace_back(trimmed(reference[1].text() + ' ' + reference[2].text()));
        }
    }
    addText("IFC classification", joined(names));
    addText("IFC description", product[3].text());
    if (!product.is("IFCPROJECT")) {
        addText("IFC object type", product[4].text());
        addText(isSpatial(product) ? "IFC long name" : "IFC tag", product[7].text());
        addText("IFC predefined type", predefinedTypeOf(product));
    }
}

PropertyList Descriptions::mapConversion() {
    PropertyList list;
    for (const char* type : {"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED", "IFCRIGIDOPERATION"}) {
        const std::vector<Entity> operations = file_.all(type);
        if (operations.empty()) {
            continue;
        }
        const Entity& operation = operations.front();
        const Entity system = operation[1];
        const auto add = [&](const char* name, const Value& value, std::string_view measure = {},
                             const Value& unit = {}) {
            sets_.addValue(list, std::string("MapConversion.") + name, value, measure, unit);
        };
        add("TargetCRS", system[0]);
        add("Description", system[1]);
        add("GeodeticDatum", system[2]);
        const bool projected = system.is("IFCPROJECTEDCRS");
        const Value unit = system[projected ? 6 : 5];
        add(projected ? "Eastings" : "FirstCoordinate", operation[2], projected ? "IFCLENGTHMEASURE" : "", unit);
        add(projected ? "Northings" : "SecondCoordinate", operation[3], projected ? "IFCLENGTHMEASURE" : "", unit);
        add("OrthogonalHeight", operation[4], "IFCLENGTHMEASURE", unit);
        std::size_t place = 5;
        for (const char* name : {"XAxisAbscissa", "XAxisOrdinate", "Scale", "FactorX", "FactorY", "FactorZ"}) {
            add(name, operation[place++]);
        }
        if (projected) {
            add("VerticalDatum", system[3]);
            add("MapProjection", system[4]);
            add("MapZone", system[5]);
        }
        break;
    }
    return list;
}

} // namespace lariat::ifc
