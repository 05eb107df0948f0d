#include "core/io/import/ifc/model/tree.h"

#include "core/base/csv.h"
#include "core/io/import/ifc/model/densities.h"
#include "core/io/import/text.h"
#include "core/mesh/solid.h"
#include "core/scene/hierarchy.h"
#include <QRandomGenerator>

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

/// For each product, the place of its parent. Those that have none belong to the project.
std::vector<std::uint32_t> parentsOf(const std::vector<Product>& products, const Relations& relations) {
    const auto numberOf = [&](const auto& found) {
        return found == products.end() ? none : static_cast<std::uint32_t>(found - products.begin());
    };
    const auto isProject = [](const Product& product) { return product.entity.is("IFCPROJECT"); };
    const std::uint32_t project = numberOf(std::ranges::find_if(products, isProject));
    std::vector<std::uint32_t> parents;
    for (const Product& product : products) {
        parents.push_back(isProject(product) ? none : project);
        if (const std::optional<Entity> parent =
                isProject(product) ? std::nullopt : relations.parentOf(product.entity)) {
            const auto found = std::ranges::lower_bound(products, parent->index(), {},
                                                        [](const Product& p) { return p.entity.index(); });
            parents.back() = found != products.end() && found->entity == *parent ? numberOf(found) : project;
        }
    }
    return parents;
}

/// Frees one member of each cycle of its parent, and counts them.
std::size_t breakCycles(std::vector<std::uint32_t>& parents) {
    std::size_t cycles = 0;
    std::vector<std::uint32_t> reachedFrom(parents.size(), none);
    for (std::uint32_t start = 0; start < parents.size(); ++start) {
        std::uint32_t at = start;
        for (; at != none && reachedFrom[at] == none; at = parents[at]) {
            reachedFrom[at] = start;
        }
        if (at != none && reachedFrom[at] == start) {
            parents[at] = none;
            ++cycles;
        }
    }
    return cycles;
}

/// Storeys come from the lowest up, ahead of all else.
double rankOf(const Entity& product) {
    const Value elevation = product.is("IFCBUILDINGSTOREY") ? product[IfcBuildingStorey::Elevation] : Value();
    try {
        return elevation.numberOr(infinity);
    } catch (const Error&) {
        return infinity;
    }
}

/// For each product, those under it that have a mesh in or below them. The last entry is for the top.
std::vector<std::vector<std::uint32_t>> childrenOf(const std::vector<Product>& products,
                                                   const std::vector<std::uint32_t>& parents) {
    std::vector<bool> wanted(products.size());
    for (std::uint32_t start = 0; start < products.size(); ++start) {
        for (std::uint32_t at = start; products[start].mesh != none && at != none && !wanted[at]; at = parents[at]) {
            wanted[at] = true;
        }
    }
    std::vector<std::vector<std::uint32_t>> children(products.size() + 1);
    std::vector<double> ranks;
    for (std::uint32_t i = 0; i < products.size(); ++i) {
        ranks.push_back(rankOf(products[i].entity));
        if (wanted[i]) {
            children[parents[i] == none ? products.size() : parents[i]].push_back(i);
        }
    }
    for (std::vector<std::uint32_t>& siblings : children) {
        std::ranges::stable_sort(siblings, {}, [&](std::uint32_t i) { return ranks[i]; });
    }
    return children;
}

/// Whether the bodies of the products under it take up most of a product's own, as the layers of a wall do even with a
/// cavity, and the bars of a beam do not.
bool isFilledByParts(std::uint32_t whole, const std::vector<Product>& products,
                     const std::vector<std::vector<std::uint32_t>>& children) {
    const PlacedMesh& body = products[whole].body;
    const std::optional<PlacedSolid> solid = PlacedSolid::of(*body.geometry, body.world);
    std::vector<PlacedSolid> parts;
    for (std::vector<std::uint32_t> waiting = solid ? children[whole] : std::vector<std::uint32_t>();
         !waiting.empty();) {
        const std::uint32_t part = waiting.back();
        waiting.pop_back();
        std::ranges::copy(children[part], std::back_inserter(waiting));
        const auto& [geometry, world] = products[part].body;
        if (const auto own = geometry != nullptr ? PlacedSolid::of(*geometry, world) : std::nullopt) {
            parts.push_back(*own);
        }
    }
    constexpr int enough = 200;
    int inside = 0;
    int filled = 0;
    QRandomGenerator random(1);
    const Affine fromCube = body.world * unitCubeTo(body.geometry->bounds());
    for (int tries = 0; !parts.empty() && tries < 50 * enough && inside < enough; ++tries) {
        const Vec3 point = fromCube * Vec3{random.generateDouble(), random.generateDouble(), random.generateDouble()};
        if (solid->contains(point)) {
            ++inside;
            filled += std::ranges::any_of(parts, [&](const PlacedSolid& part) { return part.contains(point); }) ? 1 : 0;
        }
    }
    return 10 * filled > 7 * inside;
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
    : file_(file), relations_(relations), pool_(pool), faults_(faults), sets_(units, pool, faults),
      densities_(densitiesOf(file, units, faults)) {}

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
    const std::vector<Entity> materials = relations_.materialsOf(product);
    for (const Entity& material : materials) {
        names.push_back(material[IfcMaterial::Name].text());
    }
    addText("IFC material", joined(names));
    if (materials.size() == 1 && densities_.contains(materials.front().index())) {
        list_.push_back(
            pool_.intern({densityKey, plainNumber(densities_.at(materials.front().index())), Property::Scalar}));
    }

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

void addTree(const std::vector<Product>& products, const Relations& relations, Descriptions& descriptions,
             SceneBuilder& scene, Warnings& warnings) {
    std::vector<std::uint32_t> parents = parentsOf(products, relations);
    warnings.addCount(Text::tr("Elements that are parts of themselves, in a cycle, were put at the top: %1."),
                      breakCycles(parents));
    const std::vector<std::vector<std::uint32_t>> children = childrenOf(products, parents);

    struct Pending {
        std::uint32_t product;
        NodeId parent;
        std::optional<Entity> space;
    };
    std::vector<Pending> pending;
    const auto schedule = [&](std::size_t above, NodeId parent, const std::optional<Entity>& space) {
        for (const std::uint32_t child : children[above] | std::views::reverse) {
            pending.push_back({child, parent, space});
        }
    };
    schedule(products.size(), none, {});
    while (!pending.empty()) {
        const auto [number, parent, space] = pending.back();
        pending.pop_back();
        const Product& product = products[number];
        const bool isSpace = product.entity.is("IFCSPACE");
        Node node{
            .name = nameOf(product.entity), .parent = parent, .properties = descriptions.of(product.entity, space)};
        if (!children[number].empty() && !isSpace) {
            node.parent = scene.addNode({.node = node, .record = product.entity.index()});
        }
        schedule(number, node.parent, isSpace ? product.entity : space);
        if (product.mesh != none) {
            node.local = product.frame;
            node.mesh = product.mesh;
            const bool isWhole = !children[number].empty() && !isSpatial(product.entity);
            const bool comesHidden = isPlaceClass(spelling(product.entity.type())) ||
                                     (isWhole && isFilledByParts(number, products, children));
            node.flags = comesHidden ? hiddenFlag : 0;
            scene.addNode({.node = std::move(node), .record = product.entity.index()});
        }
    }
}

} // namespace lariat::ifc
