#include "core/scene/ifc_classes.h"

#include <QByteArray>

#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace lariat {
namespace {

/// Each class with its direct subtypes. IfcBuiltElement is the later name of IfcBuildingElement.
const std::map<std::string, QByteArray> subtypes{
    {"Beam", "BeamStandardCase"},
    {"BuildingElement", "BuildingElementComponent BuiltElement"},
    {"BuiltElement",
     "Beam Bearing BuildingElementProxy Chimney Column Course Covering CurtainWall DeepFoundation Door "
     "EarthworksElement Footing Kerb Member MooringDevice NavigationElement Pavement Plate Rail Railing "
     "Ramp RampFlight Roof ShadingDevice Slab Stair StairFlight TrackElement Wall Window"},
    {"Column", "ColumnStandardCase"},
    {"DeepFoundation", "CaissonFoundation Pile"},
    {"DistributionControlElement",
     "Actuator Alarm Controller FlowInstrument ProtectiveDeviceTrippingUnit Sensor UnitaryControlElement"},
    {"DistributionElement", "DistributionControlElement DistributionFlowElement"},
    {"DistributionFlowElement",
     "DistributionChamberElement EnergyConversionDevice FlowController FlowFitting FlowMovingDevice "
     "FlowSegment FlowStorageDevice FlowTerminal FlowTreatmentDevice"},
    {"Door", "DoorStandardCase"},
    {"EarthworksElement", "EarthworksFill ReinforcedSoil"},
    {"EdgeFeature", "ChamferEdgeFeature RoundedEdgeFeature"},
    {"Element", "BuildingElement CivilElement DistributionElement ElectricalElement ElementAssembly ElementComponent "
                "EquipmentElement FeatureElement FurnishingElement GeographicElement GeotechnicalElement "
                "TransportationDevice VirtualElement"},
    {"ElementComponent", "BuildingElementPart DiscreteAccessory Fastener ImpactProtectionDevice MechanicalFastener "
                         "ReinforcingElement Sign VibrationDamper VibrationIsolator"},
    {"EnergyConversionDevice",
     "AirToAirHeatRecovery Boiler Burner Chiller Coil Condenser CooledBeam CoolingTower ElectricGenerator "
     "ElectricMotor Engine EvaporativeCooler Evaporator HeatExchanger Humidifier MotorConnection "
     "SolarDevice Transformer TubeBundle UnitaryEquipment"},
    {"ExternalSpatialStructureElement", "ExternalSpatialElement"},
    {"Facility", "Bridge Building MarineFacility Railway Road"},
    {"FacilityPart", "BridgePart FacilityPartCommon MarinePart RailwayPart RoadPart"},
    {"FeatureElement", "FeatureElementAddition FeatureElementSubtraction SurfaceFeature"},
    {"FeatureElementAddition", "ProjectionElement"},
    {"FeatureElementSubtraction", "EarthworksCut EdgeFeature OpeningElement VoidingFeature"},
    {"FlowController", "AirTerminalBox Damper DistributionBoard ElectricDistributionBoard ElectricDistributionPoint "
                       "ElectricTimeControl FlowMeter ProtectiveDevice SwitchingDevice Valve"},
    {"FlowFitting", "CableCarrierFitting CableFitting DuctFitting JunctionBox PipeFitting"},
    {"FlowMovingDevice", "Compressor Fan Pump"},
    {"FlowSegment", "CableCarrierSegment CableSegment ConveyorSegment DuctSegment PipeSegment"},
    {"FlowStorageDevice", "ElectricFlowStorageDevice Tank"},
    {"FlowTerminal",
     "AirTerminal AudioVisualAppliance CommunicationsAppliance ElectricAppliance FireSuppressionTerminal "
     "Lamp LightFixture LiquidTerminal MedicalDevice MobileTelecommunicationsAppliance Outlet "
     "SanitaryTerminal Signal SpaceHeater StackTerminal WasteTerminal"},
    {"FlowTreatmentDevice", "DuctSilencer ElectricFlowTreatmentDevice Filter Interceptor"},
    {"FurnishingElement", "Furniture SystemFurnitureElement"},
    {"GeographicElement", "Plant"},
    {"GeotechnicalAssembly", "Borehole Geomodel Geoslice"},
    {"GeotechnicalElement", "GeotechnicalAssembly GeotechnicalStratum"},
    {"GeotechnicalStratum", "SolidStratum VoidStratum WaterStratum"},
    {"LinearElement", "AlignmentCant AlignmentHorizontal AlignmentSegment AlignmentVertical"},
    {"LinearPositioningElement", "Alignment"},
    {"Member", "MemberStandardCase"},
    {"Object", "Product Project"},
    {"OpeningElement", "OpeningStandardCase"},
    {"Plate", "PlateStandardCase"},
    {"Port", "DistributionPort"},
    {"PositioningElement", "Grid LinearPositioningElement Referent"},
    {"Product", "Annotation Element LinearElement Port PositioningElement Proxy SpatialElement StructuralActivity "
                "StructuralItem"},
    {"ReinforcingElement", "ReinforcingBar ReinforcingMesh Tendon TendonAnchor TendonConduit"},
    {"Slab", "SlabElementedCase SlabStandardCase"},
    {"SpatialElement", "ExternalSpatialStructureElement SpatialStructureElement SpatialZone"},
    {"SpatialStructureElement", "BuildingStorey Facility FacilityPart Site Space"},
    {"StructuralAction", "StructuralCurveAction StructuralPointAction StructuralSurfaceAction"},
    {"StructuralActivity", "StructuralAction StructuralReaction"},
    {"StructuralConnection", "StructuralCurveConnection StructuralPointConnection StructuralSurfaceConnection"},
    {"StructuralCurveAction", "StructuralLinearAction"},
    {"StructuralCurveMember", "StructuralCurveMemberVarying"},
    {"StructuralItem", "StructuralConnection StructuralMember"},
    {"StructuralLinearAction", "StructuralLinearActionVarying"},
    {"StructuralMember", "StructuralCurveMember StructuralSurfaceMember"},
    {"StructuralPlanarAction", "StructuralPlanarActionVarying"},
    {"StructuralReaction", "StructuralCurveReaction StructuralPointReaction StructuralSurfaceReaction"},
    {"StructuralSurfaceAction", "StructuralPlanarAction"},
    {"StructuralSurfaceMember", "StructuralSurfaceMemberVarying"},
    {"TransportationDevice", "TransportElement Vehicle"},
    {"Wall", "WallElementedCase WallStandardCase"},
    {"Window", "WindowStandardCase"},
};

struct IgnoringCase {
    using is_transparent = void;
    bool operator()(std::string_view a, std::string_view b) const {
        return QByteArrayView(a).compare(b, Qt::CaseInsensitive) < 0;
    }
};

const std::map<std::string, std::string, IgnoringCase>& supertypes() {
    static const auto table = [] {
        std::map<std::string, std::string, IgnoringCase> byClass;
        for (const auto& [supertype, classes] : subtypes) {
            for (const QByteArray& name : classes.split(' ')) {
                byClass.emplace("Ifc" + name.toStdString(), "Ifc" + supertype);
            }
        }
        return byClass;
    }();
    return table;
}

} // namespace

std::string_view ifcClassCalled(std::string_view name) {
    const auto found = supertypes().find(name);
    return found == supertypes().end() ? std::string_view() : found->first;
}

std::string_view ifcSupertypeOf(std::string_view ifcClass) {
    const auto found = supertypes().find(ifcClass);
    return found == supertypes().end() ? std::string_view() : found->second;
}

bool isIfcKindOf(std::string_view ifcClass, std::string_view supertype) {
    ifcClass = ifcClassCalled(ifcClass);
    while (!ifcClass.empty() && ifcClass != supertype) {
        ifcClass = ifcSupertypeOf(ifcClass);
    }
    return !ifcClass.empty();
}

bool isPlaceClass(std::string_view ifcClass) {
    constexpr std::array<std::string_view, 7> places{"IfcBuilding", "IfcBuildingStorey", "IfcExternalSpatialElement",
                                                     "IfcSpace",    "IfcSpatialZone",    "IfcVirtualElement",
                                                     "IfcZone"};
    return std::ranges::find(places, ifcClass) != places.end();
}

} // namespace lariat
