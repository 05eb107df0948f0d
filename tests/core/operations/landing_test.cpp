#include "core/operations/landing.h"
#include "core/scene/measure.h"
#include "tests/support/random.h"
#include "tests/support/rounds.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

std::vector<Triangle> trianglesOf(const Scene& scene, NodeId id, const Vec3& origin) {
    const MeshData& mesh = scene.geometry(id).data();
    const Affine place = Affine::translate(-origin) * scene.world(id);
    std::vector<Triangle> triangles;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t i) { triangles.push_back(place * mesh.triangle(i)); });
    return triangles;
}

double turnFromAbove(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/// How high `point` is over the triangle, if it is over it at all.
std::optional<double> heightOver(const Triangle& t, const Vec3& point) {
    const Vec3 weights =
        Vec3(turnFromAbove(t[1], t[2], point), turnFromAbove(t[2], t[0], point), turnFromAbove(t[0], t[1], point)) /
        turnFromAbove(t[0], t[1], t[2]);
    const bool over =
        weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && std::isfinite(weights.x + weights.y + weights.z);
    return over ? std::optional(point.y - glm::dot(weights, Vec3(t[0].y, t[1].y, t[2].y))) : std::nullopt;
}

/// A first touch is of a corner and a face, or of two edges.
double fallByBruteForce(const std::vector<Triangle>& upper, const std::vector<Triangle>& lower) {
    double least = infinity;
    for (const Triangle& a : upper) {
        for (const Triangle& b : lower) {
            for (int i = 0; i < 3; ++i) {
                least =
                    std::min({least, heightOver(b, a[i]).value_or(infinity), -heightOver(a, b[i]).value_or(-infinity)});
                for (int j = 0; j < 3; ++j) {
                    const Vec3& p = a[i];
                    const Vec3& q = a[(i + 1) % 3];
                    const Vec3& r = b[j];
                    const Vec3& s = b[(j + 1) % 3];
                    const double u = turnFromAbove(r, s, p) / (turnFromAbove(r, s, p) - turnFromAbove(r, s, q));
                    const double v = turnFromAbove(p, q, r) / (turnFromAbove(p, q, r) - turnFromAbove(p, q, s));
                    if (u >= 0 && u <= 1 && v >= 0 && v <= 1) {
                        least = std::min(least, glm::mix(p.y, q.y, u) - glm::mix(r.y, s.y, v));
                    }
                }
            }
        }
    }
    return least;
}

Scene landed(const SceneData& data, const NodeSet& nodes, Falling falling = Falling::Together) {
    Progress progress;
    Scene scene(data);
    Edit edit = op::Land{falling}.run({SceneIndex(scene), nodes, progress});
    scene.swap(edit.patch);
    return scene;
}

NodeId addBox(SceneData& data, const Vec3& from, const Vec3& to) {
    return addObject(data, "Box", boxMesh(to - from), Affine::translate((from + to) / 2.0));
}

double bottomOf(const Scene& scene, NodeId id) {
    return std::round(tightBounds(scene, {id}).min.y * 1e6) / 1e6;
}

} // namespace

class LandingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithBruteForce() {
        int touches = 0;
        for (int seed = 0; seed < rounds(120); ++seed) {
            Random random(seed);
            const Vec3 site = seed % 4 == 0 ? Vec3(4.5e5, 0, -5.4e6) : Vec3(0.0);
            const std::array meshes{boxMesh({1, 2, 0.5}), ballMesh(1, 9, 6), ringMesh(1, 0.2, 10, 5),
                                    pipeMesh(0.5, 2, 7, 1), sheetMesh(2, 3, 3)};
            SceneData data;
            for (int i = 0; i < 6; ++i) { // the first two fall
                Affine place{random.rotation(), site + random.point(1.5) + Vec3(0, i < 2 ? 20 : -5, 0)};
                place.linear[0] *= random.chance(0.3) ? -1.4 : 1;
                addObject(data, "Thing", meshes.at(random.below(meshes.size())), place);
            }
            const Scene before(data);
            double expected = infinity;
            for (const NodeId upper : {0, 1}) {
                for (const NodeId lower : {2, 3, 4, 5}) {
                    expected = std::min(
                        expected, fallByBruteForce(trianglesOf(before, upper, site), trianglesOf(before, lower, site)));
                }
            }
            touches += std::isfinite(expected) ? 1 : 0;
            expected = std::isfinite(expected) ? expected : tightBounds(before, {0, 1}).min.y;
            const Scene after = landed(data, {0, 1});
            const Vec3 fall = before.world(1).translation - after.world(1).translation;
            QVERIFY2(glm::distance(fall, Vec3(0, expected, 0)) < 2e-6,
                     qPrintable(QString("seed %1: %2, not %3").arg(seed).arg(fall.y).arg(expected)));
            QVERIFY2(std::abs(bottomOf(landed(after.data(), {0, 1}), 1) - bottomOf(after, 1)) < 3e-6,
                     "It drops a second time.");
        }
        QVERIFY(touches > rounds(120) / 2);
    }

    /// A unit box with its foot at 5, among boxes that line up with it exactly.
    void whatOnlyTouchesItsSidesOrTopDoesNotHoldIt_data() {
        QTest::addColumn<QList<double>>("other");
        QTest::addColumn<double>("bottom");
        QTest::newRow("a wall beside") << QList<double>{1, 0, -1, 2, 9, 2} << 1.0;
        QTest::newRow("a ledge beside, lower") << QList<double>{1, 2, 0, 2, 3, 1} << 1.0;
        QTest::newRow("a ceiling") << QList<double>{-2, 6, -2, 3, 7, 3} << 1.0;
        QTest::newRow("its twin on top") << QList<double>{0, 6, 0, 1, 7, 1} << 1.0;
        QTest::newRow("its twin below") << QList<double>{0, 2, 0, 1, 3, 1} << 3.0;
        QTest::newRow("it stands on its twin") << QList<double>{0, 4, 0, 1, 5, 1} << 5.0;
        QTest::newRow("a pin below") << QList<double>{0.499, 2, 0.499, 0.501, 4, 0.501} << 4.0;
        QTest::newRow("a millimetre of ledge") << QList<double>{0.999, 2, 0, 2, 3, 1} << 3.0;
        QTest::newRow("sunk in a slab") << QList<double>{-2, 4, -2, 3, 5.25, 3} << 5.0;
    }
    void whatOnlyTouchesItsSidesOrTopDoesNotHoldIt() {
        QFETCH(QList<double>, other);
        QFETCH(double, bottom);
        SceneData data;
        addBox(data, {0, 5, 0}, {1, 6, 1});
        addBox(data, {-9, 0.5, -9}, {9, 1, 9});
        addBox(data, {other[0], other[1], other[2]}, {other[3], other[4], other[5]});
        QCOMPARE(bottomOf(landed(data, {0}), 0), bottom);
    }

    void itFallsThroughAHoleAndWhatIsHidden() {
        SceneData data;
        addBox(data, {-0.1, 5, -0.1}, {0.1, 6, 0.1});
        const Box ring = makeGeometry(ringMesh(1, 0.2))->bounds();
        addObject(data, "Ring", ringMesh(1, 0.2), {ring.size().y < 1 ? Mat3(1.0) : zUpToYUp, {0, 3, 0}});
        data.flags[addBox(data, {-1, 1, -1}, {1, 2, 1})] = hiddenFlag;
        QCOMPARE(bottomOf(landed(data, {0}), 0), 0.0);
        data.flags[addBox(data, {-1, -4, -1}, {1, -3, 1})] = lockedFlag;
        QCOMPARE(bottomOf(landed(data, {0}), 0), -3.0);
    }

    void thoseThatFallOnTheirOwnPileUp() {
        SceneData data;
        addBox(data, {0, 9, 0}, {1, 10, 1});
        addBox(data, {0, 4, 0}, {1, 6, 1});
        addBox(data, {5, 7, 0}, {6, 8, 1});
        addBox(data, {-1, 0, -1}, {2, 1, 2});
        const Scene each = landed(data, {0, 1, 2}, Falling::Each);
        QCOMPARE((QList{bottomOf(each, 0), bottomOf(each, 1), bottomOf(each, 2)}), (QList{3.0, 1.0, 0.0}));
        const Scene together = landed(data, {0, 1, 2});
        QCOMPARE((QList{bottomOf(together, 0), bottomOf(together, 1), bottomOf(together, 2)}), (QList{6.0, 1.0, 4.0}));
    }
};

QTEST_GUILESS_MAIN(LandingTest)
#include "landing_test.moc"
