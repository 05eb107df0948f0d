// Caps, against the winding number: the sum of the solid angles of a mesh's triangles, which needs no cut.
#include "core/mesh/vertices.h"
#include "core/select/faces/select_faces.h"
#include "core/select/pick.h"
#include "core/select/select.h"
#include "core/spatial/section/caps.h"
#include "tests/support/pieces.h"
#include "tests/support/random.h"
#include "tests/support/rounds.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

namespace lariat::test {
namespace {

/// Nothing for a point too near the surface to tell.
std::optional<bool> holds(const Scene& scene, NodeId object, const Vec3& point) {
    const MeshData& mesh = scene.geometry(object).data();
    std::optional<bool> verdict;
    for (const Vec3& nudge : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)}) {
        double angle = 0;
        for (std::uint32_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto toward = [&](std::uint32_t corner) {
                return scene.world(object) * mesh.corner(first + corner) - point - nudge * 1e-4;
            };
            angle += solidAngleOf(toward(0), toward(1), toward(2));
        }
        const bool within = std::abs(angle) > 2 * std::numbers::pi;
        if (verdict.value_or(within) != within) {
            return std::nullopt;
        }
        verdict = within;
    }
    return verdict;
}

/// Where a ray from outside enters the section.
std::optional<Vec3> entryOf(const Ray& ray, const Section& section) {
    double enters = 0;
    double leaves = infinity;
    for (const Plane& side : section.sides()) {
        const double speed = glm::dot(side.normal, ray.direction);
        const double t = -side(ray.origin) / speed;
        enters = speed > 0 ? std::max(enters, t) : enters;
        leaves = speed < 0 ? std::min(leaves, t) : leaves;
    }
    return enters > 0 && enters < leaves ? std::optional(ray.origin + ray.direction * enters) : std::nullopt;
}

MeshData hollowBox() {
    MeshData mesh = boxMesh({3, 2, 2});
    append(mesh, insideOut(boxMesh({2, 1, 1})));
    return mesh;
}

double areaOf(const std::vector<Cap>& caps) {
    double area = 0;
    for (const Cap& cap : caps) {
        for (std::size_t i = 0; i < cap.corners.size(); i += 3) {
            area +=
                glm::length(glm::cross(cap.corners[i + 1] - cap.corners[i], cap.corners[i + 2] - cap.corners[i])) / 2;
        }
    }
    return area;
}

const Section backHalf(Box{{-9, -9, -9}, {9, 9, 0}});
const View fromTheFront({.eye = {0, 0, 10}, .height = 10}, {100, 100});

} // namespace

class CapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayMeetsTheCapOfEachSolidInWhichItEntersTheSection() {
        const std::array meshes{boxMesh({3, 1, 2}), ringMesh(1.5, 0.6), ballMesh(1.3), hollowBox(),
                                insideOut(ballMesh(1))};
        int onCaps = 0;
        for (int seed = 0; seed < rounds(12); ++seed) {
            Random random(seed);
            const Vec3 site = seed % 3 == 0 ? Vec3(5e5, 40, -6e6) : Vec3(0.0);
            SceneData data;
            for (int i = 0; i < 10; ++i) {
                Mat3 linear = random.rotation();
                linear[0] *= random.between(0.5, 1.5) * (random.chance(0.3) ? -1 : 1);
                addObject(data, "Solid", meshes.at(i % meshes.size()), {linear, site + random.point(2)});
            }
            const SceneIndex index{Scene(data)};
            const Section section(Box::around(site, Vec3(1.5)), seed % 2 == 0 ? random.point(90) : Vec3(0.0));
            const View view(
                {.eye = site + random.rotation()[0] * 9.0, .target = site, .height = seed % 4 == 1 ? 5.0 : 0},
                {100, 100});
            Progress progress;
            const CapCaster caster(index, index.scene().shown(), view, view.screen(), section, progress);
            for (int probe = 0; probe < 120; ++probe) {
                const Ray ray = view.ray({random.between(15, 85), random.between(15, 85)});
                const std::optional<Vec3> entry = entryOf(ray, section);
                const std::vector<RayHit> hits = caster.all(ray);
                for (const NodeId id : index.scene().objects()) {
                    const bool hit = std::ranges::find(hits, id, &RayHit::object) != hits.end();
                    const std::optional<bool> expected = entry ? holds(index.scene(), id, *entry) : false;
                    QVERIFY2(hit == expected.value_or(hit),
                             qPrintable(QString("seed %1, object %2").arg(seed).arg(id)));
                    onCaps += hit ? 1 : 0;
                }
            }
        }
        QCOMPARE_GT(onCaps, 500);
    }

    void onlyWhatEnclosesSpaceHasACap_data() {
        QTest::addColumn<MeshData>("mesh");
        QTest::addColumn<double>("area");
        const auto changed = [](MeshData mesh, const auto& change) {
            change(mesh);
            mesh.parts.clear();
            mesh.closePart(Primitive::Triangles);
            return mesh;
        };
        const MeshData box = boxMesh({3, 2, 1});
        MeshData twoSided = pipeMesh(1, 2);
        append(twoSided, insideOut(pipeMesh(1, 2)));
        QTest::newRow("a box") << box << 6.0;
        QTest::newRow("inside out") << insideOut(box) << 6.0;
        QTest::newRow("hollow") << hollowBox() << 4.0;
        QTest::newRow("one triangle wound wrongly")
            << changed(box, [](MeshData& mesh) { std::swap(mesh.indices[0], mesh.indices[1]); }) << 6.0;
        QTest::newRow("a pinhole") << changed(ballMesh(1, 64, 65), [](MeshData& mesh) {
            mesh.indices.erase(mesh.indices.begin() + 3000, mesh.indices.begin() + 3003);
        }) << std::numbers::pi;
        QTest::newRow("a box without a side") << changed(box, [](MeshData& mesh) { mesh.indices.resize(30); }) << 0.0;
        QTest::newRow("an open pipe") << pipeMesh(1, 2) << 0.0;
        QTest::newRow("that, with a front and a back") << twoSided << 0.0;
    }
    void onlyWhatEnclosesSpaceHasACap() {
        QFETCH(MeshData, mesh);
        QFETCH(double, area);
        SceneData data;
        addObject(data, "Thing", mesh);
        QCOMPARE_LE(std::abs(areaOf(capsOf(Scene(data), 0, backHalf, allSectionSides)) - area), area * 0.003);
    }

    void ofTwoThatTouchInTheCutOnlyTheOneWithinHasACap() {
        SceneData data;
        addObject(data, "Within", boxMesh(Vec3(2.0)), Affine::translate({0, 0, -1}));
        addObject(data, "Without", boxMesh(Vec3(2.0)), Affine::translate({0, 0, 1}));
        const Scene scene(data);
        QCOMPARE_LE(std::abs(areaOf(capsOf(scene, 0, backHalf, allSectionSides)) - 4), 1e-6);
        QVERIFY(capsOf(scene, 1, backHalf, allSectionSides).empty());
    }

    void aCapIsSelectedAsItsObjectOnlyIfAsked_data() {
        QTest::addColumn<bool>("caps");
        QTest::newRow("with") << true;
        QTest::newRow("without") << false;
    }
    void aCapIsSelectedAsItsObjectOnlyIfAsked() {
        QFETCH(bool, caps);
        SceneData data;
        const NodeId wall = addObject(data, "Wall", boxMesh({6, 6, 30}));
        const NodeId bar = addObject(data, "Bar", boxMesh({1, 1, 30}), Affine::translate({2, 0, 0}));
        const NodeId buried = addObject(data, "Buried", boxMesh(Vec3(1.0)), Affine::translate({0, 0, -3}));
        const SceneIndex index{Scene(data)};
        const auto clicked = [&](double x) {
            const std::vector<Hit> hits = pick(index, {fromTheFront, {x, 50}, 0, backHalf, caps});
            return hits.empty() ? none : hits.front().object;
        };
        QCOMPARE(clicked(50), caps ? wall : buried);
        QCOMPARE(clicked(70), caps ? bar : none);
        QCOMPARE(pickFace(index, {fromTheFront, {50, 50}, 0, backHalf, caps}, index.scene().objects()).has_value(),
                 !caps);

        const auto taken = [&](Mode mode) {
            return selectInRegion(
                index,
                {fromTheFront, Rectangle{{48, 48}, {52, 52}}, {.mode = mode, .section = backHalf, .caps = caps}});
        };
        QVERIFY(taken(Mode::Frustum) == (caps ? NodeSet{wall, buried} : NodeSet{buried}));
        QVERIFY(taken(Mode::Visible) == NodeSet{caps ? wall : buried});
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::CapsTest)
#include "caps_test.moc"
