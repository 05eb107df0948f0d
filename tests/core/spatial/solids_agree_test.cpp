// Volumes, gaps, clashes, `inside` and caps of damaged meshes, against the solid angles of the mesh before the damage.
#include "core/spatial/clash/relations.h"
#include "core/spatial/section/caps.h"
#include "tests/core/spatial/oracle.h"
#include "tests/support/pieces.h"
#include "tests/support/rounds.h"

#include <QTest>

namespace lariat::test {
namespace {

struct Damaged {
    MeshData mesh;
    MeshData intact; ///< empty if the mesh is no solid
    bool hasVolume = true;
};

/// A cube of side 2. Each face is a grid of `cells(face)` each way, and ends `crack` short of its edges.
MeshData patchedCube(const std::function<int(int)>& cells, double crack = 0) {
    MeshData all;
    for (int face = 0; face < 6; ++face) {
        const Vec3 normal = unitAxis(face / 2) * (face % 2 == 0 ? 1.0 : -1.0);
        const Vec3 x = perpendicularTo(normal);
        append(all, moved(sheetMesh(2 - 2 * crack, cells(face), cells(face)),
                          {Mat3(x, glm::cross(normal, x), normal), normal}));
    }
    return all;
}

/// The triangles for which `keep(centroid)` holds.
MeshData filtered(const MeshData& mesh, const std::function<bool(const Vec3&)>& keep) {
    std::vector<Vec3> corners;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t i) {
        if (keep((mesh.corner(i) + mesh.corner(i + 1) + mesh.corner(i + 2)) / 3.0)) {
            corners.insert(corners.end(), {mesh.corner(i), mesh.corner(i + 1), mesh.corner(i + 2)});
        }
    });
    return looseMesh(Primitive::Triangles, corners);
}

MeshData pierced(const MeshData& mesh, const Vec3& place, double radius) {
    return filtered(mesh, [&](const Vec3& centroid) { return glm::distance(centroid, place) > radius; });
}

MeshData woundAtRandom(MeshData mesh, Random& random) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::swap(mesh.indices[first], mesh.indices[first + random.below(2)]);
    }
    return mesh;
}

double volumeWithin(const Figure& figure, const Vec3& apex) {
    double volume = 0;
    for (const Hull& hull : figure.hulls) {
        volume += glm::dot(hull[0] - apex, glm::cross(hull[1] - apex, hull[2] - apex)) / 6;
    }
    return std::abs(volume);
}

bool liesOnAny(const std::vector<Cap>& caps, const Vec3& point) {
    return std::ranges::any_of(caps, [&](const Cap& cap) {
        for (auto corner = cap.corners.begin(); corner != cap.corners.end(); corner += 3) {
            if (distanceBetween({corner, corner + 3}, {point}) < 1e-4) {
                return true;
            }
        }
        return false;
    });
}

} // namespace

class SolidsAgreeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onWhatADamagedMeshEncloses_data() {
        QTest::addColumn<Damaged>("damaged");
        const auto row = [](const char* name, const Damaged& damaged) { QTest::newRow(name) << damaged; };
        Random random(1);
        const MeshData cube = boxMesh(Vec3(2.0));
        const MeshData block = patchedCube([](int) { return 15; });
        const MeshData pinholed = pierced(block, {1, 0, 0}, 0.06);
        const MeshData cracked = patchedCube([](int face) { return face + 1; }, 0.001);
        const MeshData ring = ringMesh(0.8, 0.4, 48, 24);
        const MeshData rod = tubeMesh(0, 1, 2, 48);
        const auto onAnEnd = [](const Vec3& centroid) { return std::abs(centroid.z) > 0.99; };
        const Affine half = Affine::scale(Vec3(0.5));
        const Affine thin = Affine::scale({0.1, 1, 1});
        const MeshData fin =
            looseMesh(Primitive::Triangles, std::array{Vec3(1, 1, -1), Vec3(1, 1, 1), Vec3(1.2, 1.2, 0)});

