#include "core/base/error.h"
#include "core/document/document.h"
#include "core/mesh/vertices.h"
#include "core/operations/unseen.h"
#include "core/scene/measure.h"
#include "core/spatial/visibility/visibility.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/awkward.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

Vec3 anyDirection(Random& random) {
    for (;;) {
        if (const Vec3 point = random.point(1); glm::length(point) < 1 && glm::length(point) > 0.01) {
            return glm::normalize(point);
        }
    }
}

/// A scene's triangles in a list, and a ray test of its own that tries them all.
class Soup {
public:
    using Triangle = std::array<Vec3, 3>;

    explicit Soup(const Scene& scene) {
        for (const NodeId id : scene.objects()) {
            const MeshData& mesh = scene.geometry(id).data();
            Piece& piece = pieces_[id];
            piece.centre = scene.world(id).translation;
            for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
                piece.triangles.resize(i / 3 + 1);
                const Vec3 corner = piece.triangles.back()[i % 3] = scene.world(id) * mesh.corner(i);
                piece.radius = std::max(piece.radius, glm::distance(corner, piece.centre));
            }
        }
    }

    /// To the first surface. `direction` has length one.
    [[nodiscard]] double distance(const Vec3& origin, const Vec3& direction) const {
        double nearest = infinity;
        for (const auto& [id, piece] : pieces_) {
            if (glm::length(glm::cross(piece.centre - origin, direction)) > piece.radius) {
                continue;
            }
            for (const Triangle& corners : piece.triangles) {
                const Vec3 a = corners[0] - origin;
                const Vec3 b = corners[1] - origin;
                const Vec3 c = corners[2] - origin;
                const Vec3 sides = direction * Mat3(glm::cross(a, b), glm::cross(b, c), glm::cross(c, a));
                if (sides.x * sides.y > 0 && sides.y * sides.z > 0) {
                    const double t = glm::dot(a, glm::cross(b, c)) / (sides.x + sides.y + sides.z);
                    nearest = t > 1e-6 ? std::min(nearest, t) : nearest;
                }
            }
        }
        return nearest;
    }

    /// The largest share of all directions that is free from one of 24 points of the object.
    [[nodiscard]] double mostSky(NodeId object, Random& random) const {
        constexpr int rays = 300;
        const std::vector<Triangle>& triangles = pieces_.at(object).triangles;
        int most = 0;
        for (int spot = 0; spot < 24; ++spot) {
            const auto& [a, b, c] = triangles[spot * triangles.size() / 24];
            const Vec3 onEdge = glm::mix(a, b, random.between(0, 1));
            const Vec3 point = glm::mix(onEdge, c, random.between(0, 1));
            int free = 0;
            for (int ray = 0; ray < rays; ++ray) {
                free += distance(point, anyDirection(random)) == infinity ? 1 : 0;
            }
            most = std::max(most, free);
        }
        return static_cast<double>(most) / rays;
    }

private:
    struct Piece {
        std::vector<Triangle> triangles;
        Vec3 centre{0.0};
        double radius = 0;
    };

    std::map<NodeId, Piece> pieces_;
};

/// A closed case, one with a hatch and one with a slit, all of side 2 in a row. Each has turned and mirrored instances
/// of a ring and a bar inside, and some stick out.
SceneData machine(Random& random, const Vec3& centre) {
    SceneData data;
    const std::array parts{data.meshIds[addObject(data, "Ring", ringMesh(0.25, 0.08, 8, 4), Affine::translate(centre))],
                           data.meshIds[addObject(data, "Bar", boxMesh({0.5, 0.1, 0.2}), Affine::translate(centre))]};
    for (const int number : {0, 1, 2}) {
        const Affine place = Affine::translate(centre + Vec3(2.5 * number, 0, 0));
        MeshData shell = boxMesh(Vec3(2.0));
        if (number == 1) {
            shell.indices.resize(33);
            shell.parts[0].count = 33;
        } else if (number == 2) {
            shell.positions.emplace_back(-1, 0.95, 1);
            shell.indices.back() = 8;
        }
        addObject(data, "Case", shell, place);
        addObject(data, "Core", ballMesh(0.3, 8, 6), place * Affine::translate(random.point(0.5)));
        for (int i = 0; i < 6; ++i) {
            const Mat3 turn = random.rotation() * (i % 3 == 0 ? -1.0 : 1.0);
            data.add(Node{"Part", none, place * Affine{turn, random.point(i < 4 ? 0.6 : 1.2)}, parts[i % 2]});
        }
    }
    return data;
}

NodeSet buriedOf(const SceneData& data) {
    Progress progress;
    const SceneIndex index{Scene(data)};
    return buriedAmong(index.scene().nodes(), index, progress);
}

FaceSet unseenOf(const SceneData& data, const std::vector<Vec3>& viewpoints = {}) {
    Progress progress;
    const SceneIndex index{Scene(data)};
    return unseenFaces(index, index.scene().nodes(), viewpoints, progress);
}

