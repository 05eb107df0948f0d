#include "core/io/import/ifc/model/descriptions.h"

#include "core/base/csv.h"
#include "core/io/import/ifc/model/densities.h"
#include "core/io/import/ifc/model/georeference.h"
#include "core/io/import/text.h"
#include "core/scene/ifc_classes.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lariat::ifc {
namespace {

std::string joined(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() || name.empty() ? "" : ", ") + name;
    }
    return text;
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
    : file_(file), units_(units), relations_(relations), pool_(pool), faults_(faults), sets_(units, pool, faults),
      layers_(file, faults), densities_(densitiesOf(file, units, faults)) {}

PropertiesPtr Descriptions::of(const Product& described, const std::optional<Entity>& space) {
    const Entity& product = described.entity;
    ++products_;
    list_.clear();
    addIdentity(product);
    if (space) {
        addText("IFC space", nameOf(*space));
    }
    std::vector<std::string> groups;
    std::ranges::transform(relations_.groupsOf(product), std::back_inserter(groups), nameOf);
    addNames(systemKey, groups);
    if (described.level) {
        addLength(levelKey, *described.level);
    }
    if (product.is("IFCPROJECT")) {
        addText("IFC schema", file_.schema());
        addLength(ifcUnitKey, 1);
        faults_.attempt([&] { addAll(mapConversion()); });
    } else {
        addNames(layerKey, layers_.of(product));
        faults_.attempt([&] { addAttributes(product); });
    }
    const auto addSet = [&](const Entity& set) { addAll(sets_[set]); };
    if (const std::optional<Entity> type = typeOf(product)) {
        faults_.forEach((*type)[IfcTypeObject::HasPropertySets], addSet);
        std::ranges::for_each(relations_[*type].propertySets, addSet);
    }
    std::ranges::for_each(relations_[product].propertySets, addSet);
    std::erase_if(list_, [](const Property* property) { return property->isBlank(); });
    return pool_.list(list_);
}

std::optional<Entity> Descriptions::typeOf(const Entity& product) const {
    return isShapedType(product) ? product : relations_[product].type;
}

void Descriptions::addText(std::string_view key, std::string_view text) {
    if (!trimmed(text).empty()) {
        list_.push_back(pool_.intern({key, text}));
    }
}

void Descriptions::addNames(std::string_view key, const std::vector<std::string>& names) {
    QStringList distinct;
    std::ranges::transform(names, std::back_inserter(distinct),
                           [](const std::string& name) { return toQString(name); });
    distinct.removeDuplicates();
    if (distinct.size() > 1) {
        const QByteArray json = QJsonDocument(QJsonArray::fromStringList(distinct)).toJson(QJsonDocument::Compact);
        list_.push_back(pool_.intern({key, json.toStdString(), Property::Json}));
    } else if (!names.empty()) {
        addText(key, names.front());
    }
}

void Descriptions::addLength(std::string_view key, double length) {
    const double metres = std::round(length * units_.length * 1e9) / 1e9 + 0.0;
    list_.push_back(pool_.intern({key, plainNumber(metres), Property::Scalar, "m"}));
}

void Descriptions::addAttributes(const Entity& product) {
    std::size_t place = firstOwnAttribute;
    for (const auto& [name, measure] : ownAttributesOf(product)) {
        const Value value = name.empty() || name == predefinedType ? Value() : product.attributes()[place];
        if (value.word() != "NOTDEFINED") {
            sets_.addValue(list_, std::string(name), value, measure);
        }
        ++place;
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
    const std::optional<Entity> type = typeOf(product);
    addText(ifcClassKey, spelling(product.type()));
    addText(ifcGuidKey, product[IfcRoot::GlobalId].text());
    addText("IFC type", type ? (*type)[IfcRoot::Name].text() : std::string());
    const std::vector<Entity> materials = relations_.materialsOf(product);
    std::vector<std::string> names;
    names.reserve(materials.size());
    for (const Entity& material : materials) {
        names.push_back(material[IfcMaterial::Name].text());
    }
    addText("IFC material", joined(names));
    if (materials.size() == 1 && densities_.contains(materials.front().index())) {
        addAll({pool_.intern(
            {densityKey, plainNumber(densities_.at(materials.front().index())), Property::Scalar, "kg/m³"})});
    }

    names.clear();
    for (const Entity& reference : relations_.classificationsOf(product)) {
        names.emplace_back(trimmed(reference[IfcClassificationReference::Identification].text() + ' ' +
                                   reference[IfcClassificationReference::Name].text()));
    }
    addText("IFC classification", joined(names));
    addText(descriptionKey, product[IfcRoot::Description].text());
    if (!product.is("IFCPROJECT")) {
        addText(objectTypeKey, product[IfcProduct::ObjectType].text());
        if (isIfcKindOf(product.type(), "IfcSpatialElement")) {
            addText(longNameKey, product[IfcSpatialElement::LongName].text());
        } else {
            addText(tagKey, product[IfcElement::Tag].text());
        }
        addText("IFC predefined type", predefinedTypeOf(product, type));
    }
}

PropertyList Descriptions::mapConversion() {
    using enum IfcMapConversionScaled;
    using enum IfcProjectedCRS;
    const std::vector<Entity> operations = mapOperationsOf(file_);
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
