#include "tests/core/io/import/samples.h"

#include <QStringEncoder>

using namespace lariat;
using namespace lariat::test;

class ImportFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTextHoweverItWasSaved_data();
    void readsTextHoweverItWasSaved();
    void decodesAsTold_data();
    void decodesAsTold();
    void letsAByteOrderMarkDecide();
    void givesShapeAndTree_data();
    void givesShapeAndTree();
    void overridesUnitAndAxis_data();
    void overridesUnitAndAxis();
    void keepsAnAmfsUnitInAnyEncoding();
    void knowsWhatGltfHid();
    void keepsIfcClassAndGuid();
    void readsMaterialLibraries();
    void matchesMaterialNamesLoosely();
    void keepsVertexAttributes();
    void readsAnyFormatWithAssimp_data();
    void readsAnyFormatWithAssimp();
};

void ImportFormatsTest::readsTextHoweverItWasSaved_data() {
    QTest::addColumn<QString>("extension");
    QTest::addColumn<QByteArray>("bytes");
    const std::map<QByteArray, QByteArray> samples{
        {"obj", quadObj}, {"stl", quadStl}, {"ply", quadPly}, {"gltf", Gltf().text()}};
    for (const auto& sample : samples) {
        const QByteArray& text = sample.second;
        const auto row = [&](const char* name, const QByteArray& bytes) {
            QTest::addRow("%s, %s", sample.first.constData(), name) << QString(sample.first) << bytes;
        };
        const auto with = [&](const char* from, const char* to) { return QByteArray(text).replace(from, to); };
        row("plain", text);
        row("byte-order mark", "\xef\xbb\xbf" + text);
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(text)));
        row("CRLF", with("\n", "\r\n"));
        row("CR", with("\n", "\r"));
        row("indented", " \t" + with("\n", " \n\n\t "));
        row("no last line end", text.trimmed());
        row("padded", text + QByteArray(100, 0));
        if (sample.first != "gltf") {
            row("upper case", text.toUpper());
            row("comments", with("\n", " # note 1\n"));
            row("other numbers", with("1.5", "+.15E1"));
            row("decimal commas", with(".5", ",5"));
            row("tabs", with(" ", "\t"));
        }
    }
}

void ImportFormatsTest::readsTextHoweverItWasSaved() {
    QFETCH(QString, extension);
    QFETCH(QByteArray, bytes);
    const Imported model = importFile(Scratch().put("my modèl." + extension.toUpper(), bytes));
    QCOMPARE(model.bounds(), quadBounds);
    QCOMPARE(model.tree().toLower(), extension == "ply" ? "my modèl:2" : "quad:2");
    QCOMPARE(model.mesh().positions.size(), 4U);
    QCOMPARE(model.warnings, "");
}

void ImportFormatsTest::decodesAsTold_data() {
    QTest::addColumn<QByteArray>("bytes");
    const QByteArray door = "\xc4\xe2\xe5\xf0\xfc";
    const auto row = [&](const char* name, QByteArray bytes, const char* word) {
        QTest::newRow(name) << bytes.replace(word, door);
    };
    row("obj", quadObj, "Quad");
    row("stl", quadStl, "Quad");
    row("gltf", Gltf().text(), "Quad");
    row("dae", collada("1", "Y_UP"), "My quad");
    row("fbx", fbx("1", false), "My quad");
    row("fbx, binary", binaryFbx(), "My Bo");
    row("ifc", basinIfc, R"(Sp\X\FCle_1)");
    QTest::newRow("3mf") << threeMf("meter", QByteArray(threeMfQuad).replace("My quad", door));
}

void ImportFormatsTest::decodesAsTold() {
    QFETCH(QByteArray, bytes);
    const QString extension = QString(QTest::currentDataTag()).section(',', 0, 0);
    const Imported untold = importBytes(extension, bytes);
    QVERIFY2(untold.warnings.contains("UTF-8") && untold.warnings.contains("--encoding"), qPrintable(untold.warnings));
    QVERIFY(untold.tree().contains(QChar::ReplacementCharacter));
    const Imported told = importBytes(extension, bytes, {.encoding = "windows-1251"});
    QVERIFY2(told.tree().contains("Дверь"), qPrintable(told.tree()));
    QCOMPARE(told.warnings, "");
    QCOMPARE(told.bounds(), untold.bounds());
    QVERIFY(errorFrom([&] { return importBytes(extension, bytes, {.encoding = "runes"}); }).contains("runes"));
}

