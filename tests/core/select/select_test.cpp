#include "core/base/error.h"
#include "core/mesh/vertices.h"
#include "core/query/evaluate.h"
#include "core/select/combine.h"
#include "core/select/pick.h"
#include "core/select/select.h"
#include "tests/support/awkward.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Ten pixels to a metre, with the origin at (50, 50).
const View front({.height = 10}, {100, 100});

/// Plant { Cell { Pipe 1, Pipe 2 }, Store { Tank, Spare (hidden) } }, all boxes, and each larger than the last.
enum : NodeId { Plant, Cell, Pipe1, Pipe2, Store, Tank, Spare };
Scene smallPlant() {
    SceneData data;
    data.add(Node{"Plant"});
    data.add(Node{"Cell (ü)", Plant});
    addObject(data, "Pipe 1", boxMesh(Vec3(1.0)), {}, Cell);
    addObject(data, "Pipe 2", boxMesh(Vec3(1.0)), {rotationFromEuler({20, 30, 0}) * 2.0}, Cell);
    data.add(Node{"Store", Plant});
    addObject(data, "Tank", boxMesh(Vec3(3.0)), {}, Store);
    addObject(data, "Spare pipe", boxMesh(Vec3(4.0)), {}, Store);
    data.flags[Spare] = hiddenFlag;
    data.properties[Tank] = makeProperties({{"class", "IfcVessel"}});
    return Scene(data);
}

} // namespace

class SelectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongJaggedStrokeCoversAllThatIsNearIt() {
        Random random(5);
        Stroke stroke{{}, 9};
        for (int step = 0; step < 3000; ++step) {
            stroke.path.push_back(glm::round(400.0 + 350.0 * glm::sin(Vec2(0.004, 0.0053) * (1.0 * step))));
        }
        const Outline outline(stroke, Rect{{0, 0}, {800, 800}});
        for (const Vec2& point : stroke.path) {
            const Vec2 probe = point + Vec2(random.point(15));
            double distance = infinity;
            for (std::size_t i = 1; i < stroke.path.size(); ++i) {
                const Vec2 from = stroke.path[i - 1];
                const Vec2 to = stroke.path[i];
                distance =
                    std::min(distance, glm::distance(probe, glm::mix(from, to, nearestFraction(from, to, probe))));
            }
            QVERIFY(std::abs(distance - stroke.radius) < 0.1 || outline.contains(probe) == (distance < stroke.radius));
        }
    }

    void aRegionWithoutAreaSelectsNothing() {
        const SceneIndex index(smallPlant());
        for (const Region& region :
             std::vector<Region>{Polygon{}, Polygon{{{50, 50}}}, Polygon{{{40, 40}, {50, 50}, {60, 60}}}, Stroke{{}, 5},
                                 Stroke{{{50, 50}}, 0}, Stroke{{{-50, 50}}, 5}, Rectangle{{200, 0}, {300, 100}}}) {
            for (const Mode mode : {Mode::Frustum, Mode::Projected, Mode::Visible}) {
                QVERIFY(selectInRegion(index, {front, region, {mode}}).empty());
            }
        }
        QVERIFY(selectInRegion(SceneIndex(), {front, Rectangle{{0, 0}, {99, 99}}, {Mode::Visible}}).empty());
    }

    void alphaCutsOutWithoutATexture_data() {
        QTest::addColumn<AlphaMode>("mode");
        QTest::addColumn<float>("alpha");
        QTest::addColumn<bool>("fading");
        QTest::addColumn<int>("columns"); // of 100, in which a click meets it
        QTest::newRow("opaque") << AlphaMode::Opaque << 0.0F << true << 100;
        QTest::newRow("mask above its cutoff") << AlphaMode::Mask << 0.5F << false << 100;
        QTest::newRow("mask under its cutoff") << AlphaMode::Mask << 0.4F << false << 0;
        QTest::newRow("fading mask") << AlphaMode::Mask << 1.0F << true << 50;
        QTest::newRow("faint fading mask") << AlphaMode::Mask << 0.625F << true << 20;
        QTest::newRow("faint glass") << AlphaMode::Blend << 0.01F << false << 100;
        QTest::newRow("fading glass") << AlphaMode::Blend << 1.0F << true << 95;
    }
    void alphaCutsOutWithoutATexture() {
        QFETCH(AlphaMode, mode);
        QFETCH(float, alpha);
        QFETCH(bool, fading);
        MeshData sheet = boxMesh({10, 10, 0.1});
        for (std::size_t vertex = 0; fading && vertex < sheet.positions.size(); ++vertex) {
            sheet.colours.emplace_back(0, 0, 0, sheet.positions[vertex].x > 0 ? 0xffff : 0);
        }
        SceneData data;
        addObject(data, "Sheet", sheet);
        data.materials[0].alphaMode = mode;
        data.materials[0].colour.a = alpha;
        const SceneIndex index{Scene(data)};
        int columns = 0;
        for (int x = 0; x < 100; ++x) {
            columns += pick(index, {front, {x + 0.5, 30}}).empty() ? 0 : 1;
        }
        QTEST(columns, "columns");
        QCOMPARE(data.materials[0].isGlass(index.scene().geometry(0).hasVertexAlpha(0)), mode == AlphaMode::Blend);
    }

    void aHugeRegionEndsAtTheViewport() {
        const SceneIndex index(smallPlant());
        for (const double size : {1e4, 1e9, 1e300}) {
            for (const Region& region :
                 std::vector<Region>{Rectangle{Vec2(-size), Vec2(size)}, Stroke{{{50, 50}}, size},
                                     Polygon{{{-size, -size}, {size, -size}, {0, size}}}}) {
                QVERIFY(selectInRegion(index, {front, region, {.rule = Rule::Enclose}}) ==
                        (NodeSet{Pipe1, Pipe2, Tank}));
            }
        }
    }

    void aTieInDepthGoesToTheLowerId() {
        Random random(1);
        for (int round = 0; round < 20; ++round) {
            const Affine place{random.rotation(), random.point(100)};
            SceneData data;
            addObject(data, "First", sheetMesh(8, 3, 3), place);
            addObject(data, "Second", sheetMesh(6, 2, 5), place);
            const SceneIndex index{Scene(data)};
            const View view({.eye = place * Vec3(1, 2, 9), .target = place.translation}, {60, 60});
            QVERIFY(selectInRegion(index, {view, Rectangle{{0, 0}, {60, 60}}, {Mode::Visible}}) == NodeSet{0});
            const std::vector<Hit> hits = pick(index, {view, {30, 30}});
            QVERIFY(hits.size() == 2 && hits[0].object == 0);
        }
    }

    void noPixelSlipsBetweenTriangles() {
        SceneData data;
        addObject(data, "Behind", sheetMesh(8), Affine::translate({0, 0, -1}));
        addObject(data, "Wall", sheetMesh(12.8, 128, 128),
                  Affine::translate({0.05, 0.05, 0})); // corners on pixel centres
        QVERIFY(selectInRegion(SceneIndex(Scene(data)), {front, Rectangle{{0, 0}, {100, 100}}, {Mode::Visible}}) ==
                NodeSet{1});
    }

    void aFaceInTheSideOfTheSectionIsKept() {
        SceneData data;
        addObject(data, "Floor", sheetMesh(2));
        const SceneIndex index{Scene(data)};
        for (const Box& section : {Box{Vec3(-1, -1, 0), Vec3(1.0)}, Box{Vec3(-1.0), Vec3(1, 1, 0)}}) {
            QVERIFY(selectInBox(index, section) == NodeSet{0});
            QCOMPARE(pick(index, {front, {52, 47}, 0, section}).size(), 1U);
            for (const Mode mode : {Mode::Frustum, Mode::Projected, Mode::Visible}) {
                const SelectOptions options{.mode = mode, .rule = Rule::Enclose, .section = section};
                QVERIFY(selectInRegion(index, {front, Stroke{{{50, 50}}, 30}, options}) == NodeSet{0});
            }
        }
    }

    void groupsFollowTheirContent() {
        const Scene scene = smallPlant();
        const NodeSet all = combine(scene, {}, {Plant}, Combine::Replace);
        QVERIFY(all == (NodeSet{Plant, Cell, Pipe1, Pipe2, Store, Tank}));
        QVERIFY(combine(scene, all, {Pipe1}, Combine::Remove) == (NodeSet{Pipe2, Store, Tank}));
        QVERIFY(combine(scene, all, {Cell}, Combine::Toggle) == (NodeSet{Store, Tank}));
        QVERIFY(combine(scene, {Pipe1}, {Cell}, Combine::Toggle) == (NodeSet{Cell, Pipe1, Pipe2}));
        QVERIFY(combine(scene, all, {Tank, Spare}, Combine::Intersect) == NodeSet{Tank});
        QVERIFY(combine(scene, {Pipe1}, {Tank, Spare}, Combine::Add) == (NodeSet{Pipe1, Tank}));
        QVERIFY(selectAll(scene) == (NodeSet{Cell, Pipe1, Pipe2, Tank}));
        QVERIFY(selectInverse(scene, {Tank}) == (NodeSet{Cell, Pipe1, Pipe2}));
        QVERIFY(selectParents(scene, {Pipe1}) == (NodeSet{Cell, Pipe1, Pipe2}));
        QVERIFY(selectChildren(scene, {Cell, Pipe1, Pipe2, Tank}) == (NodeSet{Pipe1, Pipe2, Tank}));
    }

    void filtersFindNamesMaterialsAndSizes() {
        const Scene scene = smallPlant();
        const std::vector<std::pair<const char*, NodeSet>> names{{"PIPE", {Pipe1, Pipe2}},
                                                                 {"pipe ?", {Pipe1, Pipe2}},
                                                                 {"ipe*", {}},
                                                                 {"*2", {Pipe2}},
                                                                 {"(Ü)", {Pipe1, Pipe2}},
                                                                 {"*(ü)", {Pipe1, Pipe2}},
                                                                 {"vessel", {Tank}},
                                                                 {"class=Ifc*", {Tank}},
                                                                 {"class", {}},
                                                                 {"P.pe*", {}}};
        Progress progress;
        const auto found = [&](const QString& query) {
            return evaluate(Query::parse(query), SceneIndex(scene), {}, progress);
        };
        for (const auto& [pattern, expected] : names) {
            QVERIFY2(found("matching " + queryWord(pattern)) == expected, pattern);
        }
        QVERIFY(nodesMatching(scene, "pipe", progress).contains(Spare));
        QVERIFY(found("material = *pipe*") == (NodeSet{Pipe1, Pipe2}));
        QVERIFY(found("size < 2.01") == (NodeSet{Pipe1, Pipe2}));
        QVERIFY(found("size > 1.99") == (NodeSet{Pipe2, Tank}));
        QCOMPARE(found("triangles > 11").size(), 3U);
    }
};

QTEST_GUILESS_MAIN(SelectTest)
#include "select_test.moc"
