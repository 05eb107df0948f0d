#include "core/io/import/ifc/schema.h"

#include "core/io/import/part21/file.h"
#include "core/io/import/text.h"
#include "core/scene/ifc_classes.h"

#include <map>

namespace lariat::ifc {
namespace {

constexpr std::string_view lengthMeasure = "IFCLENGTHMEASURE";
constexpr std::string_view areaMeasure = "IFCAREAMEASURE";

// What classes add after `Tag` or `LongName`. A class that is not here has those of its supertype.
// clang-format off
const std::map<std::string_view, std::vector<OwnAttribute>> attributesOfClasses{
    {"IfcBuilding", {{}, {"ElevationOfRefHeight", lengthMeasure}, {"ElevationOfTerrain", lengthMeasure}}},
    {"IfcBuildingStorey", {{}, {"Elevation", lengthMeasure}}},
    {"IfcDistributionPort", {{predefinedType}, {"SystemType"}}},
    {"IfcDoor", {{"OverallHeight", lengthMeasure}, {"OverallWidth", lengthMeasure}, {predefinedType}, {"OperationType"},
                 {"UserDefinedOperationType"}}},
    {"IfcElementAssembly", {{"AssemblyPlace"}, {predefinedType}}},
    {"IfcFacility", {{}, {predefinedType}}},
    {"IfcFacilityPart", {{}, {"UsageType"}, {predefinedType}}},
    {"IfcMechanicalFastener", {{"NominalDiameter", lengthMeasure}, {"NominalLength", lengthMeasure}, {predefinedType}}},
    {"IfcPile", {{predefinedType}, {"ConstructionType"}}},
    {"IfcReinforcingBar", {{"SteelGrade"}, {"NominalDiameter", lengthMeasure}, {"CrossSectionArea", areaMeasure},
                           {"BarLength", lengthMeasure}, {predefinedType}, {"BarSurface"}}},
    {"IfcReinforcingElement", {{"SteelGrade"}, {predefinedType}}},
    {"IfcReinforcingMesh", {{"SteelGrade"}, {"MeshLength", lengthMeasure}, {"MeshWidth", lengthMeasure},
                            {"LongitudinalBarNominalDiameter", lengthMeasure}, {"TransverseBarNominalDiameter", lengthMeasure},
                            {"LongitudinalBarCrossSectionArea", areaMeasure}, {"TransverseBarCrossSectionArea", areaMeasure},
                            {"LongitudinalBarSpacing", lengthMeasure}, {"TransverseBarSpacing", lengthMeasure}, {predefinedType}}},
    {"IfcSite", {{}, {"RefLatitude"}, {"RefLongitude"}, {"RefElevation", lengthMeasure}, {"LandTitleNumber"}}},
    {"IfcSpace", {{}, {predefinedType}, {"ElevationWithFlooring", lengthMeasure}}},
    {"IfcStairFlight", {{"NumberOfRisers"}, {"NumberOfTreads"}, {"RiserHeight", lengthMeasure}, {"TreadLength", lengthMeasure},
                        {predefinedType}}},
    {"IfcTendon", {{"SteelGrade"}, {predefinedType}, {"NominalDiameter", lengthMeasure}, {"CrossSectionArea", areaMeasure},
                   {"TensionForce", "IFCFORCEMEASURE"}, {"PreStress", "IFCPRESSUREMEASURE"}, {"FrictionCoefficient"},
                   {"AnchorageSlip", lengthMeasure}, {"MinCurvatureRadius", lengthMeasure}}},
    {"IfcTransportElement", {{predefinedType}, {"CapacityByWeight", "IFCMASSMEASURE"}, {"CapacityByNumber"}}},
    {"IfcWindow", {{"OverallHeight", lengthMeasure}, {"OverallWidth", lengthMeasure}, {predefinedType}, {"PartitioningType"},
                   {"UserDefinedPartitioningType"}}},
};
// clang-format on

bool isTelling(const std::string& word) {
    static constexpr std::array meaningless{"", "NOTDEFINED", "ELEMENT", "COMPLEX", "PARTIAL"};
    return std::ranges::find(meaningless, word) == meaningless.end();
}

} // namespace

bool isShapedType(const Entity& entity) {
    const std::optional<Entity> map = entity[IfcTypeProduct::RepresentationMaps][0].target();
    return map && map->is("IFCREPRESENTATIONMAP");
}

std::vector<Entity> productsOf(const part21::File& file) {
    const auto leadsTo = [](const Value& reference, std::string_view type) {
        return reference.target() && reference.target()->is(type);
    };
    const bool isLibrary = file.allOf({"IFCPRODUCTDEFINITIONSHAPE", "IFCPRODUCTREPRESENTATION"}).empty();
    std::vector<Entity> products;
    for (const std::string& type : file.types()) {
        const std::vector<Entity> entities = file.all(type);
        const bool known = !ifcClassCalled(type).empty();
        if (!known && (type.starts_with("IFCREL") || type.starts_with("IFCPROPERTY") ||
                       entities[0][IfcRoot::GlobalId].kind() != Value::Kind::Text)) {
            continue;
        }
        for (const Entity& entity : entities) {
            if (known || leadsTo(entity[IfcProduct::Representation], "IFCPRODUCTDEFINITIONSHAPE") ||
                leadsTo(entity[IfcProduct::ObjectPlacement], "IFCLOCALPLACEMENT") ||
                (isLibrary && isShapedType(entity))) {
                products.push_back(entity);
            }
        }
    }
    std::ranges::sort(products, {}, &Entity::index);
    return products;
}

std::pair<Value, Value> facesAndPnIndexOf(const Entity& faceSet) {
    const auto isList = [](const Value& value) { return value.kind() == Value::Kind::List; };
    const Value all = faceSet.attributes();
    const bool polygonal = faceSet.is("IFCPOLYGONALFACESET");
    const std::size_t usual =
        polygonal ? placeOf(IfcPolygonalFaceSet::Faces) : placeOf(IfcTriangulatedIrregularNetwork::CoordIndex);
    // Some drafts of IFC4X3 put `Closed` after the two, and not before.
    const bool early = polygonal ? isList(all[usual - 1]) : isList(all[usual - 1][0]) && !isList(all[usual][0]);
    const std::size_t faces = early ? usual - 1 : usual;
    const Value pnIndex = all[faces + 1]; // in the first release of IFC4, a list of lists that indexes normals
    return {all[faces], pnIndex[0].kind() == Value::Kind::Number ? pnIndex : Value()};
}

std::pair<Value, Value> locationAndDirectionOf(const Entity& gridPlacement) {
    const Value all = gridPlacement.attributes();
    const std::optional<Entity> first = all[0].target(); // IFC4X3 put PlacementRelTo in front
    return first && first->is("IFCVIRTUALGRIDINTERSECTION") ? std::pair(all[0], all[1]) : std::pair(all[1], all[2]);
}

Value bottomFlangeEdgeRadiusOf(const Entity& asymmetricIShape) {
    constexpr auto radius = IfcAsymmetricIShapeProfileDef::BottomFlangeEdgeRadius;
    const bool isIfc2x3 = asymmetricIShape.attributes().size() <= placeOf(radius) + 1; // with a centre of gravity there
    return isIfc2x3 ? Value() : asymmetricIShape[radius];
}

std::span<const OwnAttribute> ownAttributesOf(const Entity& product) {
    static const std::array usual{OwnAttribute{predefinedType}};
    for (std::string_view name = ifcClassCalled(product.type()); !name.empty(); name = ifcSupertypeOf(name)) {
        if (const auto found = attributesOfClasses.find(name); found != attributesOfClasses.end()) {
            return found->second;
        }
    }
    return usual;
}

std::string predefinedTypeOf(const Entity& product, const std::optional<Entity>& type) {
    const std::span<const OwnAttribute> attributes = ownAttributesOf(product);
    const auto found = std::ranges::find(attributes, predefinedType, &OwnAttribute::name);
    const std::size_t place =
        product.is("IFCALIGNMENT") ? placeOf(IfcElement::Tag) : firstOwnAttribute + (found - attributes.begin());
    std::string word = found == attributes.end() ? std::string() : product.attributes()[place].word();
    if (!isTelling(word) && type && type->type().ends_with("TYPE")) { // the styles of doors and windows have none
        word =
            type->attributes()[placeOf(IfcElementType::PredefinedType) + (type->is("IFCFURNITURETYPE") ? 1 : 0)].word();
    }
    return isTelling(word) ? word : std::string();
}

std::string spelling(std::string_view type) {
    if (const std::string_view known = ifcClassCalled(type); !known.empty()) {
        return std::string(known);
    }
    if (const std::string_view typed = type.ends_with("TYPE") ? ifcClassCalled(type.substr(0, type.size() - 4)) : "";
        !typed.empty()) {
        return std::string(typed) + "Type";
    }
    type.remove_prefix(type.starts_with("IFC") ? 3 : 0);
    return "Ifc" + (type.empty() ? std::string() : type.front() + lowered(type.substr(1)));
}

} // namespace lariat::ifc