void ImportFormatsTest::letsAByteOrderMarkDecide() {
    const QByteArray model = QByteArray(quadObj).replace("Quad", "Tür");
    QCOMPARE(importBytes("obj", "\xef\xbb\xbf" + model, {.encoding = "windows-1251"}).tree(), "Tür:2");
    const QByteArray unmarked = QStringEncoder(QStringEncoder::Utf16BE)(QString(quadObj));
    QVERIFY(errorFrom([&] { return importBytes("obj", unmarked); }).contains("--encoding"));
    QCOMPARE(importBytes("obj", unmarked, {.encoding = "UTF-16BE"}).tree(), "Quad:2");
}

void ImportFormatsTest::givesShapeAndTree_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("tree");
    QTest::addColumn<QString>("bounds");
    const auto row = [](const char* name, const QByteArray& bytes, const QString& tree,
                        const QString& bounds = quadBounds) { QTest::newRow(name) << bytes << tree << bounds; };
    const QByteArray& v = quadVertices;
    row("obj, no names", v + "f 1 2 3 4\n", "model:2");
    row("obj, repeated o", v + "o A\nf 1 2 3\no B\nf 1 2 3\no A\nf 1 3 4\n", "model|.A:2|.B:1");
    row("obj, o and g", v + "o A\ng part\nf 1 2 3\no B\nf 1 2 3\ng part\nf 1 3 4\n",
        "model|.A|..part:1|.B|..B:1|..part:1");
    row("obj, awkward names", v + "o Tür 5 €\nf 1 2 3\no Bolt #4\nf 1 3 4\n", "model|.Tür 5 €:1|.Bolt #4:1");
    row("obj, odd corners", v + "vt 0 0\nf 1/ +2// 3.0/0 4/1/#4\n", "model:2");
    row("obj, numbers too long", v + "f 1 2 3 4\nf 1 2 4294967299\nf 01 2  00000000003 \n", "model:3");
    row("obj, relative and continued", v + "f -4 -3 \\\n-2 -1\n", "model:2");
    row("obj, faces first", "f 1 2 3 4\n" + v, "model:2");
    row("obj, lines and points", v + "f 1 2 3\nl 1 2 3\np 4 1\n", "model:5");
    row("obj, point cloud", v, "model:4");
    row("obj, named point cloud", "g old\no Scan\n" + v, "Scan:4");
    row("obj, some normals", v + "vn 0 0 1\nvt 0 0\nf 1//1 2//1 3//1\nf 1/1 3/1 4/1\n", "model:2");
    row("stl, two solids", QByteArray(quadStl).replace("Quad", "Part one") + quadStl, "model|.Part one:2|.Quad:2");
    row("stl, name padded with zeros", QByteArray(quadStl).insert(10, QByteArray(9, 0)), "Quad:2");
    row("stl, one line", quadStl.simplified(), "Quad:2");
    row("stl, one line of capitals and tabs", quadStl.simplified().toUpper().replace(' ', '\t'), "QUAD:2");
    row("stl, two solids on one line", (QByteArray(quadStl).replace("Quad", "Part one") + quadStl).simplified(),
        "model|.Part one:2|.Quad:2");
    row("stl, keywords in the name", QByteArray(quadStl).replace("Quad", "a solid vertex facet endloop"),
        "a solid vertex facet endloop:2");
    row("stl, facets left open", QByteArray(quadStl).replace("endloop\nendfacet\n", ""), "Quad:2");
    row("stl, binary", binaryStl(), "model:2");
    row("stl, binary and padded", binaryStl() + QByteArray(333, 0), "model:2");
    row("stl, binary and uncounted", binaryStl().replace(80, 1, QByteArray(1, 0)), "model:2");
    row("ply, items that share a line", QByteArray(quadPly).replace(" 0\n1.5", " 0 1.5"), "model:2");
    row("ply, binary", binaryPly(), "model:2");
    row("ply, big-endian", binaryPly(true), "model:2");
    row("ply, data starts with a line end", binaryPly().replace(binaryPly().indexOf("end_header") + 11, 1, "\n"),
        "model:2");
    row("ply, point cloud", QByteArray(quadPly).replace("face 1", "face 0"), "model:4");
    row("ply, strips", QByteArray(quadPly).replace("face", "tristrips").replace("4 0 1 2 3", "4 0 1 3 2"), "model:2");
    row("ply, edges",
        QByteArray(quadPly).replace("end_header",
                                    "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header") +
            "0 2\n",
        "model:3");
    row("ply, points beside faces", QByteArray(quadPly).replace("4 0 1 2 3", "3 0 1 3"), "model:2");
    row("ply, faces first",
        "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_index\nelement vertex 3\nproperty int "
        "z\n"
        "property float y\nproperty float x\nend_header\n3 0 1 2\n0 0 0\n0 0 1.5\n0 2.5 0\n",
        "model:1");
    row("dae, inches and Z up", collada("0.0254", "Z_UP"), "My quad:2", "0 0 -0.0635 to 0.0381 0 0");
    row("fbx, centimetres", fbx("1", false), "My quad:2", "0 0 0 to 0.015 0.025 0");
    row("fbx, metres and Z up", fbx("100", true), "My quad:2", "0 0 -2.5 to 1.5 0 0");
    row("fbx, binary", binaryFbx(), "My Box.001 é:12", "0 0 -2 to 1 3 0");
    row("3mf, centimetres", threeMf("centimeter"), "My quad:2", "0.005 0 -0.025 to 0.02 0 0");
    row("3mf, several parts",
        threeMf("meter", R"(<object id="1" name="Set"><components><component p:path="/3D/other.model" objectid="1"/>
                            </components></object>)",
                threeMfQuad),
        "Set|.My quad:2", "0.5 0 -2.5 to 2 0 0");
    row("ifc, mapped", basinIfc, "Project|.Site|..Spüle_1:12", "0 0 -2.5 to 1.5 1 0");
    row("ifc, awkward names",
        QByteArray(basinIfc).replace(R"(Sp\X\FCle_1)", R"(Al''s #1 (T\S\|r); 5% \X2\20AC03B1\X0\)"),
        "Project|.Site|..Al's #1 (Tür); 5% €α:12", "0 0 -2.5 to 1.5 1 0");
    row("ifc, laid out freely", QByteArray(basinIfc).replace(",#", " , /* it's; */\n #").replace('\n', '\r'),
        "Project|.Site|..Spüle_1:12", "0 0 -2.5 to 1.5 1 0");
    row("ifczip, mapped", zipOf({{"a.ifc", basinIfc}}), "Project|.Site|..Spüle_1:12", "0 0 -2.5 to 1.5 1 0");
    row("off, plain", "OFF\n4 1 0\n0 0 0\n1.5 0 0\n1.5 2.5 0\n0 2.5 0\n4 0 1 2 3\n", "model:2");
}