        row("a pinhole", {pinholed, cube});
        row("a pinhole, inside out", {insideOut(pinholed), cube});
        row("a pinhole, wound at random", {woundAtRandom(pinholed, random), cube});
        row("a pinhole in an edge", {pierced(block, {1, 1, 0}, 0.1), cube});
        row("a pinhole in a plate", {moved(pinholed, thin), moved(cube, thin)});
        row("pinholes in a void and around it",
            {joined(pinholed, insideOut(moved(pinholed, half))), joined(cube, insideOut(moved(cube, half)))});
        row("pinholes all over a ring", {filtered(ring, [&](const Vec3&) { return !random.chance(0.004); }), ring});
        row("cracks", {patchedCube([](int) { return 2; }, 0.001), cube});
        row("cracks with T-junctions", {cracked, cube});
        row("those, wound at random", {woundAtRandom(cracked, random), cube});
        row("cracks and a pinhole",
            {pierced(patchedCube([](int face) { return 15 + face; }, 0.0005), {1, 0, 0}, 0.06), cube});
        row("ends that are faceted unlike the wall",
            {joined(filtered(rod, std::not_fn(onAnEnd)), filtered(tubeMesh(0, 1, 2, 61), onAnEnd)), rod});
        row("a triangle twice",
            {joined(block, filtered(block, [](const Vec3& at) { return glm::distance(at, {1, 0, 0}) < 0.06; })), cube});
        row("a fin", {joined(cube, fin), cube});
        row("T-junctions and a large sheet",
            {joined(patchedCube([](int face) { return face + 1; }), moved(sheetMesh(4), {0, 0, 5})), cube, false});
        row("a wide hole", {pierced(block, {1, 0, 0}, 0.5), {}, false});
        row("wide cracks", {patchedCube([](int) { return 1; }, 0.05), {}, false});
        row("a long pipe", {pipeMesh(1, 2000), {}, false});
    }
    void onWhatADamagedMeshEncloses() {
        QFETCH(Damaged, damaged);
        for (int seed = 0; seed < rounds(4); ++seed) {
            Random random(seed);
            const Vec3 site = seed % 2 == 0 ? Vec3(0.0) : Vec3(4.5e5, 120, -5.4e6);
            const Mat3 baked = seed < 2 ? Mat3(1.0) : random.rotation();
            const Affine world{Affine::scale({seed % 3 == 1 ? -1 : 1, 1.2, 1}).linear, site};
            SceneData data;
            const NodeId thing = addObject(data, "Damaged", moved(damaged.mesh, Affine{baked}), world);
            const bool isSolid = !damaged.intact.indices.empty();
            const NodeId intact =
                addObject(data, "Intact", moved(isSolid ? damaged.intact : damaged.mesh, Affine{baked}), world);
            const Figure truth(Scene(data), intact, isSolid);
            const Figure surface(Scene(data), thing, false);

            NodeSet probes;
            NodeSet expected;
            while (probes.size() < 150) { // in the plane of the cut, which at first passes through the pinholes
                const Vec3 point = site + random.point(1.4) * Vec3(1, 1, 0);
                if (truth.distanceTo({point}, 0.03) >= 0.03 && surface.distanceTo({point}, 0.01) >= 0.01) {
                    const NodeId probe = addObject(data, "Probe", boxMesh(Vec3(0.005)), Affine::translate(point));
                    probes.insert(probe);
                    expected |= truth.contains(point) ? NodeSet{probe} : NodeSet();
                }
            }
            QCOMPARE(expected.empty(), !isSolid);

            const SceneIndex index{Scene(data)};
            Progress progress;
            QCOMPARE(objectsInside(index, {thing}, probes, progress), expected);
            QCOMPARE(objectsClashing(index, {thing}, probes, progress), expected);
            QCOMPARE(objectsWithin(index, NodeSet{thing}, 0, probes, progress), expected);
            const Section cut(Box{site - 9.0, site + Vec3(9, 9, 0)});
            const std::vector<Cap> caps = capsOf(index.scene(), thing, cut, allSectionSides);
            for (const NodeId probe : probes) {
                QCOMPARE(liesOnAny(caps, index.scene().world(probe).translation), expected.contains(probe));
            }
            const std::optional<double> volume = index.scene().geometry(thing).volume(world.linear);
            QCOMPARE(volume.has_value(), damaged.hasVolume);
            QVERIFY(!volume || std::abs(*volume / volumeWithin(truth, site) - 1) < 2e-3);
        }
    }

    void thatABridgeIsPartOfTheSurface() {
        const MeshData block = pierced(patchedCube([](int) { return 15; }), {0, 0, -1}, 0.06);
        const auto clashesWith = [&](const MeshData& other) {
            SceneData data;
            addObject(data, "Block", block);
            addObject(data, "Other", other);
            Progress progress;
            return !objectsClashing(SceneIndex(Scene(data)), {0}, {1}, progress).empty();
        };
        QVERIFY(!clashesWith(moved(boxMesh({4, 4, 1}), {0, 0, -1.5})));
        QVERIFY(!clashesWith(moved(boxMesh({0.05, 0.05, 1}), {0, 0, -1.4996})));
        QVERIFY(clashesWith(moved(boxMesh({0.05, 0.05, 1}), {0, 0, -1.497})));
        QVERIFY(clashesWith(moved(wireMesh(1, 1), {0.01, 0.02, -1})));
        QVERIFY(clashesWith(moved(insideOut(wireMesh(1, 1)), {0.01, 0.02, -1})));
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::SolidsAgreeTest)
#include "solids_agree_test.moc"
