#include "tests/core/io/import/samples.h"

using namespace lariat;
using namespace lariat::test;

namespace {

/// Each word of a text is a line.
QByteArray drawing(const QByteArray& entities, const QByteArray& blocks = {}, const QByteArray& before = {}) {
    return (before + " 0 SECTION 2 BLOCKS " + blocks + " 0 ENDSEC 0 SECTION 2 ENTITIES " + entities + " 0 ENDSEC 0 EOF")
        .simplified()
        .replace(' ', "\r\n");
}

/// 4 long and 1 high, upright on the x axis.
const QByteArray face = " 0 3DFACE 11 4 12 4 32 1 33 1 13 0 ";
const QByteArray board = " 0 BLOCK 2 Board " + face + " 0 ENDBLK ";

} // namespace

class DxfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsShapesWhereTheyAre_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("tree");
        QTest::addColumn<QString>("bounds");
        const auto row = [](const char* name, const QByteArray& bytes, const char* tree, const char* bounds) {
            QTest::newRow(name) << bytes << tree << bounds;
        };
        row("face", drawing(face + "8 Walls"), "Walls:2", "0 0 0 to 4 1 0");
        row("millimetres", drawing(face, {}, "0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC"), "0:2",
            "0 0 0 to 0.004 0.001 0");
        row("without EOF", drawing(face).chopped(8), "0:2", "0 0 0 to 4 1 0");
        row("blank lines at the end", drawing(face).chopped(8) + "\r\n\r\n\r\n", "0:2", "0 0 0 to 4 1 0");
        const auto named = [&](const char* name, const QByteArray& version, const QByteArray& page,
                               const QByteArray& layer) {
            const QByteArray header =
                "0 SECTION 2 HEADER 9 $ACADVER 1 " + version + " 9 $DWGCODEPAGE 3 " + page + " 0 ENDSEC";
            row(name, drawing(face + "8 " + layer, {}, header), "Стена:2", "0 0 0 to 4 1 0");
        };
        named("code page", "AC1015", "ANSI_1251", "\xd1\xf2\xe5\xed\xe0");
        named("escapes", "AC1009", "ansi_1252", "\\U+0421\\U+0442\\U+0435\\U+043D\\U+0430");
        named("UTF-8", "AC1021", "ANSI_1252", "Стена");
        row("a block with and without escapes", drawing("0 INSERT 2 Bo\\U+0061rd", board), "Board:2", "0 0 0 to 4 1 0");
        row("an escaped line break", drawing(face + "8 a\\U+000Ab"), "a\\U+000Ab:2", "0 0 0 to 4 1 0");
        row("thick line", drawing("0 LINE 11 4 39 1 62 BYLAYER"), "0:2", "0 0 0 to 4 1 0");
        row("on paper", drawing(face + "0 LINE 67 1 11 99"), "0:2", "0 0 0 to 4 1 0");
        row("polyface",
            drawing("0 POLYLINE 70 64 0 VERTEX 70 192 0 VERTEX 70 192 10 4 0 VERTEX 70 192 30 1 "
                    "0 VERTEX 70 128 71 1 72 -2 73 3 0 SEQEND"),
            "0:1", "0 0 0 to 4 1 0");
        row("grid", drawing("0 POLYLINE 70 16 71 2 72 2 0 VERTEX 0 VERTEX 10 4 0 VERTEX 30 1 0 VERTEX 10 4 30 1"),
            "0:2", "0 0 0 to 4 1 0");
        row("mesh",
            drawing("0 MESH 92 3 10 0 20 0 30 0 10 4 20 0 30 0 10 0 20 0 30 1 93 4 90 3 90 0 90 1 90 2 94 0 90 0"),
            "0:1", "0 0 0 to 4 1 0");
        row("arc, seen from below", drawing("0 ARC 10 5 40 1 50 0 51 90 230 -1"), "0:12", "-6 0 -1 to -5 0 0");
        row("bulge", drawing("0 LWPOLYLINE 38 2 10 0 20 0 42 1 10 2 20 0"), "0:24", "0 2 0 to 2 2 1");
        const auto placed = [&](const char* name, const QByteArray& how, const char* bounds) {
            row(name, drawing("0 INSERT 2 BOARD 10 10 " + how, board), "Board:2", bounds);
        };
        placed("turned", "50 90", "10 0 -4 to 10 1 0");
        placed("scaled", "41 2 43 3", "10 0 0 to 18 3 0");
        placed("mirrored", "41 -1", "6 0 0 to 10 1 0");
        row("by its base", drawing("0 INSERT 2 B 41 2", "0 BLOCK 2 B 10 4" + face), "B:2", "-8 0 0 to 0 1 0");
        row("nested, in columns",
            drawing("0 INSERT 2 Row 50 90", "0 BLOCK 2 Row 0 INSERT 2 Board 70 2 44 5 0 ENDBLK" + board),
            "Row|.Board:2|.Board:2", "0 0 -9 to 0 1 0");
        row("survey coordinates", drawing("0 LINE 10 500000.001 20 5400000 11 500001 21 5400000"), "0:1",
            "500000.001 0 -5400000 to 500001 0 -5400000");
    }
    void readsShapesWhereTheyAre() {
        QFETCH(QByteArray, bytes);
        const Imported read = importBytes("dxf", bytes);
        QTEST(read.tree(), "tree");
        QTEST(read.bounds(), "bounds");
        QCOMPARE(read.warnings, "");
    }

    void layersGiveColoursAndStates() {
        const Imported read = importBytes(
            "dxf",
            drawing("0 INSERT 2 Board 8 Red 0 INSERT 2 Board 8 Off 0 INSERT 2 Board 8 Red 62 5 0 INSERT 2 Own 420 255" +
                        face + "62 30",
                    board + "0 BLOCK 2 Own" + face + "62 0",
                    "0 SECTION 2 TABLES 0 LAYER 2 Red 62 1 0 LAYER 2 Off 62 -3 0 ENDSEC"));
        QStringList rows;
        for (const NodeId id : read.scene.objects()) {
            rows << toQString(read.scene.properties(id).front().value) +
                        toQString(read.scene.material(read.scene.mesh(id).materials.front()).name) +
                        (read.scene.shown().contains(id) ? "" : " hidden");
        }
        QCOMPARE(rows.join('|'), "0#FF7F00|Red#FF0000|Off#00FF00 hidden|Red#FF0000|0#0000FF");
    }

    void saysWhatItLeavesOut() {
        const QString warnings =
            importBytes("dxf", drawing(face + "0 3DSOLID 0 3DSOLID 0 INSERT 2 Lost 0 LINE 10 nan")).warnings;
        QVERIFY2(warnings.contains("2 3DSOLID") && warnings.contains("“Lost”") && warnings.contains("damaged LINE"),
                 qPrintable(warnings));
    }

    void refusesWithTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* cause, const QByteArray& bytes) { QTest::newRow(cause) << bytes; };
        row("cut short", drawing(face).chopped(24));
        row("binary", "AutoCAD Binary DXF\r\n");
        row("no group code", drawing(face + "x y"));
        row("Line 5", "\n\n0\nSECTION\nx\ny\n");
        row("where a number belongs", drawing("0 LINE 10 nan"));
        row("another number of vertices", drawing("0 POLYLINE 70 16 71 9 72 9"));
        row("itself", drawing("0 INSERT 2 A", "0 BLOCK 2 A 0 INSERT 2 A" + face));
        row("limit", drawing("0 INSERT 2 Board 70 99999 71 99999", board));
        row("1 3DSOLID", drawing("0 3DSOLID"));
    }
    void refusesWithTheCause() {
        QFETCH(QByteArray, bytes);
        const QString error = errorFrom([&] { return importBytes("dxf", bytes); });
        QVERIFY2(error.contains(QTest::currentDataTag()), qPrintable(error));
    }
};

QTEST_GUILESS_MAIN(DxfTest)
#include "dxf_test.moc"
