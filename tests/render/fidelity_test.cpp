// The picture is true after edits, far from the origin, where faces coincide, and within its stated error.
#include "core/mesh/vertices.h"
#include "core/spatial/rays/ray_caster.h"
#include "tests/render/gl_spy.h"
#include "tests/render/painting.h"

#include <QTest>

namespace lariat::test {
namespace {

Look withFaces(Look look) {
    look.faces = true;
    return look;
}

void editAtRandom(SceneData& data, Random& random) {
    const NodeId id = random.below(data.size());
    const std::array<std::function<void()>, 8> edits{
        [&] { data.locals[id] = {random.rotation() * random.between(0.3, 3), random.point(3)}; },
        [&] { data.flags[id] ^= random.chance(0.5) ? hiddenFlag : removedFlag; },
        [&] { data.meshIds[id] = random.below(data.meshes.size()); },
        [&] { data.materials[random.below(data.materials.size())].colour = glm::vec4(glm::abs(random.point(1)), 1); },
        [&] { data.materials[random.below(data.materials.size())].metallic = 1; },
        [&] { data.materials[random.below(data.materials.size())].transmission = 0.6F; },
        [&] { addObject(data, "Ring", ringMesh(0.6, 0.2), {random.rotation(), random.point(3)}); },
        [&] {
            for (int copy = 0; copy < 10; ++copy) {
                data.add(Node{"Copy", none, {random.rotation() * 0.5, random.point(3)}, data.meshIds[id]});
            }
        }};
    edits.at(random.below(edits.size()))();
}

} // namespace

class FidelityTest : public QObject {
    Q_OBJECT

    QOpenGLContext context_;
    QOffscreenSurface surface_;

private Q_SLOTS:
    void initTestCase() { QVERIFY(makeCurrent(context_, surface_)); }
    void init() { QTest::failOnWarning(QRegularExpression("OpenGL")); }

    void anEditedSceneLooksAsIfItWereNew() {
        Random random(1);
        SceneData data = colouredBoxes(40, 0.7);
        SceneIndex index{Scene(data)};
        Renderer renderer(index);
        for (int round = 0; round < 8; ++round) {
            for (int step = 0; step < 20; ++step) {
                editAtRandom(data, random);
                index = SceneIndex(Scene(data));
                renderer.setScene(index);
                paintOnce(renderer, smallLook);
            }
            Renderer fresh(index);
            QCOMPARE_LE(differingPixels(paintAtRest(renderer), paintAtRest(fresh)), 2);
            if (round == 4) { // another document
                data = colouredBoxes(25, 0.9);
            }
        }
    }

    void theFacesOfMergedPartsAreThoseThatRaysMeet() {
        SceneData data;
        for (Random random(1); data.size() < 30;) {
            MeshData mesh = ringMesh(0.8, 0.2, 6, 3);
            append(mesh, boxMesh(Vec3(0.7)));
            const NodeId id = addObject(data, "Two parts", mesh, {random.rotation(), random.point(3)});
            data.flags[id] = id % 5 == 0 ? hiddenFlag : 0;
        }
        const SceneIndex index{Scene(data)};
        const RayCaster caster(index, index.scene().shown());
        Renderer renderer(index);
        paintInFull(renderer, withFaces(smallLook));
        std::array<int, 2> verdicts{};
        for (int i = 0; i < 160 * 120; ++i) {
            const glm::ivec2 pixel(i % 160, i / 160);
            if (const RayHit hit = caster.nearest(smallLook.view.ray(Vec2(pixel) + 0.5))) {
                ++verdicts.at(renderer.ids().faceAt(pixel) == FaceHit{hit.object, faceAt(hit.item)} ? 1 : 0);
            }
        }
        QCOMPARE_GT(verdicts[1], 4000);
        QCOMPARE_LT(verdicts[0], verdicts[1] / 100);
    }

    void surveyCoordinatesAreSteady() {
        const Vec3 far(4'567'890.123, 512.7, -5'876'543.21);
        SceneData data = colouredBoxes(30, 1);
        const SceneIndex atOrigin{Scene(data)};
        for (Affine& local : data.locals.writable()) {
            local.translation += far;
        }
        const SceneIndex onSite{Scene(data)};
        Renderer reference(atOrigin);
        Renderer renderer(onSite);
        for (int step = 0; step < 4; ++step) {
            const auto lookFrom = [&](const Vec3& origin) {
                const Camera camera{origin + Vec3(0.013 * step, 2, 9), origin, {0, 1, 0}, 40, 0, 1, 30};
                return Look{View(camera, {160, 120}), 1, Shading::Solid, Box::around(origin, {9, 9, 2})};
            };
            QCOMPARE_LE(
                differingPixels(paintInFull(renderer, lookFrom(far)), paintInFull(reference, lookFrom(Vec3(0.0)))), 4);
        }
    }

