#include "core/mesh/copies.h"
#include "core/mesh/vertices.h"
#include "core/query/evaluate.h"
#include "core/select/alike.h"
#include "tests/support/awkward.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class AlikeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void likenessIsOfTheShapeInTheWorld() {
        Random random(2);
        SceneData data;
        MeshData baked = pipeMesh(0.1, 2);
        transform(baked, {random.rotation(), Vec3(40.0)});
        addObject(data, "Example", pipeMesh(0.1, 2));
        addObject(data, "Baked", baked);
        addObject(data, "In millimetres", pipeMesh(100, 2000), {random.rotation() * 0.001});
        data.add(Node{"Instance", none, {random.rotation(), Vec3(5.0)}, 0});
        data.add(Node{"Stretched instance", none, Affine::scale({1, 1, 1.001}), 0});
        data.add(Node{"Shrunk to nothing", none, Affine::scale(Vec3(0.0)), 0});
        const Scene scene(data);
        Progress progress;
        QVERIFY(copiesAmong(scene.selectable(), scene, {0}, {}, progress) == (NodeSet{0, 1, 2, 3}));
        QVERIFY(copiesAmong(scene.selectable(), scene, {0}, 0.005, progress) == (NodeSet{0, 1, 2, 3, 4}));
        QVERIFY(copiesAmong(scene.selectable(), scene, {5}, {}, progress) == NodeSet{5});
    }

    void aSimilarPartTakesNoCopiesAway() {
        Progress progress;
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            SceneData data;
            NodeSet copies;
            for (int i = 0; i < 100; ++i) {
                MeshData ring = ringMesh(i % 2 == 0 ? 0.9 : 0.9 - 0.00003 * (1 + i % 7), 0.1);
                transform(ring, {random.rotation(), Vec3(1000, 0, 0) + random.point(5)});
                if (const NodeId id = addObject(data, "Ring", ring); i % 2 == 0) {
                    copies.insert(id);
                }
            }
            const Scene scene(data);
            QVERIFY((copies - copiesAmong(scene.selectable(), scene, {0}, {}, progress)).empty());
        }
    }

    void tilesAreCopiesOnlyOfTheirOwnKind_data() {
        QTest::addColumn<double>("height");
        QTest::newRow("a slight relief") << 1.0;
        QTest::newRow("as high as wide") << 100.0;
    }
    void tilesAreCopiesOnlyOfTheirOwnKind() {
        QFETCH(double, height);
        constexpr int count = 300;
        constexpr double tolerance = 1e-4;
        const Scene tiles(terrainTiles(count));
        Random random(1);
        std::vector<GeometryPtr> geometries;
        std::vector<Shape> shapes;
        for (int i = 0; i < 2 * count; ++i) {
            MeshData mesh = tiles.geometry(i % count).data();
            const Mat3 turn = random.rotation();
            for (glm::vec3& position : mesh.positions) {
                const Vec3 noise = i < count ? Vec3(0.0) : glm::normalize(random.point(1)) * (0.7 * tolerance);
                position = turn * (Vec3(position) * Vec3(1, height, 1) + noise);
            }
            shapes.emplace_back(*geometries.emplace_back(makeGeometry(mesh)), Mat3(1.0)).setTolerance(tolerance, 0);
        }
        Progress progress;
        const std::vector<Copy> copies = findCopies(shapes, Likeness::Form, progress);
        std::vector<std::size_t> aligned;
        for (std::size_t i = 0; i < count; ++i) {
            const bool same = align(shapes[i], shapes[i + count], Likeness::Form).has_value();
            QCOMPARE(copies[i].original == copies[i + count].original, same);
            QCOMPARE(copies[i].original % count, i);
            if (same) {
                aligned.push_back(i);
            }
        }
        QVERIFY(aligned.size() > count / 2);
        QVERIFY(copiesOf(std::span(shapes).first(count), std::span(shapes).last(count), progress) == aligned);
    }
};

QTEST_GUILESS_MAIN(AlikeTest)
#include "alike_test.moc"
