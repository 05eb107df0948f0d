// What the renderer asks of a graphics card, counted on one that a spy plays.
#include "render/offscreen_renderer.h"
#include "tests/render/gl_spy.h"
#include "tests/render/painting.h"
#include "tests/support/awkward.h"
#include "tests/support/patience.h"

#include <QOpenGLFunctions>
#include <QTest>

namespace lariat::test {
namespace {

Gl::Resolver card() {
    return GlSpy::spyOn(resolveWithQt, {"A card"});
}

Look turnedBy(double angle, Look look = smallLook) {
    look.view = View(orbited(look.view.camera(), Vec3(0.0), {angle, 0}), look.view.size());
    return look;
}

/// Balls that share one mesh.
SceneData copiesOfABall(int count) {
    SceneData scene;
    addObject(scene, "Ball", ballMesh(0.1));
    for (Random random(1); std::cmp_less(scene.size(), count);) {
        scene.add(Node{"Ball", none, Affine::translate(random.point(3)), 0});
    }
    return scene;
}

/// One frame of a drag.
GlSpy::Counts frameOf(Renderer& renderer, const Look& look = smallLook) {
    const QOpenGLFramebufferObject target(look.deviceSize().x, look.deviceSize().y);
    renderer.setLook(look);
    return GlSpy::during([&] { renderer.paint(target.handle(), true); });
}

} // namespace

class CardTest : public QObject {
    Q_OBJECT

    QOpenGLContext context_;
    QOffscreenSurface surface_;

private Q_SLOTS:
    void initTestCase() { QVERIFY(makeCurrent(context_, surface_)); }
    void init() { QTest::failOnWarning(QRegularExpression("OpenGL")); }

    void theCameraIsAllThatAFrameUploads_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<bool>("shared");
        QTest::addColumn<bool>("cut");
        QTest::newRow("100 meshes") << 100 << false << false;
        QTest::newRow("5,000 meshes") << 5000 << false << false;
        QTest::newRow("500 copies") << 500 << true << false;
        QTest::newRow("with caps") << 1000 << false << true;
    }
    void theCameraIsAllThatAFrameUploads() {
        QFETCH(int, count);
        QFETCH(bool, shared);
        QFETCH(bool, cut);
        SceneData data = shared ? copiesOfABall(count) : colouredBoxes(count, 0.3);
        data.materials[data.materials.size() - 1].transmission = shared ? 0 : 0.5F;
        const SceneIndex index{Scene(data)};
        Look look = smallLook;
        look.section = cut ? std::optional(Box{Vec3(-2.0), Vec3(2.0)}) : std::nullopt;
        Renderer renderer(index, {}, card());
        paintAtRest(renderer, look);
        renderer.setGuides({.lines = {{Vec3(0.0), glm::u8vec4(255)}, {Vec3(1.0), glm::u8vec4(255)}}, .grid = false});
        renderer.setSelection({1, 2, 3});
        QCOMPARE(frameOf(renderer, look).compiles, 0U);
        for (int step = 1; step <= 6; ++step) {
            const GlSpy::Counts frame = frameOf(renderer, turnedBy(step, look));
            QVERIFY(renderer.fidelity().exact());
            QCOMPARE(frame.bytes, 0U);
            QCOMPARE(frame.waits, 0U);
            QCOMPARE(frame.compiles, 0U);
            QCOMPARE_LE(frame.draws, 20U);
            QCOMPARE_LE(frame.calls, 800U);
        }
    }

