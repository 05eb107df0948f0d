// Paints, ghosts, phantoms and stand-ins.
#include "tests/render/painting.h"

#include <QTest>

namespace lariat::test {
namespace {

/// Red squares, one behind the other, of which the first is the farthest.
SceneData stackOfSheets(int count) {
    SceneData scene;
    for (int i = 0; i < count; ++i) {
        addObject(scene, "Sheet", sheetMesh(4), Affine::translate({0, 0, 0.02 * i}));
        scene.materials[i].colour = {1, 0, 0, 1};
    }
    return scene;
}

constexpr Appearance::Colour pureGreen{0, 255, 0};
constexpr Appearance::Colour pureBlue{0, 0, 255};

} // namespace

class AppearanceTest : public QObject {
    Q_OBJECT

    QOpenGLContext context_;
    QOffscreenSurface surface_;

private Q_SLOTS:
    void initTestCase() { QVERIFY(makeCurrent(context_, surface_)); }
    void init() { QTest::failOnWarning(QRegularExpression("OpenGL")); }

    void paintTakesThePlaceOfMaterials_data() {
        QTest::addColumn<int>("count");
        QTest::newRow("drawn at once") << 9;
        QTest::newRow("refined") << 6000;
    }
    void paintTakesThePlaceOfMaterials() {
        QFETCH(int, count);
        SceneData data = colouredBoxes(count, count < 100 ? 1.8 : 0.3);
        SceneData repainted = data;
        Appearance appearance{.paints = {{{}, pureGreen}, {{}, pureBlue}}};
        for (NodeId id = 0; id < data.size(); id += 2) {
            data.materials[id].colour.a = 0.4F;
            data.materials[id].alphaMode = AlphaMode::Blend;
            data.materials[id].emissive = {1, 0, 0};
            appearance.paints[id / 2 % 2].objects.insert(id);
            repainted.materials[id].colour = glm::vec4(unitAxis(static_cast<int>(1 + id / 2 % 2)), 1);
        }
        const SceneIndex index{Scene(data)};
        const SceneIndex expected{Scene(repainted)};
        Renderer renderer(index);
        Renderer reference(expected);
        const QImage before = paintInFull(renderer);
        renderer.setAppearance(appearance);
        QCOMPARE(paintInFull(renderer), paintInFull(reference));
        renderer.setAppearance({});
        QCOMPARE(paintInFull(renderer), before);
    }

    void paintShowsOnWhatIsDraggedAndWhatIsCoarse() {
        const SceneIndex index{Scene(colouredBoxes(20'000, 0.1))};
        for (const bool dragged : {false, true}) {
            Renderer renderer(index);
            renderer.setAppearance({.paints = {{index.scene().objects(), pureGreen}}});
            if (dragged) {
                renderer.setMotion(Motion{index.scene().objects(), [](NodeId) { return Affine(); }});
            }
            const QImage picture = paintOnce(renderer, smallLook);
            std::map<int, int> hues;
            for (int i = 0; i < picture.width() * picture.height(); ++i) {
                ++hues[hueOf(picture.pixelColor(i % picture.width(), i / picture.width()))];
            }
            QCOMPARE(hues[0] + hues[2], 0);
            QCOMPARE_GT(hues[1], 1000);
        }
    }

    void whatIsStruckIsRed() {
        const SceneIndex index{Scene(stackOfSheets(1))};
        Renderer renderer(index);
        renderer.setAppearance({.paints = {{{0}, {120, 120, 160}}}});
        QCOMPARE(hueOf(paintInFull(renderer).pixelColor(80, 60)), 2);
        renderer.setStruck({0});
        QCOMPARE(hueOf(paintInFull(renderer).pixelColor(80, 60)), 0);
    }

    void ghostsAreFaintAndHideNothing_data() {
        QTest::addColumn<int>("ghosts");
        QTest::newRow("one") << 1;
        QTest::newRow("two hundred") << 200;
    }
    void ghostsAreFaintAndHideNothing() {
        QFETCH(int, ghosts);
        const SceneIndex index{Scene(stackOfSheets(ghosts + 1))};
        Renderer renderer(index);
        renderer.setAppearance({.paints = {{{0}, pureGreen}}, .ghosted = index.scene().objects() - NodeSet{0}});
        const QColor behind = paintInFull(renderer).pixelColor(80, 60);
        QCOMPARE_GT(behind.green(), behind.red() + 100);
        QVERIFY(renderer.ids().objectsSeen().contains(0));

        renderer.setAppearance({.ghosted = index.scene().objects()});
        const QImage alone = paintInFull(renderer);
        QCOMPARE(hueOf(alone.pixelColor(80, 60)), -1);
        QCOMPARE_GT(alone.pixelColor(80, 60).green(), alone.pixelColor(2, 60).green() + 5);
    }

    void phantomsAreSeenButAreNoObjects_data() {
        QTest::addColumn<double>("depth");
        QTest::addColumn<bool>("covered");
        QTest::addColumn<int>("hue");
        QTest::newRow("alone") << 0.0 << false << 2;
        QTest::newRow("beyond the scene's depth range") << -40.0 << false << 2;
        QTest::newRow("in front of an object") << 1.0 << true << 0;
        QTest::newRow("behind it") << -1.0 << true << 0;
    }
    void phantomsAreSeenButAreNoObjects() {
        QFETCH(double, depth);
        QFETCH(bool, covered);
        QFETCH(int, hue);
        SceneData other = stackOfSheets(3);
        other.locals[2] = Affine::translate({0, 0, depth});
        const SceneIndex index{Scene(stackOfSheets(covered ? 1 : 0))};
        Renderer renderer(index);
        const QColor without = paintInFull(renderer).pixelColor(80, 60);
        renderer.setAppearance({.phantoms = {{std::make_shared<const SceneIndex>(Scene(other)), {2}, pureBlue}}});
        const QColor with = paintInFull(renderer).pixelColor(80, 60);
        QCOMPARE(hueOf(with), hue);
        QCOMPARE(with.blue() > without.blue() + 20, !covered || depth > 0);
        QVERIFY(renderer.ids().objectsSeen() == index.scene().objects());
    }

    void aStandInLooksAsTheEditedSceneWould() {
        const SceneData data = colouredBoxes(9, 1.8);
        SceneData edited = data;
        for (const NodeId id : {2, 5}) {
            edited.meshes[id].geometry = std::make_shared<const Geometry>(boxMesh({3, 1, 0.5}));
        }
        const SceneIndex index{Scene(data)};
        const auto expected = std::make_shared<const SceneIndex>(Scene(edited));
        Renderer renderer(index);
        Renderer reference(*expected);
        renderer.setSelection({2});
        reference.setSelection({2});
        QVERIFY(paintInFull(renderer) != paintInFull(reference));
        renderer.setAppearance({.standIn = Appearance::StandIn{expected, {2, 5}}});
        QCOMPARE(paintInFull(renderer), paintInFull(reference));
    }
};

} // namespace lariat::test

QTEST_MAIN(lariat::test::AppearanceTest)
#include "appearance_test.moc"
