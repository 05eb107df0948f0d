// A model that is replaced with its own export stays as it is, though nothing in it has a GUID.
#include "tests/support/handover.h"
#include "tests/support/step_text.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Two frames of two pins each, and a pin alone.
QByteArray machine(bool onlyAPin) {
    StepText step;
    const auto pin = step.product("Pin", step.wedge(10));
    if (!onlyAPin) {
        const auto all = step.product("All");
        const auto frame = step.product("Frame");
        step.place(frame, pin, "");
        step.place(frame, pin, "", StepText::frame("20.,0.,0."));
        step.place(all, frame, "");
        step.place(all, frame, "", StepText::frame("0.,50.,0."));
        step.place(all, step.product("Lid", step.wedge(30)), "", StepText::frame("0.,0.,90."));
    }
    return step.text();
}

/// With the centre of each object, in millimetres.
QStringList linesOf(const Scene& scene, bool withPaths) {
    QStringList lines;
    for (const NodeId id : withPaths ? scene.nodes() : scene.objectsAndMarkers()) {
        const Vec3 centre = scene.isObject(id) ? scene.looseBounds(id).centre() : Vec3(0.0);
        const QString box = ' ' + parameter::writeTriple(glm::round(centre * 1e3 + 0.137) + 0.0);
        lines << (withPaths && scene.parent(id) != none ? toQString(pathText(scene, id)).section('/', 1) : "") + box;
    }
    return lines;
}

} // namespace

class ComingBackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anObjStaysInOnePieceAcrossItsSeams() {
        Handover job("tip.obj",
                     "o Tip\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns off\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n");
        job.run("select-all; duplicate; move 2,0,0; export @out.obj --scope shown");
        QCOMPARE(job.get("out.obj").count("\nv "), 8);
        QCOMPARE(differences(linesOf(job.scene(), false), linesOf(job.read("out.obj"), false)), "");
    }

    void whatWasDoneSinceTheExportStays_data() {
        QTest::addColumn<QString>("since");
        QTest::addColumn<QStringList>("added");
        const QString here = " 0,3500,0";
        const QString there = " 0,3500,9000";
        QTest::newRow("nothing") << "select-none" << QStringList{here};
        QTest::newRow("all is moved") << "select-all; move 0,0,9" << QStringList{there};
        QTest::newRow("the group holds more") << "add box 7,0,0; move-into \"/*/Lid group\"" << QStringList{here};
        QTest::newRow("it is placed twice") << "select-all; duplicate; move 0,0,9" << QStringList{here, there};
    }
    void whatWasDoneSinceTheExportStays() {
        QFETCH(QString, since);
        Handover job("model.step", machine(false));
        job.run("export @meshes.glb --scope scene");
        job.open("model.glb", job.get("meshes.glb"));
        job.run("select name = Lid; group; export @sent.glb --scope scene");
        Handover author("sent.glb", job.get("sent.glb"));
        author.run("add box 0,3,0; move-into \"/*/Lid group\"; export @next.glb --scope scene");
        job.put("next.glb", author.get("next.glb"));

        job.run(since);
        QStringList wanted = linesOf(job.scene(), false);
        QFETCH(QStringList, added);
        wanted += added;
        job.run("replace model @next.glb");
        QCOMPARE(differences(wanted, linesOf(job.scene(), false)), "");
    }

    void nothingIsDoubled_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<bool>("onlyAPin");
        QTest::addColumn<QString>("steps");
        for (const QString format : {"step", "glb"}) {
            const auto row = [&](const QString& steps, bool onlyAPin = false) {
                QTest::newRow(qPrintable(format + (onlyAPin ? " pin: " : ": ") + steps)) << format << onlyAPin << steps;
            };
            row("select-all; move 0,1,0", true);
            row("select-all; move 0,1,0; rotate 0,90,0");
            row("select name = Pin; duplicate; move 0,1,0");
            row("select path = Frame; duplicate; move 0,1,0");
            row("select name = Lid; copies-in-row 3 1,0,0");
            row("select name = Lid; rename Cap; move 0,1,0; lock");
            row("select name = Lid; group; move 0,1,0");
        }
        QTest::newRow("glb: added") << "glb" << false << "add box 3,0,0; add light 0,4,0";
    }
    void nothingIsDoubled() {
        QFETCH(QString, format);
        QFETCH(bool, onlyAPin);
        QFETCH(QString, steps);
        Handover job("model.step", machine(onlyAPin));
        if (format == "glb") {
            job.run("export @meshes.glb --scope scene");
            job.open("model.glb", job.get("meshes.glb"));
        }
        job.run(steps + "; export @next." + format + " --scope scene");
        const bool keepsTop = !onlyAPin && !steps.startsWith("add"); // those are written within a group
        const QStringList before = linesOf(job.scene(), keepsTop);
        job.run("replace model @next." + format);
        QCOMPARE(differences(before, linesOf(job.scene(), keepsTop)), "");
        QCOMPARE(job.context.texts(true), QStringList());
    }
};

QTEST_GUILESS_MAIN(ComingBackTest)
#include "coming_back_test.moc"
