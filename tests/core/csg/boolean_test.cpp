#include "core/base/parallel.h"
#include "core/csg/boolean.h"
#include "core/mesh/solid.h"
#include "core/mesh/triangulate.h"
#include "tests/support/random.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double tau = 2 * std::numbers::pi;

using Shapes = std::vector<Polyhedron>;

Polyhedron block(const Vec3& low, const Vec3& high, std::uint32_t tag = 0) {
    return boxPolyhedron({low, high}, tag);
}

Polyhedron placed(Polyhedron shape, const Affine& by) {
    transform(shape, by);
    return shape;
}

/// An anticlockwise outline at z = 0, swept up.
Polyhedron prism(const std::vector<Vec3>& outline, double height) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    Polyhedron shape{outline, {}};
    for (std::uint32_t a = 0; a < count; ++a) {
        const std::uint32_t b = (a + 1) % count;
        shape.points.push_back(outline[a] + Vec3(0, 0, height));
        shape.triangles.insert(shape.triangles.end(), {{{a, b, b + count}}, {{a, b + count, a + count}}});
    }
    std::vector<std::uint32_t> cap;
    triangulate(outline, {}, cap);
    for (std::size_t i = 0; i < cap.size(); i += 3) {
        shape.triangles.push_back({{cap[i], cap[i + 2], cap[i + 1]}});
        shape.triangles.push_back({{cap[i] + count, cap[i + 1] + count, cap[i + 2] + count}});
    }
    return shape;
}

std::vector<Vec3> arc(double radius, double from, double to, int chords) {
    std::vector<Vec3> points;
    for (int i = 0; i <= chords; ++i) {
        const double angle = from + (to - from) * i / chords;
        points.emplace_back(radius * std::cos(angle), radius * std::sin(angle), 0);
    }
    return points;
}

Polyhedron rod(double radius, double length, int sides) {
    return prism(arc(radius, 0, tau - tau / sides, sides - 1), length);
}

Polyhedron curvedWall(double from, double to, int chords, double height) {
    std::vector<Vec3> outline = arc(5.3, from, to, chords);
    std::ranges::copy(arc(5, to, from, chords), std::back_inserter(outline));
    return prism(outline, height);
}

Polyhedron fromMesh(const MeshData& mesh) {
    Polyhedron shape{{mesh.positions.begin(), mesh.positions.end()}, {}};
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        shape.triangles.push_back({{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]}});
    });
    return shape;
}

/// In floats about its centre, as an importer leaves it.
MeshData toMesh(const Polyhedron& shape, std::optional<std::uint32_t> onlyTag = {}) {
    MeshData mesh;
    const Vec3 centre = boundsOf(shape).centre();
    for (const Vec3& point : shape.points) {
        mesh.positions.emplace_back(point - centre);
    }
    for (const TaggedTriangle& triangle : shape.triangles) {
        if (triangle.tag == onlyTag.value_or(triangle.tag)) {
            mesh.indices.insert(mesh.indices.end(), triangle.corners.begin(), triangle.corners.end());
        }
    }
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

/// By the sum of solid angles, which has nothing in common with how booleans decide.
long windingNumber(const Polyhedron& shape, const Vec3& point) {
    double angle = 0;
    for (const TaggedTriangle& triangle :
         boundsOf(shape).contains(point) ? std::span(shape.triangles) : std::span<TaggedTriangle>()) {
        const auto toward = [&](int i) { return shape.points[triangle.corners[i]] - point; };
        angle += solidAngleOf(toward(0), toward(1), toward(2));
    }
    return std::lround(angle / (2 * tau));
}

/// What is wrong with a result, if anything, given its winding number at any point of `region`.
QString faultOf(const std::optional<Polyhedron>& result, const Box& region,
                const std::function<long(const Vec3&)>& expected, Random& random) {
    if (!result) {
        return "no result";
    }
    int misses = 0;
    for (int sample = 0; sample < 100; ++sample) {
        const Vec3 point = region.centre() + random.point(0.5) * region.size();
        misses += windingNumber(*result, point) != expected(point) ? 1 : 0;
    }
    if (misses > 0) {
        return QString("wrong at %1 samples").arg(misses);
    }
    const double volume = signedVolume(*result);
    const Geometry rounded(toMesh(*result));
    const double inFloats = result->triangles.empty() || rounded.solid().watertight ? rounded.solid().volume : -1;
    return std::abs(inFloats - volume) <= 1e-3 * volume ? QString()
                                                        : QString("%1 in floats, not %2").arg(inFloats).arg(volume);
}

QString subtractionFault(const Polyhedron& host, const Shapes& cutters, const std::optional<Polyhedron>& result,
                         Random& random) {
    const auto expected = [&](const Vec3& point) {
        const auto holds = [&](const Polyhedron& cutter) { return windingNumber(cutter, point) > 0; };
        return std::ranges::any_of(cutters, holds) ? 0 : windingNumber(host, point);
    };
    return faultOf(result, boundsOf(host), expected, random);
}

Polyhedron randomShape(Random& random) {
    std::vector<Vec3> star = arc(1, 0, tau - tau / 9, 8);
    for (Vec3& point : star) {
        point *= random.between(0.3, 1.2);
    }
    const Shapes kinds{block(Vec3(-0.7), Vec3(0.8)), prism(star, 1), rod(0.5, 2, 24), fromMesh(ballMesh(1)),
                       fromMesh(ringMesh(0.8, 0.3))};
    return placed(kinds[random.below(kinds.size())], {random.rotation(), random.point(0.5)});
}

} // namespace

class BooleanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cutsWhatBuildingsHold_data() {
        QTest::addColumn<Polyhedron>("host");
        QTest::addColumn<Shapes>("cutters");
        QTest::addColumn<double>("volume");
        QTest::addColumn<int>("triangles"); // the fewest that the shape can have; 0 if that is not known
        const Polyhedron wall = block({0, 0, 0}, {10, 0.3, 3});
        const auto hole = [](double x0, double z0, double x1, double z1) { return block({x0, 0, z0}, {x1, 0.3, z1}); };
        const auto row = [](const char* name, const Polyhedron& host, const Shapes& cutters, double volume,
                            int triangles = 0) { QTest::newRow(name) << host << cutters << volume << triangles; };
        row("flush window", wall, {hole(1, 1, 2, 2)}, 8.7, 32);
        row("deep window", wall, {block({1, -500, 1}, {2, 500, 2})}, 8.7, 32);
        row("nearly flush window", wall, {block({1, 1e-4, 1}, {2, 0.3 - 1e-4, 2})}, 8.7, 32);
        row("door", wall, {hole(1, 0, 2, 2)}, 8.4, 28);
        row("niche", wall, {block({1, 0, 1}, {2, 0.1, 2})}, 8.9, 28);
        row("void", wall, {block({1, 0.1, 1}, {2, 0.2, 2})}, 8.9, 24);
        row("end", wall, {hole(9, 0, 10, 3)}, 8.1, 12);
        row("in two", wall, {hole(4, 0, 5, 3)}, 8.1, 24);
        row("touching from outside", wall, {block({1, 0.3, 1}, {2, 1, 2}), block({10, 0.3, 0}, {11, 1, 3})}, 9, 12);
        row("the same twice", wall, {hole(1, 1, 2, 2), hole(1, 1, 2, 2)}, 8.7, 32);
        row("side by side", wall, {hole(1, 0, 2, 2), hole(2, 1, 3, 2)}, 8.1);
        row("corner to corner", wall, {hole(1, 0.5, 2, 1.5), hole(2, 1.5, 3, 2.5)}, 8.4);
        row("overlapping", wall, {hole(1, 1, 3, 2), hole(2, 0.5, 4, 1.5)}, 7.95);
        row("from both sides", wall, {block({1, 0, 1}, {2, 0.1, 2}), block({0.5, 0.1, 0.5}, {2.5, 0.3, 2.5})}, 8.1);
        Polyhedron pair = hole(1, 0, 2, 2);
        append(pair, hole(2, 1, 3, 2));
        row("a cutter of two shells", wall, {pair}, 8.1);
        row("concave", wall, {prism({{1, 0, 0}, {3, 0, 0}, {3, 0.1, 0}, {2, 0.1, 0}, {2, 0.3, 0}, {1, 0.3, 0}}, 1)},
            8.6);
        Polyhedron layers = block({0, 0, 0}, {10, 0.1, 3});
        append(layers, block({0, 0.1, 0}, {10, 0.3, 3}, 1));
        row("layers", layers, {hole(1, 1, 2, 2)}, 8.7, 64);
        Polyhedron stepped = block({0, 0, 0}, {10, 0.1, 3});
        append(stepped, block({1.5, 0.1, 0}, {10, 0.3, 2.5}));
        row("unlike layers", stepped, {hole(1, 1, 2, 2)}, 7.05);
        Polyhedron overlapping = wall;
        append(overlapping, block({1.5, 0.1, 0}, {2.5, 0.5, 3}));
        row("overlapping shells", overlapping, {hole(1, 1, 2, 2)}, 9.8);

