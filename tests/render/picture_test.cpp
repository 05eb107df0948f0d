// The finished picture: caps, edges, occlusion and materials, by their pixels.
#include "core/math/decompose.h"
#include "render/offscreen_renderer.h"
#include "tests/support/colours.h"
#include "tests/support/keep_driver_loaded.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

namespace lariat::test {
namespace {

/// Twenty pixels to a metre, with the origin at (100, 100).
const View frontView({.eye = {0, 0, 10}, .height = 10, .nearDepth = 1, .farDepth = 30}, {200, 200});
constexpr Finish bare{Backdrop::Light, false, false};

QImage photograph(const SceneData& scene, const Look& look) {
    Progress progress;
    QStringList warnings;
    return OffscreenRenderer().take(SceneIndex(Scene(scene)), look, {}, progress, warnings);
}

int greyAt(const QImage& picture, int x, int y) {
    return qGray(picture.pixel(x, y));
}

/// Of the pixels of a row from `x - 2` to `x + 2`.
int darkestNear(const QImage& picture, int x, int y) {
    int darkest = 255;
    for (int step = -2; step <= 2; ++step) {
        darkest = std::min(darkest, greyAt(picture, x + step, y));
    }
    return darkest;
}

ImagePtr twoTexels(const glm::u8vec3& left, const glm::u8vec3& right) {
    return std::make_shared<const Image>(
        "", Image::encodePng({2, 1}, {left.r, left.g, left.b, 255, right.r, right.g, right.b, 255}));
}

} // namespace

class PictureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression("OpenGL")); }

    void aCutSolidIsCappedAndItsHoleIsNot() {
        SceneData scene;
        addObject(scene, "Ring", ringMesh(3, 1, 48, 16));
        addObject(scene, "Core", ringMesh(3, 0.4, 48, 16));
        addObject(scene, "Open", pipeMesh(1, 3));
        for (int i = 0; i < 3; ++i) {
            scene.materials[i].colour = glm::vec4(unitAxis(i), 1);
        }
        Look look{frontView, 1, Shading::Solid, Box{{-9, -9, -9}, {9, 9, 0.1}}, false, bare};
        const QImage picture = photograph(scene, look);
        QCOMPARE(hueOf(picture.pixelColor(174, 100)), 0);
        QCOMPARE(hueOf(picture.pixelColor(160, 100)), 1); // the smaller of two that nest
        QCOMPARE(picture.pixelColor(130, 100), QColor(Qt::white));
        QCOMPARE(picture.pixelColor(100, 100), QColor(Qt::white));
        QCOMPARE_LT(darkestNear(picture, 179, 100), greyAt(picture, 174, 100) * 2 / 3);

        look.section.reset();
        QCOMPARE(hueOf(photograph(scene, look).pixelColor(160, 100)), 0);
    }

    void edgesLieOnOutlinesCreasesAndBordersAlone_data() {
        QTest::addColumn<Shading>("shading");
        QTest::addColumn<bool>("edges");
        QTest::newRow("with") << Shading::Solid << true;
        QTest::newRow("without") << Shading::Solid << false;
        QTest::newRow("hidden line") << Shading::HiddenLine << true;
    }
    void edgesLieOnOutlinesCreasesAndBordersAlone() {
        QFETCH(Shading, shading);
        QFETCH(bool, edges);
        SceneData scene;
        addObject(scene, "Left", sheetMesh(3, 4, 4), Affine::translate({-1.5, 2.5, 0}));
        addObject(scene, "Right", sheetMesh(3, 4, 4), Affine::translate({1.5, 2.5, 0}));
        addObject(scene, "Behind", boxMesh(Vec3(1.0)), Affine::translate({-1.5, 2.5, -2}));
        addObject(scene, "Corner", boxMesh(Vec3(3.0)), {rotationAbout({0, 1, 0}, std::numbers::pi / 4), {0, -2.5, 0}});
        const QImage picture = photograph(scene, {frontView, 1, shading, {}, false, {Backdrop::Light, edges, false}});
        const auto lineAt = [&](int x, int y) {
            return darkestNear(picture, x, y) < std::min(greyAt(picture, x - 6, y), greyAt(picture, x + 6, y)) - 25;
        };
        QCOMPARE(lineAt(40, 50), edges);
        QCOMPARE(lineAt(100, 50), edges);
        QCOMPARE(lineAt(100, 150), edges);
        for (int x = 50; x < 92; ++x) { // neither the triangles, nor what is behind
            QVERIFY(!lineAt(x, 50));
        }
        QCOMPARE(greyAt(picture, 70, 50) == 255, shading == Shading::HiddenLine);
    }

    void occlusionDarkensACornerAndNotTheOpen() {
        SceneData scene;
        addObject(scene, "Floor", sheetMesh(12));
        addObject(scene, "Wall", boxMesh({2, 12, 2}), {rotationAbout({0, 1, 0}, 0.3), {-3.5, 0, 0.5}});
        Look look{frontView, 1, Shading::Solid, {}, false, bare};
        const QImage without = photograph(scene, look);
        look.finish.occlusion = true;
        const QImage with = photograph(scene, look);
        QCOMPARE_LT(greyAt(with, 58, 100), greyAt(without, 58, 100) - 15);
        QCOMPARE_LE(std::abs(greyAt(with, 150, 100) - greyAt(without, 150, 100)), 1);
    }

    void polishedMetalMirrorsTheStudio() {
        const auto roughnessOfImage = [](float metallic, float roughness) {
            SceneData scene;
            addObject(scene, "Ball", ballMesh(4, 96, 48));
            scene.materials[0].metallic = metallic;
            scene.materials[0].roughness = roughness;
            const QImage picture = photograph(scene, {frontView, 1, Shading::Solid, {}, false, bare});
            int change = 0;
            for (int x = 35; x < 165; ++x) {
                change += std::abs(greyAt(picture, x, 80) - greyAt(picture, x + 1, 80));
            }
            return change;
        };
        QCOMPARE_GT(roughnessOfImage(1, 0.1F), 2 * roughnessOfImage(0, 0.9F));
        QCOMPARE_GT(roughnessOfImage(1, 0.1F), 2 * roughnessOfImage(1, 0.9F));
    }

    void aMapHasRoughnessInGreenAndMetalInBlue() {
        SceneData scene;
        MeshData ball = ballMesh(4, 48, 24);
        ball.uvs[0].resize(ball.positions.size());
        addObject(scene, "Ball", ball);
        const Look look{frontView, 1, Shading::Solid, {}, false, bare};
        scene.materials[0].metallic = 1;
        scene.materials[0].roughness = 0.2F;
        const QImage byFactors = photograph(scene, look);
        scene.materials[0].roughness = 1;
        scene.materials[0].textures[Material::MetallicRoughness].image = twoTexels({0, 51, 255}, {0, 51, 255});
        const QImage byMap = photograph(scene, look);
        for (int x = 25; x < 175; ++x) {
            QCOMPARE_LE(std::abs(greyAt(byMap, x, 80) - greyAt(byFactors, x, 80)), 1);
        }
    }

    void eachMapMeansWhatGltfSays_data() {
        QTest::addColumn<int>("slot");
        QTest::addColumn<QColor>("darker");
        QTest::addColumn<QColor>("brighter");
        QTest::newRow("occlusion is red") << +Material::Occlusion << QColor(0, 255, 255) << QColor(255, 0, 0);
        QTest::newRow("emission") << +Material::Emissive << QColor(0, 0, 0) << QColor(255, 255, 255);
        // The key light stands up and to the left.
        QTest::newRow("a normal's x is right") << +Material::Normal << QColor(218, 128, 218) << QColor(38, 128, 218);
        QTest::newRow("a normal's y is up") << +Material::Normal << QColor(128, 38, 218) << QColor(128, 218, 218);
    }
    void eachMapMeansWhatGltfSays() {
        QFETCH(int, slot);
        QFETCH(QColor, darker);
        QFETCH(QColor, brighter);
        MeshData mesh = sheetMesh(8);
        for (const glm::vec3& position : mesh.positions) {
            mesh.uvs[0].emplace_back(0.5F + position.x / 8, 0.5F - position.y / 8);
        }
        SceneData scene;
        addObject(scene, "Sheet", mesh);
        Material& material = scene.materials[0];
        material.colour = {0.5, 0.5, 0.5, 1};
        material.emissive = glm::vec3(slot == Material::Emissive ? 1 : 0);
        const auto texel = [](const QColor& c) { return glm::u8vec3(c.red(), c.green(), c.blue()); };
        material.textures.at(slot) = {.image = twoTexels(texel(darker), texel(brighter)), .pixelated = true};
        const QImage picture = photograph(scene, {frontView, 1, Shading::Solid, {}, false, bare});
        QCOMPARE_LT(greyAt(picture, 60, 100), greyAt(picture, 140, 100) - 10);
    }

    void aTransparentPictureHasSmoothEdgesAndNoSeamsBetweenItsTiles() {
        SceneData scene;
        addObject(scene, "Sheet", sheetMesh(60), {rotationAbout({0, 0, 1}, 0.01), {0, -30, 0}});
        const View wide(frontView.camera(), {3400, 600});
        const QImage picture = photograph(scene, {wide, 1, Shading::Solid, {}, false, {Backdrop::None, true, true}});
        QCOMPARE(picture.size(), QSize(3400, 600));
        int partly = 0;
        for (int x = 0; x < picture.width(); ++x) {
            QCOMPARE(picture.pixelColor(x, 100).alpha(), 0);
            QCOMPARE(picture.pixel(x, 500), picture.pixel(1700, 500));
            const int alpha = picture.pixelColor(x, 300).alpha();
            partly += alpha > 20 && alpha < 235 ? 1 : 0;
        }
        QCOMPARE(picture.pixelColor(1700, 500).alpha(), 255);
        QCOMPARE_GT(partly, 40);
    }
};

} // namespace lariat::test

QTEST_MAIN(lariat::test::PictureTest)
#include "picture_test.moc"