Scene withoutUnseen(const SceneData& data, const std::vector<Vec3>& viewpoints = {}) {
    Progress progress;
    Document document{SceneIndex(Scene(data))};
    document.apply(
        op::RemoveUnseen{viewpoints}.run({document.index(), document.scene().nodes(), progress, document.faces()}));
    return document.scene();
}

enum : NodeId { Case, Content };
SceneData caseWithContent() {
    SceneData data;
    addObject(data, "Case", boxMesh(Vec3(1.0)));
    addObject(data, "Content", boxMesh(Vec3(0.5)));
    return data;
}

} // namespace

class SightTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyWhatIsShutInIsBuriedOnASiteOfAnySize() {
        for (const double metres : {10.0, 1e3, 1e5}) {
            SceneData data = cratesOnASite(metres);
            addObject(data, "Washer", boxMesh(Vec3(0.001)), Affine::translate({2, -0.4995, 0}));
            addObject(data, "Stray", boxMesh(Vec3(0.5)), Affine::translate({1e7, 0, 0}));
            QVERIFY(buriedOf(data) == NodeSet{1});
        }
    }

    void buriedAgreesWithTheSkyThatIsSeen() {
        std::size_t open = 0;
        std::size_t shut = 0;
        for (int seed = 0; seed < 4; ++seed) {
            Random random(seed);
            const SceneData data = machine(random, seed == 1 ? Vec3(4.5e5, 120, -5.4e6) : Vec3(0.0));
            const NodeSet buried = buriedOf(data);
            const Soup soup{Scene(data)};
            for (NodeId id = 0; id < data.size(); ++id) {
                double sky = soup.mostSky(id, random);
                for (int again = 0; again < 20 && sky == 0 && !buried.contains(id); ++again) { // little of it may show
                    sky = soup.mostSky(id, random);
                }
                const bool right = buried.contains(id) ? sky < 0.03 : sky > 0;
                QVERIFY2(right, qPrintable(QString("seed %1, object %2, sky %3").arg(seed).arg(id).arg(sky)));
                open += sky >= 0.03 ? 1 : 0;
                shut += sky == 0 ? 1 : 0;
            }
        }
        QVERIFY(open > 30 && shut > 20);
    }

    void aTipThatSticksOutIsSeen() {
        SceneData data = caseWithContent();
        MeshData spike = ballMesh(0.4, 64, 64);
        spike.positions[2000] *= 0.503F / maxComponent(magnitudes(spike.positions[2000]));
        const NodeId id = addObject(data, "Spike", spike);
        QVERIFY(!buriedOf(data).contains(id));
        QVERIFY(unseenOf(data).of(id).size() < Scene(data).geometry(id).triangleCount());
    }

    void whatHides_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<bool>("buried");
        QTest::addColumn<bool>("unseen");
        QTest::newRow("opaque") << "opaque" << true << true;
        QTest::newRow("glass") << "glass" << false << false;
        QTest::newRow("a mask") << "mask" << false << false;
        QTest::newRow("hidden") << "hidden" << false << false;
        QTest::newRow("one-sided") << "one-sided" << true << true;
        QTest::newRow("one-sided and mirrored") << "one-sided mirrored" << true << true;
        QTest::newRow("inside out") << "inward" << true << true;
        QTest::newRow("one-sided and inside out") << "one-sided inward" << true << false;
    }

    void whatHides() {
        QFETCH(QString, kind);
        QFETCH(bool, buried);
        QFETCH(bool, unseen);
        SceneData data = caseWithContent();
        Material& material = data.materials[Case];
        material.alphaMode = kind == "glass" ? AlphaMode::Blend : kind == "mask" ? AlphaMode::Mask : AlphaMode::Opaque;
        material.colour.a = 0.3F;
        material.sides = kind.contains("one-sided") ? Sides::One : Sides::Two;
        data.flags[Case] = kind == "hidden" ? hiddenFlag : 0;
        data.locals[Case] = Affine::scale({kind.contains("mirrored") ? -1 : 1, 1, 1});
        if (kind.contains("inward")) {
            MeshData mesh = boxMesh(Vec3(1.0));
            std::ranges::reverse(mesh.indices);
            data.meshes[Case].geometry = makeGeometry(mesh);
        }
        QVERIFY(buriedOf(data) == (buried ? NodeSet{Content} : NodeSet()));
        QVERIFY(unseenOf(data) == FaceSet::allOf(Scene(data), unseen ? NodeSet{Content} : NodeSet()));
    }

    void surfacesInOnePlaceAreAllSeen() {
        SceneData data = overlappingBalls(30);
        addObject(data, "Copy", ballMesh(1));
        QVERIFY(buriedOf(data).empty());
        QVERIFY(unseenOf(data).empty());
    }

    void raysMeetWhatTheyMetBefore_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<Vec3>("centre");
        QTest::addColumn<std::vector<Vec3>>("viewpoints");
        QTest::newRow("from outside") << 1 << Vec3(0.0) << std::vector<Vec3>();
        QTest::newRow("far from the origin") << 2 << Vec3(4.5e5, 120, -5.4e6) << std::vector<Vec3>();
        QTest::newRow("from one side") << 3 << Vec3(0.0) << std::vector<Vec3>{{2, 1, 3}};
        QTest::newRow("from inside and behind") << 4 << Vec3(0.0) << std::vector<Vec3>{{0.9, 0.9, 0.9}, {3, 0, -2}};
    }

    void raysMeetWhatTheyMetBefore() {
        QFETCH(int, seed);
        QFETCH(Vec3, centre);
        QFETCH(std::vector<Vec3>, viewpoints);
        Random random(seed);
        const SceneData data = machine(random, centre);
        const Scene scene(data);
        const Scene light = withoutUnseen(data, viewpoints);
        QVERIFY(countTriangles(light, light.nodes()) < countTriangles(scene, scene.nodes()) * 0.85);

        const Soup before(scene);
        const Soup after(light);
        int differing = 0;
        for (int hits = 0; hits < 40'000;) {
            const Vec3 direction = anyDirection(random);
            const Vec3 origin = viewpoints.empty() ? centre + Vec3(2.5, 0, 0) + random.point(4) - direction * 20.0
                                                   : viewpoints[random.below(viewpoints.size())];
            if (const double distance = before.distance(origin, direction); distance < infinity) {
                ++hits;
                differing += std::abs(after.distance(origin, direction) - distance) > 1e-6 ? 1 : 0;
            }
        }
        QVERIFY2(differing < 4, qPrintable(QString::number(differing)));
    }

    void instancesGoOnSharing() {
        // Each instance has a box in a box, and the first shows only its top over a pit.
        MeshData nested = boxMesh(Vec3(1.0));
        append(nested, boxMesh(Vec3(0.5)));
        SceneData data;
        const NodeId sunk = addObject(data, "Sunk", nested, Affine::translate({0, 1, 0}));
        const NodeId free = data.add(Node{"Free", none, Affine::translate({5, 0, 0}), data.meshIds[sunk]});
        const NodeId shutIn = data.add(Node{"Shut in", none, Affine::translate({0, -0.4, 0}), data.meshIds[sunk]});
        addObject(data, "Pit", boxMesh(Vec3(2.0)));
        const Scene light = withoutUnseen(data);
        QVERIFY(light.meshId(sunk) == light.meshId(free) && !light.nodes().contains(shutIn));
        QCOMPARE(light.geometry(sunk).triangleCount(), 12U);
    }

    void aViewpointSeesOneSide() {
        const SceneData data = caseWithContent();
        QCOMPARE(unseenOf(data, {{0, 0, 5}}).of(Case).size(), 10U);
        QCOMPARE(unseenOf(data, {{0, 0, 5}, {5, 5, 0}}).of(Case).size(), 6U);
        QCOMPARE(unseenOf(data, {{0, 0, 0.4}}).of(Content).size(), 10U);
    }

    void onlyTheObjectsThatAreActedOnHide() {
        Progress progress;
        QVERIFY(unseenFaces(SceneIndex(Scene(caseWithContent())), {Content}, {}, progress).empty());
    }

    void linesStay() {
        MeshData wired = boxMesh(Vec3(0.5));
        wired.indices.insert(wired.indices.end(), {0, 7});
        wired.closePart(Primitive::Lines);
        SceneData data = caseWithContent();
        const NodeId id = addObject(data, "Wired", wired);
        const Scene light = withoutUnseen(data);
        QVERIFY(light.geometry(id).triangleCount() == 0 && light.geometry(id).primitiveCount() == 1);
    }

    void anySceneGivesTheSameAnswerTwice() {
        for (int seed = 0; seed < 3; ++seed) {
            Random random(seed);
            const SceneData data = randomScene(random, 36);
            const FaceSet faces = unseenOf(data);
            QVERIFY(faces == unseenOf(data) && buriedOf(data) == buriedOf(data));
            QVERIFY((faces.objects() - Scene(data).shown()).empty());
        }
        QVERIFY(unseenOf({}).empty() && buriedOf({}).empty());
    }

    void bothCanBeCancelled() {
        const SceneIndex index{Scene(caseWithContent())};
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = buriedAmong(index.scene().nodes(), index, progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = unseenFaces(index, index.scene().nodes(), {}, progress));
    }

    void viewpointsAreWrittenAsTheyAreRead() {
        const OperationKind& kind = *operationNamed(u"remove-unseen");
        QCOMPARE(Operation(kind, QStringView()).words(), "remove-unseen");
        QCOMPARE(Operation(kind, QStringView(u"0,1600mm,0  -4,1.5,2")).words(), "remove-unseen \"0,1.6,0 -4,1.5,2\"");
        for (const QStringView wrong : {u"1,2", u"1,2,3 here", u"1,2,1e30"}) {
            QVERIFY_THROWS_EXCEPTION(Error, Operation(kind, wrong));
        }
    }
};

QTEST_GUILESS_MAIN(SightTest)
#include "visibility_test.moc"
