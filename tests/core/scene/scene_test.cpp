#include "core/base/error.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/images.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void orderAndStatesFollowTheTree() {
        SceneData data; // children may come before their parents
        data.add(Node{"0", 3});
        data.add(Node{"1", 4, {}, none, lockedFlag});
        data.add(Node{"2", 1});
        data.add(Node{"3", 4, {}, none, hiddenFlag});
        data.add(Node{"4"});
        data.add(Node{"5", 4, {}, none, removedFlag});
        data.add(Node{"6", 5});
        const Scene scene(data);
        QVERIFY(std::ranges::equal(scene.order(), std::array{4U, 1U, 2U, 3U, 0U}));
        QCOMPARE(scene.children(4), (std::vector{1U, 3U}));
        QVERIFY(scene.shown() == (NodeSet{1, 2, 4}));
        QVERIFY(scene.selectable() == NodeSet{4});
        QCOMPARE(topmost(scene, {0, 1, 2, 6}), (std::vector{1U, 0U}));
        QCOMPARE(pathTo(scene, 0), (std::vector{4U, 3U, 0U}));
        QCOMPARE(commonParent(scene, std::array{2U, 0U}), 4U);
        QCOMPARE(commonParent(scene, std::array{2U, 4U}), none);
    }

    void boundsAreTightAndAnExcerptStandsWhereItStood() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const Scene scene(randomScene(random, 60));
            NodeSet nodes;
            Box expected;
            for (const NodeId id : scene.order()) {
                if (random.chance(0.5)) {
                    nodes.insert(id);
                    expected.add(scene.isObject(id) ? scene.geometry(id).boundsUnder(scene.world(id)) : Box());
                }
            }
            const Scene part(excerpt(scene, nodes).data);
            for (const Box& box : {tightBounds(scene, nodes), tightBounds(part, part.nodes())}) {
                QVERIFY(glm::distance(box.min, expected.min) + glm::distance(box.max, expected.max) < 1e-9);
            }
            QCOMPARE(weigh(part, part.nodes()).bytes, weigh(scene, nodes).bytes);
        }
    }

    void texturesWrapAsGltfSays() {
        Texture texture;
        texture.image = std::make_shared<Image>("a.png", Image::encodePng({2, 1}, {9, 9, 9, 0, 9, 9, 9, 255}));
        for (const auto& [wrap, left, right] :
             {std::tuple(Wrap::Repeat, 1.0F, 0.0F), {Wrap::Clamp, 0.0F, 1.0F}, {Wrap::Mirror, 0.0F, 1.0F}}) {
            texture.wrap = {wrap, wrap};
            QCOMPARE(texture.alphaAt({-0.25, 0}), left);
            QCOMPARE(texture.alphaAt({1.25, 0}), right);
        }
        QCOMPARE(texture.alphaAt({1.75, 0}), 0.0F);
        texture.offset.x = 0.5;
        QCOMPARE(texture.alphaAt({0.25, 0}), 1.0F);
    }

    void anImageIsDecodedOnlyForItsPixels() {
        const Image image("a.png", test::undecodablePng());
        QVERIFY(image.size() == glm::ivec2(8) && image.opaque());
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = image.pixels());
    }

    void aDamagedImageIsRefused() {
        const QByteArray png = Image::encodePng({16, 16}, std::vector<std::uint8_t>(1024, 7));
        QVERIFY_THROWS_EXCEPTION(Error, Image("a.png", png.left(png.size() / 2)));
        QVERIFY_THROWS_EXCEPTION(Error, Image("a.png", "no image"));
    }
};

QTEST_GUILESS_MAIN(SceneTest)
#include "scene_test.moc"