        Shapes holes;
        for (int i = 0; i < 400; ++i) {
            holes.push_back(placed(rod(0.25, 0.2, 12), Affine::translate(Vec3(i % 20 + 1, i / 20 + 1, 0))));
        }
        row("sieve", block({0, 0, 0}, {21, 21, 0.2}), holes, (441 - 400 * 0.1875) * 0.2, 12 + 400 * 52);
        const Polyhedron bend = curvedWall(0, 2, 40, 3);
        const Polyhedron window = placed(curvedWall(0.5, 1, 10, 1), Affine::translate({0, 0, 1}));
        row("curved window", bend, {window}, signedVolume(bend) - signedVolume(window));
        const Polyhedron ball = fromMesh(ballMesh(1, 80, 40));
        row("half a ball", ball, {block({-2, -2, 0}, {2, 2, 2})}, signedVolume(ball) / 2);
    }
    void cutsWhatBuildingsHold() {
        QFETCH(Polyhedron, host);
        QFETCH(Shapes, cutters);
        QFETCH(double, volume);
        QFETCH(int, triangles);
        Random random(1);
        for (const double scale : {1.0, 1000.0, -1.0, 0.3048}) {
            const Affine by = scale == 1 ? Affine() : Affine{random.rotation() * scale, random.point(3e6)};
            Shapes moved;
            std::ranges::transform(cutters, std::back_inserter(moved), [&](const auto& c) { return placed(c, by); });
            const std::optional<Polyhedron> result = subtract(placed(host, by), moved);
            QCOMPARE(subtractionFault(placed(host, by), moved, result, random), QString());
            QCOMPARE_LT(std::abs(signedVolume(*result) / std::pow(std::abs(scale), 3) / volume - 1), 1e-4);
            QCOMPARE(triangles == 0 ? 0 : static_cast<int>(result->triangles.size()), triangles);
        }
    }

    /// Blocks on a small grid share faces, edges and corners in every way, and their cells can be counted.
    void blocksOnAGridLeaveTheRightCells() {
        Random random(2);
        for (int round = 0; round < 600; ++round) {
            const Affine by = round % 3 == 0 ? Affine() : Affine{random.rotation(), random.point(100)};
            const double noise = round % 3 == 2 ? 1e-6 : 0;
            std::vector<Box> boxes(1 + round % 7);
            Shapes cutters;
            for (Box& box : boxes) {
                box.min = Vec3{random.below(5), random.below(5), random.below(5)} - 1.0;
                box.max = box.min + Vec3{random.below(3), random.below(3), random.below(3)} + 1.0;
                cutters.push_back(placed(boxPolyhedron(box), by));
                std::ranges::for_each(cutters.back().points, [&](Vec3& point) { point += random.point(noise); });
            }
            int cells = 0;
            for (int cell = 0; cell < 64; ++cell) {
                const Vec3 centre = Vec3(cell % 4, cell / 4 % 4, cell / 16) + 0.5;
                cells += std::ranges::none_of(boxes, [&](const Box& box) { return box.contains(centre); }) ? 1 : 0;
            }
            const std::optional<Polyhedron> result = subtract(placed(block(Vec3(0.0), Vec3(4.0)), by), cutters);
            QVERIFY2(result && isClosed(*result), qPrintable(QString::number(round)));
            QCOMPARE_LT(std::abs(signedVolume(*result) - cells), 1e-3);
        }
    }

    void randomShapesAgreeWithSamples() {
        Random random(3);
        for (int round = 0; round < 60; ++round) {
            const Polyhedron a = randomShape(random);
            const Polyhedron b = randomShape(random);
            const Shapes cutters{b, randomShape(random), randomShape(random)};
            QCOMPARE(subtractionFault(a, cutters, subtract(a, cutters), random), QString());
            const auto inBoth = [&](const Vec3& p) { return windingNumber(a, p) * windingNumber(b, p); };
            const auto inEither = [&](const Vec3& p) { return std::max(windingNumber(a, p), windingNumber(b, p)); };
            const std::optional<Polyhedron> common = intersect(a, b);
            const std::optional<Polyhedron> both = unite(Shapes{a, b});
            QCOMPARE(faultOf(common, boundsOf(a), inBoth, random), QString());
            QCOMPARE(faultOf(both, Box::around(Vec3(0.0), Vec3(1.5)), inEither, random), QString());
            QCOMPARE_LT(std::abs(signedVolume(*common) + signedVolume(*both) - signedVolume(a) - signedVolume(b)),
                        1e-4);
            const Plane plane{random.point(3), random.between(-1, 1)};
            const auto kept = [&](const Vec3& p) { return plane(p) > 0 ? windingNumber(a, p) : 0; };
            QCOMPARE(faultOf(clip(a, plane), boundsOf(a), kept, random), QString());
        }
    }

    /// Faces that are off by about the tolerance, or cross at slight angles, are the hardest.
    void nearMissesOfEverySizeClose() {
        Random random(4);
        for (int round = 0; round < 600; ++round) {
            const double off = std::pow(10, random.between(-9, -2));
            const Affine nudge{rotationAbout(random.point(1), off), random.point(off)};
            const Shapes hosts{block({0, 0, 0}, {4, 0.3, 3}), rod(1, 3, 32), curvedWall(0, 2, 40, 3)};
            const Shapes cutters{block({1, 0, 0}, {2, 0.3, 2}), rod(1, 1, 32), curvedWall(0.5, 1, 10 + round % 2, 1)};
            const Polyhedron& host = hosts[round % 3];
            const Polyhedron cutter = placed(cutters[round % 3], nudge);
            const std::optional<Polyhedron> result = subtract(host, {&cutter, 1});
            QVERIFY2(result && watertightVolume(toMesh(*result)),
                     qPrintable(QString("round %1, %2").arg(round).arg(off)));
            QCOMPARE_LT(std::abs(signedVolume(*result) + signedVolume(cutter) - signedVolume(host)), 0.01 + 20 * off);
        }
    }

    void resultsCanBeCutAgain() {
        Random random(5);
        for (int round = 0; round < 10; ++round) {
            const Polyhedron host = block(Vec3(-1.5), Vec3(1.5));
            std::optional<Polyhedron> result = host;
            Shapes cutters;
            while (result && cutters.size() < 6) {
                cutters.push_back(placed(randomShape(random), Affine::translate(random.point(1))));
                result = subtract(*result, std::span(cutters).last(1));
            }
            QCOMPARE(subtractionFault(host, cutters, result, random), QString());
        }
    }

    void planesOnOrOffTheShapeKeepAllOrNothing() {
        const Polyhedron host = block({0, 0, 0}, {1, 2, 3});
        for (const double height : {3.0, 3.1, 1e9}) {
            QCOMPARE(clip(host, {{0, 0, -1}, height}).value().triangles.size(), 12U);
            QVERIFY(clip(host, {{0, 0, 1}, -height}).value().triangles.empty());
        }
        QCOMPARE(clip(host, {{2, -1, 0}, 0}).value().triangles.size(), 8U); // through two edges
        QVERIFY(subtract(host, {&host, 1}).value().triangles.empty());
        QCOMPARE(signedVolume(unite(Shapes{host, host}).value()), 6.0);
        QCOMPARE(signedVolume(intersect(host, host).value()), 6.0);
        QCOMPARE(signedVolume(unite(Shapes{host, block({1, 0, 0}, {2, 1, 1})}).value()), 7.0);
    }

    void facesKeepTheirTags() {
        const Polyhedron window = block({1, -1, 1}, {2, 1, 2}, 7);
        const Polyhedron result = subtract(block({0, 0, 0}, {4, 0.5, 3}, 5), {&window, 1}).value();
        QCOMPARE(areaOf(toMesh(result, 7)), 2.0);
        QCOMPARE(areaOf(toMesh(result, 5)), 29.0);
    }

    void operandsMayBeWoundAnyWay() {
        Polyhedron host = block({0, 0, 0}, {4, 0.5, 3});
        Polyhedron window = block({1, 0, 1}, {2, 0.5, 2});
        reverse(window);
        std::swap(host.triangles[4].corners[0], host.triangles[4].corners[1]);
        QCOMPARE(signedVolume(subtract(host, {&window, 1}).value()), 5.5);
    }

    void openHostsHaveTheirSurfaceCut() {
        const Polyhedron window = block({1, -1, 1}, {2, 1, 2});
        Polyhedron lidless = block({0, 0, 0}, {4, 0.5, 3});
        lidless.triangles.resize(10);
        QCOMPARE(areaOf(toMesh(subtract(lidless, {&window, 1}).value())), 29.0); // with the window's reveals
        const Polyhedron sheet{{{0, 0, 0}, {4, 0, 0}, {4, 0, 3}, {0, 0, 3}}, {{{0, 1, 2}}, {{0, 2, 3}}}};
        QCOMPARE(areaOf(toMesh(subtract(sheet, {&window, 1}).value())), 11.0);
        QCOMPARE(areaOf(toMesh(clip(sheet, {{1, 0, 0}, -1}).value())), 9.0);
    }

    void saysWhenItCannot() {
        const Polyhedron host = block({0, 0, 0}, {4, 4, 4});
        Polyhedron cutter = block({1, 1, 1}, {5, 2, 2});
        cutter.triangles.pop_back();
        QVERIFY(!subtract(host, {&cutter, 1}));
        cutter = block({1, 1, 1}, {infinity, 2, 2});
        QVERIFY(!subtract(host, {&cutter, 1}));
        QVERIFY(!clip(host, {Vec3(0.0), 1}));

        Random random(6);
        Shapes thicket; // every one crosses every other
        while (thicket.size() < 500) {
            thicket.push_back(placed(block({-2, -2, -0.01}, {2, 2, 0.01}), {random.rotation(), random.point(1) + 2.0}));
        }
        QVERIFY(!subtract(host, thicket));
    }

    void threadsGetTheSameResult() {
        const Polyhedron host = fromMesh(ballMesh(1));
        const Polyhedron cutter = rod(0.3, 2, 16);
        std::vector<std::optional<Polyhedron>> results(16);
        parallelEach(results.size(), [&](std::size_t i) { results[i] = subtract(host, {&cutter, 1}); });
        for (const std::optional<Polyhedron>& result : results) {
            QVERIFY(result && result->points == results[0]->points && result->triangles == results[0]->triangles);
        }
    }

    void weldingJoinsNearPointsAndDropsWhatCollapses() {
        Polyhedron ball = fromMesh(ballMesh(1, 16, 10));
        weld(ball, 1e-6);
        QCOMPARE(ball.points.size(), 16U * 9 + 2);
        QCOMPARE(ball.triangles.size(), 2U * 16 * 9);
        reverse(ball);
        QVERIFY(orientOutward(ball) && signedVolume(ball) > 3.9);
        ball.triangles.pop_back();
        QVERIFY(!isClosed(ball));
    }
};

QTEST_GUILESS_MAIN(BooleanTest)
#include "boolean_test.moc"
