#include "tests/core/io/import/ifc_models.h"

#include <QTest>

#include <numbers>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double pi = std::numbers::pi;
constexpr double fillet = 1 - pi / 4; ///< the area that rounding takes off a right angle, at a radius of one

const QByteArray origin = IfcText::at("0,0,0");
const QByteArray origin2d = "<Axis2Placement2D([0,0],$)>";

QByteArray profile(const QByteArray& kind, const QByteArray& sizes, const QByteArray& position = origin2d) {
    return '<' + kind + "ProfileDef(.AREA.,$," + position + ',' + sizes + ")>";
}
QByteArray inside(const QByteArray& curve) {
    return "<ArbitraryClosedProfileDef(.AREA.,$," + curve + ")>";
}
QByteArray polyline(const QByteArray& points) {
    return "<Polyline((" + points + "))>";
}
QByteArray segment(const QByteArray& curve, const QByteArray& sense = ".T.") {
    return "<CompositeCurveSegment(.CONTINUOUS.," + sense + ',' + curve + ")>";
}
QByteArray composite(const QByteArrayList& segments) {
    return "<CompositeCurve((" + segments.join(',') + "),.F.)>";
}
QByteArray trimmedTo(const QByteArray& curve, const QByteArray& from, const QByteArray& to,
                     const QByteArray& sense = ".T.") {
    const auto trim = [](const QByteArray& at) { return at.startsWith('[') ? at : "IFCPARAMETERVALUE(" + at + ')'; };
    return "<TrimmedCurve(" + curve + ",(" + trim(from) + "),(" + trim(to) + ")," + sense + ",.UNSPECIFIED.)>";
}
QByteArray boolean(const QByteArray& operation, const QByteArray& first, const QByteArray& second) {
    return "<BooleanResult(." + operation + ".," + first + ',' + second + ")>";
}
QByteArray shell(const QByteArray& kind, const QByteArrayList& loops) {
    QByteArrayList faces;
    for (const QByteArray& loop : loops) {
        faces.append("<Face((<FaceOuterBound(<PolyLoop((" + loop + "))>,.T.)>))>");
    }
    return '<' + kind + "((" + faces.join(',') + "))>";
}
/// With its right angle at (`from`, `from`, `from`).
QByteArrayList tetrahedron(const QByteArray& from, const QByteArray& to) {
    const auto at = [&](int axis) {
        return '[' + (axis == 0 ? to : from) + ',' + (axis == 1 ? to : from) + ',' + (axis == 2 ? to : from) + ']';
    };
    const auto face = [&](int a, int b, int c) { return at(a) + ',' + at(b) + ',' + at(c); };
    return {face(3, 1, 0), face(3, 0, 2), face(3, 2, 1), face(0, 1, 2)};
}

void columns() {
    QTest::addColumn<QByteArray>("item");
    QTest::addColumn<double>("size");
    QTest::addColumn<Box>("box");
}
void row(const char* name, const QByteArray& item, double size, const Box& box) {
    QTest::newRow(name) << item << size << box;
}

/// Checks the bounds of the row's item, and gives its volume, or its area.
double measure(const QByteArray& item, bool area = false) {
    IfcText ifc;
    ifc.element("Member", "It", item);
    const Building building(ifc);
    QFETCH(Box, box);
    const Box got = building.bounds("It");
    [&] {
        QCOMPARE(building.warnings, "");
        QVERIFY2(glm::distance(got.min, box.min) + glm::distance(got.max, box.max) < 0.006,
                 qPrintable(QString::asprintf("%g %g %g to %g %g %g", got.min.x, got.min.y, got.min.z, got.max.x,
                                              got.max.y, got.max.z)));
    }();
    return area ? areaOf(building.mesh("It")) : building.volume("It");
}

