// Alignments, and what is placed or swept along them. The right answers are worked out by series and by Pappus's rule.
#include "tests/core/io/import/ifc_models.h"

#include <QTest>

#include <numbers>

using namespace lariat;
using namespace lariat::test;
using namespace lariat::test::ifc_parts;

namespace {

constexpr double pi = std::numbers::pi;

const QByteArray origin = "<Axis2Placement2D([0,0],$)>";
const QByteArray line = "<Line([0,0],<Vector({1,0},1.)>)>";
const QByteArray deck = "<RectangleProfileDef(.AREA.,$,<Axis2Placement2D([1,0],$)>,4.,0.5)>"; ///< 1 m to the left

QByteArray real(double value) {
    return QByteArray::number(value, 'f', 12);
}

QByteArray segment(const QByteArray& parent, double length, const QByteArray& placement = origin, double from = 0) {
    return "<CurveSegment(.CONTINUOUS.," + placement + ",IFCLENGTHMEASURE(" + real(from) + "),IFCLENGTHMEASURE(" +
           real(length) + ")," + parent + ")>";
}

QByteArray plan(const QByteArray& segments) {
    return "<CompositeCurve((" + segments + "),.F.)>";
}

QByteArray circle(const QByteArray& radius) {
    return "<Circle(" + origin + ',' + radius + ")>";
}

QByteArray point(const QByteArray& curve, double distance, const QByteArray& offsets = "$,$,$") {
    return "<PointByDistanceExpression(IFCLENGTHMEASURE(" + real(distance) + ")," + offsets + ',' + curve + ")>";
}

QByteArray station(const QByteArray& curve, double distance, const QByteArray& offsets = "$,$,$") {
    return "<Axis2PlacementLinear(" + point(curve, distance, offsets) + ",$,$)>";
}

/// The end of a clothoid from its straight end, by the series of Fresnel's integrals.
Vec3 clothoidEnd(double constant, double length) {
    const double t = length * length / (2 * constant * constant);
    return Vec3(1 - t * t / 10 + std::pow(t, 4) / 216, t / 3 - std::pow(t, 3) / 42 + std::pow(t, 5) / 1320, 0) * length;
}

/// 100 m straight, whose left side sinks by 0.1 radians over the first 50.
QByteArray canted() {
    const auto cant = [](const QByteArray& place, double roll) {
        return IfcText::at(place, "{0," + real(std::sin(roll)) + ',' + real(std::cos(roll)) + "},{1,0,0}");
    };
    return "<SegmentedReferenceCurve((" + segment("<Clothoid(" + origin + ",50.)>", 50, cant("0,0,0", 0)) + ',' +
           segment(line, 50, cant("50,0.08,0", 0.1)) + "),.F.," + plan(segment(line, 100)) + ",$)>";
}

} // namespace

class IfcAlignmentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void placesByDistance_data() {
        QTest::addColumn<QByteArray>("curve");
        QTest::addColumn<double>("distance");
        QTest::addColumn<QByteArray>("offsets");
        QTest::addColumn<Vec3>("place");
        const auto row = [](const char* name, const QByteArray& curve, double distance, const Vec3& place,
                            const QByteArray& offsets = "$,$,$") {
            QTest::newRow(name) << curve << distance << offsets << place;
        };
        const QByteArray straight = plan(segment(line, 100));
        const auto graded = [&](const QByteArray& profile) {
            return "<GradientCurve((" + profile + "),.F.," + straight + ",$)>";
        };
        row("a polyline", "<Polyline(([0,0,0],[10,0,0],[10,10,0]))>", 14, {8, 4, 3}, "2.,3.,$");
        row("a line at survey coordinates", plan(segment(line, 100, "<Axis2Placement2D([500000,5400000],{0,1})>")), 40,
            {499'998, 5'400'041, 0}, "2.,$,1.");
        row("an arc to the left", plan(segment(circle("100."), 200)), 50 * pi, {100, 100, 0});
        row("an arc to the right", plan(segment(circle("100."), -200, origin, 30)), 50 * pi, {100, -100, 0});
        row("a clothoid", plan(segment("<Clothoid(" + origin + ",200.)>", 100)), 100, clothoidEnd(200, 100));
        row("a clothoid to the right", plan(segment("<Clothoid(" + origin + ",-200.)>", 100)), 60,
            clothoidEnd(200, 60) * Vec3(1, -1, 1));
        row("a polynomial spiral", plan(segment("<SecondOrderPolynomialSpiral(" + origin + ",1.E9,200.,$)>", 100)), 100,
            clothoidEnd(200, 100));
        row("the second segment",
            plan(segment(line, 10) + ',' + segment(circle("5."), 20, "<Axis2Placement2D([10,0],$)>")), 10 + 5 * pi,
            {10, 10, 0});
        row("a gradient, by the distance in plan", graded(segment(line, 125, "<Axis2Placement2D([0,7],{4,3})>")), 80,
            {77, 0, 71}, "$,5.,$");
        row("a parabola", graded(segment("<PolynomialCurve(" + origin + ",(0.,1.),(0.,0.,0.001),$)>", 101)), 50,
            {50, 0, 2.5});
        row("a crest", graded(segment(circle("100."), -80)), 60, {60, 0, -20});
        row("half the cant", canted(), 25, {25, std::cos(0.05), 0.04 - std::sin(0.05)}, "1.,$,$");
        row("all the cant", canted(), 80, {80, std::cos(0.1), 0.08 - std::sin(0.1)}, "1.,$,$");
        row("an offset curve",
            "<OffsetCurveByDistances(" + straight + ",(" + point(straight, 20, "2.,$,$") + ',' +
                point(straight, 60, "6.,1.,$") + "),$)>",
            30, {30, 3, 0.25});
    }

    void placesByDistance() {
        QFETCH(QByteArray, curve);
        QFETCH(double, distance);
        QFETCH(QByteArray, offsets);
        QFETCH(Vec3, place);
        IfcText ifc;
        ifc.element("Signal", "Sign", IfcText::block("-1,-1,-1", "2,2,2"),
                    "<LinearPlacement($," + station(curve, distance, offsets) + ",$)>");
        const Building building(ifc);
        QCOMPARE(building.warnings, "");
        QCOMPARE_LT(glm::distance(building.bounds("Sign").centre(), place), 1e-5);
    }

    void sweepsSections_data() {
        QTest::addColumn<QByteArray>("item");
        QTest::addColumn<double>("volume");
        QTest::addColumn<Vec3>("highest");
        const auto solid = [](const QByteArray& curve, double end, const QByteArray& last = deck) {
            return "<SectionedSolidHorizontal(" + curve + ",(" + deck + ',' + last + "),(" + station(curve, 0) + ',' +
                   station(curve, end) + "))>";
        };
        const QByteArray bend = plan(segment(circle("100."), 200));
        QTest::newRow("round a bend") << solid(bend, 50 * pi) << 2 * 99 * pi / 2 << Vec3(101, 100, 0.25);
        QTest::newRow("mitred") << solid("<Polyline(([0,0,0],[10,0,0],[10,10,0]))>", 20) << 2.0 * 18
                                << Vec3(11, 10, 0.25);
        QTest::newRow("widening") << solid(plan(segment(line, 99)), 30, "<RectangleProfileDef(.AREA.,$,$,8.,0.5)>")
                                  << 90.0 << Vec3(30, 4, 0.25);
        const QByteArray sweep = "ReferenceSweptAreaSolid(" + deck + ",$," + canted() +
                                 ",IFCLENGTHMEASURE(60.),IFCLENGTHMEASURE(90.),{0,1,0})>";
        QTest::newRow("a fixed reference") << "<Fixed" + sweep << 60.0 << Vec3(90, 3, 0.33);
        QTest::newRow("a reference that follows the cant")
            << "<DirectrixDerived" + sweep << 60.0
            << Vec3(90, 3 * std::cos(0.1) + 0.25 * std::sin(0.1), 0.08 + std::sin(0.1) + 0.25 * std::cos(0.1));
    }

    void sweepsSections() {
        QFETCH(QByteArray, item);
        QFETCH(double, volume);
        QFETCH(Vec3, highest);
        IfcText ifc;
        ifc.element("Pavement", "Road", item);
        const Building building(ifc);
        QCOMPARE(building.warnings, "");
        QCOMPARE_LT(std::abs(building.volume("Road") / volume - 1), 1e-3);
        QCOMPARE_LT(glm::distance(building.bounds("Road").max, highest), 1e-3);
    }

    void branchesALaneByItsTag() {
        IfcText ifc;
        const QByteArray curve = ifc.add(plan(segment(line, 100)));
        ifc.element("Course", "Top",
                    "<SectionedSurface(" + curve + ",(" + station(curve, 0) + ',' + station(curve, 50) +
                        "),(<OpenCrossProfileDef(.CURVE.,$,.T.,(3.,1.),(0.,45.),('a','b','d'),$)>,"
                        "<OpenCrossProfileDef(.CURVE.,$,.T.,(3.,2.,1.),(0.,0.,45.),('a','b','c','d'),$)>))>");
        const Building building(ifc);
        QCOMPARE(building.warnings, "");
        QCOMPARE_LT(glm::distance(building.bounds("Top").max, Vec3(50, 6, 1)), 1e-5);
        const double bank = glm::length(glm::cross(Vec3(50, 2, 0), Vec3(0, 1, 1)));
        QCOMPARE_LT(std::abs(building.scene.geometry(building.node("Top")).area() - (150 + 50 + bank)), 1e-3);
    }

    void drawsAnAlignmentFromItsDesign() {
        IfcText ifc;
        const auto layout = [&](const QByteArray& kind, const QByteArray& design) {
            const QByteArray whole = ifc.element("Alignment" + kind, kind, {});
            ifc.relate("RelNests", whole,
                       listOf({ifc.element("AlignmentSegment", "", {}, "$",
                                           "<Alignment" + kind + "Segment($,$," + design + ")>")}));
            return whole;
        };
        ifc.relate("RelNests", ifc.element("Alignment", "Track", {}),
                   listOf({layout("Horizontal", "[0,0],0.,0.,400.,100.,$,.CLOTHOID."),
                           layout("Vertical", "0.,100.,10.,0.,0.04,$,.PARABOLICARC.")}));
        const Building building(ifc);
        QCOMPARE(building.warnings, "");
        QCOMPARE(building.mesh("Track").parts.at(0).kind, Primitive::Lines);
        QCOMPARE_LT(glm::distance(building.bounds("Track").max, clothoidEnd(200, 100) + Vec3(0, 0, 12)), 1e-4);
    }

    void leavesOutWhatCannotBeFollowed_data() {
        QTest::addColumn<QByteArray>("curve");
        QTest::newRow("no length") << plan(segment(line, 0));
        QTest::newRow("past the limit") << plan(segment(line, 1e30));
        QTest::newRow("a polynomial that stands still")
            << plan(segment("<PolynomialCurve(" + origin + ",(0.),(0.),$)>", 50));
        QTest::newRow("heights elsewhere") << "<GradientCurve((" + segment(line, 9, "<Axis2Placement2D([500,0],$)>") +
                                                  "),.F.," + plan(segment(line, 50)) + ",$)>";
    }

    void leavesOutWhatCannotBeFollowed() {
        QFETCH(QByteArray, curve);
        IfcText ifc;
        ifc.element("Wall", "Wall", cube);
        ifc.element("Signal", "Sign", cube, "<LinearPlacement($," + station(curve, 5) + ",$)>");
        ifc.element("Kerb", "Kerb", "<FixedReferenceSweptAreaSolid(" + deck + ",$," + curve + ",$,$,{0,0,1})>");
        const Building building(ifc);
        QCOMPARE(building.scene.objects().size(), 1);
        QVERIFY2(building.warnings.contains("Sign") && building.warnings.contains("Kerb"),
                 qPrintable(building.warnings));
    }
};

QTEST_GUILESS_MAIN(IfcAlignmentsTest)
#include "ifc_alignments_test.moc"
