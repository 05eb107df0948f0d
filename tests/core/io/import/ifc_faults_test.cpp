#include "tests/core/io/import/ifc_models.h"
#include "tests/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/zip.h"

#include <QRegularExpression>
#include <QTest>

using namespace lariat;
using namespace lariat::test;
using namespace lariat::test::ifc_parts;

namespace {

QString refusalOf(const QByteArray& bytes) {
    return errorFrom([&] { return Building(bytes); });
}

} // namespace

class IfcFaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFaultCostsOnlyItsElement_data();
    void aFaultCostsOnlyItsElement();
    void saysWhatIsUncutOrPartial();
    void refusesWhatItCannotRead();
    void survivesRandomDamage();
};

void IfcFaultsTest::aFaultCostsOnlyItsElement_data() {
    QTest::addColumn<QByteArray>("item"); // #SELF is the outermost entity of it, or else of its placement
    QTest::addColumn<QByteArray>("placement");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* name, const QByteArray& item, const char* cause,
                        const QByteArray& placement = "$") { QTest::newRow(name) << item << placement << cause; };
    const auto extruded = [](const QByteArray& profile, const QByteArray& depth = "1.") {
        return "<ExtrudedAreaSolid(" + profile + ",$,{0,0,1}," + depth + ")>";
    };
    const QByteArray square = "<RectangleProfileDef(.AREA.,$,$,1.,1.)>";
    row("dangling", extruded("#99999"), "missing entity");
    row("unset", extruded("$"), "not given");
    row("unsupported", "<FutureSolid($,$,$)>", "IFCFUTURESOLID is not supported");
    row("no directrix", "<SectionedSolidHorizontal($,$,$)>", "not given");
    row("no depth", extruded(square, "0."), "no depth");
    row("no area", extruded("<RectangleProfileDef(.AREA.,$,$,0.,1.)>"), "no area");
    row("no number", extruded(square, "1.#INF"), "number");
    row("far out", extruded(square, "1.E300"), "past the limit");
    row("bad index", "<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.)))>,$,$,((1,2,3)),$)>", "index");
    row("bad knots", "<SweptDiskSolid(<BSplineCurveWithKnots(1,([0,0],[1,1]),$,$,$,(2,1),(0.,1.),$)>,1.)>", "knots");
    row("only a curve", "<Polyline(([0,0],[1,1]))>", "no surfaces");
    row("mapped into itself", mapped("<RepresentationMap($,<ShapeRepresentation($,$,$,(#SELF))>)>"), "cycle");
    row("its own first operand", "<BooleanResult(.DIFFERENCE.,<BooleanResult(.UNION.,#SELF,$)>,$)>", "cycle");
    row("placed by itself", cube, "cycle", "<LocalPlacement(<LocalPlacement(#SELF,$)>,$)>");
    row("on no alignment", cube, "not given", "<LinearPlacement($,$,$)>");
}

void IfcFaultsTest::aFaultCostsOnlyItsElement() {
    QFETCH(QByteArray, item);
    QFETCH(QByteArray, placement);
    QFETCH(QString, cause);
    IfcText ifc;
    item = ifc.add(item);
    placement = ifc.add(placement);
    ifc.element("Wall", "Good", cube);
    for (const char* name : {"A", "B", "C", "D"}) {
        ifc.element("Wall", name, item, placement);
    }
    const Building building(ifc.text().replace("#SELF", placement == "$" ? item : placement));
    QCOMPARE(building.tree(), "Project+ .Good");
    const QRegularExpression warning("^[^\n]*: 4 left out, because [^\n]*" + cause + "[^\n]*“C” 0+5, …\\)\\.$");
    QVERIFY2(warning.match(building.warnings).hasMatch(), qPrintable(building.warnings));
}

