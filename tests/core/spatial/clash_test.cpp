#include "core/spatial/clash/relations.h"
#include "tests/core/spatial/oracle.h"
#include "tests/support/pieces.h"
#include "tests/support/rounds.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double mm = 0.001;

struct Two {
    MeshData a;
    MeshData b;
    double depth = defaultClashDepth;
};

/// Turned, mirrored, at survey coordinates, in the other order, and with a skew in the mesh that the transform undoes.
Scene posed(const Two& two, int pose, Random& random) {
    Affine world{pose == 0 ? Mat3(1.0) : random.rotation(), pose % 3 == 2 ? Vec3(4.5e5, 120, -5.4e6) : Vec3(0.0)};
    world.linear[0] *= pose % 4 == 3 ? -1 : 1;
    const Affine skew{pose < 4 ? Mat3(1.0) : random.rotation() * Mat3(40, 0, 0, 9, -25, 0, 0, 0, 70), Vec3(0.0)};
    SceneData data;
    addObject(data, "One", moved(pose % 2 == 0 ? two.a : two.b, skew), world * *skew.inverse());
    addObject(data, "Other", pose % 2 == 0 ? two.b : two.a, world);
    return Scene(std::move(data));
}

/// What is wrong with the answer, if anything.
QString complaint(const Scene& scene, double depth, bool clashes) {
    Progress progress;
    const auto pairs = findClashes(SceneIndex(scene), scene.objects(), scene.objects(), depth, progress);
    if (pairs.size() != (clashes ? 1 : 0)) {
        return clashes ? "a miss" : "a false hit";
    }
    for (const NodeId id : clashes ? scene.objects() : NodeSet()) {
        if (Figure(scene, id, true).gapTo(pairs[0].at) > depth / 50) {
            return "a place that is not in both";
        }
    }
    return {};
}

void add(const char* name, bool clashes, MeshData a, MeshData b, double depth = defaultClashDepth) {
    QTest::newRow(name) << Two{std::move(a), std::move(b), depth} << clashes;
}

MeshData turned(MeshData mesh, const Vec3& degrees) {
    return moved(std::move(mesh), Affine{rotationFromEuler(degrees)});
}

MeshData raised(MeshData mesh, double height) {
    return moved(std::move(mesh), Vec3(0, 0, height));
}

void addSolids() {
    const MeshData slab = raised(boxMesh({30, 20, 0.3}), -0.15);
    const MeshData box = raised(boxMesh({1, 1, 1}), 0.5);
    const MeshData hollow = joined(boxMesh({2, 2, 2}), insideOut(boxMesh({1, 1, 1})));
    const MeshData hub = tubeMesh(0.02, 0.05, 0.1, 32);
    add("standing", false, slab, box);
    add("sunk by 0.45 mm", false, slab, raised(box, -0.45 * mm));
    add("sunk by 2.1 mm", true, slab, raised(box, -2.1 * mm));
    add("sunk by less than a chosen depth", false, slab, raised(box, -0.02), 0.05);
    add("sunk by more than a fine depth", true, slab, raised(box, -0.1 * mm), 0.02 * mm);
    add("standing, at no depth", false, slab, box, 0);
    add("duplicates", true, box, box);
    add("duplicate balls", true, ballMesh(1), ballMesh(1));
    add("duplicate beads", true, ballMesh(2 * mm, 24, 16), ballMesh(2 * mm, 24, 16));
    add("duplicate plates of 2.1 mm", true, boxMesh({1, 1, 2.1 * mm}), boxMesh({1, 1, 2.1 * mm}));
    add("duplicate inside out", true, insideOut(box), insideOut(box));
    add("duplicate with every face twice", true, joined(box, box), box);
    add("flush and overlapping", true, box, moved(box, {0.9, 0, 0}));
    add("wholly inside", true, slab, raised(boxMesh({0.1, 0.1, 0.1}), -0.15));
    add("one piece of two inside", true, slab, joined(raised(box, 1), raised(boxMesh({0.1, 0.1, 0.1}), -0.15)));
    add("where two shells overlap", true, joined(box, moved(box, {0.3, 0.1, 0.1})), raised(ballMesh(0.1), 0.5));
    add("loose in a cavity", false, hollow, ballMesh(0.3));
    add("filling a cavity", false, hollow, boxMesh(Vec3(1 + 0.5 * mm)));
    add("too large for a cavity", true, hollow, boxMesh({1, 1, 1 + 5 * mm}));
    add("a shaft in its bore", false, hub, tubeMesh(0, 0.02, 0.3, 20));
    add("a fine shaft in its bore", false, tubeMesh(0.2, 0.5, 0.1, 150), tubeMesh(0, 0.2, 0.1, 111));
    add("a shaft too thick", true, hub, tubeMesh(0, 0.0225, 0.1, 32));
    add("a bead sunk 2.5 mm", true, slab, raised(ballMesh(6 * mm, 48, 32), 3.5 * mm));
    add("a bead sunk 0.4 mm", false, slab, raised(ballMesh(6 * mm, 48, 32), 5.6 * mm));
}

