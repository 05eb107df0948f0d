#pragma once

/// The attributes that are read, by entity and under the names of ISO 10303's resources, as in
/// `item[schema::StyledItem::Styles]`. Each value is the attribute's place, inherited ones first. A table also serves
/// the supertypes, and the entities named beside it. `Entity::part` has only its own attributes, which `Own...` tables
/// place.
namespace lariat::step::schema {

// clang-format off
enum class Product { Id, Name, Description, FrameOfReference };
enum class ProductDefinitionFormation { OfProduct = 2 };
enum class ProductDefinition { Formation = 2, FrameOfReference, DocumentationIds }; // ..._WITH_ASSOCIATED_DOCUMENTS
enum class AssemblyUsage { Id, Name, Description, Relating, Related, ReferenceDesignator, UpperUsage, NextUsage }; // SPECIFIED_HIGHER_...
enum class PropertyDefinition { Name, Description, Definition }; // SHAPE_ASPECT
enum class ShapeDefinitionRepresentation { Definition, UsedRepresentation }; // PROPERTY_DEFINITION_REPRESENTATION
enum class ContextDependentShapeRepresentation { RepresentationRelation, RepresentedProductRelation };
enum class Document { Id, Name };
enum class AppliedDocumentReference { AssignedDocument, Source, Items };
enum class DocumentProductEquivalence { RelatingDocument = 2, RelatedProduct };
enum class AppliedExternalIdentificationAssignment { AssignedId, Role, Source, Items };
enum class ExternalSource { SourceId };

enum class Representation { Name, Items, ContextOfItems };
enum class RepresentationRelationship { Rep1 = 2, Rep2, TransformationOperator };
enum class ItemDefinedTransformation { TransformItem1 = 2, TransformItem2 };
enum class MappedItem { Name, MappingSource, MappingTarget };
enum class RepresentationMap { MappingOrigin, MappedRepresentation };
enum class Axis2Placement3D { Location = 1, Axis, RefDirection };
enum class CartesianPoint { Coordinates = 1 }; // DIRECTION
enum class MeasureWithUnit { ValueComponent, UnitComponent };
enum class MeasureRepresentationItem { ValueComponent = 1, UnitComponent };
enum class DescriptiveRepresentationItem { Name, Description }; // any item with one value has it there
enum class DerivedUnit { Elements };
enum class DerivedUnitElement { Unit, Exponent };
enum class OwnConversionBasedUnit { ConversionFactor = 1 };
enum class OwnSiUnit { Prefix };
enum class OwnContext { Units, Uncertainty = 0 }; // GLOBAL_UNIT_... and GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT
enum class OwnRelationship { TransformationOperator };

enum class BrepWithVoids { Outer = 1, Voids };
enum class OwnBrep { Outer, Voids = 0 }; // MANIFOLD_SOLID_BREP and BREP_WITH_VOIDS
enum class GeometricSet { Elements = 1 }; // surface models, shells, and tessellated solids
enum class OrientedFace { Element = 2, Orientation }; // oriented shells
enum class SurfaceCurve { Curve3D = 1 };
enum class TriangulatedSurfaceSet { Coordinates = 1, Normals = 3, Pnindex };
enum class TriangulatedFace { Pnindex = 5 };
enum class CoordinatesList { PositionCoords = 2 };

enum class StyledItem { Styles = 1, Item, StyleContext = 4 }; // PRESENTATION_LAYER_ASSIGNMENT has its items as Item
enum class PresentationStyleByContext { Styles, StyleContext };
enum class SurfaceStyleUsage { Side, Style };
enum class SurfaceSideStyle { Styles = 1 }; // FILL_AREA_STYLE
enum class SurfaceStyleFillArea { FillArea };
enum class FillAreaStyleColour { FillColour = 1 };
enum class SurfaceStyleRendering { SurfaceColour = 1, Properties };
enum class SurfaceStyleTransparent { Transparency };
enum class ColourRgb { Name, Red, Green, Blue };
enum class Invisibility { InvisibleItems };
// clang-format on

} // namespace lariat::step::schema