void ImportFormatsTest::givesShapeAndTree() {
    QFETCH(QByteArray, bytes);
    const Imported model = importBytes(QString(QTest::currentDataTag()).section(',', 0, 0), bytes);
    QTEST(model.tree(), "tree");
    QTEST(model.bounds(), "bounds");
}

void ImportFormatsTest::overridesUnitAndAxis_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("bounds");
    QTest::newRow("obj") << quadObj << "0 0 0 to 3 5 0";
    QTest::newRow("glb") << Gltf{.nodes = R"({"mesh": 0, "scale": [2, 2, 2]})"}.glb() << "0 0 0 to 6 10 0";
    QTest::newRow("dae") << collada("0.0254", "Z_UP") << "0 0 0 to 3 5 0";
    QTest::newRow("fbx") << fbx("2.54", true) << "0 0 0 to 3 5 0";
    QTest::newRow("3mf") << threeMf("inch") << "1 0 0 to 4 5 0";
    QTest::newRow("ifc") << basinIfc << "0 0 0 to 3000 5000 2000";
}

void ImportFormatsTest::overridesUnitAndAxis() {
    QFETCH(QByteArray, bytes);
    const auto sizeWith = [&](const ImportOptions& options) {
        const Imported model = importBytes(QTest::currentDataTag(), bytes, options);
        return tightBounds(model.scene, model.scene.objects()).size();
    };
    const auto near = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-5 * glm::length(b); };
    QTEST(importBytes(QTest::currentDataTag(), bytes, {2, UpAxis::Y}).bounds(), "bounds");
    const Vec3 size = sizeWith({2, UpAxis::Y});
    QVERIFY(near(sizeWith({2, UpAxis::Z}), {size.x, size.z, size.y}));
    QVERIFY(near(sizeWith({2, UpAxis::X}), {size.y, size.x, size.z}));
    QVERIFY(near(glm::normalize(sizeWith({2, {}})), glm::normalize(sizeWith({}))));
}

