#pragma once

#include "core/io/import/part21/value.h"

#include <span>

namespace lariat::ifc {

using part21::Entity;
using part21::placeOf;
using part21::Value;

// The attributes that are read, by entity and under the schema's names, as in `wall[IfcRoot::Name]`. Each value is the
// attribute's place, inherited ones first. A table also serves the supertypes, and the entities named beside it, which
// have the same attributes as far as they go. What the editions of IFC place differently is read by the functions
// below.
// clang-format off

// Products, and their relations.
enum class IfcRoot { GlobalId, OwnerHistory, Name, Description };
enum class IfcProduct { ObjectType = 4, ObjectPlacement, Representation };
enum class IfcElement { Tag = 7 };
enum class IfcSpatialElement { LongName = 7 };
enum class IfcBuildingStorey { Elevation = 9 };
enum class IfcGrid { UAxes = 7, VAxes, WAxes };
enum class IfcProject { UnitsInContext = 8 };
enum class IfcTypeObject { HasPropertySets = 5 };
enum class IfcTypeProduct { RepresentationMaps = 6 };
enum class IfcElementType { PredefinedType = 9 };
enum class IfcRelAssignsToGroup { RelatedObjects = 4, RelatingGroup = 6 };
enum class IfcRelAggregates { RelatingObject = 4, RelatedObjects }; // IfcRelNests
enum class IfcRelContainedInSpatialStructure { RelatedElements = 4, RelatingStructure }; // IfcRelReferencedIn…
enum class IfcRelProjectsElement { RelatingElement = 4, RelatedFeatureElement }; // IfcRelAdheresToElement
enum class IfcRelConnectsPortToElement { RelatingPort = 4, RelatedElement };
enum class IfcRelConnectsWithRealizingElements { RealizingElements = 7 };
enum class IfcRelFillsElement { RelatingOpeningElement = 4, RelatedBuildingElement };
enum class IfcRelVoidsElement { RelatingBuildingElement = 4, RelatedOpeningElement };
enum class IfcRelDefinesByType { RelatedObjects = 4, RelatingType };
enum class IfcRelDefinesByProperties { RelatedObjects = 4, RelatingPropertyDefinition };
enum class IfcRelAssociatesClassification { RelatedObjects = 4, RelatingClassification };
enum class IfcRelAssociatesMaterial { RelatedObjects = 4, RelatingMaterial };

// Properties, units and the map.
enum class IfcPropertySet { HasProperties = 4 };
enum class IfcElementQuantity { Quantities = 5 };
enum class IfcProperty { Name, Description }; // IfcPhysicalQuantity
enum class IfcPropertySingleValue { NominalValue = 2, Unit };
enum class IfcPropertyEnumeratedValue { EnumerationValues = 2, EnumerationReference };
enum class IfcPropertyEnumeration { EnumerationValues = 1, Unit };
enum class IfcPropertyListValue { ListValues = 2, Unit };
enum class IfcPropertyBoundedValue { UpperBoundValue = 2, LowerBoundValue, Unit, SetPointValue };
enum class IfcPropertyTableValue { DefiningValues = 2, DefinedValues, Expression, DefiningUnit, DefinedUnit };
enum class IfcPropertyReferenceValue { PropertyReference = 3 };
enum class IfcComplexProperty { HasProperties = 3 };
enum class IfcQuantityLength { Unit = 2, LengthValue, Formula }; // every other IfcPhysicalSimpleQuantity
enum class IfcPhysicalComplexQuantity { HasQuantities = 2 };
enum class IfcClassificationReference { Identification = 1, Name, ReferencedSource };
enum class IfcClassification { Name = 3 };
enum class IfcUnitAssignment { Units };
enum class IfcDerivedUnit { Elements, UnitType };
enum class IfcDerivedUnitElement { Unit, Exponent };
enum class IfcSIUnit { UnitType = 1, Prefix, Name };
enum class IfcConversionBasedUnit { Name = 2, ConversionFactor };
enum class IfcMeasureWithUnit { ValueComponent, UnitComponent };
enum class IfcMapConversionScaled { SourceCRS, TargetCRS, Eastings, Northings, OrthogonalHeight, XAxisAbscissa, XAxisOrdinate,
                                    Scale, FactorX, FactorY, FactorZ }; // IfcRigidOperation
enum class IfcProjectedCRS { Name, Description, GeodeticDatum, VerticalDatum, MapProjection, MapZone, MapUnit };
enum class IfcGeographicCRS { HeightUnit = 5 };

// Materials and styles.
enum class IfcMaterial { Name };
enum class IfcMaterialProperties { Properties = 2, Material };
enum class IfcExtendedMaterialProperties { Material, ExtendedProperties }; // IFC2X3
enum class IfcGeneralMaterialProperties { Material, MassDensity = 3 }; // IFC2X3
enum class IfcMaterialLayer { Material, Name = 3 }; // a set of layers, a list and a usage also start with what they hold
enum class IfcMaterialProfile { Name, Material = 2 }; // IfcMaterialConstituent, and the sets of either
enum class IfcMaterialDefinitionRepresentation { Representations = 2, RepresentedMaterial };
enum class IfcStyledItem { Item, Styles };
enum class IfcPresentationStyleAssignment { Styles };
enum class IfcPresentationLayerWithStyle { Name, AssignedItems = 2, LayerStyles = 7 };
enum class IfcSurfaceStyle { Name, Side, Styles };
enum class IfcSurfaceStyleRendering { SurfaceColour, Transparency, DiffuseColour };
enum class IfcShapeAspect { ShapeRepresentations, Name };
enum class IfcSurfaceStyleWithTextures { Textures };
enum class IfcSurfaceTexture { RepeatS, RepeatT, Mode, TextureTransform }; // IFC2X3 has a TextureType for the Mode
enum class IfcIndexedTriangleTextureMap { MappedTo = 1, TexCoords, TexCoordIndex }; // IfcIndexedPolygonalTextureMap
enum class IfcTextureCoordinateIndicesWithVoids { TexCoordIndex, TexCoordsOf, InnerTexCoordIndices };
enum class IfcColourRgb { Red = 1, Green, Blue };
enum class IfcColourRgbList { ColourList };
enum class IfcIndexedColourMap { MappedTo, Opacity, Colours, ColourIndex };

// Representations and placements.
enum class IfcProductRepresentation { Representations = 2 };
enum class IfcRepresentation { ContextOfItems, RepresentationIdentifier, RepresentationType, Items };
enum class IfcRepresentationContext { ContextIdentifier, ContextType };
enum class IfcGeometricRepresentationSubContext { TargetView = 8 };
enum class IfcMappedItem { MappingSource, MappingTarget };
enum class IfcRepresentationMap { MappingOrigin, MappedRepresentation };
enum class IfcLocalPlacement { PlacementRelTo, RelativePlacement };
enum class IfcLinearPlacement { RelativePlacement = 1, CartesianPosition };
enum class IfcVirtualGridIntersection { IntersectingAxes, OffsetDistances };
enum class IfcGridAxis { AxisCurve = 1, SameSense };
enum class IfcAxis2Placement2D { Location, RefDirection };
enum class IfcAxis2Placement3D { Location, Axis, RefDirection }; // IfcAxis1Placement, IfcAxis2PlacementLinear
enum class IfcCartesianTransformationOperator2DnonUniform { Scale2 = 4 };
enum class IfcCartesianTransformationOperator3DnonUniform { Axis1, Axis2, LocalOrigin, Scale, Axis3, Scale2, Scale3 };
enum class IfcCartesianPoint { Coordinates };
enum class IfcCartesianPointList { CoordList }; // IfcTextureVertexList
enum class IfcDirection { DirectionRatios };
enum class IfcVector { Orientation, Magnitude };

// Curves and surfaces.
enum class IfcLine { Pnt, Dir };
enum class IfcEllipse { Position, SemiAxis1, SemiAxis2 }; // IfcCircle
enum class IfcPolyline { Points };
enum class IfcIndexedPolyCurve { Points, Segments };
enum class IfcTrimmedCurve { BasisCurve, Trim1, Trim2, SenseAgreement, MasterRepresentation };
enum class IfcCompositeCurve { Segments };
enum class IfcReparametrisedCompositeCurveSegment { SameSense = 1, ParentCurve, ParamLength };
enum class IfcRationalBezierCurve { WeightsData = 5 };
enum class IfcRationalBSplineCurveWithKnots { Degree, ControlPointsList, KnotMultiplicities = 5, Knots, WeightsData = 8 };
enum class IfcOffsetCurve3D { BasisCurve, Distance, SelfIntersect, RefDirection }; // IfcOffsetCurve2D
enum class IfcSurfaceCurve { Curve3D };
enum class IfcPcurve { BasisSurface, ReferenceCurve };
enum class IfcElementarySurface { Position };
enum class IfcCylindricalSurface { Radius = 1 }; // IfcSphericalSurface
enum class IfcToroidalSurface { MajorRadius = 1, MinorRadius };
enum class IfcSurfaceOfLinearExtrusion { SweptCurve, Position, ExtrudedDirection };
enum class IfcSurfaceOfRevolution { Position = 1, AxisPosition };
enum class IfcRationalBSplineSurfaceWithKnots { UDegree, VDegree, ControlPointsList, UMultiplicities = 7,
                                                VMultiplicities, UKnots, VKnots, WeightsData = 12 };
enum class IfcRectangularTrimmedSurface { BasisSurface, U1, V1, U2, V2, Usense, Vsense };
enum class IfcCurveBoundedPlane { BasisSurface, OuterBoundary, InnerBoundaries }; // any bounded surface has that basis

// Alignments.
enum class IfcAlignmentSegment { DesignParameters = 7 };
enum class IfcAlignmentHorizontalSegment { StartPoint = 2, StartDirection, StartRadiusOfCurvature, EndRadiusOfCurvature,
                                           SegmentLength, PredefinedType = 8 };
enum class IfcAlignmentVerticalSegment { StartDistAlong = 2, HorizontalLength, StartHeight, StartGradient, EndGradient,
                                         PredefinedType = 8 };
enum class IfcCurveSegment { Placement = 1, SegmentStart, SegmentLength, ParentCurve };
enum class IfcSpiral { Position, FirstTerm }; // the further terms follow, down to the constant one
enum class IfcPolynomialCurve { CoefficientsX = 1, CoefficientsY };
enum class IfcGradientCurve { Segments, BaseCurve = 2, EndPoint }; // IfcSegmentedReferenceCurve
enum class IfcOffsetCurveByDistances { BasisCurve, OffsetValues };
enum class IfcPointByDistanceExpression { DistanceAlong, OffsetLateral, OffsetVertical, OffsetLongitudinal, BasisCurve };
enum class IfcSectionedSolidHorizontal { Directrix, CrossSections, CrossSectionPositions };
enum class IfcSectionedSurface { Directrix, CrossSectionPositions, CrossSections };
enum class IfcOpenCrossProfileDef { HorizontalWidths = 2, Widths, Slopes, Tags, OffsetPoint };

// Solids and faces.
enum class IfcExtrudedAreaSolidTapered { SweptArea, Position, ExtrudedDirection, Depth, EndSweptArea };
enum class IfcRevolvedAreaSolid { Position = 1, Axis, Angle };
enum class IfcSweptDiskSolidPolygonal { Directrix, Radius, InnerRadius, StartParam, EndParam, FilletRadius };
enum class IfcFixedReferenceSweptAreaSolid { SweptArea, Position, Directrix, StartParam, EndParam, FixedReference };
enum class IfcSurfaceCurveSweptAreaSolid { ReferenceSurface = 5 };
enum class IfcSectionedSpine { CrossSections = 1, CrossSectionPositions };
enum class IfcBlock { Position, XLength, YLength, ZLength }; // IfcRectangularPyramid
enum class IfcRightCircularCylinder { Height = 1, Radius }; // IfcRightCircularCone
enum class IfcSphere { Radius = 1 };
enum class IfcCsgSolid { TreeRootExpression }; // IfcGeometricSet
enum class IfcBooleanResult { Operator, FirstOperand, SecondOperand };
enum class IfcPolygonalBoundedHalfSpace { BaseSurface, AgreementFlag, Position, PolygonalBoundary };
enum class IfcFacetedBrepWithVoids { Outer, Voids }; // IfcAdvancedBrepWithVoids
enum class IfcShellBasedSurfaceModel { SbsmBoundary }; // IfcFaceBasedSurfaceModel
enum class IfcConnectedFaceSet { CfsFaces };
enum class IfcFaceSurface { Bounds, FaceSurface, SameSense };
enum class IfcFaceBound { Bound, Orientation };
enum class IfcPolyLoop { Polygon }; // IfcEdgeLoop, IfcVertexLoop
enum class IfcEdgeCurve { EdgeStart, EdgeEnd, EdgeGeometry, SameSense };
enum class IfcOrientedEdge { EdgeElement = 2, Orientation }; // IfcSubedge
enum class IfcVertexPoint { VertexGeometry };
enum class IfcTriangulatedIrregularNetwork { Coordinates, Normals, Closed, CoordIndex, PnIndex, Flags };
enum class IfcPolygonalFaceSet { Coordinates, Closed, Faces, PnIndex };
enum class IfcIndexedPolygonalFaceWithVoids { CoordIndex, InnerCoordIndices };

// Profiles.
enum class IfcArbitraryProfileDefWithVoids { OuterCurve = 2, InnerCurves };
enum class IfcCenterLineProfileDef { Curve = 2, Thickness };
enum class IfcCompositeProfileDef { Profiles = 2 };
enum class IfcDerivedProfileDef { ParentProfile = 2, Operator };
enum class IfcParameterizedProfileDef { Position = 2 };
enum class IfcRoundedRectangleProfileDef { XDim = 3, YDim, RoundingRadius };
enum class IfcRectangleHollowProfileDef { XDim = 3, YDim, WallThickness, InnerFilletRadius, OuterFilletRadius };
enum class IfcCircleHollowProfileDef { Radius = 3, WallThickness };
enum class IfcEllipseProfileDef { SemiAxis1 = 3, SemiAxis2 };
enum class IfcTrapeziumProfileDef { BottomXDim = 3, TopXDim, YDim, TopXOffset };
enum class IfcIShapeProfileDef { OverallWidth = 3, OverallDepth, WebThickness, FlangeThickness, FilletRadius,
                                 FlangeEdgeRadius, FlangeSlope };
enum class IfcAsymmetricIShapeProfileDef { BottomFlangeWidth = 3, BottomFlangeThickness = 6, BottomFlangeFilletRadius,
                                           TopFlangeWidth, TopFlangeThickness, TopFlangeFilletRadius,
                                           BottomFlangeEdgeRadius, BottomFlangeSlope, TopFlangeEdgeRadius, TopFlangeSlope };
enum class IfcLShapeProfileDef { Depth = 3, Width, Thickness, FilletRadius, EdgeRadius, LegSlope };
enum class IfcTShapeProfileDef { Depth = 3, FlangeWidth, WebThickness, FlangeThickness, FilletRadius, FlangeEdgeRadius,
                                 WebEdgeRadius, WebSlope, FlangeSlope };
enum class IfcUShapeProfileDef { Depth = 3, FlangeWidth, WebThickness, FlangeThickness, FilletRadius, EdgeRadius,
                                 FlangeSlope }; // IfcZShapeProfileDef
enum class IfcCShapeProfileDef { Depth = 3, Width, WallThickness, Girth, InternalFilletRadius };
enum class IfcCraneRailAShapeProfileDef { OverallHeight = 3, BaseWidth2, Radius, HeadWidth, HeadDepth2, HeadDepth3,
                                          WebThickness, BaseWidth4, BaseDepth1, BaseDepth2, BaseDepth3 };
enum class IfcCraneRailFShapeProfileDef { OverallHeight = 3, HeadWidth, Radius, HeadDepth2, HeadDepth3, WebThickness,
                                          BaseDepth1, BaseDepth2 };
// clang-format on

/// Whether it is a type, such as an IfcDoorType, with shapes for its occurrences.
[[nodiscard]] bool isShapedType(const Entity& entity);

/// The project and all that can stand in it, in the file's order. Those of a class that is not known are told by their
/// shapes and placements. In a library, where no product has a shape, the types stand in for them.
[[nodiscard]] std::vector<Entity> productsOf(const part21::File& file);

/// The CoordIndex or Faces of a tessellated set, and its PnIndex.
[[nodiscard]] std::pair<Value, Value> facesAndPnIndexOf(const Entity& faceSet);
/// The PlacementLocation and PlacementRefDirection of an IfcGridPlacement.
[[nodiscard]] std::pair<Value, Value> locationAndDirectionOf(const Entity& gridPlacement);
[[nodiscard]] Value bottomFlangeEdgeRadiusOf(const Entity& asymmetricIShape);

/// An attribute that a class of products adds. One without a name is not worth showing.
struct OwnAttribute {
    std::string_view name{};
    std::string_view measure{}; ///< the upper-case type of a number
};
inline constexpr std::string_view predefinedType = "PredefinedType";
inline constexpr std::size_t firstOwnAttribute = placeOf(IfcElement::Tag) + 1;

/// From `firstOwnAttribute` on. In an earlier edition the list may end sooner.
[[nodiscard]] std::span<const OwnAttribute> ownAttributesOf(const Entity& product);
/// Its own, or else its type's. Empty if neither has one.
[[nodiscard]] std::string predefinedTypeOf(const Entity& product, const std::optional<Entity>& type);

/// The IfcWallStandardCase of IFCWALLSTANDARDCASE. A class that is not known keeps one capital after "Ifc".
[[nodiscard]] std::string spelling(std::string_view type);

} // namespace lariat::ifc
