#include "core/mesh/copies.h"
#include "core/mesh/reshape.h"
#include "core/mesh/vertices.h"
#include "tests/support/pieces.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

const std::vector<std::uint32_t> oneMaterial(16, 0);

/// As in an STL file: every triangle has vertices of its own, here in any order and starting at any corner.
MeshData shuffledSoup(Random& random, const MeshData& mesh) {
    std::vector<std::uint32_t> firsts;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        firsts.push_back(first);
        std::swap(firsts.back(), firsts[random.below(firsts.size())]);
    });
    MeshData soup;
    for (const std::uint32_t first : firsts) {
        for (std::uint32_t start = random.below(3), corner = 0; corner < 3; ++corner) {
            soup.indices.push_back(static_cast<std::uint32_t>(soup.positions.size()));
            soup.positions.emplace_back(mesh.corner(first + (start + corner) % 3));
        }
    }
    soup.closePart(Primitive::Triangles);
    return soup;
}

Shape shapeOf(const Geometry& geometry) {
    Shape shape(geometry, Mat3(1.0));
    shape.setTolerance({}, maxComponent(glm::max(-geometry.bounds().min, geometry.bounds().max)));
    return shape;
}

} // namespace

class MeshTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void normalsAreSharpOnABoxAndSmoothOnABall() {
        MeshData box = boxMesh({1, 2, 3});
        computeNormals(box);
        QCOMPARE(box.positions.size(), 24U);
        for (std::size_t i = 0; i < box.indices.size(); ++i) {
            QCOMPARE(Vec3(box.normals[box.indices[i]]), glm::normalize(box.faceNormal(i / 3 * 3)));
        }
        Random random(1);
        MeshData ball = shuffledSoup(random, ballMesh(1));
        computeNormals(ball);
        for (std::size_t i = 0; i < ball.positions.size(); ++i) {
            QVERIFY(glm::dot(ball.normals[i], ball.positions[i]) > 0.97F || std::abs(ball.positions[i].z) == 1);
        }
    }

    void aMirroredMeshStillFacesOut() {
        MeshData box = boxMesh({1, 2, 3});
        computeNormals(box);
        transform(box, {Mat3(-2, 0, 0, 1, 1, 0, 0, 0, 1)});
        QCOMPARE(signedVolumeOf(box), 12.0);
        for (std::size_t i = 0; i < box.indices.size(); ++i) {
            QVERIFY(glm::dot(Vec3(box.normals[box.indices[i]]), glm::normalize(box.faceNormal(i / 3 * 3))) > 0.9999);
        }
    }

    void piecesJoinAtEdgesButNotAtPoints() {
        Random random(2);
        for (const auto& [offset, pieces] : {std::pair(Vec3(3, 0, 0), 2U), {Vec3(1, 1, 1), 2U}, {Vec3(1, 1, 0), 1U}}) {
            MeshData both = boxMesh(Vec3(1.0));
            append(both, moved(boxMesh(Vec3(1.0)), Affine::translate(offset)));
            QCOMPARE(loosePieces(shuffledSoup(random, both), oneMaterial).size(), pieces);
        }
        // Far from the origin, the triangles at a ball's poles have lost their area.
        QCOMPARE(
            loosePieces(shuffledSoup(random, moved(ballMesh(1), Affine::translate(Vec3(50.0)))), oneMaterial).size(),
            1U);
    }

    void linesJoinAtTheirEndsAndPointsStayTogether() {
        MeshData mesh;
        mesh.positions = {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, 0, 0}, {5, 0, 0}, {6, 0, 0}, {8, 0, 0}, {9, 0, 0}};
        mesh.indices = {0, 1, 2, 3, 4, 5};
        mesh.closePart(Primitive::Lines);
        mesh.indices.insert(mesh.indices.end(), {6, 7});
        mesh.closePart(Primitive::Points);
        const std::vector<PaintedMesh> pieces = loosePieces(mesh, std::vector{4U, 7U});
        QCOMPARE(pieces.size(), 3U);
        QCOMPARE(pieces[0].data.indices.size(), 4U);
        QVERIFY(pieces[2].data.parts == (std::vector<Part>{{Primitive::Points, 0, 2}}));
        QCOMPARE(pieces[2].materials, std::vector{7U});
    }

    void cleaningWeldsAndDropsWhatHasNoArea() {
        Random random(3);
        MeshData mesh = shuffledSoup(random, boxMesh({1, 2, 3}));
        append(mesh, moved(boxMesh(Vec3(1.0)), Affine::scale({1, 0, 0})));
        const PaintedMesh clean = cleaned(mesh, std::vector{1U, 2U});
        QCOMPARE(clean.data.positions.size(), 8U);
        QCOMPARE(clean.data.indices.size(), 36U);
        QCOMPARE(clean.materials, std::vector{1U});
        QCOMPARE(signedVolumeOf(clean.data), 6.0);
    }

    void copiesAreFoundHoweverTheyWereBaked_data() {
        QTest::addColumn<double>("distance");
        QTest::addColumn<bool>("reordered");
        QTest::newRow("near") << 0.0 << false;
        QTest::newRow("near, reordered") << 0.0 << true;
        QTest::newRow("a kilometre away") << 1000.0 << false;
        QTest::newRow("a kilometre away, reordered") << 1000.0 << true;
    }

    void copiesAreFoundHoweverTheyWereBaked() {
        QFETCH(double, distance);
        QFETCH(bool, reordered);
        Random random(4);
        const std::vector<MeshData> shapes{
            pipeMesh(0.08, 5),        pipeMesh(0.08, 5.004), ringMesh(0.9, 0.07),
            ringMesh(0.902, 0.07),    ballMesh(0.5),         ringMesh(1.2, 0.1, 12, 10, 1.5),
            boxMesh({0.15, 0.25, 4}), boxMesh({1, 1, 1}),    sheetMesh(1)};
        std::vector<GeometryPtr> geometries;
        std::vector<Shape> baked;
        for (std::size_t i = 0; i < shapes.size() * 12; ++i) {
            const MeshData copy = moved(shapes[i % shapes.size()], {random.rotation(), random.point(10) + distance});
            baked.push_back(
                shapeOf(*geometries.emplace_back(makeGeometry(reordered ? shuffledSoup(random, copy) : copy))));
        }
        Progress progress;
        const std::vector<Copy> copies = findCopies(baked, Likeness::Form, progress);
        QCOMPARE(copies.size(), baked.size());
        for (std::size_t i = 0; i < copies.size(); ++i) {
            QCOMPARE(copies[i].original % shapes.size(), i % shapes.size());
            QCOMPARE(copies[i].original, copies[i % shapes.size()].original);
        }
    }

    void aMirrorImageIsNoCopy() {
        MeshData hand = boxMesh({1, 2, 3});
        hand.positions[0] += glm::vec3(0.1, 0.3, 0.2);
        const Geometry left(hand);
        const Geometry right(moved(hand, Affine::scale({-1, 1, 1})));
        QVERIFY(!align(shapeOf(left), shapeOf(right), Likeness::Form));
        QVERIFY(align(shapeOf(left), Shape(right, Affine::scale({1, -1, 1}).linear), Likeness::Form));
    }

    void otherUvsOrNormalsChangeTheAppearanceOnly() {
        MeshData mesh = boxMesh({1, 2, 3});
        mesh.uvs[0].assign(mesh.positions.begin(), mesh.positions.end());
        MeshData smooth = mesh;
        computeNormals(mesh);
        computeNormals(smooth, 180);
        MeshData shifted = mesh;
        shifted.uvs[0][3].x += 0.25F;
        const Geometry original(mesh);
        for (const MeshData& other : {smooth, shifted}) {
            const Geometry geometry(other);
            QVERIFY(align(shapeOf(original), shapeOf(geometry), Likeness::Form));
            QVERIFY(!align(shapeOf(original), shapeOf(geometry), Likeness::Appearance));
        }
        const Geometry turned(moved(mesh, {rotationFromEuler({10, 20, 30})}));
        QVERIFY(align(shapeOf(original), shapeOf(turned), Likeness::Appearance));
    }

    void anotherShapeDoesNotComeBetweenCopies() {
        for (const double between : {1.0001, 1.0002, 1.0003}) { // the cube's spread, as a multiple of the first box's
            const Geometry box(boxMesh({1, 2, 3}));
            const Geometry cube(boxMesh(Vec3(std::sqrt(14.0 / 3))));
            std::array shapes{Shape(box, Mat3(1.0)), Shape(cube, Mat3(between)), Shape(box, Mat3(1.0004))};
            shapes[2].tolerance = 0.01; // as far from the origin
            Progress progress;
            QCOMPARE(findCopies(shapes, Likeness::Form, progress).at(2).original, 0U);
        }
    }
};

QTEST_GUILESS_MAIN(MeshTest)
#include "mesh_test.moc"
