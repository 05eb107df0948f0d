#include "core/spatial/snap/snap.h"

#include "core/spatial/snap/readings.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"

#include <QTest>

#include <numbers>

namespace lariat::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double reach = 8; ///< in pixels

/// Corners of a circle about the z axis.
std::vector<Vec2> circle(double radius, int facets, double sweep = turn, const Vec2& centre = Vec2(0.0),
                         double from = 0) {
    std::vector<Vec2> corners;
    for (int i = 0; i < facets + (sweep < turn ? 1 : 0); ++i) {
        const double angle = from + sweep * i / facets;
        corners.push_back(centre + radius * Vec2(std::cos(angle), std::sin(angle)));
    }
    return corners;
}

/// No two triangles share a vertex, as in STL.
void addQuad(MeshData& mesh, const std::array<Vec3, 4>& corners) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.emplace_back(corners.at(corner));
    }
}

/// From z = -1 to 0, around a hole that is the outline scaled by `hole`. The far end is scaled by `taper`.
MeshData prism(const std::vector<Vec2>& outline, double hole = 0, double taper = 1) {
    MeshData mesh;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& a = outline[i];
        const Vec2& b = outline[(i + 1) % outline.size()];
        for (const double size : {1.0, hole}) {
            addQuad(mesh,
                    {Vec3(a * size, 0), Vec3(b * size, 0), Vec3(b * size * taper, -1), Vec3(a * size * taper, -1)});
        }
        addQuad(mesh, {Vec3(a, 0), Vec3(b, 0), Vec3(b * hole, 0), Vec3(a * hole, 0)});
        addQuad(mesh,
                {Vec3(a * taper, -1), Vec3(b * taper, -1), Vec3(b * hole * taper, -1), Vec3(a * hole * taper, -1)});
    }
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

/// One mesh, placed in the world, and seen from a point of its own space.
struct Stand {
    Stand(const MeshData& mesh, const Vec3& eye, const Affine& placed = {}) : world(placed) {
        SceneData data;
        addObject(data, "Part", mesh, world);
        index = SceneIndex(Scene(data));
        const double scale = world.largestScale();
        view = {{.eye = world * eye,
                 .target = world * Vec3(0.0),
                 .up = world.linear * Vec3(0, 1, 0),
                 .nearDepth = 0.1 * scale,
                 .farDepth = 100 * scale},
                {900, 900}};
    }

    [[nodiscard]] PointQuery at(const Vec3& local, const Vec2& off = Vec2(0.0)) const {
        return {view, view.project(world * local) + off, reach};
    }
    [[nodiscard]] Snapper snapper(Snapper::Sight sight = Snapper::Sight::Covered) const {
        return {index, index.scene().objects(), sight};
    }

    Affine world;
    SceneIndex index;
    View view;
};

/// Turned, evenly scaled, perhaps mirrored, and perhaps at survey coordinates.
Affine anyPlacement(Random& random) {
    const double scale = std::pow(10.0, random.between(-2.5, 1));
    const Mat3 linear = random.rotation() * (random.chance(0.3) ? -scale : scale);
    return {linear, random.point(random.chance(0.3) ? 5e6 : 10)};
}

/// Whether the segment passes through the box of side 1 under `world`, by more than a graze.
bool crossesBox(const Vec3& from, const Vec3& to, const Affine& world) {
    const Vec3 a = *world.inverse() * from;
    const Vec3 b = *world.inverse() * to;
    const Vec3 low = (Vec3(-0.4999) - a) / (b - a);
    const Vec3 high = (Vec3(0.4999) - a) / (b - a);
    return std::max(0.0, maxComponent(glm::min(low, high))) < std::min(1.0, -maxComponent(-glm::max(low, high)));
}

} // namespace

class SnapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBoxOffersWhatIsRealAndInSight_data() {
        QTest::addColumn<Vec3>("point");
        QTest::addColumn<int>("kind");
        QTest::addColumn<double>("slack");
        QTest::newRow("corner") << Vec3(1, 1, 1) << +Snap::Vertex << 1e-9;
        QTest::newRow("corner on the outline") << Vec3(-1, -1, 1) << +Snap::Vertex << 1e-9;
        QTest::newRow("middle of an edge") << Vec3(0, 1, 1) << +Snap::Midpoint << 1e-9;
        QTest::newRow("edge") << Vec3(0.5, 1, 1) << +Snap::Edge << 0.05;
        QTest::newRow("where triangles divide a face") << Vec3(0, 0, 1) << +Snap::Face << 0.05;
    }
    void aBoxOffersWhatIsRealAndInSight() {
        QFETCH(Vec3, point);
        QFETCH(int, kind);
        QFETCH(double, slack);
        Random random(1);
        for (int trial = 0; trial < 30; ++trial) {
            const Stand stand(boxMesh(Vec3(2.0)), {3, 4, 7}, anyPlacement(random));
            const auto snap = stand.snapper().snap(stand.at(point, {2, -2}));
            QVERIFY(snap);
            QCOMPARE(+snap->kind, kind);
            QCOMPARE_LE(glm::distance(snap->point, stand.world * point), slack * stand.world.largestScale() + 1e-8);
        }
    }

    void whatIsCoveredOrCutAwayIsNotOffered() {
        const Stand stand(boxMesh(Vec3(2.0)), {3, 4, 7});
        PointQuery query = stand.at(Vec3(-1.0));
        QCOMPARE(stand.snapper().snap(query)->kind, Snap::Face);
        QVERIFY(stand.snapper(Snapper::Sight::SeeThrough).snap(query)->point == Vec3(-1.0));
        query.section = Box{Vec3(-2.0), Vec3(0.0)};
        QVERIFY(stand.snapper().snap(query)->point == Vec3(-1.0));
        query.caps = true;
        QVERIFY(!stand.snapper().snap(query));
        QVERIFY(stand.snapper(Snapper::Sight::SeeThrough).snap(query)->point == Vec3(-1.0));
        query.point = stand.at({1, -1, 1}).point;
        QVERIFY(!stand.snapper().snap(query));
    }

    void linesAndPointsAreOffered() {
        MeshData mesh;
        mesh.positions = {{-1, 0, 0}, {-0.5, 0, 0}, {1, 0, 0}, {0, 1, 0}};
        mesh.indices = {0, 1, 1, 2};
        mesh.closePart(Primitive::Lines);
        mesh.indices.push_back(3);
        mesh.closePart(Primitive::Points);
        const Stand stand(mesh, {0, 0, 6});
        for (const auto& [point, kind] : {std::pair(Vec3(1, 0, 0), Snap::Vertex),
                                          {Vec3(0.0), Snap::Midpoint},
                                          {Vec3(0, 1, 0), Snap::Vertex},
                                          {Vec3(0.5, 0, 0), Snap::Edge}}) {
            const auto snap = stand.snapper().snap(stand.at(point, {0, 4}));
            QVERIFY(snap && glm::distance(snap->point, point) < 1e-3);
            QCOMPARE(snap->kind, kind);
        }
        QVERIFY(!stand.snapper().snap(stand.at({0.5, 0, 0}, {0, reach + 1})));
    }

    void cornersOfRandomBoxesAgreeWithBruteForce() {
        Random random(2);
        SceneData data;
        std::vector<Affine> worlds;
        for (int i = 0; i < 40; ++i) {
            worlds.push_back(Affine{random.rotation(), random.point(3)} * Affine::scale(random.point(0.5) + 1.0));
            addObject(data, "Box", boxMesh(Vec3(1.0)), worlds.back());
        }
        const SceneIndex index{Scene(data)};
        const View view({.eye = {0, 0, 14}}, {900, 900});
        const auto inSight = [&](const Vec3& point) {
            return std::ranges::none_of(worlds,
                                        [&](const Affine& w) { return crossesBox(view.camera().eye, point, w); });
        };
        std::array<int, 2> counts{};
        for (const Affine& world : worlds) {
            for (int corner = 0; corner < 8; ++corner) {
                const Vec3 point = world * Box::around(Vec3(0.0), Vec3(0.5)).corner(corner);
                const Vec2 pixel = view.project(point) + Vec2(random.point(4));
                const auto snap = Snapper(index, index.scene().objects()).snap({view, pixel, reach});
                const double pixels = glm::distance(view.project(snap->point), pixel);
                const Vec3 local = *worlds.at(snap->object).inverse() * snap->point;
                QVERIFY(pixels <= reach && inSight(snap->point));
                QCOMPARE_LE(std::abs(maxComponent(magnitudes(local)) - 0.5), 1e-6);
                QVERIFY(!inSight(point) ||
                        (snap->kind <= Snap::Midpoint && pixels <= glm::distance(view.project(point), pixel) + 0.01));
                ++counts.at(inSight(point) ? 1 : 0);
            }
        }
        QVERIFY(counts[0] > 50 && counts[1] > 50);
    }

    void aDistanceIsTheSameHoweverItsObjectIsPlaced_data() {
        QTest::addColumn<Vec3>("from");
        QTest::addColumn<Vec3>("to");
        QTest::addColumn<bool>("inPlan");
        QTest::addColumn<double>("distance");
        QTest::newRow("parallel edges") << Vec3(0.5, 1, 1) << Vec3(-0.5, -1, 1) << false << 2.0;
        QTest::newRow("one edge") << Vec3(0.5, 1, 1) << Vec3(-0.5, 1, 1) << false << 1.0;
        QTest::newRow("edges at an angle") << Vec3(-0.5, 1, 1) << Vec3(1, -0.5, 1) << false << std::hypot(1.5, 1.5);
        QTest::newRow("one face") << Vec3(0.5, 0, 1) << Vec3(-0.5, 0, 1) << false << 1.0;
        QTest::newRow("parallel edges in a plan") << Vec3(0.5, -1, 1) << Vec3(-0.5, 1, -1) << true << 2.0;
        QTest::newRow("upright edges in a plan") << Vec3(-1, 0.5, 1) << Vec3(1, -0.5, -1) << true << std::hypot(2, 2);
    }
    void aDistanceIsTheSameHoweverItsObjectIsPlaced() {
        QFETCH(Vec3, from);
        QFETCH(Vec3, to);
        QFETCH(bool, inPlan);
        QFETCH(double, distance);
        Random random(7);
        for (int round = 0; round < 30; ++round) {
            const Stand stand(boxMesh(Vec3(2.0)), {4, 5, 7}, anyPlacement(random));
            const Snap first = stand.snapper().snap(stand.at(from)).value();
            const Snap second = stand.snapper().snap(stand.at(to)).value();
            const Vec3 up = glm::normalize(stand.world.linear[1]);
            const Vec3 end = endOfDistance(first, second, inPlan ? std::optional(up) : std::nullopt);
            QCOMPARE_LT(std::abs(glm::distance(first.point, end) / glm::length(stand.world.linear[0]) - distance),
                        1e-4);
        }
    }

    void aTubeHasItsTrueDiameters_data() {
        QTest::addColumn<int>("facets");
        for (const int facets : {8, 13, 32, 200}) {
            QTest::addRow("%d facets", facets) << facets;
        }
    }
    void aTubeHasItsTrueDiameters() {
        QFETCH(int, facets);
        Random random(facets);
        for (int trial = 0; trial < 20; ++trial) {
            const Stand stand(prism(circle(1, facets, turn, Vec2(0.0), random.between(0, turn)), 0.6), {0, 4, 4},
                              anyPlacement(random));
            const double scale = stand.world.largestScale();
            const double inset = std::cos(turn / facets / 2) / 2 + 0.5; // between the corners and the facets' middles
            for (const auto& [point, radius] : {std::pair(Vec3(0, inset, 0), 1.0),
                                                {Vec3(0, 0.6 * inset, 0), 0.6},
                                                {Vec3(0, inset, -0.5), 1.0},
                                                {Vec3(0, -0.6 * inset, -0.4), 0.6}}) {
                PointQuery query = stand.at(point);
                query.tolerance = 12;
                const auto round = stand.snapper().roundAt(query);
                QVERIFY(round);
                QCOMPARE_LE(std::abs(round->radius / scale - radius), 1e-5);
                QCOMPARE_LE(glm::length(round->outTo(stand.world * Vec3(0, 0, -1))) / scale, 1e-5);
            }
        }
    }

    void theEndOfASlotIsRoundAndItsSideIsNot() {
        std::vector<Vec2> outline = circle(0.5, 9, turn / 2, {0, 1});
        std::ranges::copy(circle(0.5, 9, turn / 2, {0, -1}, turn / 2), std::back_inserter(outline));
        const Stand stand(prism(outline), {4, 4, 4});
        for (const Vec3& point : {Vec3(0, 1.495, 0), Vec3(0.35, 1.35, -0.5)}) {
            const auto round = stand.snapper().roundAt(stand.at(point));
            QVERIFY(round && std::abs(round->radius - 0.5) < 1e-5);
            QCOMPARE_LE(glm::length(round->outTo({0, 1, 0})), 1e-5);
        }
        QVERIFY(!stand.snapper().roundAt(stand.at({0.5, 0, 0})));
        QVERIFY(!stand.snapper().roundAt(stand.at({0.5, 0, -0.5})));
    }

    void whatIsNotRoundHasNoDiameter() {
        const Vec3 eye(0, 4, 4);
        for (const Stand& stand : {Stand(prism(circle(1, 4)), eye), Stand(prism(circle(1, 6)), eye),
                                   Stand(prism(circle(1, 48)), eye, Affine::scale({1.2, 1, 1}))}) {
            for (int step = 0; step < 100; ++step) {
                QVERIFY(!stand.snapper().roundAt(stand.at({0.1, 1, -step / 80.0}, {0, 20})));
            }
        }
        const Stand cone(prism(circle(1, 48), 0, 1.3), eye);
        QVERIFY(!cone.snapper().roundAt(cone.at({0, 1.15, -0.5})));
        QVERIFY(std::abs(cone.snapper().roundAt(cone.at({0, 1, 0}))->radius - 1) < 1e-5);
    }

    void aCentreIsOfferedOnceItsRimWasPointedAt() {
        const Stand stand(prism(circle(1, 24), 0.6), {0, 0.5, 6});
        Snapper snapper = stand.snapper();
        QVERIFY(!snapper.snap(stand.at(Vec3(0.0), {3, 3})));
        QVERIFY(snapper.snap(stand.at({0, 0.6, 0})));
        const auto snap = snapper.snap(stand.at(Vec3(0.0), {3, 3}));
        QVERIFY(snap && snap->kind == Snap::Centre && glm::length(snap->point) < 1e-6);
    }

    void readingsKeepTheirDigits() {
        const std::vector<Measurement> all{{Measurement::Distance, {{{1, 1, 1}, {4, -3, 13}, {}}}},
                                           {Measurement::Gap, {{{0, 0, 0}, {0, 0.0625, 0}, {}}}},
                                           {Measurement::Angle, {{{2, 0, 0}, {0, 0, 0}, {-1, 0, 1}}}},
                                           {Measurement::Diameter, {{{0, 0, 0}, {0.0127, 0, 0}, {0, 0.0127, 0}}}}};
        QStringList readings;
        std::ranges::transform(all, std::back_inserter(readings),
                               [](const Measurement& each) { return readingOf(each); });
        QCOMPARE(readings.join('|'), "13.000 m|Gap 62.50 mm|135.00°|Ø 25.40 mm");
        QCOMPARE(measurementsAsRows(all),
                 "Kind\tValue\tUnit\tX\tY\tZ\nDistance\t13\tm\t3\t4\t12\nGap\t0.0625\tm\t0\t0.0625\t0\n"
                 "Angle\t135\t°\t\t\t\nDiameter\t0.0254\tm\t\t\t\n");
        QCOMPARE(formatMeasured(1234.5678), "1234.568 m");
        QCOMPARE(formatMeasured(1.234e-5), "0.0123 mm");
        QCOMPARE(formatMeasured(0.999999), "1.000 m");
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::SnapTest)
#include "snap_test.moc"