/// Chords that stray by 2 mm lose this much of shapes that are a metre or so across.
void verifySize(double got) {
    QFETCH(double, size);
    QVERIFY2(std::abs(got / size - 1) < 0.007, qPrintable(QString("%1, not %2").arg(got).arg(size)));
}

} // namespace

class IfcShapesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parametricProfiles_data();
    void parametricProfiles();
    void curvesAndDerivedProfiles_data();
    void curvesAndDerivedProfiles() { parametricProfiles(); }
    void sweeps_data();
    void sweeps();
    void facesAndPrimitives_data();
    void facesAndPrimitives() { sweeps(); }
    void booleans_data();
    void booleans() { sweeps(); }
    void surfaces_data();
    void surfaces();
    void keepsEdgesSharpAndRoundFacesSmooth();
};

void IfcShapesTest::parametricProfiles_data() {
    columns();
    const auto add = [](const char* name, const QByteArray& kind, const QByteArray& sizes, double area,
                        double width = 2, double depth = 4) {
        row(name, profile(kind, sizes), area, {{-width / 2, -depth / 2, 0}, {width / 2, depth / 2, 1}});
    };
    const double slope = std::tan(glm::radians(8.0));
    add("rectangle", "Rectangle", "2.,4.", 8);
    add("rounded rectangle", "RoundedRectangle", "2.,4.,0.8", 8 - 4 * 0.64 * fillet);
    add("stadium", "RoundedRectangle", "2.,4.,1.", 4 + pi);
    add("hollow rectangle", "RectangleHollow", "2.,4.,0.2,0.4,0.6", 8 - 1.6 * 3.6 - 4 * (0.36 - 0.16) * fillet);
    add("circle", "Circle", "1.", pi, 2, 2);
    add("tube", "CircleHollow", "1.,0.1", pi * 0.19, 2, 2);
    add("ellipse", "Ellipse", "1.,2.", 2 * pi);
    add("trapezium", "Trapezium", "2.,1.,4.,0.25", 6);
    add("leaning trapezium", "Trapezium", "2.,1.,4.,3.", 6, 4);
    add("I", "IShape", "2.,4.,0.2,0.3,$,$,$", 1.2 + 0.68);
    add("I, rounded", "IShape", "2.,4.,0.2,0.3,0.4,0.2,$", 1.88 + 4 * (0.16 - 0.04) * fillet);
    add("I, sloped", "IShape", "2.,4.,0.2,0.3,$,$,8.", 1.88);
    add("asymmetric I", "AsymmetricIShape", "2.,4.,0.2,0.3,0.3,1.,0.5,$,$,$,$,$", 0.6 + 0.5 + 0.64 + 0.18 * fillet);
    add("L", "LShape", "4.,2.,0.3,0.5,0.2,$", 1.2 + 0.51 + (0.25 - 0.08) * fillet);
    add("L, equal", "LShape", "4.,$,0.3,$,$,$", 1.2 + 1.11, 4);
    add("T", "TShape", "4.,2.,0.2,0.3,0.4,0.2,0.05,$,$", 0.6 + 0.74 + 2 * (0.16 - 0.04 - 0.0025) * fillet);
    add("T, sloped", "TShape", "4.,2.,0.2,0.3,$,$,$,$,8.", 0.6 + 0.74 - 0.09 * slope);
    add("U", "UShape", "4.,2.,0.2,0.3,0.4,0.2,$", 0.8 + 1.08 + 2 * (0.16 - 0.04) * fillet);
    add("U, sloped", "UShape", "4.,2.,0.2,0.3,$,$,8.", 0.8 + 3.6 * (0.3 - 0.1 * slope));
    add("C", "CShape", "4.,2.,0.2,0.8,0.3", 8 - 1.6 * 3.6 - 0.2 * 2.4 - 4 * (0.25 - 0.09) * fillet);
    add("Z", "ZShape", "4.,2.,0.2,0.3,0.4,0.2", 0.8 + 1.08 + 2 * (0.16 - 0.04) * fillet, 3.8);
    add("crane rail A", "CraneRailAShape", "4.,2.,$,1.,1.,0.8,0.4,1.,0.6,0.4,0.2,$", 0.3 + 0.3 + 1.6 + 0.54);
    add("crane rail F", "CraneRailFShape", "4.,2.,$,1.,0.8,0.4,0.6,0.4,$", 0.8 + 1.6 + 1.44);
    row("placed", profile("Rectangle", "2.,4.", "<Axis2Placement2D([5,0],{0,1})>"), 8, {{3, -1, 0}, {7, 1, 1}});
}

