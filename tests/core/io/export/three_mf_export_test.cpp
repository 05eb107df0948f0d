#include "core/io/import/archive.h"
#include "core/mesh/solid.h"
#include "tests/core/io/import/samples.h"
#include "tests/support/handover.h"
#include "tests/support/shapes.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A tetrahedron with one face wound the wrong way and another red, and a lone triangle.
Scene printed(Handover& job, const QString& steps) {
    job.put("a.mtl", "newmtl Red\nKd 1 0 0\nnewmtl Grey\nKd 0.5 0.5 0.5\n");
    job.open(
        "a.obj",
        "mtllib a.mtl\no Tip<&>\nv 0 0 0\nv 0.01 0 0\nv 0 0.02 0\nv 0 0 0.03\nusemtl Grey\nf 1 3 2\nf 1 4 2\nf 2 3 4\n"
        "usemtl Red\nf 1 4 3\no Sheet\nv 1 0 0\nv 1 1 0\nv 1 0 1\nf 5 6 7\n");
    job.run(steps);
    return job.read("out.3mf");
}

} // namespace

class ThreeMfExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsNamesColoursPlacesAndInstances_data() {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<int>("meshes");
        QTest::newRow("as it is") << "select-all" << 2;
        QTest::newRow("copies")
            << "select name = Tip*; duplicate; rotate 10,20,30; duplicate; rename Other; move 500000,0,0" << 2;
        QTest::newRow("mirrored") << "select name = Tip*; duplicate; scale -2,1,1" << 3;
    }
    void keepsNamesColoursPlacesAndInstances() {
        QFETCH(QString, steps);
        Handover job;
        const Scene back = printed(job, steps + "; export @out.3mf --scope shown");
        const auto linesOf = [](const Scene& scene) {
            QStringList lines;
            std::ranges::transform(scene.objects(), std::back_inserter(lines),
                                   [&](NodeId id) { return describe(scene, id); });
            return lines;
        };
        QCOMPARE(differences(linesOf(job.scene()), linesOf(back)), "");
        const QByteArray model = Archive(job.get("out.3mf")).read("3D/3dmodel.model");
        QTEST(static_cast<int>(model.count("<mesh>")), "meshes");
        QVERIFY(model.contains(R"(unit="millimeter")") && model.contains(R"(<vertex x="10" y="0" z="0"/>)"));
        for (const NodeId id : back.objects()) { // all that is solid faces out
            QCOMPARE(std::ranges::count(back.geometry(id).solid().signs, -1), 0);
        }
    }

    void bodiesThatTouchKeepTheirOwnCorners() {
        Handover job;
        SceneData cubes;
        addObject(cubes, "A", boxMesh(Vec3(1.0)));
        addObject(cubes, "B", boxMesh(Vec3(1.0)), Affine::translate({0, 1, 0}));
        job.runner.emplace(Contents{cubes}, job.context, Runner::Interactive);
        job.run("select-all; merge all; export @out.3mf");
        QCOMPARE(Archive(job.get("out.3mf")).read("3D/3dmodel.model").count("<vertex "), 16);
    }

    void thePartsOfAPrintStayOneItem() {
        const QByteArray print = "<object id='1' name='Sign'><components><component objectid='2'/>"
                                 "<component objectid='2' transform='1 0 0 0 1 0 0 0 1 0 0 10'/></components></object>";
        Handover job("sign.3mf", threeMf("millimeter", print + QByteArray(threeMfQuad).replace("id=\"1", "id=\"2")));
        job.run("export @out.3mf --scope shown");
        QCOMPARE(Archive(job.get("out.3mf")).read("3D/3dmodel.model").count("<item "), 1);
        const Scene back = job.read("out.3mf");
        QCOMPARE(describe(back, back.order().back()), describe(job.scene(), job.scene().order().back()));
    }

    void namesWhatIsNotWatertight() {
        Handover job;
        printed(job, "export @out.3mf --scope shown");
        QCOMPARE(job.notes.filter("watertight"), QStringList{"Not watertight, so a slicer must repair them: “Sheet”."});
    }
};

QTEST_GUILESS_MAIN(ThreeMfExportTest)
#include "three_mf_export_test.moc"
