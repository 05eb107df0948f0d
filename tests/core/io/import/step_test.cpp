#include "core/scene/identity.h"
#include "tests/core/io/import/cad_models.h"
#include "tests/support/ifc_text.h"

#include <zlib.h>

using namespace lariat;
using namespace lariat::test;

namespace {

QByteArray gzipped(const QByteArray& bytes) {
    const Scratch folder;
    gzFile file = gzopen(folder.path("a").toLocal8Bit(), "wb");
    gzwrite(file, bytes.constData(), bytes.size());
    gzclose(file);
    return folder.get("a");
}

void referTo(StepText& step, const StepText::Product& product, const QString& file) {
    step.add("<APPLIED_DOCUMENT_REFERENCE(<DOCUMENT_FILE('" + file + "','','',$,'',$)>,'',(" + product.definition +
             "))>");
}

} // namespace

class StepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hidesAndNamesOccurrences();
    void namesAndSharesParts();
    void placesParts_data();
    void placesParts();
    void coloursEachLevel();
    void followsReferencesWithinTheFolder();
    void unpacks_data();
    void unpacks();
    void refuses_data();
    void refuses();
};

void StepTest::hidesAndNamesOccurrences() {
    LARIAT_NEEDS_OPEN_CASCADE();
    StepText step;
    const QString solid = step.cylinder("2.", "10.");
    const auto pin = step.product("Pin", solid);
    const QString map = step.add("<REPRESENTATION_MAP(" + StepText::frame() + ',' + pin.shape + ")>");
    QStringList items;
    for (const char* x : {"0.", "100.", "200."}) {
        items << step.add("<MAPPED_ITEM(''," + map + ',' + StepText::frame(x + QString(",0.,0.")) + ")>");
    }
    const auto top = step.product("Top", items.join(','));
    const auto shapeOf = [&](const QString& usage, const QString& item) {
        const QString shape = step.representation(item);
        step.add("<SHAPE_DEFINITION_REPRESENTATION(<PRODUCT_DEFINITION_SHAPE('',''," + usage + ")>," + shape + ")>");
        return shape;
    };
    const auto hideIn = [&](const QString& context) {
        step.add("<INVISIBILITY((<STYLED_ITEM('',(<PRESENTATION_STYLE_BY_CONTEXT((NULL_STYLE(.NULL.))," + context +
                 ")>)," + solid + ")>))>");
    };
    hideIn(shapeOf(step.use(top, pin, "right"), items[2]));
    shapeOf(step.use(top, pin, "left"), items[0]);
    shapeOf(step.use(top, pin, "middle"), items[1]);
    hideIn(shapeOf(step.place(top, pin, "spare").usage, ""));

    const Imported model = loadBytes(step.text());
    QCOMPARE(listOf(model), "Top/Pin|Top/Pin|Top/Pin hidden|Top/Pin hidden");
    QStringList names;
    for (const NodeId id : model.scene.objects()) {
        names << toQString(propertyOf(model.scene, id, "occurrence name"));
    }
    QCOMPARE(names.join(' '), "left middle right spare");
}

void StepTest::namesAndSharesParts() {
    StepText step;
    const auto top = step.product("Machine");
    const auto axle = step.product("Axle");
    const auto wheel = step.product("R\\X2\\00E4\\X0\\dchen", tetrahedron(step));
    const auto resistor = step.product("Resistor");
    step.place(axle, wheel, "left");
    step.place(axle, wheel, "right");
    step.place(top, axle, "front");
    step.place(top, axle, "rear");
    step.place(top, resistor, "R1");
    step.place(resistor, step.product("SOLID", tetrahedron(step)), "");
    step.product("Steel");
    const Imported model = importBytes("stp", step.text());
    QCOMPARE(model.tree(), "Machine|.Axle|..Rädchen:4|..Rädchen:4|.Axle|..Rädchen:4|..Rädchen:4|.Resistor:4");
    QCOMPARE(model.scene.data().meshes.size(), 2);
    const std::vector<Property> expected{
        {"part number", "No. Resistor"}, {"description", "A Resistor"}, {"occurrence name", "R1"}};
    QVERIFY(std::ranges::equal(model.scene.properties(objectAt(model, 4)), expected));
}

