// What OBJ, PLY and STL hold beyond a plain shape, and what the builder does for every format.
#include "core/io/import/builder/numbering.h"
#include "core/io/import/builder/scene_builder.h"
#include "core/mesh/solid.h"
#include "tests/core/io/import/samples.h"

#include <random>

using namespace lariat;
using namespace lariat::test;

namespace {

QByteArray rowsOf(const std::vector<Vec3>& points, const QByteArray& keyword) {
    QByteArray rows;
    for (const Vec3& p : points) {
        rows += keyword + QString::asprintf("%.17g %.17g %.17g\n", p.x, p.y, p.z).toUtf8();
    }
    return rows;
}

/// One face over all of `points`.
QByteArray polygonAs(const QString& format, const std::vector<Vec3>& points) {
    const QByteArray count = QByteArray::number(points.size());
    QByteArray corners;
    for (std::size_t i = 0; i < points.size(); ++i) {
        corners += ' ' + QByteArray::number(i + (format == "obj" ? 1 : 0));
    }
    if (format == "obj") {
        return rowsOf(points, "v ") + 'f' + corners + '\n';
    }
    if (format == "stl") {
        return "solid\nfacet normal 0 0 0\nouter loop\n" + rowsOf(points, "vertex ") + "endloop\nendfacet\nendsolid\n";
    }
    const QByteArray header =
        format == "ply" ? QByteArray(plyHeader).replace("vertex 4", "vertex " + count) : "OFF\n" + count + " 1 0\n";
    return header + rowsOf(points, "") + count + corners + '\n';
}

/// The name, the colour and the number of primitives of each part.
QString partsOf(const Imported& model) {
    QStringList parts;
    for (std::size_t i = 0; i < model.mesh().parts.size(); ++i) {
        const Material& material = model.scene.material(model.scene.data().meshes[0].materials[i]);
        const Part& part = model.mesh().parts[i];
        parts.append(QString::asprintf("%s %.2f %.2f %.2f x%u", material.name.c_str(), material.colour.r,
                                       material.colour.g, material.colour.b, part.count / part.corners()));
    }
    return parts.join(", ");
}

} // namespace

class MeshFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesPolygonsTheirArea_data();
    void givesPolygonsTheirArea();
    void keepsSurveyMillimetres_data();
    void keepsSurveyMillimetres();
    void recentresAMeshWithChildren();
    void numbersTriples();
    void followsSmoothingGroups_data();
    void followsSmoothingGroups();
    void readsPlyColours_data();
    void readsPlyColours();
    void readsPlyTextures();
    void mendsWhatAnObjCannotMean();
    void aBrightGlowKeepsItsHue() {
        const Scratch folder;
        folder.put("a.mtl", "newmtl Lamp\nKe 10 2 0.5\n");
        const Imported read = importFile(folder.put("a.obj", "mtllib a.mtl\nusemtl Lamp\n" + quadObj));
        QCOMPARE_LT(glm::distance(read.scene.material(0).emission(), glm::vec3(10, 2, 0.5)), 1e-5F);
    }
    void anAmfPlacesItsInstances() {
        QByteArray vertices;
        for (const char* corner : {"0</x><y>0", "4</x><y>0", "0</x><y>1"}) {
            vertices += QByteArray("<vertex><coordinates><x>") + corner + "</y><z>0</z></coordinates></vertex>";
        }
        const Imported read = importBytes(
            "amf", "<?xml version='1.0'?><amf unit='meter'><object id='1'><mesh><vertices>" + vertices +
                       "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object>"
                       "<constellation id='2'><instance objectid='1'><deltax>10</deltax><rz>90</rz></instance>"
                       "<instance objectid='1'><deltaz>2</deltaz></instance></constellation></amf>");
        QCOMPARE(read.bounds(), "0 0 -4 to 10 2 0");
    }
    void readsStlColours_data();
    void readsStlColours();
};

