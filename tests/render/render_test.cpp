#include "core/base/error.h"
#include "core/mesh/vertices.h"
#include "core/select/faces/select_faces.h"
#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/section/caps.h"
#include "render/passes/pacer.h"
#include "render/scene/mesh_cache.h"
#include "tests/render/gl_spy.h"
#include "tests/render/painting.h"
#include "tests/support/images.h"

#include <QOpenGLFunctions>
#include <QTest>

namespace lariat::test {
namespace {

/// A square that fills the middle of the view.
SceneData sheet(const Material& material, const std::vector<glm::u16vec4>& colours = {}) {
    SceneData scene;
    MeshData mesh = sheetMesh(4);
    mesh.colours = colours;
    addObject(scene, "Sheet", mesh);
    scene.materials[0] = material;
    return scene;
}

/// The object that the core finds all around a pixel, `none` if it finds nothing there, and nothing near an edge.
std::optional<NodeId> objectAround(const SceneIndex& index, const Look& look, const Vec2& pixel) {
    const RayCaster caster(index, index.scene().shown(), look.section);
    Progress progress;
    const CapCaster caps =
        CapCaster::within(index, look.view, Outline(Rectangle{pixel - 4.0, pixel + 4.0}, look.view.screen()),
                          {.section = look.section, .caps = true}, progress);
    std::optional<NodeId> common;
    for (int i = 0; i < 49; ++i) {
        const Ray ray = look.view.ray(pixel + Vec2(i % 7 - 3, i / 7 - 3));
        const RayHit hit = caps.seen(ray) ? caps.seen(ray) : caster.nearest(ray);
        const NodeId id = hit ? hit.object : none;
        if (common.value_or(id) != id) {
            return std::nullopt;
        }
        common = id;
    }
    return common;
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

    QOpenGLContext context_;
    QOffscreenSurface surface_;

private Q_SLOTS:
    void initTestCase() { QVERIFY(makeCurrent(context_, surface_)); }
    void init() { QTest::failOnWarning(QRegularExpression("OpenGL")); }

    void theFacesThatAreLitAreThoseThatRaysMeet() {
        MeshData mesh; // a line first puts the triangles out of step, and there are more than one draw takes
        mesh.positions = {{0, 0, -1}, {0.01, 0, -1}};
        mesh.indices = {0, 1};
        mesh.closePart(Primitive::Lines);
        append(mesh, sheetMesh(3, 300, 150));
        SceneData scene;
        addObject(scene, "Sheet", mesh, Affine::translate({-1.6, 0, 0}));
        scene.add(Node{"Copy", none, Affine::translate({1.6, 0, 0}), 0});
        const SceneIndex index{Scene(scene)};
        const Look look{smallLook.view, 1, Shading::Solid, {}, true};
        const RayCaster caster(index, index.scene().shown());
        Renderer renderer(index);
        paintInFull(renderer, look);

        Random random(1);
        int agreeing = 0;
        for (int probe = 0; probe < 500; ++probe) {
            const Vec2 pixel = glm::floor(
                look.view.project(Vec3(probe % 2 == 0 ? -1.6 : 1.6, 0, 0) + random.point(1.4) * Vec3(1, 1, 0)));
            const RayHit hit = caster.nearest(look.view.ray(pixel + 0.5));
            agreeing += renderer.ids().faceAt(pixel) == FaceHit{hit.object, faceAt(hit.item)} ? 1 : 0;
        }
        QVERIFY2(agreeing > 470,
                 QByteArray::number(agreeing)); // the others are within the rasterizer's rounding of an edge

        const Rectangle band{{45, 40}, {100, 75}};
        Progress progress;
        renderer.setSelection({}, selectFaces(index, {look.view, band}, progress));
        const QImage picture = paintInFull(renderer, look);
        for (int y = 36; y < 84; ++y) {
            for (int x = 28; x < 132; ++x) {
                const auto within = [&](double margin) {
                    return Rect{band.from - margin, band.to + margin}.contains(Vec2(x, y) + 0.5);
                };
                const bool lit = picture.pixelColor(x, y).red() > picture.pixelColor(x, y).blue() + 40;
                QVERIFY(lit ? within(2) : !within(-2) || std::abs(x - 80) < 5);
            }
        }
    }

    void eachPixelShowsWhatARayMeets_data() {
        QTest::addColumn<int>("shading");
        QTest::addColumn<bool>("cut");
        QTest::addColumn<int>("pixelStep");
        QTest::newRow("solid") << static_cast<int>(Shading::Solid) << false << 1;
        QTest::newRow("cut") << static_cast<int>(Shading::Solid) << true << 1;
        QTest::newRow("at half the resolution") << static_cast<int>(Shading::Solid) << false << 2;
        QTest::newRow("fronts") << static_cast<int>(Shading::BackFaces) << false << 1;
    }
    void eachPixelShowsWhatARayMeets() {
        QFETCH(int, shading);
        QFETCH(bool, cut);
        QFETCH(int, pixelStep);
        const SceneIndex index{Scene(colouredBoxes(9, 1.8))};
        Look look = smallLook;
        look.shading = static_cast<Shading>(shading);
        look.section = cut ? std::optional(Box{{-9, -9, -9}, {2, 9, 1.5}}) : std::nullopt;
        Renderer renderer(index, {.pixelStep = pixelStep});
        const QImage picture = paintInFull(renderer, look);
        int onObjects = 0;
        for (int y = 4; y < picture.height() - 4; y += 2) {
            for (int x = 4; x < picture.width() - 4; x += 2) {
                if (const std::optional<NodeId> id = objectAround(index, look, {x + 0.5, y + 0.5})) {
                    const int own = look.shading == Shading::BackFaces ? 2 : static_cast<int>(*id % 3);
                    QCOMPARE(hueOf(picture.pixelColor(x, y)), *id == none ? -1 : own);
                    onObjects += *id == none ? 0 : 1;
                }
            }
        }
        QVERIFY(onObjects > 150);
    }

    void whatIsCutOutIsNotDrawn_data() {
        QTest::addColumn<float>("alpha");
        QTest::addColumn<int>("vertexAlpha");
        QTest::addColumn<bool>("seen");
        QTest::newRow("a mask above its cutoff") << 0.7F << 0xffff << true;
        QTest::newRow("a mask below it") << 0.3F << 0xffff << false;
        QTest::newRow("vertices above it") << 1.0F << 0xc000 << true;
        QTest::newRow("vertices below it") << 1.0F << 0x4000 << false;
    }
    void whatIsCutOutIsNotDrawn() {
        QFETCH(float, alpha);
        QFETCH(int, vertexAlpha);
        QFETCH(bool, seen);
        Material material;
        material.colour = {0, 1, 0, alpha};
        material.alphaMode = AlphaMode::Mask;
        const SceneIndex index{
            Scene(sheet(material, std::vector(4, glm::u16vec4(0xffff, 0xffff, 0xffff, vertexAlpha))))};
        Renderer renderer(index);
        QCOMPARE(hueOf(paintInFull(renderer).pixelColor(80, 60)), seen ? 1 : -1);
        QCOMPARE(renderer.ids().objectsSeen().empty(), !seen);
        QCOMPARE(objectAround(index, smallLook, {80, 60}), seen ? 0 : none);
    }

    // A driver may leave anything in an attribute that a mesh lacks.
    void noPictureDependsOnAnAttributeThatIsNotGiven_data() {
        QTest::addColumn<bool>("splats");
        QTest::newRow("splats") << true;
        QTest::newRow("a texture without coordinates") << false;
    }
    void noPictureDependsOnAnAttributeThatIsNotGiven() {
        QFETCH(bool, splats);
        Material striped;
        striped.textures[Material::BaseColour] = {
            std::make_shared<const Image>("", Image::encodePng({2, 1}, {255, 0, 0, 255, 0, 255, 0, 255}))};
        striped.textures[Material::BaseColour].pixelated = true;
        const SceneIndex index{Scene(splats ? colouredBoxes(20'000, 0.02) : sheet(striped))};
        const auto paintedWith = [&](float junk) {
            for (GLuint location = PositionAt; location <= TagAt; ++location) {
                context_.functions()->glVertexAttrib4f(location, junk, junk, junk, 1);
            }
            Renderer renderer(index);
            QImage picture = paintOnce(renderer, smallLook);
            return renderer.complete() == !splats && !renderer.ids().objectsSeen().empty() ? picture : QImage();
        };
        const QImage plain = paintedWith(0);
        QVERIFY(!plain.isNull());
        QCOMPARE(paintedWith(0.75F), plain);
    }

    void noPictureDependsOnTheBlendingThatItFinds() {
        const SceneIndex index{Scene(sheet({}))};
        Renderer renderer(index);
        const QImage plain = paintInFull(renderer);
        context_.functions()->glEnable(GL_BLEND);
        context_.functions()->glBlendFunc(GL_ZERO, GL_ONE);
        QCOMPARE(paintOnce(renderer, smallLook), plain);
    }

    void aSelectedCopyShowsThroughItsOriginal() {
        SceneData scene = sheet({});
        scene.add(scene.node(0));
        const SceneIndex index{Scene(scene)};
        Renderer renderer(index);
        renderer.setSelection({0});
        const QImage original = paintInFull(renderer);
        renderer.setSelection({1});
        QCOMPARE(hueOf(original.pixelColor(80, 60)), 0);
        QCOMPARE(paintInFull(renderer).pixelColor(80, 60), original.pixelColor(80, 60));

        QFile shader(":/shaders/scene.vert"); // without this, only some drivers give the two the same depth
        QVERIFY(shader.open(QIODevice::ReadOnly) && shader.readAll().contains("invariant gl_Position;"));
    }

    void theSelectionShowsOnAnyColourAndLeavesItsShape_data() {
        QTest::addColumn<QColor>("colour");
        QTest::newRow("its own orange") << QColor(255, 90, 4);
        QTest::newRow("white") << QColor(Qt::white);
        QTest::newRow("blue") << QColor(10, 30, 200);
    }
    void theSelectionShowsOnAnyColourAndLeavesItsShape() {
        QFETCH(QColor, colour);
        SceneData scene;
        addObject(scene, "Ground", sheetMesh(40), Affine::translate({0, 0, -3}));
        addObject(scene, "Box", boxMesh(Vec3(3.0)), {rotationAbout({0, 1, 0}, std::numbers::pi / 4)});
        scene.materials[0].colour = scene.materials[1].colour = {colour.redF(), colour.greenF(), colour.blueF(), 1};
        const SceneIndex index{Scene(scene)};
        Renderer renderer(index);
        const QImage plain = paintInFull(renderer);
        renderer.setSelection({1});
        const QImage marked = paintInFull(renderer);
        int strongest = 0;
        for (int x = 20; x < 60; ++x) {
            strongest = std::max(strongest, std::abs(qGray(marked.pixel(x, 60)) - qGray(plain.pixel(x, 60))));
        }
        const auto shape = [](const QImage& picture) {
            return qGray(picture.pixel(65, 60)) - qGray(picture.pixel(95, 60));
        };
        QCOMPARE_GT(strongest, 60);
        QCOMPARE_GT(shape(marked), shape(plain) * 2 / 3);
    }

    void onlyWhatIsSelectedIsOutlined_data() {
        QTest::addColumn<bool>("hurried");
        QTest::newRow("at rest") << false;
        QTest::newRow("in a drag") << true;
    }
    void onlyWhatIsSelectedIsOutlined() {
        QFETCH(bool, hurried);
        SceneData scene;
        addObject(scene, "Slab", boxMesh({40, 1, 40}), Affine::translate({0, -0.5, 0}));
        addObject(scene, "Pump", boxMesh(Vec3(2.0)), Affine::translate({-2, 1, 0}));
        addObject(scene, "Cabinet", boxMesh(Vec3(2.0)), Affine::translate({2, 1, 0}));
        const SceneIndex index{Scene(scene)};
        const Look look{View({.eye = {0, 8, 7}, .nearDepth = 1, .farDepth = 60}, {240, 160})};
        Renderer renderer(index);
        const QImage plain = paintInFull(renderer, look);
        renderer.setSelection({0, 1});
        QImage marked = paintInFull(renderer, look);
        if (hurried) {
            const QOpenGLFramebufferObject target(marked.size());
            renderer.setPreview(NodeSet{0, 1});
            renderer.paint(target.handle(), true);
            marked = target.toImage();
        }
        const auto inkAround = [&](double side) {
            int count = 0;
            for (int y = 20; y < 140; ++y) {
                for (int x = 10; x < 105; ++x) {
                    const QColor colour = marked.pixelColor(120 + static_cast<int>(side * x), y);
                    count += colour.red() > 225 && colour.blue() < 90 ? 1 : 0;
                }
            }
            return count;
        };
        QCOMPARE(inkAround(1), 0);
        QCOMPARE_GT(inkAround(-1), 60);
        const Vec2 onCabinet = look.view.project({2, 2, 0});
        const QPoint pixel = QPointF(onCabinet.x, onCabinet.y).toPoint();
        QCOMPARE(marked.pixelColor(pixel), plain.pixelColor(pixel));
    }

    void anEditKeepsTheOldPictureUntilTheNewOneIsWhole() {
        SceneData data = colouredBoxes(30'000, 0.05);
        const SceneIndex before{Scene(data)};
        addObject(data, "Added", boxMesh(Vec3(1.0)), Affine::translate({0, 0, 5}));
        const SceneIndex after{Scene(data)};
        Renderer renderer(before, {}, GlSpy::spyOn(resolveWithQt, {"A slow card"}));
        const QImage old = paintInFull(renderer);
        renderer.setScene(after, Renderer::Change::Edit);
        renderer.setPace(60, 5000);
        QCOMPARE(paintOnce(renderer, smallLook), old);
        QVERIFY(!renderer.complete());
        for (QImage picture = paintOnce(renderer, smallLook); !renderer.complete();
             picture = paintOnce(renderer, smallLook)) {
            QCOMPARE(picture, old);
            renderer.refine();
        }
        QCOMPARE(hueOf(paintOnce(renderer, smallLook).pixelColor(80, 60)), -1);
    }

    void aViewTooLargeForTheDriverIsAnErrorThatLowerQualityAvoids() {
        GLint largest = 0;
        context_.functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
        const Look wide{View(smallLook.view.camera(), {largest + 2, 8})};
        const SceneIndex index{Scene(sheet({}))};
        const QOpenGLFramebufferObject target(16, 8);
        const auto seenWith = [&](const QualityLimits& quality) {
            Renderer renderer(index, quality);
            renderer.setLook(wide);
            renderer.paint(target.handle(), false);
            return renderer.ids().objectsSeen();
        };
        QVERIFY_THROWS_EXCEPTION(Error, seenWith({}));
        QVERIFY(seenWith({.pixelStep = 2}) == NodeSet{0});
    }

    void anIncompleteFramebufferIsAnError() {
        Gl gl(resolveWithQt);
        const RenderTexture empty(gl, {0, 0}, GL_RGBA8);
        QVERIFY_THROWS_EXCEPTION(Error, Framebuffer(gl, {&empty}));
    }

    void withoutRefiningALargeSceneStillFinishes() {
        const SceneIndex index{Scene(colouredBoxes(20'000, 0.1))};
        Renderer renderer(index, {.refines = false});
        paintInFull(renderer);
        QVERIFY(renderer.ids().objectsSeen().size() > 500);
    }

    void aDamagedTextureCostsOnlyItself() {
        Material material;
        material.colour = {0, 1, 0, 1};
        material.textures[Material::BaseColour].image = std::make_shared<const Image>("bark.png", undecodablePng());
        const SceneIndex index{Scene(sheet(material))};
        Renderer renderer(index);
        QCOMPARE(hueOf(paintInFull(renderer).pixelColor(80, 60)), 1);
        QCOMPARE(renderer.takeWarnings().filter("bark.png").size(), 1);
    }

    void theBudgetFindsWhatTheMachineDraws_data() {
        QTest::addColumn<double>("scene");
        QTest::newRow("a scene that fills the budget") << 1e9;
        QTest::newRow("a scene that is cheap by its count") << 4e6;
    }
    void theBudgetFindsWhatTheMachineDraws() {
        QFETCH(double, scene);
        DrawBudget budget(22, 150'000, 1e8);
        const auto frame = [&](double size, double perMillisecond) {
            const double cost = std::min(size, static_cast<double>(budget.triangles()));
            budget.record(static_cast<std::size_t>(cost), cost / perMillisecond);
            budget.record(100, 0.2); // the selection's mask
            return cost / perMillisecond;
        };
        for (int i = 0; i < 40; ++i) {
            frame(1e9, 1e7);
        }
        QCOMPARE(budget.triangles(), 100'000'000U);
        frame(1000, 1); // one stall
        QVERIFY(budget.triangles() > 80'000'000);
        for (int i = 0; i < 40; ++i) {
            frame(scene, 2e4);
        }
        QCOMPARE_LE(std::abs(frame(scene, 2e4) - budget.milliseconds()), 1.0);
    }
};

} // namespace lariat::test

QTEST_MAIN(lariat::test::RenderTest)
#include "render_test.moc"
