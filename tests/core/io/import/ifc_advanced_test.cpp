#include "tests/core/io/import/ifc_models.h"

#include <QTest>

#include <numbers>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double pi = std::numbers::pi;

QByteArray edge(const QByteArray& from, const QByteArray& to, const QByteArray& curve,
                const QByteArray& sense = ".T.") {
    return "<EdgeCurve(<VertexPoint([" + from + "])>,<VertexPoint([" + to + "])>," + curve + ',' + sense + ")>";
}
QByteArray straight(const QByteArray& from, const QByteArray& to) {
    return edge(from, to, "<Polyline(([" + from + "],[" + to + "]))>");
}
QByteArray circle(const QByteArray& centre, const QByteArray& radius = "1.", const QByteArray& axes = "$,$") {
    return "<Circle(" + IfcText::at(centre, axes) + ',' + radius + ")>";
}
/// Once round, from the point at (1, 0, `z`).
QByteArray ring(const QByteArray& z) {
    return edge("1,0," + z, "1,0," + z, circle("0,0," + z));
}
/// An edge with a minus before it is passed backwards.
QByteArray bound(const QByteArrayList& edges) {
    QByteArrayList oriented;
    for (const QByteArray& one : edges) {
        oriented.append("<OrientedEdge(*,*," + (one.startsWith('-') ? one.mid(1) + ",.F.)>" : one + ",.T.)>"));
    }
    return "<FaceBound(<EdgeLoop((" + oriented.join(',') + "))>,.T.)>";
}
QByteArray vertexBound(const QByteArray& point) {
    return "<FaceBound(<VertexLoop(<VertexPoint([" + point + "])>)>,.T.)>";
}
QByteArray face(const QByteArrayList& bounds, const QByteArray& surface, const QByteArray& sense = ".T.") {
    return "<AdvancedFace((" + bounds.join(',') + ")," + surface + ',' + sense + ")>";
}
QByteArray flat(const QByteArrayList& bounds, const QByteArray& point, const QByteArray& axes = "$,$") {
    return face(bounds, "<Plane(" + IfcText::at(point, axes) + ")>");
}
QByteArray shell(const QByteArrayList& faces) {
    return "<ClosedShell((" + faces.join(',') + "))>";
}
QByteArray brep(const QByteArrayList& faces) {
    return "<AdvancedBrep(" + shell(faces) + ")>";
}
QByteArray elementary(const QByteArray& kind, const QByteArray& radii, const QByteArray& centre = "0,0,0") {
    return '<' + kind + "Surface(" + IfcText::at(centre) + ',' + radii + ")>";
}
QByteArray openProfile(const QByteArray& curve) {
    return "<ArbitraryOpenProfileDef(.CURVE.,$," + curve + ")>";
}
/// `curve` is drawn with x outward and y up the z axis.
QByteArray revolved(const QByteArray& curve) {
    return "<SurfaceOfRevolution(" + openProfile(curve) + ',' + IfcText::at("0,0,0", "{0,-1,0},{1,0,0}") +
           ",<Axis1Placement([0,0,0],{0,1,0})>)>";
}

/// The cylinder of radius 1 from z = 0 to z = 2, from four rational arcs.
QByteArray splineCylinder() {
    QByteArrayList rows;
    QByteArrayList weights;
    for (const QByteArray xy : {"1,0", "1,1", "0,1", "-1,1", "-1,0", "-1,-1", "0,-1", "1,-1", "1,0"}) {
        rows.append("([" + xy + ",0],[" + xy + ",2])");
        weights.append(xy.contains('0') ? "(1.,1.)" : "(0.70710678118655,0.70710678118655)");
    }
    return "<RationalBSplineSurfaceWithKnots(2,1,(" + rows.join(',') +
           "),.UNSPECIFIED.,.T.,.F.,.F.,(3,2,2,2,3),(2,2),(0.,1.,2.,3.,4.),(0.,1.),.UNSPECIFIED.,(" +
           weights.join(',') + "))>";
}

/// A solid of radius 1 and height 2, with these bounds on its side.
QByteArray drum(const QByteArrayList& bounds, const QByteArray& surface) {
    return brep({face(bounds, surface), flat({bound({'-' + ring("0")})}, "0,0,0", "{0,0,-1},$"),
                 flat({bound({ring("2")})}, "0,0,2")});
}