void addThinThings() {
    const MeshData slab = raised(boxMesh({3, 2, 0.3}), -0.15);
    const MeshData foil = boxMesh({1, 1, 0.3 * mm});
    const MeshData washer = tubeMesh(0.4 * mm, 0.1, 0.3 * mm, 12);
    const MeshData pin = tubeMesh(0, 0.4 * mm, 0.1, 9);
    add("foil on a slab", false, slab, foil);
    add("foil in a slab", true, slab, raised(foil, -3 * mm));
    add("foil on foil", false, foil, raised(foil, 0.2 * mm));
    add("foil through foil", true, foil, turned(foil, {70, 0, 10}));
    add("foil standing on foil", false, foil, raised(turned(foil, {90, 0, 0}), 0.4999));
    add("a pin through foil", true, foil, pin);
    add("a pin through its hole", false, washer, pin);
    add("a thin bead through foil", true, foil,
        joined(ballMesh(6 * mm, 48, 32), insideOut(ballMesh(5.7 * mm, 48, 32))));
    add("a wire in a slab", true, slab, raised(wireMesh(0.1, 1), -0.15));
    add("a wire along a slab", false, slab, turned(wireMesh(9, 3), {90, 0, 0}));
    add("a point in a slab", true, slab, looseMesh(Primitive::Points, std::array{Vec3(0, 0, 1), Vec3(0, 0, -3 * mm)}));
    add("a point on a slab", false, slab, looseMesh(Primitive::Points, std::array{Vec3(0, 0, -0.4 * mm)}));
}

