#include "core/base/error.h"
#include "core/select/pick.h"
#include "core/select/select.h"
#include "tests/core/support/brute_force.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/steps.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// LARIAT_TEST_ROUNDS multiplies the number of seeds, for a longer search.
int rounds(int usual) {
    return usual * std::max(1, qEnvironmentVariableIntValue("LARIAT_TEST_ROUNDS"));
}

QString listOf(const NodeSet& nodes) {
    QString text;
    for (const NodeId id : nodes) {
        text += ' ' + QString::number(id);
    }
    return text;
}

/// A seeded scene, straight after some edits and undos, and a way of looking at it.
struct Trial {
    Trial(int seed, bool fewPixels) : random(seed) {
        const Vec3 centre = seed % 4 == 1 ? Vec3(4.5e5, 120, -5.4e6) : Vec3(0.0);
        document = Document(SceneIndex(Scene(randomScene(random, 36, centre))));
        for (int edit = 0; edit < 12 && seed % 2 == 0; ++edit) {
            try {
                random.chance(0.2) ? undo(document) : document.apply(randomEdit(random, document.scene()));
            } catch (const Error&) {
                continue; // a refused edit changes nothing
            }
        }
        const Vec2 shape = glm::round(Vec2(56, 48) + Vec2(random.point(16)));
        view = View(randomCamera(random, centre), fewPixels ? shape : shape * 17.0);
        if (random.chance(0.35)) {
            const Vec3 middle = centre + random.point(2);
            section = Box::around(middle, glm::abs(random.point(5)) + 1.5);
        }
    }

    [[nodiscard]] BruteForce bruteForce() const {
        return {document.scene().data(), view.camera(), view.size(), section};
    }

    Random random;
    Document document;
    View view;
    std::optional<Box> section;
};

} // namespace

class BruteForceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void regionsAgree_data() {
        QTest::addColumn<SelectOptions>("options");
        for (const auto& [name, rule] : {std::pair("touch", Rule::Touch), {"enclose", Rule::Enclose}}) {
            QTest::addRow("triangles %s", name) << SelectOptions{Mode::Frustum, rule, TestShape::Triangles};
            QTest::addRow("box %s", name) << SelectOptions{Mode::Frustum, rule, TestShape::Box};
            QTest::addRow("sphere %s", name) << SelectOptions{Mode::Frustum, rule, TestShape::Sphere};
            QTest::addRow("centre %s", name) << SelectOptions{Mode::Projected, rule, TestShape::Box, Anchor::Centre};
            QTest::addRow("origin %s", name) << SelectOptions{Mode::Projected, rule, TestShape::Sphere, Anchor::Origin};
            QTest::addRow("visible %s", name) << SelectOptions{Mode::Visible, rule, TestShape::Sphere};
        }
    }

    void regionsAgree() {
        QFETCH(SelectOptions, options);
        std::size_t certain = 0;
        std::size_t uncertain = 0;
        for (int seed = 0; seed < rounds(40); ++seed) {
            Trial trial(seed, options.mode == Mode::Visible || seed % 5 == 0);
            const BruteForce bruteForce = trial.bruteForce();
            options.section = trial.section;
            for (int kind = 0; kind < regionKindCount; ++kind) {
                options.level = trial.random.chance(0.2) ? Level::Model : Level::Object;
                const Region region = randomRegion(trial.random, static_cast<RegionKind>(kind), trial.view.size());
                const Expected expected = bruteForce.select(Area(region, trial.view.size()), options);
                const NodeSet answer = selectInRegion(trial.document.index(), {trial.view, region, options});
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

    void tangledOutlinesAgree() {
        const Vec2 screen(90, 70);
        for (int seed = 0; seed < rounds(5000); ++seed) {
            Random random(seed);
            const Region region = randomRegion(
                random, seed % 2 == 0 ? RegionKind::OnGrid : static_cast<RegionKind>(1 + seed % 5), screen);
            const Outline outline(region, {Vec2(0.0), screen});
            const Area area(region, screen);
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
};

QTEST_GUILESS_MAIN(BruteForceTest)
#include "brute_force_test.moc"
