#include "core/io/import/brep/trim.h"
#include "core/mesh/adjacency.h"
#include "tests/support/random.h"

#include <QTest>

#include <numbers>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double pi = std::numbers::pi;
constexpr double deflection = 0.002;

/// Corners in a surface's parameters, joined by lines that are straight there. The last is not joined to the first,
/// and should be the same point of the surface.
using Path = std::vector<Vec2>;

struct Form {
    SurfaceGrid::Function at;
    SurfaceGrid::Lines breaks;
};

Vec3 turned(double radius, double angle, double z) {
    return {radius * std::cos(angle), radius * std::sin(angle), z};
}

const Form cylinder{[](double u, double v) { return turned(1, u, v); }, {{{0, 2 * pi}, {0, 3}}}};
const Form cone{[](double u, double v) { return turned(0.6 * v, u, -0.8 * v); }, {{{0, 2 * pi}, {0, 3}}}};
const Form sphere{[](double u, double v) { return turned(std::cos(v), u, std::sin(v)); },
                  {{{0, 2 * pi}, {-pi / 2, pi / 2}}}};
const Form torus{[](double u, double v) { return turned(3 + std::cos(v), u, std::sin(v)); },
                 {{{0, 2 * pi}, {0, 2 * pi}}}};
const Form wedge{[](double u, double v) { return turned(u, v, 0); }, {{{0, 2}, {0, 1}}}}; // a pole, and no wrapping
const Form saddle{[](double u, double v) { return Vec3(u, v, u * v); }, {{{-1, 1}, {-1, 1}}}};

Path rectangle(const Vec2& low, const Vec2& high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}, low};
}

Path backwards(Path path) {
    std::ranges::reverse(path);
    return path;
}

/// Once round in u, forward or back.
Path lap(double v, double direction, double start = 0.3) {
    return {{start, v}, {start + 2 * pi * direction, v}};
}

struct Trimmed {
    double area = 0;
    bool rimIsLoops = false; ///< with the triangles on their left
};

std::optional<Trimmed> trimmed(const Form& form, const std::vector<Path>& paths, const Affine& placement,
                               const Vec3& offSurface = Vec3(0.0)) {
    const auto at = [&](double u, double v) { return placement * form.at(u, v); };
    PointPool points(1e-7);
    std::vector<PointLoop> loops;
    EdgeUses uses;
    for (const Path& path : paths) {
        PointLoop& loop = loops.emplace_back();
        for (std::size_t i = 1; i < path.size(); ++i) {
            const int steps = 2 + static_cast<int>(16 * glm::distance(path[i - 1], path[i]));
            for (int step = 0; step < steps; ++step) {
                const Vec2 place = glm::mix(path[i - 1], path[i], 1.0 * step / steps);
                loop.push_back(points.add(at(place.x, place.y) + offSurface));
            }
        }
        for (std::size_t i = 0; i < loop.size(); ++i) {
            uses.add(loop[i], loop[(i + 1) % loop.size()], 0, -1);
        }
    }
    const SurfaceGrid grid(at, fittingLines(at, form.breaks, deflection), 1e-6);
    const auto part = trimSurface(grid, loops, 0.01, points, [](std::size_t) {});
    if (!part) {
        return std::nullopt;
    }
    Trimmed result;
    for (const Corners& corners : *part) {
        uses.addTriangle(corners, 0);
        const Vec3& first = points[corners[0]];
        result.area += glm::length(glm::cross(points[corners[1]] - first, points[corners[2]] - first)) / 2;
    }
    result.rimIsLoops = uses.balanced();
    return result;
}

} // namespace

class TrimTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsThePartThatLoopsBound_data() {
        QTest::addColumn<Form>("form");
        QTest::addColumn<std::vector<Path>>("paths");
        QTest::addColumn<double>("area");
        const auto row = [](const char* name, const Form& form, const std::vector<Path>& paths, double area) {
            QTest::newRow(name) << form << paths << area;
        };
        row("half a cylinder", cylinder, {rectangle({0, 0}, {pi, 3})}, 3 * pi);
        row("across the cylinder's join", cylinder, {rectangle({-1, 1}, {2, 2})}, 3);
        row("cylinder with a seam", cylinder, {rectangle({0, 0}, {2 * pi, 3})}, 6 * pi);
        row("seam elsewhere", cylinder, {rectangle({1, 0}, {1 + 2 * pi, 3})}, 6 * pi);
        row("no seam", cylinder, {lap(0, 1), lap(3, -1, 2)}, 6 * pi);
        row("thin band", cylinder, {lap(1, 1), lap(1.01, -1, 2.03)}, 0.02 * pi);
        row("holes all round", cylinder,
            {lap(0, 1), lap(3, -1), backwards(rectangle({-2, 0.5}, {2, 1})), backwards(rectangle({1, 2}, {5, 2.5}))},
            6 * pi - 4);
        row("helical strip", cylinder, {{{0, 0}, {15, 2.5}, {15, 3}, {0, 0.5}, {0, 0}}}, 7.5);
        row("cone's tip", cone, {lap(2, -1)}, 2.4 * pi);
        row("cone with a seam", cone, {rectangle({1, 0}, {1 + 2 * pi, 2})}, 2.4 * pi);
        row("half a cone", cone, {rectangle({-1, 0}, {pi - 1, 2})}, 1.2 * pi);
        row("sphere", sphere, {}, 4 * pi);
        row("sphere with a seam", sphere, {rectangle({0, -pi / 2}, {2 * pi, pi / 2})}, 4 * pi);
        row("cap", sphere, {lap(pi / 6, 1)}, pi);
        row("all but the cap", sphere, {lap(pi / 6, -1)}, 3 * pi);
        row("octant", sphere, {rectangle({0, 0}, {pi / 2, pi / 2})}, pi / 2);
        row("from pole to pole", sphere, {rectangle({-1, -pi / 2}, {3, pi / 2})}, 8);
        row("sphere with a hole", sphere, {backwards(rectangle({-0.5, 0}, {0.5, pi / 6}))}, 4 * pi - 0.5);
        row("torus", torus, {}, 12 * pi * pi);
        row("torus with seams", torus, {rectangle({1, 2}, {1 + 2 * pi, 2 + 2 * pi})}, 12 * pi * pi);
        row("elbow", torus, {{{0, 2 * pi}, {0, 0}}, {{pi / 2, 0}, {pi / 2, 2 * pi}}}, 3 * pi * pi);
        row("fillet", torus, {lap(0, 1), lap(pi / 2, -1)}, 2 * pi * (1.5 * pi + 1));
        row("wedge", wedge, {rectangle({0, 0}, {2, 1})}, 2);
        row("saddle", saddle, {rectangle({-1, -1}, {1, 1})}, 5.1232); // the integral of sqrt(1 + u² + v²)
    }
    void findsThePartThatLoopsBound() {
        QFETCH(Form, form);
        QFETCH(std::vector<Path>, paths);
        QFETCH(double, area);
        Random random(1);
        for (const Affine& placement : {Affine(), Affine{random.rotation(), random.point(100)}}) {
            const Trimmed part = trimmed(form, paths, placement).value_or(Trimmed());
            QVERIFY2(std::abs(part.area / area - 1) < 0.004, qPrintable(QString::number(part.area)));
            QVERIFY(part.rimIsLoops);
        }
    }

    /// On a sphere, the area between two parallels and two meridians is known.
    void randomPartsOfASphereHaveTheirAreas() {
        Random random(2);
        for (int round = 0; round < 40; ++round) {
            const Vec2 low{random.between(-4, 4), random.between(-1.57, 0)};
            const Vec2 high{low.x + random.between(0.1, 6.2), random.between(0.1, 1.57)};
            const Trimmed part = trimmed(sphere, {rectangle(low, high)}, {}).value_or(Trimmed());
            QCOMPARE_LT(std::abs(part.area / (high.x - low.x) / (std::sin(high.y) - std::sin(low.y)) - 1), 0.004);
            QVERIFY(part.rimIsLoops);
        }
    }

    void aSurfaceWithARimIgnoresTheLoopsDirections() {
        QCOMPARE_LT(std::abs(trimmed(cylinder, {lap(0, 1), lap(3, 1)}, {}).value().area - 6 * pi), 0.02);
        QCOMPARE_LT(std::abs(trimmed(cylinder, {backwards(rectangle({0, 0}, {1, 3}))}, {}).value().area - 3), 0.02);
    }

    void aSurfaceWithoutARimHeedsOnlyTheFirstLoop() {
        const std::vector paths{rectangle({-1, 0}, {1, pi / 3}), rectangle({0, 0.1}, {0.5, 0.6})};
        const double area = std::sqrt(3.0) - 0.5 * (std::sin(0.6) - std::sin(0.1));
        QCOMPARE_LT(std::abs(trimmed(sphere, paths, {}).value().area - area), 0.01);
    }

    void refusesLoopsThatBoundNothing() {
        QVERIFY(!trimmed(cylinder, {lap(1, 1)}, {}));
        QVERIFY(!trimmed(cylinder, {rectangle({0, 0}, {1, 3})}, {}, {0.1, 0, 0}));
    }
};

QTEST_GUILESS_MAIN(TrimTest)
#include "trim_test.moc"
