#include "core/base/guid.h"
#include "core/operations/insertion.h"
#include "core/operations/property_table.h"
#include "core/operations/structure.h"
#include "core/scene/identity.h"
#include "tests/support/handover.h"
#include "tests/support/ifc_text.h"

#include <QStringEncoder>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// The doors A, B and C, of which the first two share a set, and the wall W. Their GUIDs end in 2, 3, 4 and 5.
QByteArray doors(const QByteArray& rating = "EI 30", const QByteArray& mark = "007") {
    IfcText ifc(IfcText::millimetres);
    QByteArrayList made;
    for (const QByteArray name : {"A", "B", "C", "W"}) {
        made << ifc.element(name == "W" ? "Wall" : "Door", name, IfcText::block("0,0,0", "900,50,2000"));
    }
    const auto value = [](const QByteArray& name, const QByteArray& typed) {
        return "<PropertySingleValue('" + name + "',$," + typed + ",$)>";
    };
    const QByteArrayList values{value("Fire", "IFCLABEL('" + rating + "')"),
                                value("Width", "IFCLENGTHMEASURE(1234.56789012)"),
                                value("Outside", "IFCBOOLEAN(.F.)"),
                                value("Mark", "IFCLABEL('" + mark + "')"),
                                value("Note", R"(IFCTEXT('=1+1; "T\X2\00FC\X0\r",\X2\000A\X0\x'))"),
                                value("Serial", "IFCLABEL('1234567890123456')")};
    ifc.relate("RelDefinesByProperties", '(' + made[0] + ',' + made[1] + ')',
               ifc.rooted("PropertySet", "'Door',$,(" + values.join(',') + ')'));
    ifc.relate("RelDefinesByProperties", '(' + made[3] + ')',
               ifc.rooted("PropertySet", "'Wall',$,(" + value("Fire", "IFCLABEL('R')") + ')'));
    return ifc.text();
}

/// "A Door.Fire='T90", for each that differs from its file.
QString changesOf(const Scene& scene) {
    QStringList lines;
    for (const NodeId id : scene.nodes()) {
        for (const Property& change : scene.changedProperties(id)) {
            lines << QString("%1 %2=%3%4%5")
                         .arg(toQString(scene.name(id)), toQString(change.key),
                              change.type == Property::Text ? "'" : "", toQString(change.value),
                              toQString(change.unit));
        }
    }
    return lines.join(" | ");
}

QByteArray guid(char last) {
    return QByteArray(21, '0') + last;
}

} // namespace

class PropertyEditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aValueKeepsItsType_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("changes");
        QTest::newRow("for the selection alone") << "select name = A; set-property Door.Fire 60" << "A Door.Fire='60";
        QTest::newRow("by its short name")
            << "select name = A or name = W; set-property fire X" << "A Door.Fire='X | W Wall.Fire='X";
        QTest::newRow("from its class") << "select name = C; set-property Fire 60" << "C Door.Fire='60";
        QTest::newRow("not from another class") << "select name = W; set-property Width 60" << "W Width=60";
        QTest::newRow("by its whole name") << "select name = W; set-property Door.Width 60" << "W Door.Width=60m";
        QTest::newRow("in another unit") << "select name = A; set-property Width 2100mm" << "A Door.Width=2.1m";
        QTest::newRow("decimal comma") << "select name = A; set-property Width 2,5" << "A Door.Width=2.5m";
        QTest::newRow("boolean") << "select name = A; set-property Outside Yes" << "A Door.Outside=true";
        QTest::newRow("new")
            << "select name = A; set-property a 007; set-property b 1.5; set-property c \"2 cm\"; set-property d TRUE"
            << "A a='007 | A b=1.5 | A c=0.02m | A d=true";
        QTest::newRow("removed") << "select name = A or name = C; remove-property Mark" << "A Door.Mark=";
        QTest::newRow("set back") << "select name = A; set-property Fire X; remove-property Width; set-property n 1; "
                                     "set-property Fire \"EI 30\"; "
                                     "set-property Width 1.23456789012; remove-property n"
                                  << "";
        QTest::newRow("no groups") << "select-all; set-property n 1; select not name = A; remove-property n" << "A n=1";
        QTest::newRow("a group by itself") << "set-property n 1 --on /*" << "Project n=1";
        QTest::newRow("locked") << "select name = A; lock; set-property n 1 --on /*/A /*/B" << "B n=1";
    }
    void aValueKeepsItsType() {
        QFETCH(QString, steps);
        Handover job("doors.ifc", doors());
        job.run(steps);
        QTEST(changesOf(job.scene()), "changes");
        job.saveAndOpen();
        QTEST(changesOf(job.scene()), "changes");
    }

    void refusesWhatDoesNotSuit_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("message");
        QTest::newRow("text for a length") << "Width wide" << "a number in m";
        QTest::newRow("an area for a length") << "Width 2m²" << "a number in m";
        QTest::newRow("text for a boolean") << "Outside maybe" << "true or false";
        QTest::newRow("the class") << "class IfcSlab" << "structure of the IFC file";
        QTest::newRow("a measure") << "volume 2" << "no property";
    }
    void refusesWhatDoesNotSuit() {
        QFETCH(QString, setting);
        QFETCH(QString, message);
        Handover job("doors.ifc", doors());
        const QString error = errorFrom([&] { job.run("select-all; set-property " + setting); });
        QVERIFY2(error.contains(message), qPrintable(error));
        QCOMPARE(changesOf(job.scene()), "");
    }

    void editsSurviveAReload() {
        Handover job("doors.ifc", doors());
        job.run("select name = A; set-property Fire T90; remove-property Outside; set-property Site.Lot 7");
        job.saveAndOpen();
        job.put("doors.ifc", doors("EI 60", "008"));
        job.run("reload");
        QCOMPARE(changesOf(job.scene()), "A Door.Fire='T90 | A Door.Outside= | A Site.Lot=7");
        const NodeId door = *job.scene().objects().begin();
        QCOMPARE(toQString(propertyOf(job.scene(), door, "Door.Mark")), "008");
        QCOMPARE(toQString(propertyIn(job.scene().originalProperties(door), "Door.Fire").value), "EI 60");
        QCOMPARE(job.context.texts(true).filter("Door.").size(), 1);
    }

    void whatAMeshGaveCanBeRemovedFromOneObject() {
        Handover job(
            "a.gltf",
            R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1]}],"nodes":[{"name":"A","mesh":0},{"name":"B","mesh":0}],
            "meshes":[{"extras":{"hp":3},"primitives":[{"attributes":{"POSITION":0}}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],
            "buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
        job.run("select name = A; remove-property hp; export @out.glb --scope shown");
        const Scene back = job.read("out.glb");
        for (const NodeId id : back.objects()) {
            QCOMPARE(toQString(propertyOf(back, id, "hp")), back.name(id) == "A" ? "" : "3");
        }
    }

    void eachCopyGetsItsOwnGuid() {
        const auto guidsAfterCopying = [] {
            Handover job("doors.ifc", doors());
            job.run("select name = A; duplicate; select name = A; duplicate; copies-in-row 3 1,0,0");
            job.runner->apply(insertScene(job.scene(), copyOf(job.scene(), job.scene().objects()).scene, {}));
            std::vector<std::string> guids;
            std::ranges::transform(job.scene().objects(), std::back_inserter(guids),
                                   [&](NodeId id) { return std::string(guidOf(job.scene(), id)); });
            return guids;
        };
        const std::vector<std::string> guids = guidsAfterCopying();
        QCOMPARE(std::set(guids.begin(), guids.end()).size(), 22U);
        QVERIFY(std::ranges::all_of(guids, [](const std::string& each) { return isIfcGuid(each) && each[0] <= '3'; }));
        QCOMPARE(guidsAfterCopying(), guids); // so a recipe can name them
    }

    void whatIsCutAndPastedKeepsItsGuid() {
        Handover job("doors.ifc", doors());
        job.run("select name = A");
        const Contents cut = copyOf(job.scene(), job.runner->selection());
        job.run("delete");
        job.runner->apply(insertScene(job.scene(), cut.scene, {}));
        QCOMPARE(changesOf(job.scene()), "");
    }

    void ourOwnTableChangesNothing() {
        Handover job("doors.ifc", doors());
        job.run("select-all; table @t.csv \"IFC GUID,name,class,volume,Fire,Width,Outside,Mark,Note,Serial\"; "
                "properties-from @t.csv");
        QCOMPARE(changesOf(job.scene()), "");
        QCOMPARE(job.context.texts(true), QStringList());
    }

    void takesATableAsSpreadsheetsSaveIt_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("problems");
        const auto row = [](const char* name, QByteArray table, const QString& changes, const QString& problems = {}) {
            QTest::newRow(name) << table.replace("#A", guid('2')).replace("#B", guid('3')).replace("#C", guid('4'))
                                << changes << problems;
        };
        row("plain", "IFC GUID,Fire\n#A,T90\n#B,EI 30\n#C,T30", "A Door.Fire='T90 | C Door.Fire='T30");
        row("European",
            "\xef\xbb\xbfIFC "
            "GUID;Width;Outside;New;;\r\n;;;;;\r\n#A;1.234,5;WAHR;2,50;;\r\n\r\n#B;1,500;FALSCH;;;\r\n;;;;;\r\n",
            "A Door.Width=1234.5m | A Door.Outside=true | A New=2.5 | B Door.Width=1.5m");
        row("mangled and not meant",
            "IFC GUID;Width;Outside;Mark;Serial;Note\n#A;1,23456789;FALSE;7;1,23457E+15;\"'=1+1; \"\"Tür\"\",\r\nx\"\n",
            "");
        row("rounded and meant", "IFC GUID,Width,Mark\n#A,1.23,8\n", "A Door.Width=1.23m | A Door.Mark='8");
        row("under a title", "Doors, level 1\n;;\nIFC GUID;Width\n#A;2,5", "A Door.Width=2.5m");
        row("thousands", "IFC GUID,Width,New\n#A,\"1,234.5\",\"2,000.25\"", "A Door.Width=1234.5m | A New=2000.25");
        row("thousands or not, by a point", "IFC GUID;Width\n#A;2,5\n#B;1.500", "A Door.Width=2.5m",
            "Row 3: In a table with decimal commas, “1.500” may mean thousands. Write it without the point.");
        row("thousands or not, by a comma", "IFC GUID\tWidth\n#A\t2\n#B\t1,500", "A Door.Width=2m",
            "Row 3: “1,500” does not suit Door.Width, which is a number in m.");
        row("emptied", "IFC GUID,Fire,Mark\n#A,,007\n#C", "A Door.Fire=");
        row("tabs, old line ends", "name\tFire\rA\t T90 \r", "A Door.Fire='T90");
        row("a hint", "sep=;\nname;Fire,Old\nA;x", "A Fire,Old='x");
        row("by path", "path,name,Fire\nProject,B,T90\nOther,A,T90", "B Door.Fire='T90",
            "Row 3: No object is “Other/A”.");
        row("by path without a GUID", "IFC GUID,path,name,Fire\n,Project,B,T90", "B Door.Fire='T90");
        row("no such GUID", "IFC GUID,name,Fire\n#A,A,T90\n\nnone,B,T90", "A Door.Fire='T90",
            "Row 4: No object is “none”.");
        row("a bad cell", "IFC GUID,Width,Fire,class\n#A,wide,T90,IfcDoor", "A Door.Fire='T90",
            "Row 2: “wide” does not suit Door.Width, which is a number in m.");
        row("rows that disagree", "IFC GUID,Fire\n#A,T90\n#A,T30", "",
            "Row 2: Several rows are of “" + guid('2') + "”, and differ in Fire.");
        row("a stray separator", "IFC GUID,Width\n#B,2\n#A,2,5", "B Door.Width=2m",
            "Row 3: It has more cells than there are headings.");
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                                       u"name\tFire\r\nA\tTür\r\n"))
                                << "A Door.Fire='Tür" << "";
    }
    void takesATableAsSpreadsheetsSaveIt() {
        QFETCH(QByteArray, table);
        Handover job("doors.ifc", doors());
        job.put("t.csv", table);
        job.run("properties-from @t.csv");
        QTEST(changesOf(job.scene()), "changes");
        QTEST(job.context.texts(true).join(' '), "problems");
    }

    void aMarkThatASpreadsheetTookForADateStays_data() {
        QTest::addColumn<QByteArray>("mark");
        QTest::addColumn<QByteArray>("cell");
        QTest::addColumn<bool>("isTaken");
        const auto row = [](const QByteArray& mark, const QByteArray& cell, bool isTaken) {
            QTest::newRow(mark + " as " + cell) << mark << cell << isTaken;
        };
        row("1-2", "2-Jan", false);
        row("1-45", "Jan-45", false);
        row("3.10", "03. Okt", false);
        row("2/3", "2/3/2027", false);
        row("1.3", "01.03.2027", false);
        row("12-1", "2027-12-01", false);
        row("1-2", "1-3", true);
        row("1-2", "1.2.3", true);
        row("1-2", "Room 2", true);
        row("open", "2027-12-01", true);
    }
    void aMarkThatASpreadsheetTookForADateStays() {
        QFETCH(QByteArray, mark);
        QFETCH(QByteArray, cell);
        Handover job("doors.ifc", doors("EI 30", mark));
        job.put("t.csv", "name,Mark\nA," + cell);
        job.run("properties-from @t.csv");
        QTEST(!changesOf(job.scene()).isEmpty(), "isTaken");
        QTEST(job.context.texts(true).isEmpty(), "isTaken");
    }

    void refusesATableThatItCannotTake_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray() << "which objects";
        QTest::newRow("grouped") << QByteArray("class,count\nIfcDoor,3") << "which objects";
        QTest::newRow("another model's") << QByteArray("name,Fire\nX,1") << "None of";
        QTest::newRow("cut short") << QByteArray("name,Fire\nA,1\nB,\"2") << "row 3";
        QTest::newRow("a column twice") << QByteArray("name,Fire,fire\nA,1,2") << "two columns";
        QTest::newRow("a code page") << QByteArray("name,Fire\nA,T\xfcr") << "UTF-8";
    }
    void refusesATableThatItCannotTake() {
        QFETCH(QByteArray, table);
        QFETCH(QString, message);
        Handover job("doors.ifc", doors());
        job.put("t.csv", table);
        const QString error = errorFrom([&] { job.run("properties-from @t.csv"); });
        QVERIFY2(error.contains(message), qPrintable(error));
        QCOMPARE(changesOf(job.scene()), "");
    }

    void aTableRenamesByGuidAndTakesAnEncoding() {
        Handover job("doors.ifc", doors());
        job.put("t.csv", "IFC GUID,name\n" + guid('2') + ",T\xfcr");
        job.run("properties-from @t.csv windows-1252");
        QCOMPARE(toQString(job.scene().name(*job.scene().objects().begin())), "Tür");
    }

    void namesakesTakeOnlyWhatIsMeantForAll() {
        Handover job("doors.ifc", doors());
        job.run("select name = A or name = B; rename Twin");
        for (const auto& [table, taken] :
             {std::pair("name,n\nTwin,1", 0U), {"name,n\nTwin,1\nTwin,2", 0U}, {"name,n\nTwin,1\nTwin,1", 2U}}) {
            const TableChanges changes = readPropertyTable(job.scene(), job.put("t.csv", table), {}, job.progress);
            QCOMPARE(changes.cellCount, taken);
            QCOMPARE(changes.problemCount, taken == 0 ? 1U : 0U);
        }
    }
};

QTEST_GUILESS_MAIN(PropertyEditingTest)
#include "property_editing_test.moc"
