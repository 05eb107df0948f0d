#include "core/mesh/geometry.h"
#include "core/mesh/vertices.h"
#include "tests/support/pieces.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr double pi = std::numbers::pi;
constexpr double noSolid = -1;

MeshData cube(double side, const Vec3& centre = Vec3(0.0)) {
    return moved(boxMesh(Vec3(side)), Affine::translate(centre));
}

/// With every `step`th triangle turned over.
MeshData flipped(MeshData mesh, std::size_t step = 1) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3 * step) {
        std::swap(mesh.indices[first], mesh.indices[first + 1]);
    }
    return mesh;
}

MeshData together(std::initializer_list<MeshData> meshes) {
    MeshData all;
    for (const MeshData& mesh : meshes) {
        append(all, mesh);
    }
    return all;
}

/// A cube of side 2 whose faces are grids of different fineness, so that all its edges have T-junctions.
MeshData quiltedCube(int faces = 6) {
    MeshData all;
    for (int face = 0; face < faces; ++face) {
        const Vec3 normal = unitAxis(face / 2) * (face % 2 == 0 ? 1.0 : -1.0);
        const Vec3 x = perpendicularTo(normal);
        append(all, moved(sheetMesh(2, face + 2, 2 * face + 1), {Mat3(x, glm::cross(normal, x), normal), normal}));
    }
    return all;
}

} // namespace

class SolidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheVolumeWhereverTheMeshLies_data() {
        QTest::addColumn<MeshData>("mesh");
        QTest::addColumn<double>("volume");
        const auto row = [](const char* name, const MeshData& mesh, double volume) {
            QTest::newRow(name) << mesh << volume;
        };
        row("box", boxMesh({1, 2, 3}), 6);
        row("foil", boxMesh({3, 3, 0.01}), 0.09);
        row("inside out", flipped(cube(2)), 8);
        row("wound at random", flipped(cube(2), 3), 8);
        row("ball with a seam", ballMesh(1, 200, 100), 4 * pi / 3);
        row("ring", ringMesh(2, 0.5, 200, 200), pi * pi);
        row("T-junctions", quiltedCube(), 8);
        row("T-junctions, wound at random", flipped(quiltedCube(), 5), 8);
        row("two shells", together({cube(2), cube(1, {3, 0, 0})}), 9);
        row("one of two inside out", together({cube(2), flipped(cube(2, {3, 0, 0}))}), 16);
        row("one inside out, on an edge", together({cube(2), flipped(cube(2, {2, 2, 0}))}), 16);
        row("inside out in a ring's hole", together({ringMesh(2, 0.5, 200, 200), flipped(cube(0.5))}), pi * pi + 0.125);
        row("face to face", together({cube(2), cube(2, {2, 0, 0})}), 16);
        row("void", together({flipped(cube(1)), cube(2)}), 7);
        row("void, all inside out", together({flipped(cube(2)), cube(1)}), 7);
        row("island in a void", together({cube(3), flipped(cube(2)), cube(1)}), 20);
        row("front and back of each face", together({cube(2), flipped(cube(2))}), 8);
        row("both sides, beside a plain one", together({cube(2), flipped(cube(2)), cube(1, {3, 0, 0})}), 9);
        row("both sides, beside nested ones",
            together({cube(4), cube(2), cube(1, {5, 0, 0}), flipped(cube(1, {5, 0, 0}))}), 65);
        row("face to face, one inside out", together({cube(2), flipped(cube(2, {2, 0, 0}))}), 16);
        row("the middle one inside out", together({cube(2), flipped(cube(2, {2, 0, 0})), cube(2, {4, 0, 0})}), 24);
        row("sheet", sheetMesh(1, 3, 3), noSolid);
        row("two-sided sheet", together({sheetMesh(1, 3, 3), flipped(sheetMesh(1, 3, 3))}), noSolid);
        row("sheet with unlike sides", together({sheetMesh(1, 3, 3), flipped(sheetMesh(1, 2, 5))}), noSolid);
        row("pipe", pipeMesh(1, 2), noSolid);
        row("long thin pipe", pipeMesh(0.01, 20), noSolid);
        row("a solid and a small sheet", together({cube(2), moved(sheetMesh(0.5), Affine::translate({0, 0, 3}))}), 8);
        row("no lid", quiltedCube(5), noSolid);
        row("a solid and a sheet", together({cube(1), sheetMesh(3)}), noSolid);
        MeshData ajar = quiltedCube();
        ajar.positions[0].x += 0.01F;
        row("a crack", ajar, 8);
        ajar.positions[0] *= 1.5F;
        row("a wide gap", ajar, noSolid);
        MeshData points = cube(1);
        points.parts[0].kind = Primitive::Points;
        row("points", points, noSolid);
    }
    void findsTheVolumeWhereverTheMeshLies() {
        QFETCH(MeshData, mesh);
        QFETCH(double, volume);
        Random random(1);
        for (int round = 0; round < 6; ++round) {
            const Affine by = round == 0 ? Affine() : Affine{random.rotation(), random.point(round * round * 4)};
            const double found = Geometry(moved(mesh, by)).volume().value_or(noSolid);
            QVERIFY2(std::abs(found / volume - 1) < 1e-3, qPrintable(QString("%1 in round %2").arg(found).arg(round)));
        }
    }

    void measuresFollowTheTransform() {
        const Geometry measures(boxMesh({1, 2, 3}));
        Random random(2);
        for (int round = 0; round < 100; ++round) {
            const double scale = random.between(-3, 3);
            const Mat3 linear =
                round % 2 == 0 ? random.rotation() * scale : Mat3{random.point(2), random.point(2), random.point(2)};
            const Vec3 a = linear[0];
            const Vec3 b = linear[1] * 2.0;
            const Vec3 c = linear[2] * 3.0;
            const Vec3 sides(glm::length(glm::cross(a, b)), glm::length(glm::cross(b, c)),
                             glm::length(glm::cross(c, a)));
            QCOMPARE(measures.area(linear), 2 * (sides.x + sides.y + sides.z));
            QCOMPARE(measures.volume(linear).value(), std::abs(glm::dot(a, glm::cross(b, c))));
        }
        const Mat3 flat = Affine::scale({1, 1, 0}).linear;
        QCOMPARE(measures.area(flat), 4.0);
        QVERIFY(!measures.volume(flat));
    }
};

QTEST_GUILESS_MAIN(SolidTest)
#include "solid_test.moc"