/// The same drum as Revit writes it: in halves, whose edges are trimmed circles.
QByteArray drumInHalves(bool oneEdgeIsTurned) {
    const auto half = [](const QByteArray& z, bool front) {
        const QByteArray trims = front ? "(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(180.))"
                                       : "(IFCPARAMETERVALUE(180.)),(IFCPARAMETERVALUE(0.))";
        return edge((front ? "1,0," : "-1,0,") + z, (front ? "-1,0," : "1,0,") + z,
                    "<TrimmedCurve(" + circle("0,0," + z) + ',' + trims + ",.T.,.PARAMETER.)>");
    };
    const QByteArray right = straight("1,0,0", "1,0,2");
    const QByteArray left = straight("-1,0,0", "-1,0,2");
    const QByteArray side = elementary("Cylindrical", "1.");
    const QByteArray turn = oneEdgeIsTurned ? "-" : "";
    return brep({face({bound({turn + half("0", true), left, '-' + half("2", true), '-' + right})}, side),
                 face({bound({half("0", false), turn + right, '-' + half("2", false), '-' + left})}, side),
                 flat({bound({'-' + half("0", true), '-' + half("0", false)})}, "0,0,0", "{0,0,-1},$"),
                 flat({bound({half("2", true), half("2", false)})}, "0,0,2")});
}

Building buildingOf(const QByteArray& item) {
    IfcText ifc;
    ifc.element("Member", "It", item);
    return Building(ifc);
}

} // namespace

class IfcAdvancedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void solidsCloseAroundTheirVolumes_data() {
        QTest::addColumn<QByteArray>("item");
        QTest::addColumn<double>("volume");
        QTest::addColumn<double>("top");
        const auto row = [](const char* name, const QByteArray& item, double volume, double top) {
            QTest::newRow(name) << item << volume << top;
        };
        const QByteArray seam = straight("1,0,0", "1,0,2");
        const QByteArrayList seamed{bound({ring("0"), seam, '-' + ring("2"), '-' + seam})};
        const QByteArrayList seamless{bound({ring("0")}), bound({'-' + ring("2")})};
        const QByteArray cylinder = elementary("Cylindrical", "1.", "0,0,7");
        row("cylinder with a seam", drum(seamed, cylinder), 2 * pi, 2);
        row("cylinder without", drum(seamless, cylinder), 2 * pi, 2);
        row("cylinder in halves", drumInHalves(false), 2 * pi, 2);
        row("edges turned wrongly", drumInHalves(true), 2 * pi, 2);
        row("rational spline", drum(seamed, splineCylinder()), 2 * pi, 2);
        row("rational spline without a seam", drum(seamless, splineCylinder()), 2 * pi, 2);
        row("revolved line", drum(seamless, revolved("<Polyline(([1,-1],[1,3]))>")), 2 * pi, 2);
        row("extruded circle",
            drum(seamless, "<SurfaceOfLinearExtrusion(" + openProfile("<Circle(<Axis2Placement2D([0,0],$)>,1.)>") +
                               ',' + IfcText::at("0,0,5") + ",{0,0,-1},1.)>"),
            2 * pi, 2);

        const QByteArray base = flat({bound({'-' + ring("0")})}, "0,0,0", "{0,0,-1},$");
        const QByteArray slope = revolved("<Polyline(([1,0],[0,3]))>");
        const QByteArray toTip = straight("1,0,0", "0,0,3");
        row("cone", brep({base, face({bound({ring("0")}), vertexBound("0,0,3")}, slope)}), pi, 3);
        row("cone with a seam", brep({base, face({bound({ring("0"), toTip, '-' + toTip})}, slope)}), pi, 3);

        const QByteArray sphere = elementary("Spherical", "1.");
        const QByteArray ball = face({vertexBound("0,0,1")}, sphere);
        row("ball", brep({ball}), 4 * pi / 3, 1);
        row("dome", brep({base, face({bound({ring("0")})}, sphere)}), 2 * pi / 3, 1);
        row("bowl", brep({base, face({bound({ring("0")})}, sphere, ".F.")}), 2 * pi / 3, 0);
        const QByteArray meridian = edge("1,0,0", "1,0,0", circle("0,0,0", "1.", "{0,1,0},{1,0,0}"));
        row("ball cut through its poles",
            brep({flat({bound({'-' + meridian})}, "0,0,0", "{0,-1,0},$"), face({bound({meridian})}, sphere)}),
            2 * pi / 3, 1);
        row("void",
            "<AdvancedBrepWithVoids(" + shell({face({vertexBound("0,0,2")}, elementary("Spherical", "2."))}) + ",(" +
                shell({ball}) + "))>",
            28 * pi / 3, 2);