void MeshFormatsTest::givesPolygonsTheirArea_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<double>("area");
    const std::vector<std::tuple<const char*, std::vector<Vec2>, double>> shapes{
        {"dart", {{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
        {"U", {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},
        {"repeated corners", {{0, 0}, {0, 0}, {2, 0}, {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}, 3},
        {"keyhole", {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8}};
    for (const auto& [name, outline, area] : shapes) {
        std::vector<Vec3> slanted;
        for (const Vec2& p : outline) {
            slanted.emplace_back(p.x, 0.6 * p.y, 0.8 * p.y);
        }
        for (const char* format : {"obj", "ply", "stl", "off"}) {
            if (format != std::string_view("off") || outline.size() < 10) { // Assimp's OFF faces have up to 9 corners
                QTest::addRow("%s, %s", format, name) << polygonAs(format, slanted) << area;
            }
        }
    }
}

void MeshFormatsTest::givesPolygonsTheirArea() {
    QFETCH(QByteArray, bytes);
    QFETCH(double, area);
    const double measured = areaOf(importBytes(QString(QTest::currentDataTag()).left(3), bytes).mesh());
    QVERIFY2(std::abs(measured - area) < 1e-5, qPrintable(QString::number(measured)));
}

void MeshFormatsTest::keepsSurveyMillimetres_data() {
    QTest::addColumn<QByteArray>("bytes");
    const std::vector<Vec3> marker{
        {512345.101, 5412345.102, 300}, {512345.303, 5412345.102, 300}, {512345.101, 5412345.304, 300.205}};
    for (const char* format : {"obj", "ply", "stl"}) {
        QTest::newRow(format) << polygonAs(format, marker);
    }
    QTest::newRow("obj, with a stray vertex") << "v 0 0 0\n" + rowsOf(marker, "v ") + "f 2 3 4\n";
    QTest::newRow("ply, binary") << QByteArray(plyHeader)
                                            .replace("ascii", "binary_little_endian")
                                            .replace("float", "double")
                                            .replace("vertex 4", "vertex 3") +
                                        packed<double>({marker[0].x, marker[0].y, 300, marker[1].x, marker[1].y, 300,
                                                        marker[2].x, marker[2].y, marker[2].z}) +
                                        '\3' + packed<qint32>({0, 1, 2});
}

void MeshFormatsTest::keepsSurveyMillimetres() {
    QFETCH(QByteArray, bytes);
    const QString format = QString(QTest::currentDataTag()).left(3);
    const Imported model = importBytes(format, bytes);
    QCOMPARE(model.bounds(), "512345.101 5412345.102 300 to 512345.303 5412345.304 300.205");
    QCOMPARE(model.warnings, "");
    QCOMPARE(importBytes(format, bytes, {2, UpAxis::Z}).bounds(),
             "1024690.202 600 -10824690.608 to 1024690.606 600.41 -10824690.204");
}

void MeshFormatsTest::recentresAMeshWithChildren() {
    SceneBuilder builder;
    MeshBuilder mesh;
    mesh.addPoint(mesh.addVertex({5412345.678, 0, 0}));
    const MeshId far = builder.addMesh(std::move(mesh));
    const NodeId parent = builder.addNode({{"Parent", none, Affine::translate({0, 1, 0}), far}});
    builder.addNode({{"Child", parent, Affine::scale(Vec3(2.0)), far}});
    Warnings warnings;
    const Imported model({std::move(builder).finish("model", {}, warnings)});
    QCOMPARE(model.tree(), "Parent|.Parent:1|.Child:1");
    QCOMPARE(model.bounds(), "5412345.678 1 0 to 10824691.356 1 0");
}

void MeshFormatsTest::numbersTriples() {
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::uniform_int_distribution<std::uint32_t> small(0, 20);
    TripleNumbering numbering(0);
    std::map<TripleNumbering::Triple, std::size_t> expected;
    for (int i = 0; i < 20'000; ++i) {
        const TripleNumbering::Triple triple{small(random), small(random) << 27, small(random)};
        const auto [entry, fresh] = expected.try_emplace(triple, expected.size());
        const TripleNumbering::Entry given = numbering.numberOf(triple);
        QCOMPARE(given.number, entry->second);
        QCOMPARE(given.fresh, fresh);
    }
}

/// A floor and a wall meet along the X axis. The row gives the normal of the floor's corner at the origin.
void MeshFormatsTest::followsSmoothingGroups_data() {
    QTest::addColumn<QByteArray>("faces");
    QTest::addColumn<glm::vec3>("normal");
    const auto row = [](const char* name, const QByteArray& faces, const glm::vec3& normal) {
        QTest::newRow(name) << faces << normal;
    };
    const glm::vec3 flat(0, 0, 1);
    const glm::vec3 smooth = glm::normalize(glm::vec3(0, 1, 1));
    row("unstated", "f 1 2 3\nf 1 4 2\n", glm::vec3(0));
    row("one group", "s 1\nf 1 2 3\nf 1 4 2\n", smooth);
    row("on", "s on\nf 1 2 3\nf 1 4 2\n", smooth);
    row("off", "s off\nf 1 2 3\nf 1 4 2\n", flat);
    row("zero", "s 0\nf 1 2 3\nf 1 4 2\n", flat);
    row("two groups", "s 1\nf 1 2 3\ns 2\nf 1 4 2\n", flat);
    row("across a seam", "vt 0 0\nvt 1 1\ns 1\nf 1/1 2/1 3/1\nf 1/2 4/2 2/2\n", smooth);
    row("across objects", "s 4\ng a\nf 1 2 3\ng b\nf 1 4 2\n", smooth);
    row("however the wall is cut", "v 1 0 1\ns 1\nf 1 2 3\nf 1 4 5\nf 1 5 2\n", smooth);
    row("the file's own", "vn 1 0 0\ns 1\nf 1//1 2//1 3//1\nf 1 4 2\n", {1, 0, 0});
    row("beside the file's own", "vn 1 0 0\nf 1 2 3\nf 1 4 2\nf 2//1 3//1 4//1\n", flat);
}

void MeshFormatsTest::followsSmoothingGroups() {
    QFETCH(QByteArray, faces);
    QFETCH(glm::vec3, normal);
    const Imported model = importBytes("obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n" + faces);
    const MeshData& mesh = model.mesh();
    QVERIFY(glm::distance(mesh.normals.empty() ? glm::vec3(0) : mesh.normals[mesh.indices[0]], normal) < 1e-6F);
}

void MeshFormatsTest::readsPlyColours_data() {
    QTest::addColumn<QByteArray>("values");
    QTest::newRow("uchar") << QByteArray("255 51 0 255");
    QTest::newRow("float, to 1") << QByteArray("1 0.2 0 1");
    QTest::newRow("float, to 255") << QByteArray("255 51 0 255");
    QTest::newRow("float, to 255 but for alpha") << QByteArray("255 51 0 1");
    QTest::newRow("double") << QByteArray("255.0 51.0 0.0 255.0");
    QTest::newRow("int") << QByteArray("255 51 0 255");
    QTest::newRow("ushort, to 255") << QByteArray("255 51 0 255");
    QTest::newRow("ushort") << QByteArray("65535 13107 0 65535");
}

void MeshFormatsTest::readsPlyColours() {
    QFETCH(QByteArray, values);
    const QByteArray type = QByteArray(QTest::currentDataTag()).split(',')[0];
    const QByteArray fields =
        QByteArray("property T red\nproperty T green\nproperty T blue\nproperty T alpha\n").replace("T", type);
    const QByteArray header = QByteArray(plyHeader).replace("vertex 4", "vertex 2").replace("face 1", "face 0");
    const Imported model = importBytes("ply", QByteArray(header).replace("element face", fields + "element face") +
                                                  "0 0 0 0 0 0 1\n1 0 0 " + values + '\n');
    QCOMPARE(model.mesh().colours.at(1), glm::u16vec4(65535, 2170, 0, 65535));
}

void MeshFormatsTest::mendsWhatAnObjCannotMean() {
    const Scratch folder;
    folder.put("red.png", png({255, 0, 0, 255}));
    folder.put("m.mtl", "newmtl Lamp\nd 0\nKe 0 0 0\nmap_Ke red.png\n");
    const Imported model = importFile(
        folder.put("m.obj", "mtllib m.mtl\nusemtl Lamp\nv 0 0 0\nv 1 0 0 255 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    QCOMPARE(model.scene.material(0).colour.a, 1.0F);
    QCOMPARE(model.scene.material(0).emissive, glm::vec3(1));
    QCOMPARE(std::ranges::count(model.mesh().colours, glm::u16vec4(65535)), 2); // those without a colour are white
}

void MeshFormatsTest::readsPlyTextures() {
    const Scratch folder;
    folder.put("red.png", png({255, 0, 0, 255}));
    folder.put("blue sky.png", png({0, 0, 255, 255}));
    const QByteArray header = "comment TextureFile red.png\ncomment TextureFile blue sky.png\n"
                              "property list uchar float texcoord\nproperty int texnumber\nend_header";
    const QByteArray bytes =
        QByteArray(quadPly)
            .replace("end_header", header)
            .replace("face 1", "face 3")
            .replace("4 0 1 2 3\n", "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 1 1 0 1 0\n3 0 1 3 6 0 0 0 0 0 0 -1\n");
    const Imported model = importFile(folder.put("m.ply", bytes));
    QCOMPARE(partsOf(model), "blue sky 1.00 1.00 1.00 x1, red 1.00 1.00 1.00 x1, Default 0.80 0.80 0.80 x1");
    QCOMPARE(model.scene.material(0).textures[Material::BaseColour].image->bytes(), png({0, 0, 255, 255}));
    QCOMPARE(model.scene.material(1).textures[Material::BaseColour].image->bytes(), png({255, 0, 0, 255}));
}

void MeshFormatsTest::readsStlColours_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("parts");
    const auto row = [](const char* name, const QByteArray& title, quint16 first, quint16 second,
                        const QString& parts) {
        QByteArray bytes = binaryStl().replace(0, title.size(), title);
        QTest::newRow(name) << bytes.replace(132, 2, packed({first})).replace(182, 2, packed({second})) << parts;
    };
    const QByteArray magics = "STLB COLOR=\xff\x80\x01\xff";
    row("none", "", 0, 0, "Default 0.80 0.80 0.80 x2");
    row("spaces", "", 0x2020, 0x2020, "Default 0.80 0.80 0.80 x2");
    row("VisCAM", "", 0x801f, 0x001f, "#0000FF 0.00 0.00 1.00 x1, Default 0.80 0.80 0.80 x1");
    row("Magics", magics, 0x001f, 0x8000, "#FF0000 1.00 0.00 0.00 x1, #FF8001 1.00 0.22 0.00 x1");
    row("MeshLab", "COLOR=\x7f\x7f\x7f MATERIAL=", 0x801f, 0xfc00,
        "#FF0000 1.00 0.00 0.00 x1, #0000FF 0.00 0.00 1.00 x1");
    row("Magics, black", magics, 0, 0x03e0, "#000000 0.00 0.00 0.00 x1, #00FF00 0.00 1.00 0.00 x1");
    row("Magics, title alone", magics, 0, 0, "#FF8001 1.00 0.22 0.00 x2");
}

void MeshFormatsTest::readsStlColours() {
    QFETCH(QByteArray, bytes);
    QTEST(partsOf(importBytes("stl", bytes)), "parts");
}

QTEST_GUILESS_MAIN(MeshFormatsTest)
#include "mesh_formats_test.moc"
