// Scanners and their tools write colours in several places at once.
#include "tests/core/io/import/samples.h"

using namespace lariat;
using namespace lariat::test;

namespace {

/// The quad as two triangles with red corners. `faces` are their properties, and `first` and `second` their values.
QByteArray redPly(const QByteArray& comment, const QByteArray& faces, const QByteArray& first,
                  const QByteArray& second) {
    return "ply\nformat ascii 1.0\n" + comment +
           "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\n"
           "property uchar green\nproperty uchar blue\nelement face 2\nproperty list uchar int vertex_indices\n" +
           faces + "end_header\n0 0 0 255 0 0\n1 0 0 255 0 0\n1 1 0 255 0 0\n0 1 0 255 0 0\n3 0 1 2 " + first +
           "\n3 0 2 3 " + second + '\n';
}

} // namespace

class ScansTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showTheirColoursOnce_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("colour"); // of the first vertex
        const QByteArray corners = "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n";
        QTest::newRow("OBJ") << "a.obj" << "mtllib a.mtl\nusemtl Scan\n" + corners << "";
        QTest::newRow("OBJ without its image") << "a.obj" << "mtllib a.mtl\nusemtl Lost\n" + corners << "#ff0000";
        const QByteArray uvs = "6 0 0 1 0 1 1";
        const QByteArray textured = "property list uchar float texcoord\n";
        QTest::newRow("PLY") << "a.ply" << redPly("comment TextureFile a.png\n", textured, uvs, uvs) << "#ffffff";
        QTest::newRow("PLY, a bare face")
            << "a.ply" << redPly("comment TextureFile a.png\n", textured, "0", uvs) << "#ff0000";
        QTest::newRow("PLY without its image")
            << "a.ply" << redPly("comment TextureFile lost.png\n", textured, uvs, uvs) << "#ff0000";
        const QByteArray coloured = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        QTest::newRow("white faces") << "a.ply" << redPly({}, coloured, "255 255 255", "255 255 255") << "#ff0000";
        QTest::newRow("green faces") << "a.ply" << redPly({}, coloured, "0 255 0", "0 255 0") << "#00ff00";
        QTest::newRow("painted faces") << "a.ply" << redPly({}, coloured, "0 255 0", "0 0 255") << "#00ff00";
    }
    void showTheirColoursOnce() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const Scratch folder;
        folder.put("a.png", png());
        folder.put("a.mtl", "newmtl Scan\nmap_Kd a.png\nnewmtl Lost\nmap_Kd lost.png\n");
        const Imported read = importFile(folder.put(name, bytes));
        const auto& colours = read.mesh().colours;
        QTEST(colours.empty() ? QString() : hexColour(glm::vec3(colours[read.mesh().indices[0]]) / 65535.0F), "colour");
    }
};

QTEST_GUILESS_MAIN(ScansTest)
#include "scans_test.moc"
