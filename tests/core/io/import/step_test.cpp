#include "core/mesh/solid.h"
#include "core/scene/hierarchy.h"
#include "tests/core/io/import/samples.h"
#include "tests/support/ifc_text.h"
#include "tests/support/step_text.h"

#include <QStandardPaths>

#include <numbers>

#include <zlib.h>

using namespace lariat;
using namespace lariat::test;

#define NEED_HELPER()                                                                                                  \
    if (!hasHelper())                                                                                                  \
    QSKIP("Lariat was built without Open CASCADE.")

namespace {

constexpr double pi = std::numbers::pi;

bool hasHelper() {
    const QString folder = QFileInfo(qEnvironmentVariable("LARIAT_HELPER")).absolutePath();
    return !QStandardPaths::findExecutable("lariat-step", {folder}).isEmpty();
}

Imported loadPath(const QString& path, const ImportOptions& options = {}) {
    Progress progress;
    return Imported(load(path, options, progress));
}

Imported loadBytes(const QByteArray& bytes, const ImportOptions& options = {}, const QString& extension = "step") {
    return loadPath(Scratch().put("model." + extension, bytes), options);
}

NodeId objectAt(const Imported& model, std::size_t place) {
    std::vector<NodeId> ids;
    for (const NodeId id : model.scene.objects()) {
        ids.push_back(id);
    }
    return ids.at(place);
}

/// In cubic millimetres; -1 for what is not watertight.
double volumeIn(const Imported& model, std::size_t object = 0) {
    const NodeId id = objectAt(model, object);
    const Geometry& geometry = model.scene.geometry(id);
    return geometry.solid().watertight ? geometry.volume(model.scene.world(id).linear).value() * 1e9 : -1;
}

bool isNear(double value, double expected, double share = 0.015) {
    return std::abs(value - expected) <= share * expected;
}

/// Each object's path, and the names of its materials.
QString listOf(const Imported& model, bool withMaterials = false) {
    QStringList rows;
    for (const NodeId id : model.scene.objects()) {
        QString row;
        for (NodeId node = id; node != none; node = model.scene.parent(node)) {
            row = QString::fromStdString(model.scene.name(node)) + (node == id ? "" : "/") + row;
        }
        std::set<std::string> names;
        for (const MaterialId material : model.scene.mesh(id).materials) {
            names.insert(model.scene.material(material).name);
        }
        for (const std::string& name : withMaterials ? names : std::set<std::string>()) {
            row += ' ' + QString::fromStdString(name);
        }
        rows.append(row + ((model.scene.flags(id) & hiddenFlag) != 0 ? " hidden" : ""));
    }
    return rows.join('|');
}

/// From the origin, 1 m along X, 2 m along Y and 3 m along Z.
QString tetrahedron(StepText& step,
                    const QString& face = "TRIANGULATED_FACE('',%1,4,(),$,(),((1,3,2),(1,2,4),(2,3,4),(1,4,3)))") {
    return step.add("<TESSELLATED_SOLID('',(<" +
                    face.arg("<COORDINATES_LIST('',4,((0.,0.,0.),(1000.,0.,0.),(0.,2000.,0.),(0.,0.,3000.)))>") +
                    ">),$)>");
}

QByteArray pin() {
    StepText step;
    step.product("Pin", step.cylinder("2.", "10."));
    return step.text();
}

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

/// A red cube of one inch, as six loose faces, in the subfigure Die. That stands at the origin, and doubled at X = 5.
QByteArray igesDice() {
    struct Entry {
        QString parameters;
        QString status = "00010000";
        int colour = 0;
    };
    std::vector<Entry> entries;
    for (int side = 0; side < 6; ++side) {
        QString face = "128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.";
        for (int corner = 0; corner < 4; ++corner) {
            const std::array along{side / 3, corner % 2, corner / 2};
            for (int axis = 0; axis < 3; ++axis) {
                face += QString(",%1.").arg(along.at((axis + side) % 3));
            }
        }
        entries.push_back({face + ",0.,1.,0.,1.;", "00010000", 2});
    }
    entries.push_back({"308,0,3HDie,6,1,3,5,7,9,11;", "00000200"});
    entries.push_back({"408,13,0.,0.,0.,1.;", "00000000"});
    entries.push_back({"408,13,5.,0.,0.,2.;", "00000000"});

    std::map<char, QStringList> sections;
    const auto put = [&](char section, const QString& text) {
        sections[section].append(text.leftJustified(72) + section +
                                 QString("%1\n").arg(sections[section].size() + 1, 7));
    };
    put('S', "");
    put('G', "1H,,1H;,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,1,4HINCH,1,1.,");
    put('G', "15H20240101.000000,0.00001,10.,1Ha,1Ha,11,0;");
    for (const auto& [parameters, status, colour] : entries) {
        const qsizetype first = sections['P'].size() + 1;
        for (QString rest = parameters; !rest.isEmpty();) {
            const qsizetype length = rest.size() <= 64 ? rest.size() : rest.lastIndexOf(',', 63) + 1;
            put('P', rest.left(length).leftJustified(64) + QString("%1").arg(sections['D'].size() + 1, 8));
            rest.remove(0, length);
        }
        const QString type = parameters.left(3);
        put('D', QString("%1%2").arg(type, 8).arg(first, 8) + QString("       0").repeated(6) + status);
        put('D',
            QString("%1       0%2%3       0").arg(type, 8).arg(colour, 8).arg(sections['P'].size() + 1 - first, 8));
    }
    put('T', QString("S      1G      2D%1P%2").arg(sections['D'].size(), 7).arg(sections['P'].size(), 7));
    return (sections['S'] + sections['G'] + sections['D'] + sections['P'] + sections['T']).join("").toLatin1();
}

} // namespace

class StepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void closesSolids();
    void meshesPerforatedFaces();
    void hidesAndNamesOccurrences();
    void followsTheQuality_data();
    void followsTheQuality();
    void namesAndSharesParts();
    void placesParts_data();
    void placesParts();
    void coloursEachLevel();
    void readsTriangles_data();
    void readsTriangles();
    void prefersExactShapes();
    void followsReferencesWithinTheFolder();
    void countsLostFaces();
    void unpacks_data();
    void unpacks();
    void readsIges();
    void refuses_data();
    void refuses();
};

void StepTest::closesSolids() {
    NEED_HELPER();
    StepText step;
    const auto all = step.product("All");
    step.place(all, step.product("Pin", step.cylinder("2.", "10.")), "");
    step.place(all, step.product("Hull", step.cylinder("20000.", "90000.")), "");
    const QString cavity = step.add("<ORIENTED_CLOSED_SHELL('',*," + step.sphereShell("4.") + ",.F.)>");
    step.place(all, step.product("Ball", "<BREP_WITH_VOIDS(''," + step.sphereShell("5.") + ",(" + cavity + "))>"), "");
    const Imported model = loadBytes(step.text());
    QCOMPARE(model.warnings, "");
    QVERIFY(isNear(volumeIn(model, 0), pi * 4 * 10));
    QVERIFY(isNear(volumeIn(model, 1), pi * 4e8 * 9e4));
    QVERIFY(isNear(volumeIn(model, 2), 4 * pi / 3 * (125 - 64)));

    const MeshData& pin = model.scene.geometry(objectAt(model, 0)).data();
    forEachTriangle(pin, [&](std::size_t, std::uint32_t first) {
        QVERIFY(glm::dot(pin.faceNormal(first), pin.corner(first) - Vec3(0, 0, 5)) > 0);
        QVERIFY(glm::dot(glm::normalize(pin.faceNormal(first)), Vec3(pin.normals[pin.indices[first]])) > 0.95);
    });
}

void StepTest::meshesPerforatedFaces() {
    NEED_HELPER();
    StepText step;
    step.product("Sieve", step.cylinder("300.", "5.", 80));
    for (const Quality::Level level : {Quality::Level::Coarse, Quality::Level::Normal, Quality::Level::Fine}) {
        ImportOptions options;
        options.quality.level = level;
        const Imported model = loadBytes(step.text(), options);
        QCOMPARE(model.warnings, "");
        QVERIFY(isNear(volumeIn(model), pi * (300 * 300 - 80) * 5, 1e-6));
        const MeshData& mesh = model.mesh();
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            const Vec3 normal = glm::normalize(mesh.faceNormal(first));
            QVERIFY(glm::dot(normal, Vec3(mesh.normals[mesh.indices[first]])) > 0.8);
            QVERIFY(normal.z * (mesh.corner(first).z - 2.5) > -1e-3);
        });
    }
}

void StepTest::hidesAndNamesOccurrences() {
    NEED_HELPER();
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

void StepTest::followsTheQuality_data() {
    QTest::addColumn<int>("level");
    QTest::addColumn<double>("deviation");
    QTest::addColumn<double>("unit");
    QTest::addColumn<double>("most"); // in the file's unit, of a ball of radius 100, whose box has a diagonal of 346
    QTest::newRow("coarse") << 0 << 0.0 << 0.001 << 3.47;
    QTest::newRow("normal") << 1 << 0.0 << 0.001 << 0.693;
    QTest::newRow("fine") << 2 << 0.0 << 0.001 << 0.139;
    QTest::newRow("0.2 mm") << 1 << 0.0002 << 0.001 << 0.2;
    QTest::newRow("0.05 mm") << 1 << 0.00005 << 0.001 << 0.05;
    QTest::newRow("2 mm, in centimetres") << 1 << 0.002 << 0.01 << 0.2;
}

void StepTest::followsTheQuality() {
    NEED_HELPER();
    QFETCH(int, level);
    QFETCH(double, deviation);
    QFETCH(double, unit);
    QFETCH(double, most);
    StepText step;
    step.product("Ball", step.sphere("100."));
    const Quality quality{static_cast<Quality::Level>(level), deviation > 0 ? std::optional(deviation) : std::nullopt};
    const Imported model = loadBytes(step.text(), {.unit = unit, .quality = quality});
    const MeshData& mesh = model.mesh();
    double deepest = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const Vec3 middle = (mesh.corner(first) + mesh.corner(first + 1) + mesh.corner(first + 2)) / 3.0;
        deepest = std::max(deepest, 100 - glm::length(middle));
    });
    QVERIFY2(deepest <= most && deepest > most / 5, qPrintable(QString::number(deepest)));
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        QVERIFY(glm::distance(mesh.normals[i], mesh.positions[i] / 100.0F) < 1e-3);
    }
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
    NEED_HELPER();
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