void IfcShapesTest::parametricProfiles() {
    QFETCH(QByteArray, item);
    verifySize(measure("<ExtrudedAreaSolid(" + item + ',' + origin + ",{0,0,1},1.)>"));
}

void IfcShapesTest::curvesAndDerivedProfiles_data() {
    columns();
    const QByteArray circle = "<Circle(" + origin2d + ",1.)>";
    const QByteArray diameter = polyline("[-1,0],[1,0]");
    const QByteArray triangle = inside(polyline("[0,0],[2,0],[0,1],[0,0]"));
    const auto halfDisc = [&](const char* name, const QByteArrayList& segments) {
        row(name, inside(composite(segments)), pi / 2, {{-1, 0, 0}, {1, 1, 1}});
    };
    row("clockwise, unclosed, with repeats", inside(polyline("[0,0],[0,1],[0,1],[2,0]")), 1, {{0, 0, 0}, {2, 1, 1}});
    row("voids",
        "<ArbitraryProfileDefWithVoids(.AREA.,$," + polyline("[-2,-2],[4,-2],[4,2],[-2,2],[-2,-2]") + ",(" + circle +
            ',' + polyline("[2,0],[3,0],[2,1],[2,0]") + "))>",
        23.5 - pi, {{-2, -2, 0}, {4, 2, 1}});
    halfDisc("arc in degrees", {segment(trimmedTo(circle, "0.", "180.")), segment(diameter)});
    halfDisc("arc past a full turn", {segment(trimmedTo(circle, "360.", "-180.")), segment(diameter)});
    halfDisc("arc by points", {segment(trimmedTo(circle, "[1,0]", "[-1,0]")), segment(diameter)});
    halfDisc("arc against its sense", {segment(trimmedTo(circle, "180.", "0.", ".F."), ".F."), segment(diameter)});
    halfDisc("wrong senses", {segment(polyline("[0,0],[-1,0]")), segment(polyline("[1,0],[0,0]")),
                              segment(trimmedTo(circle, "0.", "180."))});
    halfDisc("with an arc of no length", {segment(trimmedTo(circle, "0.", "180.")),
                                          segment(trimmedTo(circle, "[-1,0]", "[-1,0]")), segment(diameter)});
    halfDisc("trimmed line", {segment(trimmedTo(circle, "0.", "180.")),
                              segment(trimmedTo("<Line([-3,0],<Vector({1,0},2.)>)>", "1.", "2."))});
    halfDisc("trimmed polyline", {segment(trimmedTo(circle, "0.", "180.")),
                                  segment(trimmedTo(polyline("[-5,5],[-2,0],[2,0]"), "1.25", "[1,0]"))});
    halfDisc("rational B-spline", {segment("<RationalBSplineCurveWithKnots(2,([1,0],[1,1],[0,1],[-1,1],[-1,0]),."
                                           "UNSPECIFIED.,.F.,.F.,(3,2,3),(0.,1.,2.),"
                                           ".UNSPECIFIED.,(1.,0.70710678,1.,0.70710678,1.))>"),
                                   segment(diameter)});
    row("full turn", inside(trimmedTo(circle, "0.", "360.")), pi, {{-1, -1, 0}, {1, 1, 1}});
    row("elliptic sector",
        inside(composite({segment(trimmedTo("<Ellipse(" + origin2d + ",2.,1.)>", "0.", "[1,0.8660254]")),
                          segment(polyline("[1,0.8660254],[0,0],[2,0]"))})),
        pi / 3, {{0, 0, 0}, {2, 0.866, 1}});
    row("B-spline parabola",
        inside(composite(
            {segment(
                 "<BSplineCurveWithKnots(2,([1,0],[0,2],[-1,0]),.UNSPECIFIED.,.F.,.F.,(3,3),(0.,1.),.UNSPECIFIED.)>"),
             segment(diameter)})),
        4.0 / 3, {{-1, 0, 0}, {1, 1, 1}});
    row("Bezier parabola", inside("<BezierCurve(2,([1,0],[0,2],[-1,0]),.UNSPECIFIED.,.F.,.F.)>"), 4.0 / 3,
        {{-1, 0, 0}, {1, 1, 1}});
    row("indexed, three quarters",
        inside("<IndexedPolyCurve(<CartesianPointList2D(((1.,0.),(0.,1.),(0.,-1.),(0.,0.)))>,"
               "(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,4,1))),.F.)>"),
        0.75 * pi, {{-1, -1, 0}, {1, 1, 1}});
    row("offset", inside("<OffsetCurve2D(" + circle + ",-1.,.F.)>"), 4 * pi, {{-2, -2, 0}, {2, 2, 1}});
    row("centre line", "<CenterLineProfileDef(.AREA.,$," + polyline("[0,0],[2,0],[2,1]") + ",0.2)>", 0.6,
        {{0, -0.1, 0}, {2.1, 1, 1}});
    row("composite",
        "<CompositeProfileDef(.AREA.,$,(" + triangle + ',' +
            profile("Rectangle", "1.,1.", "<Axis2Placement2D([4,0],$)>") + "),$)>",
        2, {{0, -0.5, 0}, {4.5, 1, 1}});
    row("mirrored", "<MirroredProfileDef(.AREA.,$," + triangle + ",*,$)>", 1, {{-2, 0, 0}, {0, 1, 1}});
    row("derived",
        "<DerivedProfileDef(.AREA.,$," + triangle +
            ",<CartesianTransformationOperator2DnonUniform({0,1},{1,0},[1,0],2.,3.)>,$)>",
        6, {{1, 0, 0}, {4, 4, 1}});
}

