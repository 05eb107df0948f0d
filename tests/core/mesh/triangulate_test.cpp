#include "core/math/box.h"
#include "core/mesh/triangulate.h"
#include "tests/support/random.h"

#include <QTest>

#include <map>
#include <numbers>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double tau = 2 * std::numbers::pi;

using Loop = std::vector<Vec2>;
/// The outline, anticlockwise, and then holes that run the other way.
using Loops = std::vector<Loop>;

double shoelace(const Loop& loop) {
    double twice = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        twice += cross2(loop[i], loop[(i + 1) % loop.size()]);
    }
    return twice / 2;
}

int windingNumber(const Loop& loop, const Vec2& point) {
    int winding = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 a = loop[i] - point;
        const Vec2 b = loop[(i + 1) % loop.size()] - point;
        winding += a.y <= 0 && b.y > 0 && cross2(a, b) > 0 ? 1 : 0;
        winding -= a.y > 0 && b.y <= 0 && cross2(a, b) < 0 ? 1 : 0;
    }
    return winding;
}

Loop backwards(Loop loop) {
    std::ranges::reverse(loop);
    return loop;
}

Loop square(double x, double y, double side) {
    return {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
}

Loop star(Random& random, int corners, double inner, const Vec2& centre = Vec2(0.0), double outer = 1) {
    Loop loop;
    for (int i = 0; i < corners; ++i) {
        const double angle = tau * i / corners;
        loop.push_back(centre + Vec2(std::cos(angle), std::sin(angle)) * random.between(inner, outer));
    }
    return loop;
}

Loop comb(int teeth, double slant) {
    Loop loop{{0, -1}, {2.0 * teeth, -1}};
    for (int tooth = teeth; tooth > 0; --tooth) {
        const double x = 2.0 * tooth;
        loop.insert(loop.end(), {{x, 0}, {x + slant, teeth}, {x - 1 + slant, teeth}, {x - 1, 0}});
    }
    return loop;
}

Loop spiral(int corners, int turns) {
    Loop outside;
    Loop inside;
    for (int i = 0; i < corners / 2; ++i) {
        const double turn = 2.0 * i * turns / corners;
        const Vec2 direction(std::cos(turn * tau), std::sin(turn * tau));
        outside.push_back(direction * (turn + 1.5));
        inside.push_back(direction * (turn + 1));
    }
    outside.insert(outside.end(), inside.rbegin(), inside.rend());
    return outside;
}

Loops sieve(Random& random, int side) {
    Loops loops{square(0, 0, side)};
    for (int i = 0; i < side * side; ++i) {
        loops.push_back(backwards(star(random, 3 + i % 6, 0.1, Vec2(i % side, i / side) + 0.5, 0.45)));
    }
    return loops;
}

/// Square holes that touch the outline and each other, at corners and along sides.
Loops patchwork(Random& random, int side) {
    Loops loops{square(0, 0, side)};
    for (int i = 1; i < side * side; ++i) {
        if (const Vec2 corner(i % side, i / side); random.chance(0.4)) {
            loops.push_back(backwards(square(corner.x, corner.y, 1)));
        }
    }
    return loops;
}

/// The triangles' corners, as places in `corners`.
std::vector<std::uint32_t> triangulated(const Loops& loops, const Affine& placement, Loop& corners) {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> ends;
    for (const Loop& loop : loops) {
        for (const Vec2& corner : loop) {
            corners.push_back(corner);
            points.push_back(placement * Vec3(corner, 0));
        }
        ends.push_back(static_cast<std::uint32_t>(points.size()));
    }
    std::vector<std::uint32_t> triangles;
    triangulate(points, std::span(ends).first(loops.size() == 1 ? 0 : ends.size()), triangles);
    return triangles;
}

/// What is wrong with the triangles, if anything. Holes are passed in either direction.
QString faultOf(const Loops& loops, const Affine& placement, Random& random) {
    Loops given = loops;
    double area = 0;
    for (std::size_t i = 0; i < loops.size(); ++i) {
        area += shoelace(loops[i]);
        given[i] = i > 0 && random.chance(0.5) ? backwards(loops[i]) : loops[i];
    }
    Loop corners;
    const std::vector<std::uint32_t> triangles = triangulated(given, placement, corners);
    Loops pieces;
    double signedSum = 0;
    double plainSum = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        pieces.push_back({corners.at(triangles[i]), corners.at(triangles[i + 1]), corners.at(triangles[i + 2])});
        signedSum += shoelace(pieces.back());
        plainSum += std::abs(shoelace(pieces.back()));
    }
    if (std::abs(signedSum / area - 1) > 1e-7 || std::abs(plainSum / area - 1) > 1e-7) {
        return QString("area %1 (signed %2), not %3").arg(plainSum).arg(signedSum).arg(area);
    }
    Rect box;
    std::ranges::for_each(corners, [&](const Vec2& corner) { box.add(corner); });
    for (int sample = 0; sample < 30; ++sample) {
        const Vec2 point{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
        int difference = 0;
        std::ranges::for_each(loops, [&](const Loop& loop) { difference += windingNumber(loop, point); });
        std::ranges::for_each(pieces, [&](const Loop& piece) { difference -= windingNumber(piece, point); });
        if (difference != 0) {
            return QString("wrong at %1, %2").arg(point.x).arg(point.y);
        }
    }
    return {};
}

/// Whether the edges that only one triangle has are exactly the loop's sides.
bool spansOutline(const Loop& loop, const Affine& placement) {
    Loop corners;
    const std::vector<std::uint32_t> triangles = triangulated({loop}, placement, corners);
    std::map<std::pair<std::size_t, std::size_t>, int> passes;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        ++passes[std::minmax(triangles[i], triangles[i % 3 == 2 ? i - 2 : i + 1])];
    }
    for (std::size_t i = 0; i < loop.size(); ++i) {
        ++passes[std::minmax({i, (i + 1) % loop.size()})];
    }
    return std::ranges::all_of(passes, [](const auto& edge) { return edge.second % 2 == 0; });
}

} // namespace

class TriangulateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void coversExactlyThePolygon_data() {
        QTest::addColumn<Loops>("loops");
        Random random(1);
        const auto row = [](const char* name, const Loops& loops) { QTest::newRow(name) << loops; };
        for (int first = 0; first < 4; ++first) {
            Loop dart{{0, 0}, {4, -1}, {1, 0}, {4, 1}};
            std::ranges::rotate(dart, dart.begin() + first);
            row(qPrintable(QString("dart %1").arg(first)), {dart});
        }
        row("repeated corners", {{{0, 0}, {0, 0}, {2, 0}, {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}});
        row("keyhole", {{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}});
        row("spike", {{{0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {0, 2}}});
        row("pinched", {{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}});
        row("hole on a side", {square(0, 0, 4), {{2, 0}, {1, 1}, {3, 1}}});
        row("island in a hole", {square(0, 0, 5), backwards(square(1, 1, 3)), square(2, 2, 1)});
        row("empty hole", {square(0, 0, 5), {}, {{1, 1}, {2, 2}}});
        row("circle", {star(random, 1001, 1)});
        row("large circle", {star(random, 100'000, 1), backwards(star(random, 20'000, 0.5, Vec2(0.0), 0.5))});
        row("star", {star(random, 100'000, 0.1)});
        row("comb", {comb(25'000, 0)});
        row("slanted comb", {comb(25'000, 40'000)});
        row("spiral", {spiral(100'000, 200)});
        row("sieve", sieve(random, 100));
    }
    void coversExactlyThePolygon() {
        QFETCH(Loops, loops);
        Random random(2);
        QCOMPARE(faultOf(loops, {}, random), QString());
        QCOMPARE(faultOf(loops, {random.rotation(), random.point(10)}, random), QString());
    }

    void coversRandomPolygons() {
        Random random(3);
        for (int round = 0; round < 1500; ++round) {
            const Affine placement = round % 2 == 0 ? Affine() : Affine{random.rotation(), random.point(1000)};
            QCOMPARE(faultOf({star(random, 3 + round % 60, 0.05)}, placement, random), QString());
            QCOMPARE(faultOf(sieve(random, 1 + round % 4), placement, random), QString());
            QCOMPARE(faultOf(patchwork(random, 2 + round % 7), placement, random), QString());
        }
    }

    void usesCornersOnStraightSidesWithoutFlatTriangles() {
        const Loops loops{{{0, 0}, {1, 0}, {2, 0}, {1, 1}}, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {0, 2}}};
        Random random(4);
        for (Loop loop : loops) {
            for (int round = 0; round < 50; ++round) {
                std::ranges::rotate(loop, loop.begin() + 1);
                const Affine placement{random.rotation(), random.point(10)};
                QVERIFY(spansOutline(loop, placement));
                Loop corners;
                const std::vector<std::uint32_t> t = triangulated({loop}, placement, corners);
                for (std::size_t i = 0; i < t.size(); i += 3) {
                    QCOMPARE_GT(shoelace({corners[t[i]], corners[t[i + 1]], corners[t[i + 2]]}), 0.1);
                }
            }
        }
    }

    void aSlightCrossingCostsLittleArea() {
        const Loop overshot{{0, 0}, {4.001, 0}, {4, -0.001}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
        Loop corners;
        const std::vector<std::uint32_t> t = triangulated({overshot}, {}, corners);
        double area = 0;
        for (std::size_t i = 0; i < t.size(); i += 3) {
            area += std::abs(shoelace({corners[t[i]], corners[t[i + 1]], corners[t[i + 2]]}));
        }
        QCOMPARE_LT(std::abs(area - 7), 0.01);
    }

    void tangledAndFlatPolygonsStillSpanTheirOutlines() {
        Random random(5);
        for (const int corners : {4, 5, 6, 7, 9, 12, 20, 50, 20'000}) {
            for (int round = 0; round < (corners > 100 ? 1 : 200); ++round) {
                Loop loop(corners);
                std::ranges::generate(loop, [&] { return Vec2(random.point(1)); });
                QVERIFY(spansOutline(loop, {}));
                QVERIFY(spansOutline(loop, Affine::scale({1, 0, 1})));
                QVERIFY(spansOutline(loop, Affine::scale(Vec3(0.0))));
                loop[1].x = round % 2 == 0 ? infinity : std::nan("");
                QVERIFY(spansOutline(loop, {}));
            }
        }
    }
};

QTEST_GUILESS_MAIN(TriangulateTest)
#include "triangulate_test.moc"
