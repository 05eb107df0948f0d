// What has left as IFC, or by the clipboard, comes back without a loss and without doubles.
#include "core/operations/insertion.h"
#include "core/operations/structure.h"
#include "core/scene/renumbering.h"
#include "tests/core/io/export/ifc_checks.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class IfcComingBackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsPastedBackIntoASavedDocumentOutlivesAReload() {
        const QByteArray row =
            "o A\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\no B\nv 5 0 0\nv 6 0 0\nv 5 2 0\nf -3 -2 -1\n";
        Handover job("row.obj", row);
        job.run("select name = A");
        const QByteArray cut = encode(copyOf(job.scene(), job.runner->selection()));
        job.run("delete");
        job.saveAndOpen();
        job.runner->apply(insertScene(job.scene(), decode(cut).scene, {}));
        job.put("next.obj", row + "# another revision\n");
        job.run("replace row @next.obj");
        QCOMPARE(job.scene().objects().size(), 2U);
    }

    void anExportCanBeEditedAndWrittenAgain() {
        Handover job("house.ifc", house());
        job.run("select name = T001x; move-into \"/*/T000x/Building/Level 3000\"; export @a.ifc --scope shown");
        job.open("b.ifc", job.get("a.ifc"));
        job.run("select name = T003x; move-into \"/*/T000x/Building/Level 3000\"; export @c.ifc --scope shown");
        QCOMPARE_GT(job.get("c.ifc").count("IFCRELCONTAINED"), job.get("a.ifc").count("IFCRELCONTAINED"));
        QCOMPARE(repeatedGuidIn(job.get("c.ifc")), "");
    }

    void aRevisionThatBuildsOnAnExportDoublesNoEdit_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        for (const QString chosen : {"select name = T001x; ", "select path = Stair; ", "select-all; "}) {
            QTest::newRow(qPrintable(chosen + "moved")) << chosen + "move 0,50,0; rotate 0,30,0" << "";
        }
        for (const QString chosen : {"select name = T001x; ", "select path = Stair; "}) {
            QTest::newRow(qPrintable(chosen + "copied")) << chosen + "duplicate; move 0,50,0" << "lock";
            QTest::newRow(qPrintable(chosen + "moved on")) << chosen + "duplicate; move 0,50,0" << "move 1,0,0";
        }
    }
    void aRevisionThatBuildsOnAnExportDoublesNoEdit() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Handover job("house.ifc", house());
        job.run(before + "; export @next.ifc --scope shown; " + after);
        const NodeSet locked = job.scene().locked();
        const QStringList lines = linesOf(job.scene(), job.scene().objects(), true);
        const std::size_t nodes = job.scene().nodes().size();
        job.run("replace house @next.ifc; export @again.ifc --scope shown");
        QCOMPARE(differences(lines, linesOf(job.scene(), job.scene().objects(), true)), "");
        QCOMPARE(job.scene().nodes().size(), nodes);
        QCOMPARE(job.scene().locked(), locked);
        QCOMPARE(repeatedGuidIn(job.get("again.ifc")), "");
    }

    void partsThatArePastedInTurnAreOneModel() {
        Handover job("house.ifc", house());
        const Scene whole = job.scene();
        job.runner.emplace(Contents(), job.context, Runner::Interactive);
        NodeSet pasted;
        for (const char* name : {"T003x", "T001x", "T016x"}) {
            const NodeId id = *std::ranges::find(whole.order(), name, [&](NodeId each) { return whole.name(each); });
            job.runner->apply(insertScene(job.scene(), decode(encode(copyOf(whole, {id}))).scene, {}));
            pasted.insert(id);
        }
        QCOMPARE(modelsOf(job.scene(), job.scene().nodes()).size(), 1U);
        job.saveAndOpen();
        job.run("export @out.ifc --scope scene");
        const Scene out = job.read("out.ifc");
        QCOMPARE(differences(linesOf(whole, pasted, true), linesOf(out, out.objects(), true)), "");
    }

    void aDeletedBodyOfAGroupStaysAway() {
        Handover job("house.ifc", house());
        job.run("select class = IfcSite; delete");
        const std::size_t left = job.scene().objects().size();
        job.put("next.ifc", house().replace("'Water'", "'Gas'"));
        job.run("replace house @next.ifc");
        QCOMPARE(job.scene().objects().size(), left);
    }
};

QTEST_GUILESS_MAIN(IfcComingBackTest)
#include "ifc_coming_back_test.moc"