void IfcShapesTest::sweeps_data() {
    columns();
    const QByteArray square = profile("Rectangle", "2.,2.");
    const QByteArray aside = "<Axis2Placement2D([3,0],$)>";
    const QByteArray aboutY = ",<Axis1Placement([0,0,0],{0,1,0})>,";
    const QByteArray elbow = polyline("[0,0,0],[5,0,0],[5,5,0]");
    const QByteArray circle = "<Circle(" + origin + ",5.)>";
    const QByteArray flag = inside(polyline("[0,0],[2,0],[2,1],[0,1],[0,0]"));
    row("oblique extrusion", "<ExtrudedAreaSolid(" + square + ',' + origin + ",{3,0,4},5.)>", 16,
        {{-1, -1, 0}, {4, 1, 4}});
    row("downward, placed",
        "<ExtrudedAreaSolid(" + square + ',' + IfcText::at("1,0,0", "{1,0,0},{0,1,0}") + ",{0,0,-1},3.)>", 12,
        {{-2, -1, -1}, {1, 1, 1}});
    row("tapered square",
        "<ExtrudedAreaSolidTapered(" + square + ',' + origin + ",{0,0,1},3.," + profile("Rectangle", "4.,4.") + ")>",
        28, {{-2, -2, 0}, {2, 2, 3}});
    row("tapered tube",
        "<ExtrudedAreaSolidTapered(" + profile("CircleHollow", "1.,0.5") + ',' + origin + ",{0,0,1},3.," +
            profile("CircleHollow", "4.,2.") + ")>",
        21 * pi * 0.75, {{-4, -4, 0}, {4, 4, 3}});
    row("tapered, unlike corners",
        "<ExtrudedAreaSolidTapered(" + flag + ',' + origin + ",{0,0,1},3.," +
            inside(polyline("[0,0],[2,0],[4,0],[4,2],[0,2],[0,0]")) + ")>",
        14, {{0, 0, 0}, {4, 2, 3}});
    row("quarter revolution",
        "<RevolvedAreaSolid(" + profile("Rectangle", "2.,2.", aside) + ',' + origin + aboutY + "90.)>", 6 * pi,
        {{0, -1, -4}, {4, 1, 0}});
    row("torus", "<RevolvedAreaSolid(" + profile("Circle", "1.", aside) + ',' + origin + aboutY + "360.)>", 6 * pi * pi,
        {{-4, -1, -4}, {4, 1, 4}});
    row("revolution on its axis", "<RevolvedAreaSolid(" + flag + ',' + origin + aboutY + "180.)>", 2 * pi,
        {{-2, 0, -2}, {2, 1, 0}});
    row("tapered revolution",
        "<RevolvedAreaSolidTapered(" + profile("Rectangle", "2.,2.", aside) + ',' + origin + aboutY + "90.," +
            profile("Rectangle", "2.,4.", aside) + ")>",
        9 * pi, {{0, -2, -4}, {4, 2, 0}});
    row("mitred pipe", "<SweptDiskSolid(" + elbow + ",1.,0.5,$,$)>", 7.5 * pi, {{0, -1, -1}, {6, 5, 1}});
    row("part of a path", "<SweptDiskSolid(" + elbow + ",1.,$,0.5,1.5)>", 5 * pi, {{2.5, -1, -1}, {6, 2.5, 1}});
    row("path from 0 to 1", "<SweptDiskSolid(" + elbow + ",1.,$,0.,1.)>", 10 * pi, {{0, -1, -1}, {6, 5, 1}});
    row("path out of a plane", "<SweptDiskSolid(" + polyline("[0,0,0],[5,0,0],[5,5,0],[5,5,5]") + ",1.,$,$,$)>",
        15 * pi, {{0, -1, -1}, {6, 6, 5}});
    row("filleted path", "<SweptDiskSolidPolygonal(" + elbow + ",1.,$,$,$,2.)>", (6 + pi) * pi,
        {{0, -1, -1}, {6, 5, 1}});
    row("disk on an arc", "<SweptDiskSolid(" + circle + ",1.,$,0.,90.)>", 2.5 * pi * pi, {{0, 0, -1}, {6, 6, 1}});
    const QByteArray lastQuarter = trimmedTo(circle, "270.", "0.");
    for (const QByteArray range : {"0.,360.", "0.,1.57", "270.,359.9999", "270.,0."}) {
        row("trimmed path, " + range, "<SweptDiskSolid(" + lastQuarter + ",1.,$," + range + ")>", 2.5 * pi * pi,
            {{0, -6, -1}, {6, 0, 1}});
    }
    row("ring", "<SweptDiskSolid(" + circle + ",1.,$,$,$)>", 10 * pi * pi, {{-6, -6, -1}, {6, 6, 1}});
    row("fixed reference", "<FixedReferenceSweptAreaSolid(" + flag + ',' + origin + ',' + elbow + ",$,$,{0,0,1})>", 22,
        {{0, -1, 0}, {6, 5, 2}});
    row("on a plane",
        "<SurfaceCurveSweptAreaSolid(" + flag + ',' + origin + ',' + trimmedTo(circle, "0.", "90.") + ",$,$,<Plane(" +
            origin + ")>)>",
        5.5 * pi, {{0, 0, 0}, {6, 6, 2}});
    const QByteArray arc = trimmedTo("<Circle(" + origin2d + ",5.)>", "0.", "90.");
    row("on an extruded curve",
        "<SurfaceCurveSweptAreaSolid(" + flag + ',' + origin + ',' + arc +
            ",0.,90.,<SurfaceOfLinearExtrusion(<ArbitraryOpenProfileDef(.CURVE.,$," + arc + ")>," + origin +
            ",{0,0,1},1.)>)>",
        6 * pi, {{0, 0, -1}, {7, 7, 0}});
    row("on a cylinder",
        "<SurfaceCurveSweptAreaSolid(" + flag + ',' + origin + ',' + circle + ",0.,90.,<CylindricalSurface(" + origin +
            ",5.)>)>",
        6 * pi, {{0, 0, -1}, {7, 7, 0}});
    row("sectioned spine",
        "<SectionedSpine(" + composite({segment(polyline("[0,0,0],[0,0,3]"))}) + ",(" + square + ',' +
            profile("Rectangle", "4.,4.") + "),(" + origin + ',' + IfcText::at("0,0,3") + "))>",
        28, {{-2, -2, 0}, {2, 2, 3}});
}

