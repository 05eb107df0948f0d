#include "core/base/error.h"
#include "core/mesh/copies.h"
#include "core/mesh/vertices.h"
#include "core/query/evaluate.h"
#include "core/select/alike.h"
#include "core/select/combine.h"
#include "core/select/exposure.h"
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

    void likenessIsOfTheShapeInTheWorld() {
        Random random(2);
        SceneData data;
        MeshData baked = pipeMesh(0.1, 2);
        transform(baked, {random.rotation(), Vec3(40.0)});
        addObject(data, "Example", pipeMesh(0.1, 2));
        addObject(data, "Baked", baked);
        addObject(data, "In millimetres", pipeMesh(100, 2000), {random.rotation() * 0.001});
        data.add(Node{"Instance", none, {random.rotation(), Vec3(5.0)}, 0});
        data.add(Node{"Stretched instance", none, Affine::scale({1, 1, 1.001}), 0});
        data.add(Node{"Shrunk to nothing", none, Affine::scale(Vec3(0.0)), 0});
        const Scene scene(data);
        Progress progress;
        QVERIFY(copiesAmong(scene.selectable(), scene, {0}, {}, progress) == (NodeSet{0, 1, 2, 3}));
        QVERIFY(copiesAmong(scene.selectable(), scene, {0}, 0.005, progress) == (NodeSet{0, 1, 2, 3, 4}));
        QVERIFY(copiesAmong(scene.selectable(), scene, {5}, {}, progress) == NodeSet{5});
    }

    void aSimilarPartTakesNoCopiesAway() {
        Progress progress;
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            SceneData data;
            NodeSet copies;
            for (int i = 0; i < 100; ++i) {
                MeshData ring = ringMesh(i % 2 == 0 ? 0.9 : 0.9 - 0.00003 * (1 + i % 7), 0.1);
                transform(ring, {random.rotation(), Vec3(1000, 0, 0) + random.point(5)});
                if (const NodeId id = addObject(data, "Ring", ring); i % 2 == 0) {
                    copies.insert(id);
                }
            }
            const Scene scene(data);
            QVERIFY((copies - copiesAmong(scene.selectable(), scene, {0}, {}, progress)).empty());
        }
    }

    void tilesAreCopiesOnlyOfTheirOwnKind_data() {
        QTest::addColumn<double>("height");
        QTest::newRow("a slight relief") << 1.0;
        QTest::newRow("as high as wide") << 100.0;
    }

    void tilesAreCopiesOnlyOfTheirOwnKind() {
        QFETCH(double, height);
        constexpr int count = 300;
        constexpr double tolerance = 1e-4;
        const Scene tiles(terrainTiles(count));
        Random random(1);
        std::vector<GeometryPtr> geometries;
        std::vector<Shape> shapes;
        for (int i = 0; i < 2 * count; ++i) {
            MeshData mesh = tiles.geometry(i % count).data();
            const Mat3 turn = random.rotation();
            for (glm::vec3& position : mesh.positions) {
                const Vec3 noise = i < count ? Vec3(0.0) : glm::normalize(random.point(1)) * (0.7 * tolerance);
                position = turn * (Vec3(position) * Vec3(1, height, 1) + noise);
            }
            shapes.emplace_back(*geometries.emplace_back(makeGeometry(mesh)), Mat3(1.0)).setTolerance(tolerance, 0);
        }
        Progress progress;
        const std::vector<Copy> copies = findCopies(shapes, Likeness::Form, progress);
        std::vector<std::size_t> aligned;
        for (std::size_t i = 0; i < count; ++i) {
            const bool same = align(shapes[i], shapes[i + count], Likeness::Form).has_value();
            QCOMPARE(copies[i].original == copies[i + count].original, same);
            QCOMPARE(copies[i].original % count, i);
            if (same) {
                aligned.push_back(i);
            }
        }
        QVERIFY(aligned.size() > count / 2);
        QVERIFY(copiesOf(std::span(shapes).first(count), std::span(shapes).last(count), progress) == aligned);
    }

    void aStrayObjectTakesNoShareFromTheOthers() {
        Progress progress;
        for (const double distance : {30.0, 1e6}) {
            SceneData data;
            addObject(data, "Case", boxMesh(Vec3(1.0)));
            addObject(data, "Content", boxMesh(Vec3(0.5)));
            addObject(data, "Knob", boxMesh(Vec3(0.05)), Affine::translate({0, 0.525, 0}));
            addObject(data, "Stray", boxMesh(Vec3(0.5)), Affine::translate({distance, 0, 0}));
            const SceneIndex index{Scene(data)};
            if (distance < 100) {
                QVERIFY(selectByScore(index.scene(), exposure(index, 1, progress), slightExposure) == NodeSet{1});
            } else {
                QVERIFY_THROWS_EXCEPTION(Error, std::ignore = exposure(index, 1, progress));
            }
        }
    }

    void anObjectWithSomeGlassCountsOnce() {
        SceneData data;
        addObject(data, "Plain", boxMesh(Vec3(1.0)), Affine::translate({-1, 0, 0}));
        MeshData glazed = boxMesh(Vec3(1.0));
        append(glazed, boxMesh(Vec3(0.1)));
        addObject(data, "Glazed", glazed, Affine::translate({1, 0, 0}));
        Material glass;
        glass.alphaMode = AlphaMode::Blend;
        glass.colour.a = 0.3F;
        data.meshes[1].materials = {0, data.add(glass)};
        Progress progress;
        QVERIFY(std::abs(exposure(SceneIndex(Scene(data)), 1, progress)[1] - 50) < 2);
    }

    void whatIsInsideHasNoShareUnlessItIsUnderGlass() {
        SceneData data;
        for (const double x : {-2.0, 0.0, 2.0}) {
            addObject(data, "Case", boxMesh(Vec3(1.0)), Affine::translate({x, 0, 0}));
            addObject(data, "Content", boxMesh(Vec3(0.5)), Affine::translate({x, 0, 0}));
        }
        data.materials[2].alphaMode = AlphaMode::Blend;
        data.materials[2].colour.a = 0.3F;
        data.flags[4] = hiddenFlag;
        const SceneIndex index{Scene(data)};
        Progress progress;
        const Scores scores = exposure(index, 1, progress);
        QVERIFY(selectByScore(index.scene(), scores, slightExposure) == NodeSet{1});
        QVERIFY(std::abs(scores[0] / scores[5] - 4) < 0.3); // a convex solid is seen in proportion to its surface
    }
};

QTEST_GUILESS_MAIN(SelectTest)
#include "select_test.moc"