void ImportFormatsTest::keepsAnAmfsUnitInAnyEncoding() {
    const QString amf =
        R"(<?xml version="1.0" encoding="%1"?><!-- Tür --><amf unit="meter"><object id="1"><mesh><vertices>
        <vertex><coordinates><x>0</x><y>0</y><z>0</z></coordinates></vertex>
        <vertex><coordinates><x>1.5</x><y>0</y><z>0</z></coordinates></vertex>
        <vertex><coordinates><x>0</x><y>0</y><z>2.5</z></coordinates></vertex></vertices>
        <volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>)";
    for (const char* encoding : {"UTF-8", "UTF-16", "UTF-32", "ISO-8859-1"}) {
        const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(amf.arg(encoding));
        QCOMPARE(importBytes("amf", bytes).bounds(), quadBounds);
        QCOMPARE(importBytes("amf", zipOf({{"a.amf", bytes}})).bounds(), quadBounds);
    }
    QCOMPARE(importBytes("amf", '\n' + amf.arg("UTF-8").toUtf8()).bounds(), quadBounds);
    QVERIFY(importBytes("amf", amf.arg("UTF-8").toUtf8()).scene.mesh(0).assets.at(0)->mechanical);
}

void ImportFormatsTest::knowsWhatGltfHid() {
    const Scene scene = importBytes("gltf", R"({"asset":{"version":"2.0","copyright":"Maker"},
        "nodes":[{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":0}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":12}],
        "buffers":[{"byteLength":12,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAA"}]})")
                            .scene;
    QCOMPARE(scene.flags(0), hiddenFlag | authoredHiddenFlag);
    QVERIFY(!scene.mesh(0).assets.at(0)->mechanical);
}

void ImportFormatsTest::keepsIfcClassAndGuid() {
    const Imported model = importBytes("ifc", basinIfc);
    const std::vector<Property> expected{{"IFC class", "IfcFurnishingElement"}, {"IFC GUID", "00000_000000000000000$"}};
    QVERIFY(std::ranges::equal(model.scene.properties(2), expected));
    QCOMPARE(model.warnings, "");
}

void ImportFormatsTest::readsMaterialLibraries() {
    const Scratch folder;
    folder.put("one lib.mtl",
               "\xef\xbb\xbfnewmtl Red paint\r  KD .75 0.25 0,5 # note\rd 0.5\rnewmtl Unused\rKd 1 1 1\r");
    folder.put("two.mtl", "newmtl Leaf\nmap_Kd -s 2 4 1 -o 0.5 0.25 -clamp on leaf.png\nmap_d mask.png\n");
    folder.put("leaf.png", png({9, 9, 9, 255, 9, 9, 9, 255}));
    folder.put("mask.png", png({0, 0, 0, 255, 255, 255, 255, 255}));
    const Imported model = importFile(
        folder.put("m.obj", "mtllib one lib.mtl TWO.mtl gone.mtl\n" + quadVertices +
                                "usemtl Red paint\nf 1 2 3\nusemtl Leaf\nf 1 3 4\nusemtl Red paint\nf 1 2 4\n"));
    QCOMPARE(model.warnings, "The material library “gone.mtl” was not found.");
    QCOMPARE(model.scene.data().materials.size(), 2);
    QCOMPARE(model.mesh().parts[0].count, 6U);
    const Material& red = model.scene.material(model.scene.mesh(0).materials.at(0));
    QCOMPARE(red.name, "Red paint");
    QCOMPARE(red.colour, glm::vec4(0.75, 0.25, 0.5, 0.5));
    QVERIFY(red.isGlass());
    const Material& leaf = model.scene.material(model.scene.mesh(0).materials.at(1));
    const Texture& texture = leaf.textures[Material::BaseColour];
    QVERIFY(leaf.hasCutOuts());
    QCOMPARE(texture.image->alphaAt({0, 0}), 0);
    QCOMPARE(texture.image->alphaAt({1, 0}), 1);
    QCOMPARE(texture.wrap[1], Wrap::Clamp);
    QCOMPARE(texture.uvTransform() * glm::vec3(0, 1, 1),
             glm::vec3(0.5, 0.75, 1)); // OBJ's (0, 0) goes to its (0.5, 0.25)
}

void ImportFormatsTest::matchesMaterialNamesLoosely() {
    const Scratch folder;
    folder.put("m.mtl", "newmtl Red paint\nKd 1\nnewmtl red paint\nKd 0.5\n");
    const auto redOf = [&](const QByteArray& name) {
        return importFile(folder.put("m.obj", "mtllib m.mtl\nusemtl " + name + '\n' + quadObj))
            .scene.material(0)
            .colour.r;
    };
    for (const char* name : {"Red paint", "RED PAINT", "Red\u00a0paint", "Red \tpaint"}) {
        QCOMPARE(redOf(name), 1.0F);
    }
    QCOMPARE(redOf("red paint"), 0.5F);
}

void ImportFormatsTest::keepsVertexAttributes() {
    const Imported obj = importBytes(
        "obj", "v 0 0 0 1 0.5 0\nv 1 0 0 1 0.5 0\nv 0 1 0 1 0.5 0\nvt 0.5 0.25\nvn 0 3 0\nf 1/1/1 2/1/1 3/1/1\n");
    QCOMPARE(obj.mesh().uvs[0].at(2), glm::vec2(0.5, 0.75));
    QCOMPARE(obj.mesh().normals.at(2), glm::vec3(0, 1, 0));
    QCOMPARE(obj.mesh().colours.at(2), glm::u16vec4(65535, 14027, 0, 65535));
    QCOMPARE(obj.scene.material(0).colour, glm::vec4(1));
    QVERIFY(importBytes("stl", quadStl).mesh().normals.empty());

    const Scratch folder;
    folder.put("scan.png", png());
    const QByteArray header = "comment TextureFile scan.png\nproperty list uchar float texcoord\nproperty uchar red\n"
                              "property uchar green\nproperty uchar blue\nend_header";
    const Imported ply = importFile(
        folder.put("m.ply", QByteArray(quadPly).replace("end_header", header) + "8 0 0 1 0 1 1 0 1 255 0 255\n"));
    QVERIFY(ply.scene.material(0).textures[Material::BaseColour].image);
    for (std::size_t vertex = 0; vertex < 4; ++vertex) {
        const glm::vec3 position = ply.mesh().positions.at(vertex);
        QCOMPARE(ply.mesh().uvs[0].at(vertex), glm::vec2(position.x / 1.5, 1 - position.y / 2.5));
        QCOMPARE(ply.mesh().colours.at(vertex), glm::u16vec4(65535)); // the texture takes their place
    }
}

void ImportFormatsTest::readsAnyFormatWithAssimp_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("obj") << quadObj;
    QTest::newRow("stl") << binaryStl();
    QTest::newRow("ply") << quadPly;
    QTest::newRow("glb") << Gltf{.nodes = R"({"mesh": 0, "scale": [2, 2, 2]})"}.glb();
    QTest::newRow("vrm") << Gltf().glb();
    QTest::newRow("gltf") << "\xef\xbb\xbf" + Gltf().text();
    QTest::newRow("3mf") << threeMf("inch");
    QTest::newRow("ifc") << QString(basinIfc)
                                .replace(QRegularExpression(R"((\('.{22}'),\$)"), "\\1,#0")
                                .toUtf8(); // Assimp needs owners;
}

void ImportFormatsTest::readsAnyFormatWithAssimp() {
    QFETCH(QByteArray, bytes);
    QCOMPARE(importBytes(QTest::currentDataTag(), bytes, {.reader = ReaderChoice::Assimp}).bounds(),
             importBytes(QTest::currentDataTag(), bytes).bounds());
}

QTEST_GUILESS_MAIN(ImportFormatsTest)
#include "import_formats_test.moc"