void IfcShapesTest::sweeps() {
    QFETCH(QByteArray, item);
    verifySize(measure(item));
}

void IfcShapesTest::facesAndPrimitives_data() {
    columns();
    const Box box{Vec3(0), Vec3(6)};
    QByteArrayList faces = tetrahedron("0", "6");
    row("faceted", "<FacetedBrep(" + shell("ClosedShell", faces) + ")>", 36, box);
    row("faceted, with a void",
        "<FacetedBrepWithVoids(" + shell("ClosedShell", faces) + ",(" +
            shell("ClosedShell", tetrahedron("0.5", "3.5")) + "))>",
        31.5, box);
    row("faceted, inside out", "<FacetedBrep(" + shell("ClosedShell", faces).replace(".T.", ".F.") + ")>", 36, box);
    faces[3] = "[6,0,0],[0,0,6],[0,6,0]";
    row("one face turned over", "<FaceBasedSurfaceModel((" + shell("ConnectedFaceSet", faces) + "))>", 36, box);
    row("shells that close together",
        "<ShellBasedSurfaceModel((" + shell("OpenShell", faces.first(2)) + ',' + shell("OpenShell", faces.last(2)) +
            "))>",
        36, box);
    const QByteArray points = "<CartesianPointList3D(((0.,0.,0.),(6.,0.,0.),(0.,6.,0.),(0.,0.,6.),(9.,9.,9.)))>";
    row("triangulated", "<TriangulatedFaceSet(" + points + ",$,.T.,((1,3,2),(1,2,4),(1,4,3),(2,3,4)),$)>", 36, box);
    row("triangulated, indexed twice",
        "<TriangulatedFaceSet(" + points + ",$,$,((2,4,3),(2,3,5),(2,5,4),(3,4,5)),(5,1,2,3,4))>", 36, box);
    row("polygonal, with a hole",
        "<PolygonalFaceSet(<CartesianPointList3D(((0.,0.,0.),(6.,0.,0.),(0.,6.,0.),(0.,0.,6.),(1.,1.,0.),(3.,1.,0.),(1."
        ",3.,0.),(1.,1.,2.)))>,.T.,("
        "<IndexedPolygonalFaceWithVoids((1,3,2),((5,6,7)))>,<IndexedPolygonalFace((1,2,4))>,<IndexedPolygonalFace((1,4,"
        "3))>,<IndexedPolygonalFace((2,3,4))>,"
        "<IndexedPolygonalFace((5,8,6))>,<IndexedPolygonalFace((5,7,8))>,<IndexedPolygonalFace((6,8,7))>),$)>",
        36 - 8.0 / 6, box);
    row("block", "<CsgSolid(" + IfcText::block("1,1,1", "1,2,3") + ")>", 6, {{1, 1, 1}, {2, 3, 4}});
    row("pyramid", "<CsgSolid(<RectangularPyramid(" + origin + ",1.,2.,3.)>)>", 2, {{0, 0, 0}, {1, 2, 3}});
    row("cylinder", "<CsgSolid(<RightCircularCylinder(" + origin + ",3.,1.)>)>", 3 * pi, {{-1, -1, 0}, {1, 1, 3}});
    row("cone", "<CsgSolid(<RightCircularCone(" + origin + ",3.,1.)>)>", pi, {{-1, -1, 0}, {1, 1, 3}});
    row("sphere", "<CsgSolid(<Sphere(" + IfcText::at("0,0,5") + ",3.)>)>", 36 * pi, {{-3, -3, 2}, {3, 3, 8}});

    const auto mapped = [](const QByteArray& from, const QByteArray& to) {
        return "<MappedItem(<RepresentationMap(" + IfcText::at(from) + ",<ShapeRepresentation(#3,'Body','CSG',(" +
               IfcText::block("0,0,0", "1,2,3") + "))>)>,<CartesianTransformationOperator3D" + to + ">)>";
    };
    row("mapped, turned and scaled", mapped("1,0,0", "({0,1,0},{-1,0,0},[0,0,1],2.,$)"), 48, {{-4, 2, 1}, {0, 4, 7}});
    row("mirrored by its x axis alone", mapped("0,0,0", "({-1,0,0},$,[0,0,0],$,$)"), 6, {{-1, 0, 0}, {0, 2, 3}});
    row("mapped unevenly", mapped("0,0,0", "nonUniform($,$,[0,0,0],2.,$,3.,$)"), 72, {{0, 0, 0}, {2, 6, 6}});
    row("mapped twice, once mirrored",
        mapped("1,0,0", "($,$,[0,0,0],$,$)") + ',' + mapped("1,0,0", "({-1,0,0},{0,1,0},[0,0,0],$,{0,0,1})"), 12,
        {{-2, 0, 0}, {2, 2, 3}});
}