    void anEditUploadsOnlyWhatItChanged() {
        SceneData data = colouredBoxes(20'000, 0.05);
        SceneIndex index{Scene(data)};
        Renderer renderer(index, {}, card());
        renderer.setHovered({5});
        paintAtRest(renderer);
        const auto bytesAfter = [&](const std::function<void()>& edit) {
            edit();
            index = SceneIndex(Scene(data));
            renderer.setScene(index);
            return frameOf(renderer).bytes;
        };
        QCOMPARE(bytesAfter([] {}), 0U);
        QCOMPARE_LE(bytesAfter([&] { data.locals[7].translation.x += 1; }), 100U);
        QCOMPARE_LE(bytesAfter([&] { data.materials[7].colour.r = 0.5F; }), 300U);
        QCOMPARE_LE(bytesAfter([&] { data.flags[8] = hiddenFlag; }), 300U);
        QCOMPARE_LE(bytesAfter([&] { data.flags[9] = removedFlag; }), 400U);
        QCOMPARE_LE(bytesAfter([&] { data.materials[10].transmission = 0.5F; }), 2000U);
        QCOMPARE_LE(bytesAfter([&] { addObject(data, "Added", boxMesh(Vec3(1.0))); }), 2000U);
        QVERIFY(renderer.fidelity().exact());

        renderer.setHovered({15'000});
        const GlSpy::Counts hover = frameOf(renderer);
        QCOMPARE_LE(hover.bytes, 512U);
        QCOMPARE_LE(hover.draws, 2U);
    }

    void aDragLooksAsItsResultWill_data() {
        QTest::addColumn<bool>("asOne");
        QTest::newRow("as one") << true;
        QTest::newRow("each about its own origin") << false;
    }
    void aDragLooksAsItsResultWill() {
        QFETCH(bool, asOne);
        SceneData data = colouredBoxes(60, 0.8);
        const SceneIndex index{Scene(data)};
        const auto change = [&](NodeId id) {
            const Mat3 linear = rotationAbout({0, 0, 1}, 0.5) * Affine::scale({1.5, 1, 0.5}).linear;
            return Affine::about(asOne ? Vec3(1.0) : index.scene().world(id).translation, linear);
        };
        NodeSet moving;
        for (NodeId id = 0; id < data.size(); id += 3) {
            moving.insert(id);
            data.locals[id] = change(id) * data.locals[id];
        }
        const SceneIndex moved{Scene(data)};
        Renderer reference(moved, {}, card());
        Renderer renderer(index, {}, card());
        const QImage before = paintAtRest(renderer);
        renderer.setMotion(Motion{moving, change, {}, asOne});
        QCOMPARE_LE(differingPixels(paintOnce(renderer, smallLook), paintOnce(reference, smallLook)), 20);
        renderer.setMotion(Motion{moving, change, {}, asOne});
        QCOMPARE(frameOf(renderer).bytes == 0, asOne);
        renderer.setMotion({});
        QCOMPARE(paintAtRest(renderer), before);
    }

    void twentyThousandMeshesTakeFewDraws() {
        const SceneIndex index{Scene(terrainTiles(20'000))};
        const Camera camera = withDepthRange(framing({.eye = {1, 1, 1}}, index.bounds(), 4.0 / 3), index.bounds());
        Renderer renderer(index, {}, card());
        const GlSpy::Counts all = GlSpy::during([&] { paintInFull(renderer, {View(camera, {640, 480})}); });
        QCOMPARE_GT(renderer.ids().objectsSeen().size(), 15'000U);
        QCOMPARE_LT(all.draws, 1000U);
        QCOMPARE(all.waits, 0U);
    }

    void theIdsComeWithoutAWait() {
        const SceneIndex index{Scene(colouredBoxes(9, 0.5))};
        Renderer renderer(index, {}, card());
        paintInFull(renderer);
        GlSpy::counts = {};
        LARIAT_TRY_VERIFY(renderer.idsAreReady());
        QCOMPARE(GlSpy::counts.waits, 0U);
        QVERIFY(renderer.ids().objectsSeen() == index.scene().objects());
    }

    void theBudgetFollowsTheCardsClockAndTheDisplay() {
        const SceneIndex index{Scene(copiesOfABall(1000))};
        Renderer renderer(index, {}, card());
        paintAtRest(renderer);
        const auto exactAfter = [&](double refreshRate, double milliseconds) {
            renderer.setPace(refreshRate, 100'000);
            GlSpy::part.milliseconds = milliseconds;
            for (int step = 1; step <= 12; ++step) {
                frameOf(renderer, turnedBy(0.01 * step));
                context_.functions()->glFinish();
            }
            return renderer.fidelity().exact();
        };
        QVERIFY(exactAfter(60, 8));
        QVERIFY(!exactAfter(144, 8));
        QCOMPARE_LT(renderer.speed(), 50'000);
        QVERIFY(exactAfter(144, 2));
    }

    void edgesStayOnInMotionWhileThereIsTime() {
        const SceneIndex index{Scene(colouredBoxes(9, 1.8))};
        Renderer renderer(index, {}, card());
        const auto showsEdges = [&](double milliseconds) {
            GlSpy::part.milliseconds = milliseconds;
            for (int step = 1; step <= 8; ++step) {
                frameOf(renderer, turnedBy(0.01 * step));
                context_.functions()->glFinish();
            }
            Look plain = turnedBy(1);
            plain.finish.edges = false;
            const QImage without = paintOnce(renderer, plain);
            paintOnce(renderer, turnedBy(2));
            return differingPixels(paintOnce(renderer, turnedBy(1)), without) > 100;
        };
        QVERIFY(showsEdges(1));
        QVERIFY(!showsEdges(8));
    }

    void littleMemoryGivesTheSamePicture() {
        SceneData data;
        for (Random random(1); data.size() < 40;) {
            addObject(data, "Ball", ballMesh(0.5, 100, 90), Affine::translate(random.point(3)));
        }
        const SceneIndex index{Scene(data)};
        const auto paintWith = [&](const QualityLimits& quality) {
            Renderer renderer(index, quality, card());
            const QImage picture = paintAtRest(renderer);
            return std::pair(picture, GlSpy::mostVertexArrays);
        };
        const auto [whole, allArrays] = paintWith({});
        const auto [streamed, fewArrays] = paintWith({.memory = 8'000'000});
        QCOMPARE(streamed, whole);
        QCOMPARE_GT(allArrays, 40U);
        QCOMPARE_LT(fewArrays, 30U);
    }

    void texturesShrinkToFitTheMemory() {
        SceneData data;
        addObject(data, "Sheet", sheetMesh(4));
        data.materials[0].textures[Material::BaseColour].image = std::make_shared<const Image>(
            "", Image::encodePng({1024, 1024}, std::vector<std::uint8_t>(std::size_t{4} << 20, 255)));
        const SceneIndex index{Scene(data)};
        for (const std::size_t memory : {std::size_t{100} << 20, std::size_t{2} << 20}) {
            Renderer renderer(index, {.memory = memory}, card());
            const std::size_t bytes = GlSpy::during([&] { paintInFull(renderer); }).bytes;
            QCOMPARE_LE(bytes, memory / 4);
            QCOMPARE_GE(bytes, std::min(memory / 32, std::size_t{4} << 20));
        }
    }
};

} // namespace lariat::test

QTEST_MAIN(lariat::test::CardTest)
#include "card_test.moc"