void StepTest::readsTriangles_data() {
    QTest::addColumn<QString>("face");
    QTest::newRow("index") << "TRIANGULATED_FACE('',%1,4,(),$,(4,3,2,1),((4,2,3),(4,3,1),(3,2,1),(4,1,2)))";
    QTest::newRow("strip") << "COMPLEX_TRIANGULATED_FACE('',%1,4,(),$,(),((1,3,2,4,1,3)),())";
    QTest::newRow("fan") << "COMPLEX_TRIANGULATED_SURFACE_SET('',%1,4,(),(),((2,3,4)),((1,3,2,4,3)))";
    QTest::newRow("wound against its normals") << "TRIANGULATED_SURFACE_SET('',%1,4,((-9.,-9.,-9.),(1.,0.,0.),(0.,1.,0."
                                                  "),(0.,0.,1.)),(),((1,2,3),(1,4,2),(2,4,3),(1,3,4)))";
}

void StepTest::readsTriangles() {
    QFETCH(QString, face);
    StepText step;
    step.product("Part", tetrahedron(step, face));
    const Imported model = importBytes("step", step.text());
    QCOMPARE(model.tree() + model.warnings, "Part:4");
    QVERIFY(isNear(volumeIn(model), 1e9, 1e-6));
    forEachTriangle(model.mesh(), [&](std::size_t, std::uint32_t first) {
        QVERIFY(glm::dot(model.mesh().faceNormal(first), model.mesh().corner(first) - Vec3(100.0)) > 0);
    });
}

void StepTest::prefersExactShapes() {
    NEED_HELPER();
    StepText step;
    const auto ball = step.product("Ball", step.sphere("1."));
    const QString copy = step.representation("<TRIANGULATED_SURFACE_SET('',<COORDINATES_LIST('',3,((-1.,-1.,-1.),(1.,1."
                                             ",1.),(1.,0.,0.)))>,3,(),(),((1,2,3)))>");
    step.add("<SHAPE_REPRESENTATION_RELATIONSHIP('',''," + ball.shape + ',' + copy + ")>");
    QVERIFY(isNear(volumeIn(loadBytes(step.text())), 4 * pi / 3));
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

void StepTest::countsLostFaces() {
    NEED_HELPER();
    for (const auto& [before, after] : {std::pair("=CYLINDRICAL_SURFACE('',#", "=CYLINDRICAL_SURFACE('',#99"),
                                        {"=CYLINDRICAL_SURFACE(", "=UNHEARD_OF("},
                                        {"CLOSED_SHELL('',(", "CLOSED_SHELL('',(#9999,"}}) {
        const Imported model = loadBytes(pin().replace(before, after));
        QCOMPARE(model.warnings, "Faces that could not be read or meshed were left out: 1.");
        QCOMPARE(model.bounds(), "-0.002 0 -0.002 to 0.002 0.01 0.002");
    }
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
    NEED_HELPER();
    QFETCH(QString, extension);
    QFETCH(QByteArray, bytes);
    const Imported model = loadBytes(bytes, {}, extension);
    QVERIFY(listOf(model).endsWith("Pin"));
    QVERIFY(isNear(volumeIn(model), pi * 4 * 10));
}

void StepTest::readsIges() {
    NEED_HELPER();
    const Imported model = loadBytes(igesDice(), {}, "igs");
    QCOMPARE(listOf(model, true) + model.warnings, "model/Die #FF0000|model/Die #FF0000");
    QCOMPARE(model.scene.data().meshes.size(), 1);
    QCOMPARE(model.bounds(), "0 0 -0.0508 to 0.1778 0.0508 0");
    QVERIFY(isNear(volumeIn(model, 1), std::pow(50.8, 3), 1e-5));
    forEachTriangle(model.mesh(), [&](std::size_t, std::uint32_t first) {
        QVERIFY(glm::dot(model.mesh().faceNormal(first), model.mesh().corner(first) - Vec3(0.5)) > 0);
    });
    QVERIFY(errorFrom([] { return loadBytes(igesDice().chopped(200), {}, "iges"); }).contains("cut short"));
    QVERIFY(errorFrom([] { return loadBytes(pin(), {}, "iges"); }).contains("does not begin"));
}

void StepTest::refuses_data() {
    QTest::addColumn<QString>("extension");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    QTest::newRow("STEP without the helper") << "step" << pin() << "libocct-data-exchange-dev";
    QTest::newRow("IGES without the helper") << "igs" << igesDice() << "libocct-data-exchange-dev";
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