void IfcShapesTest::booleans_data() {
    columns();
    const QByteArray cube = IfcText::block("0,0,0", "2,2,2");
    const QByteArray other = IfcText::block("1,1,1", "2,2,2");
    const QByteArray slope = "<Plane(" + IfcText::at("0,0,1", "{1,0,2},$") + ")>";
    const QByteArray level = "<Plane(" + IfcText::at("0,0,1") + ")>";
    const Box box{Vec3(0), Vec3(2)};
    row("difference", boolean("DIFFERENCE", cube, other), 7, box);
    row("union", boolean("UNION", cube, other), 15, {Vec3(0), Vec3(3)});
    row("intersection", boolean("INTERSECTION", cube, other), 1, {Vec3(1), Vec3(2)});
    row("refilled", boolean("UNION", boolean("DIFFERENCE", cube, other), IfcText::block("1,1,1", "1,1,0.5")), 7.5, box);
    row("cut by a result",
        boolean("DIFFERENCE", cube, boolean("DIFFERENCE", other, IfcText::block("0,0,0", "3,3,1.5"))), 7.5, box);
    row("half-space above", boolean("DIFFERENCE", cube, "<HalfSpaceSolid(" + slope + ",.F.)>"), 2,
        {{0, 0, 0}, {2, 2, 1}});
    row("half-space below", boolean("DIFFERENCE", cube, "<HalfSpaceSolid(" + slope + ",.T.)>"), 6, box);
    row("within a half-space", boolean("INTERSECTION", cube, "<HalfSpaceSolid(" + level + ",.T.)>"), 4,
        {{0, 0, 0}, {2, 2, 1}});
    row("boxed half-space",
        boolean("DIFFERENCE", cube, "<BoxedHalfSpace(" + level + ",.F.,<BoundingBox([-1,-1,-1],4.,4.,4.)>)>"), 4,
        {{0, 0, 0}, {2, 2, 1}});
    row("polygonal half-space",
        boolean("DIFFERENCE", cube,
                "<PolygonalBoundedHalfSpace(" + level + ",.F.," + IfcText::at("1,0,0") + ',' +
                    polyline("[0,0],[1,0],[1,2],[0,0]") + ")>"),
        7, box);
    QByteArray drilled = IfcText::block("0,0,0", "300,1,1");
    for (int hole = 0; hole < 300; ++hole) {
        drilled =
            boolean("DIFFERENCE", drilled, IfcText::block(QByteArray::number(hole + 0.25) + ",0.25,0", "0.5,0.5,1"));
    }
    row("a chain of 300", drilled, 225, {{0, 0, 0}, {300, 1, 1}});
}