        const QByteArray inlet = edge("4,0,0", "4,0,0", circle("3,0,0", "1.", "{0,1,0},{1,0,0}"));
        const QByteArray outlet = edge("0,4,0", "0,4,0", circle("0,3,0", "1.", "{-1,0,0},{0,1,0}"));
        const auto elbow = [&](const QByteArray& surface) {
            return brep({face({bound({inlet}), bound({'-' + outlet})}, surface),
                         flat({bound({'-' + inlet})}, "3,0,0", "{0,-1,0},$"),
                         flat({bound({outlet})}, "0,3,0", "{-1,0,0},$")});
        };
        row("elbow", elbow(elementary("Toroidal", "3.,1.")), 1.5 * pi * pi, 1);
        const auto revolvedInSpace = [](const QByteArray& curve) {
            return "<SurfaceOfRevolution(<ArbitraryClosedProfileDef(.CURVE.,$," + curve +
                   ")>,$,<Axis1Placement([0,0,5],{0,0,1})>)>";
        };
        row("elbow from a circle in space", elbow(revolvedInSpace(circle("0,-3,0", "1.", "{-1,0,0},$"))), 1.5 * pi * pi,
            1);
        row("a line in space, called closed", drum(seamless, revolvedInSpace("<Polyline(([0,1,0],[0,1,2]))>")), 2 * pi,
            2);
    }
    void solidsCloseAroundTheirVolumes() {
        QFETCH(QByteArray, item);
        QFETCH(double, volume);
        QFETCH(double, top);
        const Building building = buildingOf(item);
        QCOMPARE(building.warnings, "");
        QVERIFY2(std::abs(building.volume("It") / volume - 1) < 0.007,
                 qPrintable(QString::number(building.volume("It"))));
        QCOMPARE_LT(std::abs(building.bounds("It").max.z - top), 0.003);
    }

    void surfacesStandAlone_data() {
        QTest::addColumn<QByteArray>("item");
        QTest::addColumn<double>("area");
        const auto trimmed = [](const QByteArray& basis, const QByteArray& limits,
                                const QByteArray& senses = ".T.,.T.") {
            return "<RectangularTrimmedSurface(" + basis + ',' + limits + ',' + senses + ")>";
        };
        const QByteArray cylinder = elementary("Cylindrical", "1.");
        QTest::newRow("spline") << splineCylinder() << 4 * pi;
        QTest::newRow("part of a spline") << trimmed(splineCylinder(), "1.,0.25,3.,1.") << 1.5 * pi;
        QTest::newRow("plane") << trimmed("<Plane(" + IfcText::at("0,0,0") + ")>", "-1.,2.,2.,4.") << 6.0;
        QTest::newRow("cylinder") << trimmed(cylinder, "315.,0.,45.,2.") << pi;
        QTest::newRow("the other way round") << trimmed(cylinder, "315.,0.,45.,2.", ".F.,.T.") << 3 * pi;
        QTest::newRow("sphere") << trimmed(elementary("Spherical", "1."), "0.,0.,360.,90.") << 2 * pi;
    }
    void surfacesStandAlone() {
        QFETCH(QByteArray, item);
        QFETCH(double, area);
        const Building building = buildingOf(item);
        QCOMPARE(building.warnings, "");
        QCOMPARE_LT(std::abs(areaOf(building.mesh("It")) / area - 1), 0.007);
    }

    void badSurfacesCostOnlyTheirElements_data() {
        QTest::addColumn<QByteArray>("item");
        QTest::addColumn<QString>("cause");
        const QByteArray plane = "<Plane(" + IfcText::at("0,0,0") + ")>";
        QTest::newRow("vast") << "<RectangularTrimmedSurface(" + plane + ",0.,0.,1.E300,1.,.T.,.T.)>"
                              << "past the limit";
        QTest::newRow("ragged") << splineCylinder().replace("([1,1,0],[1,1,2])", "([1,1,0],[1,1,1],[1,1,2])")
                                << "rows differ";
        QTest::newRow("knots") << splineCylinder().replace("(3,2,2,2,3)", "(3,2,2,3)") << "do not fit";
    }
    void badSurfacesCostOnlyTheirElements() {
        QFETCH(QByteArray, item);
        QFETCH(QString, cause);
        IfcText ifc;
        ifc.element("Member", "It", item);
        ifc.element("Member", "Other", IfcText::block("0,0,0", "1,2,3"));
        const Building building(ifc);
        QVERIFY2(building.warnings.contains(cause), qPrintable(building.warnings));
        QCOMPARE(building.volume("Other"), 6.0);
    }

    void aFaceOffItsSurfaceIsSpannedFlatAndTold() {
        const QByteArray base = flat({bound({'-' + ring("0")})}, "0,0,0", "{0,0,-1},$");
        for (const QByteArray& surface :
             {elementary("Spherical", "2."), elementary("Spherical", "-1."), QByteArray("<SectionedSurface($,$,$)>")}) {
            const Building building = buildingOf(brep({base, face({bound({ring("0")})}, surface)}));
            QVERIFY2(building.warnings.contains("a curved face is drawn flat"), qPrintable(building.warnings));
            QCOMPARE_LT(std::abs(areaOf(building.mesh("It")) - 2 * pi), 0.03);
        }
    }
};

QTEST_GUILESS_MAIN(IfcAdvancedTest)
#include "ifc_advanced_test.moc"
