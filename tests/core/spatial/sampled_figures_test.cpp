// Volumes, outlines and clashes of meshes that are cracked, open and overlap themselves, held against sampling.
#include "core/spatial/clash/relations.h"
#include "core/spatial/projected_area.h"
#include "tests/support/pieces.h"
#include "tests/support/rounds.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

enum Damage { Whole, Cracked, Pinholed, TwoSided, WithASheet, WithoutALid };

/// Boxes that may overlap, each as the transform of a unit cube about the origin.
struct Heap {
    /// With `onGrid`, their faces lie at whole numbers, so many are flush and touch.
    Heap(Random& random, int count, bool onGrid) {
        for (int i = 0; i < count; ++i) {
            const Vec3 size = onGrid ? glm::ceil(glm::abs(random.point(3))) : glm::abs(random.point(2)) + 0.3;
            const Vec3 corner = onGrid ? glm::round(random.point(2.5)) : random.point(1);
            boxes.push_back(Affine{onGrid ? Mat3(1.0) : random.rotation(), corner + size / 2.0} * Affine::scale(size));
            inverses.push_back(*boxes.back().inverse());
        }
    }

    [[nodiscard]] bool holds(const Vec3& point) const {
        return std::ranges::any_of(inverses,
                                   [&](const Affine& back) { return maxComponent(magnitudes(back * point)) < 0.5; });
    }
    [[nodiscard]] bool isOver(const Vec2& spot) const {
        return std::ranges::any_of(inverses, [&](const Affine& back) {
            Ray ray{back * Vec3(spot.x, -100, spot.y), back.linear * Vec3(0, 1, 0)};
            for (const Plane& side : planesOf({Vec3(-0.5), Vec3(0.5)})) {
                ray.clip(side);
            }
            return ray.start < ray.end;
        });
    }

    [[nodiscard]] MeshData mesh(Damage damage, Random& random) const {
        MeshData all;
        for (const Affine& box : boxes) {
            append(all, moved(damaged(boxMesh(Vec3(1.0)), damage, random), box));
        }
        const MeshData sheet = moved(moved(sheetMesh(0.1), Affine{random.rotation()}), boxes.front());
        return damage == WithASheet ? joined(all, sheet) : all;
    }

    std::vector<Affine> boxes;
    std::vector<Affine> inverses;

private:
    static MeshData damaged(const MeshData& box, Damage damage, Random& random) {
        std::vector<Vec3> corners;
        for (const std::uint32_t first : box.primitives()) {
            const Triangle face = box.triangle(first);
            const Vec3 middle = face.centroid();
            for (int i = 0; i < 3 && !(damage == WithoutALid && face.normal().y > 0.5); ++i) {
                const Vec3& from = face[i];
                const Vec3& to = face[(i + 1) % 3];
                if (damage == Pinholed && first == 0) {
                    const Vec3 nearFrom = glm::mix(middle, from, 0.02);
                    corners.insert(corners.end(), {from, to, nearFrom, to, glm::mix(middle, to, 0.02), nearFrom});
                } else {
                    corners.push_back(damage == Cracked ? glm::mix(from, middle, random.between(1e-5, 1e-4)) : from);
                }
            }
        }
        const MeshData loose = looseMesh(Primitive::Triangles, corners);
        return damage == TwoSided ? joined(loose, insideOut(loose)) : loose;
    }
};

/// The share of the middles of a grid's cells that pass, times the grid's volume.
template <class Test>
double onGrid(const Box& box, int side, const Test& passes) {
    const Vec3 step = box.size() / static_cast<double>(side);
    int count = 0;
    for (int cell = 0; cell < side * side * side; ++cell) {
        count += passes(box.min + step * (Vec3(glm::ivec3(cell % side, cell / side % side, cell / side / side)) + 0.5))
                     ? 1
                     : 0;
    }
    return count * step.x * step.y * step.z;
}

const Box wholeNumbers{Vec3(-4.0), Vec3(8.0)};

void addDamages(std::initializer_list<Damage> damages) {
    QTest::addColumn<int>("damage");
    for (const Damage damage : damages) {
        QTest::newRow(std::array{"whole", "cracked", "pinholed", "two-sided", "with a sheet", "open"}.at(damage))
            << static_cast<int>(damage);
    }
}

} // namespace

class SampledFiguresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anOverlapCountsOnce_data() { addDamages({Whole, Cracked, Pinholed, WithASheet}); }
    void anOverlapCountsOnce() {
        QFETCH(int, damage);
        for (int seed = 0; seed < rounds(12); ++seed) {
            Random random(seed);
            const bool flush = seed % 2 == 0;
            const Heap heap(random, 2 + seed % 5, flush);
            const Geometry upright(heap.mesh(static_cast<Damage>(damage), random));
            const double sampled = onGrid(flush ? wholeNumbers : upright.bounds(), flush ? 12 : 70,
                                          [&](const Vec3& point) { return heap.holds(point); });
            const Geometry turned(moved(upright.data(), Affine{random.rotation()}));
            for (const Geometry* geometry : {&upright, &turned}) {
                const double found = geometry->volume().value_or(0);
                QVERIFY2(std::abs(found / sampled - 1) < (flush && damage != Cracked ? 1e-5 : 0.005),
                         qPrintable(QString("seed %1: %2 for %3").arg(seed).arg(found).arg(sampled)));
            }
        }
    }

    void aVoidWithTwoSidesIsAVoid() {
        const MeshData hollow = joined(boxMesh(Vec3(2.0)), boxMesh(Vec3(1.0)));
        QCOMPARE(Geometry(joined(hollow, insideOut(hollow))).volume().value_or(0), 7.0);
    }

    void theFootprintIsWhatIsCovered_data() { addDamages({Whole, Cracked, TwoSided}); }
    void theFootprintIsWhatIsCovered() {
        QFETCH(int, damage);
        for (int seed = 0; seed < rounds(8); ++seed) {
            Random random(seed);
            const Heap heap(random, 1 + seed % 5, seed % 2 == 0);
            const Geometry geometry(heap.mesh(static_cast<Damage>(damage), random));
            const Vec3 step = geometry.bounds().size() / 240.0;
            double sampled = 0;
            for (int cell = 0; cell < 240 * 240; ++cell) {
                const Vec3 point = geometry.bounds().min + step * (Vec3(glm::ivec3(cell % 240, 0, cell / 240)) + 0.5);
                sampled += heap.isOver({point.x, point.z}) ? step.x * step.z : 0;
            }
            QCOMPARE_LT(std::abs(footprintOf(geometry, rotationFromEuler({0, 25, 0}) * 2.0) / (4 * sampled) - 1), 0.01);
        }
    }

    void aWallIsSeenSquareHoweverItIsTurned() {
        const MeshData wall =
            joined(joined(moved(boxMesh({1, 3, 0.2}), Vec3(-2, 0, 0)), moved(boxMesh({1, 3, 0.2}), Vec3(2, 0, 0))),
                   moved(boxMesh({5, 1, 0.2}), Vec3(0, 1, 0)));
        for (const double degrees : {0, 30, 90, 135}) {
            const Mat3 turn = rotationFromEuler({0, degrees, 0});
            QCOMPARE_LT(std::abs(sideAreaOf(Geometry(wall), turn) - 9), 1e-4);
            QCOMPARE_LT(std::abs(sideAreaOf(Geometry(moved(wall, Affine{turn})), Mat3(1.0)) - 9), 1e-4);
        }
    }

    void heapsClashIfTheyShareACell_data() {
        addDamages({Whole, Cracked, Pinholed, TwoSided, WithASheet, WithoutALid});
    }
    void heapsClashIfTheyShareACell() {
        QFETCH(int, damage);
        int clashing = 0;
        for (int seed = 0; seed < rounds(60); ++seed) {
            Random random(seed);
            const Heap a(random, damage == TwoSided ? 1 : 2, true);
            const Heap b = seed % 10 == 0 ? a : Heap(random, 3, true);
            const Affine world{random.rotation(), Vec3(seed % 3 * 2e6)};
            SceneData data;
            addObject(data, "A", a.mesh(static_cast<Damage>(damage), random), world);
            addObject(data, "B", b.mesh(Whole, random), world);
            const Scene scene(data);
            Progress progress;
            const bool found = !findClashes(SceneIndex(scene), scene.objects(), scene.objects(), {}, progress).empty();
            const double shared = onGrid(wholeNumbers, 12, [&](const Vec3& p) { return a.holds(p) && b.holds(p); });
            QVERIFY2(found == (shared > 0), qPrintable(QString("seed %1: they share %2").arg(seed).arg(shared)));
            clashing += found ? 1 : 0;
        }
        QVERIFY(clashing > rounds(10) && clashing < rounds(50));
    }
};

QTEST_GUILESS_MAIN(SampledFiguresTest)
#include "sampled_figures_test.moc"