void IfcFaultsTest::saysWhatIsUncutOrPartial() {
    IfcText ifc;
    const QByteArray uncut = ifc.element("Wall", "Uncut", cube);
    ifc.relate("RelVoidsElement", uncut, ifc.element("OpeningElement", "Bad", "#99999"));
    ifc.relate("RelVoidsElement", uncut, ifc.element("OpeningElement", "Good", IfcText::block("0,0,0.5", "1,1,1")));
    ifc.element("Wall", "Unclipped",
                "<BooleanClippingResult(.DIFFERENCE.," + cube + ",<HalfSpaceSolid(<SphericalSurface($,1.)>,.T.)>)>");
    const QByteArray partial = ifc.element("Wall", "Partial", "<Hologram()>," + cube);
    ifc.relate("RelVoidsElement", ifc.element("Wall", "Gone", cube), ifc.element("OpeningElement", "All", cube));
    ifc.relate("RelAggregates", uncut, listOf({partial, "#99999"}));
    const QByteArray ouroboros = ifc.element("Beam", "Loop", cube);
    ifc.relate("RelAggregates", ouroboros, listOf({ouroboros}));
    const QByteArray complex = ifc.add("<ComplexProperty('C',$,$," + listOf({ifc.next(), ifc.next()}) + ")>");
    ifc.relate("RelDefinesByProperties", listOf({uncut}), ifc.rooted("PropertySet", "'Set',$," + listOf({complex})));
    QByteArray bomb = "[0,0,0]";
    for (int level = 0; level < 40; ++level) {
        const QByteArray half = ifc.add(bomb);
        bomb = "<GeometricSet(" + listOf({half, half}) + ")>";
    }
    ifc.element("Wall", "Bomb", bomb);

    const Building building(ifc);
    QVERIFY(near(building.volume("Uncut"), 0.5) && near(building.volume("Unclipped"), 1) &&
            near(building.volume("Loop"), 1));
    for (const char* said :
         {"left uncut, because a reference leads to a missing entity (“Uncut”", "uncut, because IFCSPHERICALSURFACE",
          "in part, because IFCHOLOGRAM", "leave nothing of it (“Gone”", "missing entity: 1.", "parts of themselves",
          "complex properties", "limit of 20 million points (“Bomb”"}) {
        QVERIFY2(building.warnings.contains(said), qPrintable(said + (" in " + building.warnings)));
    }
}

void IfcFaultsTest::refusesWhatItCannotRead() {
    IfcText ifc;
    QVERIFY(refusalOf(ifc.text()).contains("no geometry"));
    ifc.element("Wall", "Wall", "<Hologram()>");
    QVERIFY(refusalOf(ifc.text()).contains("IFCHOLOGRAM"));
    ifc.element("Wall", "Wall", cube);
    const QByteArray text = ifc.text();
    for (qsizetype length = 13; length < text.size() - 2; ++length) {
        QVERIFY2(refusalOf(text.left(length)).contains("cut short"), text.left(length).right(20));
    }
    QVERIFY(refusalOf(QByteArray(text).replace("'IFC4'", "'AUTOMOTIVE_DESIGN'")).contains("is not IFC"));
    QVERIFY(refusalOf(QByteArray(text).replace("$,.METRE.", ".HUGE.,.METRE.")).contains("unit of length"));
    QVERIFY(refusalOf(zipOf({{"model.txt", text}})).contains("no IFC"));
    QCOMPARE(refusalOf(zipOf({{"a/readme.txt", "x"}, {"b/MODEL.IFC", text}}, true)), "");
}

/// Any outcome but a crash, a hang or another kind of exception is right.
void IfcFaultsTest::survivesRandomDamage() {
    QFile seed(LARIAT_FIXTURES "/../fuzz/seeds/ifc/all_kinds.ifc");
    QVERIFY(seed.open(QIODevice::ReadOnly));
    const QByteArray text = seed.readAll();
    QCOMPARE(Building(text).warnings, "");
    QList<QRegularExpressionMatch> values;
    for (const QRegularExpressionMatch& match : QRegularExpression(R"((?<=[(,])[^(),]+(?=[,)]))").globalMatch(text)) {
        values.append(match);
    }
    Random random(15);
    int warned = 0;
    for (int round = 0; round < 300; ++round) {
        QByteArray damaged = text;
        for (qsizetype i = values.size() - 1 - random.below(200); i >= 0; i -= 1 + random.below(200)) {
            const QByteArray other = values[random.below(values.size())].captured().toUtf8();
            damaged.replace(values[i].capturedStart(), values[i].capturedLength(), other);
        }
        try {
            warned += Building(damaged).warnings.isEmpty() ? 0 : 1;
        } catch (const Error&) {
            ++warned;
        }
    }
    QVERIFY(warned > 200);
}

QTEST_GUILESS_MAIN(IfcFaultsTest)
#include "ifc_faults_test.moc"