void IfcShapesTest::surfaces_data() {
    columns();
    const auto open = [](const QByteArray& points) {
        return "<ArbitraryOpenProfileDef(.CURVE.,$," + polyline(points) + ")>";
    };
    row("extruded", "<SurfaceOfLinearExtrusion(" + open("[0,0],[2,0],[2,1]") + ',' + origin + ",{0,0,1},2.)>", 6,
        {{0, 0, 0}, {2, 1, 2}});
    row("revolved",
        "<SurfaceOfRevolution(" + open("[1,0],[1,2]") + ',' + origin + ",<Axis1Placement([0,0,0],{0,1,0})>)>", 4 * pi,
        {{-1, 0, -1}, {1, 2, 1}});
    row("bounded plane, beside a curve",
        "<GeometricSet((" + polyline("[9,9,9],[8,8,8]") + ",<CurveBoundedPlane(<Plane(" + IfcText::at("0,0,1") + ")>," +
            polyline("[0,0],[4,0],[0,4],[0,0]") + ",(" + polyline("[1,1],[2,1],[1,2],[1,1]") + "))>))>",
        7.5, {{0, 0, 1}, {4, 4, 1}});
    row("terrain with a void",
        "<TriangulatedIrregularNetwork(<CartesianPointList3D(((0.,0.,0.),(2.,0.,0.),(0.,2.,0.),(2.,2.,5.)))>,$,.F.,((1,"
        "2,3),(2,4,3)),$,(0,-2))>",
        2, {{0, 0, 0}, {2, 2, 0}});
}