    void coincidentFacesDoNotSpeckle_data() {
        QTest::addColumn<int>("cells");
        QTest::addColumn<double>("height");
        QTest::addColumn<bool>("flipped");
        QTest::newRow("in perspective") << 7 << 0.0 << false;
        QTest::newRow("orthographic") << 7 << 6.0 << false;
        QTest::newRow("back to back") << 7 << 0.0 << true;
        QTest::newRow("ranked in another thread") << 90 << 0.0 << false;
    }
    void coincidentFacesDoNotSpeckle() {
        QFETCH(int, cells);
        QFETCH(double, height);
        QFETCH(bool, flipped);
        Random random(2);
        const Affine place{random.rotation(), random.point(100)};
        SceneData data;
        addObject(data, "Sign", sheetMesh(2, cells, 5), place * Affine{rotationAbout({0, 0, 1}, 0.4)});
        addObject(data, "Wall", sheetMesh(30), place * Affine::scale({flipped ? -1 : 1, 1, 1}));
        addObject(data, "Panel", sheetMesh(4, 3, 2), place);
        const SceneIndex index{Scene(data)};
        Renderer renderer(index);
        for (const Vec3& eye : {Vec3(0, 0, 8), Vec3(5, 2, 5), Vec3(-7, 1, 2), Vec3(1, 4, -6)}) {
            const Camera camera{place * eye, place.translation, place.linear[1], 40, height};
            const Look look = withFaces({View(withDepthRange(camera, index.bounds()), {160, 120})});
            paintAtRest(renderer, look);
            for (int probe = 0; probe < 300; ++probe) {
                const Vec3 onSign = random.point(0.5) * Vec3(1, 1, 0);
                QCOMPARE(renderer.ids().faceAt(look.view.project(place * onSign)).object, 0U);
                QCOMPARE(renderer.ids().faceAt(look.view.project(place * (onSign * 0.3 + Vec3(1.6, 0, 0)))).object, 2U);
            }
        }
    }

    void whatIsLeftOutIsWithinTheStatedError_data() {
        QTest::addColumn<bool>("shared");
        QTest::newRow("instanced") << true;
        QTest::newRow("merged") << false;
    }
    void whatIsLeftOutIsWithinTheStatedError() {
        QFETCH(bool, shared);
        SceneData data;
        for (int i = 0; i < 100; ++i) { // a row of them, from the eye into the distance
            const Affine place = Affine::translate({i % 2 == 0 ? -1.2 : 1.2, 0, 4 - 1.5 * i});
            if (shared && i > 0) {
                data.add(Node{"Ring", none, place, 0});
            } else {
                addObject(data, "Ring", ringMesh(0.7, 0.3, 96, 32), place);
            }
        }
        const SceneIndex index{Scene(data)};
        const RayCaster caster(index, index.scene().shown());
        const auto lookFrom = [](double x) {
            return withFaces({View({.eye = {x, 2, 9}, .farDepth = 300}, {320, 240})});
        };
        Renderer renderer(index, {}, GlSpy::spyOn(resolveWithQt, {"A slow card"}));
        renderer.setPace(60, 5000);
        paintAtRest(renderer, lookFrom(0));
        renderer.setPace(60, 5000);
        const Look look = lookFrom(0.1);
        paintOnce(renderer, look);
        QVERIFY(!renderer.fidelity().exact());
        QCOMPARE_LT(renderer.fidelity().error, 1.0);
        for (int i = 0; i < 320 * 240; i += 3) {
            const glm::ivec2 pixel(i % 320, i / 320);
            const bool covered = renderer.ids().faceAt(pixel).object != none;
            const auto agrees = [&](int near) {
                const Vec2 offset = Vec2(near % 3 - 1, near / 3 - 1) * renderer.fidelity().error;
                return static_cast<bool>(caster.nearest(look.view.ray(Vec2(pixel) + 0.5 + offset))) == covered;
            };
            QVERIFY(agrees(4) || std::ranges::any_of(std::views::iota(0, 9), agrees));
        }
    }
};

} // namespace lariat::test

QTEST_MAIN(lariat::test::FidelityTest)
#include "fidelity_test.moc"