void addOpenSurfaces() {
    const MeshData sheet = sheetMesh(1, 4, 4);
    const MeshData gauze = sheetMesh(0.02, 30, 30);
    const MeshData pipe = pipeMesh(0.05, 1);
    MeshData tray = boxMesh({1, 1, 1});
    tray.indices.resize(tray.parts[0].count = 30);
    add("a pipe with a seam in the sheet", true, sheet, pipe);
    add("a pipe on a sheet", false, sheet, raised(pipe, 0.5 - 0.4 * mm));
    add("a pipe 2.1 mm through a sheet", true, sheet, raised(pipe, 0.5 - 2.1 * mm));
    add("a pipe lying on a sheet", false, sheet, raised(turned(pipe, {90, 0, 0}), 0.05 - 0.4 * mm));
    add("equal pipes that cross", true, pipe, turned(pipe, {90, 0, 0}));
    add("a sleeve", false, pipeMesh(0.05, 1, 32), raised(insideOut(pipeMesh(0.05, 1, 27, 3)), 0.3));
    add("pipes end to end", false, pipe, raised(turned(pipe, {0, 0, 11}), 1 - 0.4 * mm));
    add("a ball in a pipe", false, pipe, ballMesh(0.04));
    add("one tray in another", false, tray, moved(tray, Vec3(0.2 * mm)));
    add("sheets back to back", false, sheet, turned(insideOut(sheet), {0, 0, 30}));
    add("sheets on each other", true, sheet, turned(sheet, {0, 0, 30}));
    add("sheets of tiny triangles on each other", true, sheetMesh(0.01, 40, 40), sheetMesh(0.01, 33, 33));
    add("sheets that lap by 0.45 mm", false, sheetMesh(1), moved(sheetMesh(1), Vec3(1 - 0.45 * mm, 0, 0)));
    add("sheets that lap by 3 mm", true, sheetMesh(1), moved(sheetMesh(1), Vec3(1 - 3 * mm, 0, 0)));
    add("sheets that cross at seams", true, sheet, turned(sheet, {90, 0, 0}));
    add("sheets whose edges just hook", false, sheet, moved(turned(sheet, {90, 0, 0}), {1 - 0.4 * mm, 0.1, 0.1}));
    add("gauze through gauze", true, gauze, turned(gauze, {50, 0, 20}));
    add("gauze at a shallow angle", true, sheet, turned(gauze, {15, 0, 0}));
    add("gauze on gauze", false, gauze, raised(turned(gauze, {90, 0, 0}), 0.01 - 0.4 * mm));
    add("a wire through a vertex", true, sheet, wireMesh(1, 2));
    add("a fine wire through gauze", true, gauze, turned(wireMesh(0.02, 50), {30, 0, 0}));
    add("a wire that ends at a sheet", false, sheet, raised(wireMesh(1, 2), 0.5 - 0.4 * mm));
    add("wires that cross", false, wireMesh(1, 1), turned(wireMesh(1, 1), {90, 0, 0}));
}

} // namespace

Q_DECLARE_METATYPE(Two)

class NarrowPhaseTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void tellsOverlapFromFit_data() {
        QTest::addColumn<Two>("two");
        QTest::addColumn<bool>("clashes");
        addSolids();
        addThinThings();
        addOpenSurfaces();
    }
    void tellsOverlapFromFit() {
        QFETCH(Two, two);
        QFETCH(bool, clashes);
        Random random(1);
        for (int pose = 0; pose < rounds(6); ++pose) {
            const QString wrong = complaint(posed(two, pose, random), two.depth, clashes);
            QVERIFY2(wrong.isEmpty(), qPrintable(QString("%1 in pose %2").arg(wrong).arg(pose)));
        }
    }

    void theDepthIsWhereAClashEnds_data() { tellsOverlapFromFit_data(); }
    void theDepthIsWhereAClashEnds() {
        QFETCH(Two, two);
        QFETCH(bool, clashes);
        Random random(2);
        const Progress progress;
        for (int pose = 0; pose < rounds(3); ++pose) {
            const Scene scene = posed(two, pose, random);
            if (!clashes) { // nor at any greater depth
                QVERIFY(!lariat::clashes(scene, 0, 1, 3 * two.depth, progress));
                continue;
            }
            const double depth = depthOfClash(scene, 0, 1, two.depth, progress);
            QVERIFY2(lariat::clashes(scene, 0, 1, 0.9 * depth, progress) &&
                         !lariat::clashes(scene, 0, 1, 1.1 * depth, progress),
                     qPrintable(QString("%1 in pose %2").arg(depth).arg(pose)));
        }
    }

    void theDepthOfTwoBoxesIsTheirLeastOverlap() {
        const Progress progress;
        for (int seed = 0; seed < rounds(60); ++seed) {
            Random random(seed);
            const Vec3 overlap(random.between(0.003, 0.25), random.between(0.003, 0.25), random.between(0.003, 0.25));
            const Two two{boxMesh(Vec3(1.0)), moved(boxMesh(Vec3(1.0)), Affine::translate(1.0 - overlap))};
            const double depth = depthOfClash(posed(two, seed % 6, random), 0, 1, {}, progress);
            QCOMPARE_LT(std::abs(depth / std::min({overlap.x, overlap.y, overlap.z}) - 1), 0.1);
        }
    }

    void facesWithBacksStillEncloseASolid() {
        const MeshData box = boxMesh({1, 1, 1});
        Random random(1);
        const SceneIndex index(posed({joined(box, insideOut(box)), ballMesh(0.1)}, 2, random));
        Progress progress;
        QCOMPARE(objectsClashing(index, {0}, {1}, progress), NodeSet{1});
    }

    /// Two shapes of cubes share out a lattice, so that they lock into each other. One is nudged, and the overlap of
    /// each two cubes says whether they clash.
    void agreesWithCubesOnInterlockedShapes() {
        std::array counts{0, 0};
        for (int seed = 0; seed < rounds(300); ++seed) {
            Random random(seed);
            std::array<Cells, 2> cells{Cells{{0, 0, 0}}, Cells{{2, 2, 2}}};
            for (int i = 0; i < 27; ++i) {
                const std::array cell{i % 3, i / 3 % 3, i / 9};
                if (i % 26 != 0 && random.chance(0.6)) {
                    cells.at(random.below(2)).insert(cell);
                }
            }
            if (random.chance(0.15)) {
                cells[1].insert(*cells[0].rbegin());
            }
            const double side = seed % 2 == 0 ? 1 : 0.008;
            const auto nudge = [&] { return std::array{0.0, 0.0, 0.0, 0.25, -0.25, 0.25, 2.2}[random.below(7)] * mm; };
            const Vec3 shift{nudge(), nudge(), nudge()};
            bool clashes = false;
            for (const auto& a : cells[0]) {
                for (const auto& b : cells[1]) {
                    const Vec3 apart = Vec3(b[0] - a[0], b[1] - a[1], b[2] - a[2]) * side + shift;
                    clashes = clashes || side - maxComponent(glm::abs(apart)) > 2 * mm;
                }
            }
            ++counts.at(clashes ? 1 : 0);
            const Affine scale = Affine::scale(Vec3(side));
            const Two two{moved(skinOf(cells[0], random), scale),
                          moved(skinOf(cells[1], random), Affine::translate(shift) * scale)};
            const QString wrong = complaint(posed(two, seed / 2 % 6, random), two.depth, clashes);
            QVERIFY2(wrong.isEmpty(), qPrintable(QString("%1 with seed %2").arg(wrong).arg(seed)));
        }
        QVERIFY(counts[0] > 80 && counts[1] > 80);
    }

    /// Any shape, turned anyhow, is lowered until its lowest point is a known depth below a floor.
    void agreesWithTheLowestPointOnAFloor() {
        const std::array shapes{boxMesh({0.3, 0.1, 0.2}), ballMesh(0.01, 32, 20),  ringMesh(0.1, 0.02),
                                pipeMesh(0.01, 0.2, 40),  sheetMesh(0.03, 25, 25), wireMesh(0.2, 100)};
        const std::array floors{raised(boxMesh({1, 1, 0.1}), -0.05), sheetMesh(1, 7, 8),
                                raised(boxMesh({1, 1, 0.2 * mm}), -0.1 * mm)};
        for (int seed = 0; seed < rounds(360); ++seed) {
            Random random(seed);
            const MeshData shape = moved(shapes.at(seed % 6), Affine{random.rotation()});
            const Box bounds = Geometry(shape).bounds();
            const bool clashes = random.chance(0.5);
            const double sunk = (clashes ? random.between(2.3, 4) : random.between(0, 0.49)) * mm;
            if (bounds.size().z > 2 * sunk) {
                const Two two{floors.at(seed / 6 % 3), raised(shape, -bounds.min.z - sunk)};
                const QString wrong = complaint(posed(two, static_cast<int>(random.below(6)), random), mm, clashes);
                QVERIFY2(wrong.isEmpty(), qPrintable(QString("%1 with seed %2").arg(wrong).arg(seed)));
            }
        }
    }
};

QTEST_GUILESS_MAIN(NarrowPhaseTest)
#include "clash_test.moc"
