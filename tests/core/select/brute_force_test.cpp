#include "core/base/error.h"
#include "core/select/faces/select_faces.h"
#include "core/select/pick.h"
#include "core/select/select.h"
#include "tests/core/support/brute_force.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/awkward.h"
#include "tests/support/rounds.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

QString listOf(const NodeSet& nodes) {
    QString text;
    for (const NodeId id : nodes) {
        text += ' ' + QString::number(id);
    }
    return text;
}

NodeSet asObjects(const FaceSet& faces) {
    NodeSet ids;
    for (const auto& [object, own] : faces.entries()) {
        for (const FaceId face : own.ids()) {
            ids.insert(BruteForce::idOfFace(object, face));
        }
    }
    return ids;
}

/// A seeded scene, straight after some edits and undos, and a way of looking at it.
struct Trial {
    Trial(int seed, bool fewPixels) : random(seed) {
        const Vec3 centre = seed % 4 == 1 ? Vec3(4.5e5, 120, -5.4e6) : Vec3(0.0);
        SceneData scene = randomScene(random, 36, centre);
        if (Random ofMarkers(seed); seed % 3 != 2) {
            addMarkers(ofMarkers, scene, centre);
        }
        document = Document(SceneIndex(Scene(scene)));
        for (int edit = 0; edit < 12 && seed % 2 == 0; ++edit) {
            try {
                if (random.chance(0.2)) {
                    undo(document);
                } else {
                    document.apply(randomEdit(random, document.scene()));
                }
            } catch (const Error&) {
                continue; // a refused edit changes nothing
            }
        }
        const Vec2 shape = glm::round(Vec2(56, 48) + Vec2(random.point(16)));
        view = View(randomCamera(random, centre), fewPixels ? shape : shape * 17.0);
        if (random.chance(0.35)) {
            const Vec3 middle = centre + random.point(2);
            section = Box::around(middle, glm::abs(random.point(5)) + 1.5);
            section->turn = seed % 3 == 0 ? Vec3(0.0) : Random(seed).point(180);
        }
    }

    [[nodiscard]] BruteForce bruteForce() const {
        return {document.scene().data(), view.camera(), view.size(), section};
    }

    Random random;
    Document document;
    View view;
    std::optional<Section> section;
};

} // namespace

class BruteForceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void regionsAgree_data() {
        QTest::addColumn<SelectOptions>("options");
        for (const auto& [of, level] : {std::pair("objects", Level::Object), {"faces", Level::Face}}) {
            for (const auto& [name, rule] : {std::pair("touch", Rule::Touch), {"enclose", Rule::Enclose}}) {
                const std::array<std::pair<const char*, SelectOptions>, 6> rows{{
                    {"triangles", {Mode::Frustum, rule, TestShape::Triangles, Anchor::Centre, level}},
                    {"box", {Mode::Frustum, rule, TestShape::Box, Anchor::Centre, level}},
                    {"sphere", {Mode::Frustum, rule, TestShape::Sphere, Anchor::Centre, level}},
                    {"centre", {Mode::Projected, rule, TestShape::Box, Anchor::Centre, level}},
                    {"origin", {Mode::Projected, rule, TestShape::Sphere, Anchor::Origin, level}},
                    {"visible", {Mode::Visible, rule, TestShape::Sphere, Anchor::Centre, level}},
                }};
                for (const auto& [test, options] : rows) {
                    QTest::addRow("%s: %s %s", of, test, name) << options;
                }
            }
        }
    }

    void regionsAgree() {
        QFETCH(SelectOptions, options);
        const bool faces = options.level == Level::Face;
        Progress progress;
        std::size_t certain = 0;
        std::size_t uncertain = 0;
        const int seeds = !faces ? 40 : options.mode == Mode::Visible ? 80 : 20; // flattened meshes leave many ties
        for (int seed = 0; seed < rounds(seeds); ++seed) {
            Trial trial(seed, options.mode == Mode::Visible || seed % 5 == 0);
            const SceneIndex& index = trial.document.index();
            const BruteForce bruteForce = faces ? trial.bruteForce().byFaces() : trial.bruteForce();
            options.section = trial.section;
            for (int kind = 0; kind < regionKindCount; ++kind) {
                if (!faces) {
                    options.level =
                        std::array{Level::Model, Level::Assembly, Level::Object, Level::Object, Level::Object}.at(
                            trial.random.below(5));
                }
                const Region region = randomRegion(trial.random, static_cast<RegionKind>(kind), trial.view.size());
                const Expected expected = bruteForce.select(Area(region, trial.view.size()), options);
                const RegionQuery query{trial.view, region, options};
                const NodeSet answer =
                    faces ? asObjects(selectFaces(index, query, progress)) : selectInRegion(index, query);
                QVERIFY2(expected.allows(answer),
                         qPrintable(QString("seed %1, region %2: missed%3; took%4")
                                        .arg(seed)
                                        .arg(kind)
                                        .arg(listOf(expected.must - answer), listOf(answer - expected.may))));
                certain += expected.must.size();
                uncertain += (expected.may - expected.must).size();
            }
        }
        QVERIFY2(certain > 200 && uncertain * 8 < certain,
                 qPrintable(QString("too weak: %1 certain, %2 not").arg(certain).arg(uncertain)));
    }

    void visibleModeAgreesOnAwkwardScenes() {
        SceneData balls = overlappingBalls(5);
        addObject(balls, "Copy", ballMesh(1));
        balls.add(Node{"Turned", none, {rotationFromEuler({20, 30, 0})}, 0});
        balls.flags[0] = hiddenFlag;
        const Vec2 screen(150, 110);
        const std::array cases{std::pair(balls, Camera{.eye = {1, 1, 3}}),
                               std::pair(slivers(60), Camera{.eye = {96, 97, 104}, .target = Vec3(97.0)})};
        for (const auto& [data, camera] : cases) {
            const SceneIndex index{Scene(data)};
            const BruteForce bruteForce(data, camera, screen, {});
            std::size_t certain = 0;
            for (int left = 0; left < screen.x; left += 30) {
                const Region region = Rectangle{{left, 0}, {left + 30, screen.y}};
                const Expected expected = bruteForce.select(Area(region, screen), {Mode::Visible});
                QVERIFY(expected.allows(selectInRegion(index, {View(camera, screen), region, {Mode::Visible}})));
                certain += expected.must.size();
            }
            QVERIFY(certain > 5);
        }
    }

    void tangledOutlinesAgree() {
        const Vec2 screen(90, 70);
        int withArea = 0;
        for (int seed = 0; seed < rounds(5000); ++seed) {
            Random random(seed);
            const Region region = randomRegion(
                random, seed % 2 == 0 ? RegionKind::OnGrid : static_cast<RegionKind>(1 + seed % 5), screen);
            const Outline outline(region, {Vec2(0.0), screen});
            const Area area(region, screen);
            withArea += outline.empty() ? 0 : 1;
            for (int probe = 0; probe < 40 && !outline.empty(); ++probe) {
                const Vec2 corner = screen * (0.5 + Vec2(random.point(0.5)));
                const std::vector<Vec2> triangle{corner, corner + Vec2(random.point(9)),
                                                 corner + Vec2(random.point(9))};
                const Reach reach = area.reach(triangle);
                const Overlap overlap = outline.classify(triangle);
                QVERIFY2(overlap == Overlap::Outside ? !reach.surelyIn : reach.maybeIn, QByteArray::number(seed));
                QVERIFY2(overlap == Overlap::Inside ? !reach.surelyOut : reach.maybeOut, QByteArray::number(seed));

                const Outline::CloseUp closeUp =
                    outline.closeUp(Rect::around(corner, Vec2(probe % 8)), Overlap::Inside);
                const Vec2 spot = corner + Vec2(random.point(probe % 8));
                const bool fenced = closeUp.fence && glm::dot(closeUp.fence->normal, spot) < closeUp.fence->offset;
                QVERIFY2(!(fenced || closeUp.overlap == Overlap::Outside) || area.reach(spot).maybeOut,
                         QByteArray::number(seed));
                QVERIFY2(!((closeUp.exact && !fenced) || closeUp.overlap == Overlap::Inside) ||
                             area.reach(spot).maybeIn,
                         QByteArray::number(seed));

                const glm::ivec2 pixel(corner);
                const Reach centre = area.reach(Vec2(pixel) + 0.5);
                const auto holds = [&](const Outline::Span& span) {
                    return pixel.x >= span.begin && pixel.x < span.end;
                };
                QVERIFY2(std::ranges::any_of(outline.spans(pixel.y), holds) ? centre.maybeIn : centre.maybeOut,
                         QByteArray::number(seed));
            }
        }
        QCOMPARE_GT(withArea, rounds(4000));
    }

    void clicksAgree() {
        std::size_t hitCount = 0;
        std::size_t nearMissCount = 0;
        for (int seed = 0; seed < rounds(100); ++seed) {
            Trial trial(seed, false);
            const BruteForce bruteForce = trial.bruteForce();
            for (int click = 0; click < 40; ++click) {
                const Vec2 point = trial.view.size() * (0.5 + Vec2(trial.random.point(click % 2 == 0 ? 0.45 : 0.15)));
                const double tolerance = std::array{0.0, 4.0, 20.0}[click % 3];
                const std::vector<Hit> hits =
                    pick(trial.document.index(), {trial.view, point, tolerance, trial.section});
                const std::map<NodeId, double> expected = bruteForce.hits(point, tolerance);
                const QByteArray where = QString("seed %1, click %2").arg(seed).arg(click).toUtf8();
                if (expected.empty() && tolerance > 0) {
                    const Expected miss = bruteForce.nearMiss(point, tolerance);
                    QVERIFY2(hits.empty() ? miss.must.empty() : hits.size() == 1 && miss.may.contains(hits[0].object),
                             where);
                    nearMissCount += hits.size();
                    continue;
                }
                QVERIFY2(hits.size() == expected.size(), where);
                for (std::size_t i = 0; i < hits.size(); ++i) {
                    QVERIFY2(expected.contains(hits[i].object), where);
                    QVERIFY2(std::abs(hits[i].distance - expected.at(hits[i].object)) < 1e-5, where);
                    QVERIFY2(i == 0 || hits[i].distance > hits[i - 1].distance - 1e-7, where);
                }
                hitCount += hits.size();
            }
        }
        QVERIFY(hitCount > 1000);
        QVERIFY(nearMissCount > 50);
    }

    void clicksOnMarkersAgree() {
        std::size_t hitCount = 0;
        for (int seed = 0; seed < rounds(100); ++seed) {
            Trial trial(seed, true);
            const BruteForce bruteForce = trial.bruteForce();
            for (int click = 0; click < 20; ++click) {
                const Vec2 point = trial.view.size() * (0.5 + Vec2(trial.random.point(0.45)));
                NodeSet met;
                for (const Hit& hit : pickMarkers(trial.document.scene(), {trial.view, point, 11, trial.section})) {
                    met.insert(hit.object);
                }
                QVERIFY2(bruteForce.markersAt(point, 11).allows(met), QByteArray::number(seed));
                hitCount += met.size();
            }
        }
        QVERIFY(hitCount > 200);
    }

    void clicksOnFacesAgree() {
        std::size_t hitCount = 0;
        std::size_t nearMissCount = 0;
        for (int seed = 0; seed < rounds(50); ++seed) {
            Trial trial(seed, false);
            const SceneIndex& index = trial.document.index();
            const BruteForce bruteForce = trial.bruteForce().byFaces();
            for (int click = 0; click < 40; ++click) {
                const Vec2 point = trial.view.size() * (0.5 + Vec2(trial.random.point(0.3)));
                const auto hit = pickFace(index, {trial.view, point, 20, trial.section}, index.scene().selectable());
                const NodeId id = hit ? BruteForce::idOfFace(hit->object, hit->face) : none;
                const std::map<NodeId, double> expected = bruteForce.hits(point, 0);
                const QByteArray where = QString("seed %1, click %2").arg(seed).arg(click).toUtf8();
                if (expected.empty()) {
                    const Expected miss = bruteForce.nearMiss(point, 20);
                    QVERIFY2(hit ? miss.may.contains(id) : miss.must.empty(), where);
                    nearMissCount += hit ? 1 : 0;
                } else {
                    QVERIFY2(expected.contains(id), where);
                    QVERIFY2(expected.at(id) < std::ranges::min(expected | std::views::values) + 1e-5, where);
                    ++hitCount;
                }
            }
        }
        QVERIFY(hitCount > 300);
        QVERIFY(nearMissCount > 50);
    }
};

QTEST_GUILESS_MAIN(BruteForceTest)
#include "brute_force_test.moc"
