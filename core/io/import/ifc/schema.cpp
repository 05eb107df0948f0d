#include "core/io/import/ifc/schema.h"

#include "core/io/import/part21/tokens.h"
#include "core/io/import/text.h"

#include <map>

namespace lariat::ifc {
namespace {

constexpr std::string_view productClasses =
    "Actuator AirTerminal AirTerminalBox AirToAirHeatRecovery Alarm Alignment AlignmentCant AlignmentHorizontal "
    "AlignmentSegment AlignmentVertical Annotation AudioVisualAppliance Beam BeamStandardCase Bearing Boiler Borehole "
    "Bridge BridgePart Building BuildingElement BuildingElementPart BuildingElementProxy BuildingStorey BuiltElement "
    "Burner CableCarrierFitting CableCarrierSegment CableFitting CableSegment CaissonFoundation ChamferEdgeFeature "
    "Chiller Chimney CivilElement Coil Column ColumnStandardCase CommunicationsAppliance Compressor Condenser "
    "Controller ConveyorSegment CooledBeam CoolingTower Course Covering CurtainWall Damper DeepFoundation "
    "DiscreteAccessory DistributionBoard DistributionChamberElement DistributionControlElement DistributionElement "
    "DistributionFlowElement DistributionPort Door DoorStandardCase DuctFitting DuctSegment DuctSilencer "
    "EarthworksCut EarthworksElement EarthworksFill ElectricAppliance ElectricDistributionBoard "
    "ElectricDistributionPoint ElectricFlowStorageDevice ElectricFlowTreatmentDevice ElectricGenerator ElectricMotor "
    "ElectricTimeControl ElectricalElement ElementAssembly EnergyConversionDevice Engine EquipmentElement "
    "EvaporativeCooler Evaporator ExternalSpatialElement Facility FacilityPart FacilityPartCommon Fan Fastener Filter "
    "FireSuppressionTerminal FlowController FlowFitting FlowInstrument FlowMeter FlowMovingDevice FlowSegment "
    "FlowStorageDevice FlowTerminal FlowTreatmentDevice Footing FurnishingElement Furniture GeographicElement "
    "Geomodel Geoslice GeotechnicalStratum Grid HeatExchanger Humidifier ImpactProtectionDevice Interceptor "
    "JunctionBox Kerb Lamp LightFixture LinearElement LinearPositioningElement LiquidTerminal MarineFacility "
    "MarinePart MechanicalFastener MedicalDevice Member MemberStandardCase MobileTelecommunicationsAppliance "
    "MooringDevice MotorConnection NavigationElement OpeningElement OpeningStandardCase Outlet Pavement Pile "
    "PipeFitting PipeSegment Plant Plate PlateStandardCase Project ProjectionElement ProtectiveDevice "
    "ProtectiveDeviceTrippingUnit Proxy Pump Rail Railing Railway RailwayPart Ramp RampFlight Referent ReinforcedSoil "
    "ReinforcingBar ReinforcingMesh Road RoadPart Roof RoundedEdgeFeature SanitaryTerminal Sensor ShadingDevice Sign "
    "Signal Site Slab SlabElementedCase SlabStandardCase SolarDevice SolidStratum Space SpaceHeater SpatialZone "
    "StackTerminal Stair StairFlight StructuralCurveAction StructuralCurveConnection StructuralCurveMember "
    "StructuralCurveMemberVarying StructuralCurveReaction StructuralLinearAction StructuralLinearActionVarying "
    "StructuralPlanarAction StructuralPlanarActionVarying StructuralPointAction StructuralPointConnection "
    "StructuralPointReaction StructuralSurfaceAction StructuralSurfaceConnection StructuralSurfaceMember "
    "StructuralSurfaceMemberVarying StructuralSurfaceReaction SurfaceFeature SwitchingDevice SystemFurnitureElement "
    "Tank Tendon TendonAnchor TendonConduit TrackElement Transformer TransportElement TubeBundle "
    "UnitaryControlElement UnitaryEquipment Valve Vehicle VibrationDamper VibrationIsolator VirtualElement "
    "VoidStratum VoidingFeature Wall WallElementedCase WallStandardCase WasteTerminal WaterStratum Window "
    "WindowStandardCase ";

const std::map<std::string, std::string, std::less<>>& spellings() {
    static const auto table = [] {
        std::map<std::string, std::string, std::less<>> byType;
        for (std::string_view rest = productClasses; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
            const std::string name = "Ifc" + std::string(rest.substr(0, rest.find(' ')));
            byType.emplace(part21::upperCase(name), name);
        }
        return byType;
    }();
    return table;
}

} // namespace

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

std::string predefinedTypeOf(const Entity& product) {
    enum class PredefinedType { OfMost = 8, OfAssemblyOrSpace, OfDoorOrWindow };
    using enum PredefinedType;
    static constexpr std::array meaningless{"NOTDEFINED", "ELEMENT", "COMPLEX", "PARTIAL"};
    const PredefinedType usual = product.isAnyOf({"IFCELEMENTASSEMBLY", "IFCSPACE"}) ? OfAssemblyOrSpace : OfMost;
    const std::string word = product[product.isAnyOf({"IFCDOOR", "IFCWINDOW"}) ? OfDoorOrWindow : usual].word();
    return std::ranges::find(meaningless, word) == meaningless.end() ? word : std::string();
}

bool isProductClass(std::string_view type) {
    return spellings().contains(type);
}

std::string spelling(std::string_view type) {
    if (const auto known = spellings().find(type); known != spellings().end()) {
        return known->second;
    }
    type.remove_prefix(type.starts_with("IFC") ? 3 : 0);
    return "Ifc" + (type.empty() ? std::string() : type.front() + lowered(type.substr(1)));
}

} // namespace lariat::ifc