void IfcShapesTest::surfaces() {
    QFETCH(QByteArray, item);
    verifySize(measure(item, true));
}

void IfcShapesTest::keepsEdgesSharpAndRoundFacesSmooth() {
    IfcText ifc;
    const auto extruded = [&](const char* name, const QByteArray& area) {
        ifc.element("Member", name, "<ExtrudedAreaSolid(" + area + ",$,{0,0,1},1.)>");
    };
    extruded("Roof", inside(polyline("[-5,0],[5,0],[5,1],[0,2],[-5,1]")));
    extruded("Stadium", profile("RoundedRectangle", "2.,4.,1."));
    extruded("Box", profile("Rectangle", "2.,4."));
    const Building building(ifc);
    QVERIFY(building.mesh("Box").normals.empty()); // smoothing by angle is right for it

    for (const char* name : {"Roof", "Stadium"}) {
        const MeshData& mesh = building.mesh(name);
        QVERIFY(!mesh.normals.empty());
        for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const Vec3 point = mesh.corner(corner);
            const Vec3 face = glm::normalize(mesh.faceNormal(corner - corner % 3));
            const bool isRound = name[0] == 'S' && face.z == 0 && std::abs(point.y) > 1.01;
            const bool isJoint = name[0] == 'S' && face.z == 0 && face.y != 0 && !isRound;
            const Vec3 wanted = isRound ? Vec3(point.x, point.y - std::copysign(1.0, point.y), 0) : face;
            QVERIFY(isJoint || glm::distance(Vec3(mesh.normals[mesh.indices[corner]]), wanted) < 0.01);
        }
    }
}

QTEST_GUILESS_MAIN(IfcShapesTest)
#include "ifc_shapes_test.moc"