void StepTest::placesParts_data() {
    QTest::addColumn<QByteArray>("bytes");
    // Each takes the part's point (1 m, 0, 0) to (10 m, 0, 0), and turns its X to Y.
    for (const QString how : {"usage", "backward", "swapped", "in metres", "in feet", "mapped item"}) {
        StepText step;
        const QString from = step.add(StepText::frame("1000.,0.,0."));
        const auto part = step.product("Part", from + ',' + tetrahedron(step));
        QString distance = "10000.";
        if (how == "in metres") {
            step.unit.replace(".MILLI.", "$");
            distance = "10.";
        } else if (how == "in feet") {
            step.unit = "(CONVERSION_BASED_UNIT('FOOT',<LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(304.8),<" + step.unit +
                        ">)>)LENGTH_UNIT()NAMED_UNIT(*))";
            distance = "32.808399";
        }
        const QString to = step.add(StepText::frame(distance + ",0.,0.", "0.,0.,1.", "0.,1.,0."));
        if (how == "mapped item") {
            step.use(step.product("Top",
                                  "<MAPPED_ITEM('',<REPRESENTATION_MAP(" + from + ',' + part.shape + ")>," + to + ")>"),
                     part, "");
        } else {
            step.place(step.product("Top", to), part, "", how == "swapped" ? from : to, how == "swapped" ? to : from,
                       how == "backward");
        }
        QTest::newRow(qPrintable(how)) << step.text();
    }
}

void StepTest::placesParts() {
    QFETCH(QByteArray, bytes);
    const Imported model = importBytes("step", bytes);
    QCOMPARE(model.tree(), "Top|.Part:4");
    QCOMPARE(model.bounds(), "8 0 0 to 10 3 1");
}

void StepTest::coloursEachLevel() {
    LARIAT_NEEDS_OPEN_CASCADE();
    StepText step;
    const auto top = step.product("Top");
    const auto pair = step.product("Pair");
    const QString solid = step.cylinder("2.", "10.");
    const auto pin = step.product("Pin", solid);
    const QString base = step.paint(solid, "1.,0.,0.");
    step.paint(step.faces[0], "0.,0.5,0.",
               ",<SURFACE_STYLE_RENDERING_WITH_PROPERTIES($,$,(<SURFACE_STYLE_TRANSPARENT(0.25)>))>");
    const auto inner = step.place(pair, pin, "");
    step.place(top, pair, "");
    const auto second = step.place(top, pair, "");
    step.add("<CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(<PRESENTATION_STYLE_ASSIGNMENT((" +
             StepText::fill("0.,0.,1.") + "))>)," + pin.shape + ',' + base + ",(" + second.relationship + ',' +
             inner.relationship + "))>");
    const QString context = step.representation("");
    step.add("<SHAPE_DEFINITION_REPRESENTATION(<PRODUCT_DEFINITION_SHAPE('',''," + step.place(top, pin, "").usage +
             ")>," + context + ")>");
    step.add("<STYLED_ITEM('',(<PRESENTATION_STYLE_BY_CONTEXT((" + StepText::fill("1.,1.,0.") + ")," + context +
             ")>)," + solid + ")>");
    const QString ghost = step.sphere("1.");
    const auto ball = step.product("Ball", ghost);
    step.paint(ball.shape, "0.,1.,1.");
    step.add("<INVISIBILITY((<STYLED_ITEM('',(<PRESENTATION_STYLE_ASSIGNMENT((NULL_STYLE(.NULL.)))>)," + ghost +
             ")>))>");
    step.place(top, ball, "");

    const Imported model = loadBytes(step.text());
    QCOMPARE(listOf(model, true), "Top/Pair/Pin #008000 #FF0000|Top/Pair/Pin #0000FF #008000|Top/Pin #008000 #FFFF00|"
                                  "Top/Ball #00FFFF hidden");
    QCOMPARE(&model.scene.geometry(objectAt(model, 0)), &model.scene.geometry(objectAt(model, 1)));
    const Material& green = model.scene.material(model.scene.mesh(objectAt(model, 0)).materials[0]);
    QVERIFY(glm::distance(green.colour, glm::vec4(0, 0.214, 0, 0.75)) < 1e-3 && green.alphaMode == AlphaMode::Blend);
}

