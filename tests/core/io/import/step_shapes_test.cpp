#include "tests/core/io/import/cad_models.h"

using namespace lariat;
using namespace lariat::test;

class StepShapesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void closesSolids() {
        LARIAT_NEEDS_OPEN_CASCADE();
        StepText step;
        const auto all = step.product("All");
        step.place(all, step.product("Pin", step.cylinder("2.", "10.")), "");
        step.place(all, step.product("Hull", step.cylinder("20000.", "90000.")), "");
        const QString cavity = step.add("<ORIENTED_CLOSED_SHELL('',*," + step.sphereShell("4.") + ",.F.)>");
        step.place(all, step.product("Ball", "<BREP_WITH_VOIDS(''," + step.sphereShell("5.") + ",(" + cavity + "))>"),
                   "");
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

    void meshesPerforatedFaces() {
        LARIAT_NEEDS_OPEN_CASCADE();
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

    void followsTheQuality_data() {
        QTest::addColumn<int>("level");
        QTest::addColumn<double>("deviation");
        QTest::addColumn<double>("unit");
        QTest::addColumn<double>(
            "most"); // in the file's unit, of a ball of radius 100, whose box has a diagonal of 346
        QTest::newRow("coarse") << 0 << 0.0 << 0.001 << 3.47;
        QTest::newRow("normal") << 1 << 0.0 << 0.001 << 0.693;
        QTest::newRow("fine") << 2 << 0.0 << 0.001 << 0.139;
        QTest::newRow("0.2 mm") << 1 << 0.0002 << 0.001 << 0.2;
        QTest::newRow("0.05 mm") << 1 << 0.00005 << 0.001 << 0.05;
        QTest::newRow("2 mm, in centimetres") << 1 << 0.002 << 0.01 << 0.2;
    }
    void followsTheQuality() {
        LARIAT_NEEDS_OPEN_CASCADE();
        QFETCH(int, level);
        QFETCH(double, deviation);
        QFETCH(double, unit);
        QFETCH(double, most);
        StepText step;
        step.product("Ball", step.sphere("100."));
        const Quality quality{static_cast<Quality::Level>(level),
                              deviation > 0 ? std::optional(deviation) : std::nullopt};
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

    void readsTriangles_data() {
        QTest::addColumn<QString>("face");
        QTest::newRow("index") << "TRIANGULATED_FACE('',%1,4,(),$,(4,3,2,1),((4,2,3),(4,3,1),(3,2,1),(4,1,2)))";
        QTest::newRow("strip") << "COMPLEX_TRIANGULATED_FACE('',%1,4,(),$,(),((1,3,2,4,1,3)),())";
        QTest::newRow("fan") << "COMPLEX_TRIANGULATED_SURFACE_SET('',%1,4,(),(),((2,3,4)),((1,3,2,4,3)))";
        QTest::newRow("wound against its normals")
            << "TRIANGULATED_SURFACE_SET('',%1,4,((-9.,-9.,-9.),(1.,0.,0.),(0.,1.,0."
               "),(0.,0.,1.)),(),((1,2,3),(1,4,2),(2,4,3),(1,3,4)))";
    }
    void readsTriangles() {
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

    void prefersExactShapes() {
        LARIAT_NEEDS_OPEN_CASCADE();
        StepText step;
        const auto ball = step.product("Ball", step.sphere("1."));
        const QString copy =
            step.representation("<TRIANGULATED_SURFACE_SET('',<COORDINATES_LIST('',3,((-1.,-1.,-1.),(1.,1."
                                ",1.),(1.,0.,0.)))>,3,(),(),((1,2,3)))>");
        step.add("<SHAPE_REPRESENTATION_RELATIONSHIP('',''," + ball.shape + ',' + copy + ")>");
        QVERIFY(isNear(volumeIn(loadBytes(step.text())), 4 * pi / 3));
    }

    void countsLostFaces() {
        LARIAT_NEEDS_OPEN_CASCADE();
        for (const auto& [before, after] : {std::pair("=CYLINDRICAL_SURFACE('',#", "=CYLINDRICAL_SURFACE('',#99"),
                                            {"=CYLINDRICAL_SURFACE(", "=UNHEARD_OF("},
                                            {"CLOSED_SHELL('',(", "CLOSED_SHELL('',(#9999,"}}) {
            const Imported model = loadBytes(pin().replace(before, after));
            QCOMPARE(model.warnings, "Faces that could not be read or meshed were left out: 1.");
            QCOMPARE(model.bounds(), "-0.002 0 -0.002 to 0.002 0.01 0.002");
        }
    }
};

QTEST_GUILESS_MAIN(StepShapesTest)
#include "step_shapes_test.moc"