void StepTest::followsReferencesWithinTheFolder() {
    const Scratch folder;
    QVERIFY(QDir().mkpath(folder.path("model/parts")));
    StepText part;
    part.product("Inner name", tetrahedron(part));
    folder.put("outside.stp", part.text());
    const QString used = folder.put("model/parts/part.stp", part.text());
    StepText step;
    const auto top = step.product("Top");
    for (const QString file : {"parts/part.stp", "parts\\\\part.stp", "../outside.stp", "top.stp", "native.jt"}) {
        const auto stub = step.product("Stub");
        referTo(step, stub, file);
        step.place(top, stub, "");
    }
    const auto managed = step.product("Managed");
    const QString version = step.add("<PRODUCT_DEFINITION_FORMATION('','',<PRODUCT('1','Document','',())>)>");
    const QString document = step.add("<DOCUMENT('','',$,$)>");
    step.add(
        QString("<APPLIED_DOCUMENT_REFERENCE(%1,'',(%3))><DOCUMENT_PRODUCT_EQUIVALENCE('',$,%1,%2)>"
                "<PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS('','',%2,$,(<DOCUMENT_FILE('parts/part.stp','')>))>")
            .arg(document, version, managed.definition));
    step.place(top, managed, "");
    Progress progress;
    Warnings warnings;
    const Contents contents = importModel(folder.put("model/top.stp", step.text()), {}, progress, warnings);
    const Imported model(contents);
    QCOMPARE(model.tree(), "Top|.Stub:4|.Stub:4|.Managed:4");
    QVERIFY(model.warnings.contains("Parts that have no shape were left out: 3."));
    QCOMPARE(model.scene.data().meshes.size(), 1);
    QVERIFY(contents.inputs.contains(QFileInfo(used).canonicalFilePath()));
    QVERIFY2(model.warnings.contains("outside.stp” was left out") && model.warnings.contains("--allow-folder") &&
                 model.warnings.contains("refers to itself") && model.warnings.contains("native.jt"),
             qPrintable(model.warnings));
    QCOMPARE(importFile(folder.path("model/top.stp"), {.allowedFolders = {folder.path(".")}}).tree(),
             "Top|.Stub:4|.Stub:4|.Stub:4|.Managed:4");
}

void StepTest::unpacks_data() {
    QTest::addColumn<QString>("extension");
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("gzip") << "stpZ" << gzipped(pin());
    QTest::newRow("zip") << "stpz" << zipOf({{"read me.txt", "Hello"}, {"pin.STP", pin()}});
    QTest::newRow("byte-order mark") << "STEP" << "\xef\xbb\xbf" + pin();
    QTest::newRow("comments") << "stp" << pin().replace(",#", ", /* #9999 it's */\r\n#");
    IfcText ifc;
    ifc.element("Column", "Pin", IfcText::block("0,0,0", "0.001,0.001,0.1257"));
    QTest::newRow("IFC") << "stp" << ifc.text();
}

void StepTest::unpacks() {
    LARIAT_NEEDS_OPEN_CASCADE();
    QFETCH(QString, extension);
    QFETCH(QByteArray, bytes);
    const Imported model = loadBytes(bytes, {}, extension);
    QVERIFY(listOf(model).endsWith("Pin"));
    QVERIFY(isNear(volumeIn(model), pi * 4 * 10));
}

void StepTest::refuses_data() {
    QTest::addColumn<QString>("extension");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    QTest::newRow("STEP without the helper") << "step" << pin() << "libocct-data-exchange-dev";
    QTest::newRow("cut") << "step" << pin().chopped(300) << "cut short";
    QTest::newRow("cut gzip") << "stpz" << gzipped(pin()).chopped(50) << "cut short";
    QTest::newRow("other zip") << "stpz" << zipOf({{"a.txt", "Hello"}}) << "no STEP file";
    StepText wires;
    wires.product("Wires",
                  "<GEOMETRIC_CURVE_SET('',(<POLYLINE('',([0.,0.,0.],[1.,0.,0.]))>))>,<SPHERE('',1.,[0.,0.,0.])>");
    QTest::newRow("curves") << "step" << wires.text() << "Curves and points that bound no face were left out: 1.";
    QTest::newRow("procedural solid") << "step" << wires.text() << "(SPHERE) were left out: 1.";
    StepText loop;
    const auto top = loop.product("Top");
    const auto inner = loop.product("Inner", tetrahedron(loop));
    loop.place(top, inner, "");
    loop.place(inner, top, "");
    QTest::newRow("loop") << "step" << loop.text() << "holds itself";
}

void StepTest::refuses() {
    QFETCH(QString, extension);
    QFETCH(QByteArray, bytes);
    QFETCH(QString, cause);
    const QString said = errorFrom([&] { return importBytes(extension, bytes); });
    QVERIFY2(said.contains(cause), qPrintable(said));
}

QTEST_GUILESS_MAIN(StepTest)
#include "step_test.moc"
