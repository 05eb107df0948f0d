#include "core/mesh/vertices.h"
#include "core/operations/faces.h"
#include "core/select/faces/select_faces.h"
#include "core/select/faces/spreading.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"
#include "tests/support/surfaces.h"

#include <QTest>

#include <set>

namespace lariat::test {
namespace {

using Corners = std::array<Vec3, 3>;

Corners cornersOf(const Scene& scene, NodeId object, std::uint32_t first) {
    const MeshData& mesh = scene.geometry(object).data();
    const Affine& world = scene.world(object);
    return {world * mesh.corner(first), world * mesh.corner(first + 1), world * mesh.corner(first + 2)};
}

Vec3 normalOf(const Corners& corners) {
    return glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

std::ptrdiff_t sharedCorners(const Corners& a, const Corners& b) {
    return std::ranges::count_if(a, [&](const Vec3& corner) { return std::ranges::count(b, corner) > 0; });
}

/// A stretched ring and box in one mesh, with no vertex shared, and the right way round unless it is in `turned`.
SceneData looseTriangles(Random& random, const IdSet& turned) {
    MeshData mesh;
    for (const MeshData& shape : {ringMesh(3, 1, 12, 7, 4), boxMesh(Vec3(1.0))}) {
        for (std::uint32_t index = 0; index < shape.indices.size(); ++index) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.emplace_back(glm::round(shape.corner(index) * 4096.0) / 4096.0); // closes the seam
        }
        mesh.closePart(Primitive::Triangles);
    }
    for (const FaceId face : turned) {
        std::swap(mesh.indices[3 * face], mesh.indices[3 * face + 1]);
    }
    SceneData scene;
    addObject(scene, "Shapes", mesh, Affine{random.rotation()} * Affine::scale(glm::abs(random.point(1)) + 0.5));
    return scene;
}

IdSet someBelow(Random& random, std::size_t limit, double share) {
    IdSet some;
    for (std::uint32_t id = 0; id < limit; ++id) {
        if (random.chance(share)) {
            some.insert(id);
        }
    }
    return some;
}

/// `from` and each of `count` faces that `joins(member, other)` holds for.
IdSet oneStep(const IdSet& from, FaceId count, const std::function<bool(FaceId, FaceId)>& joins) {
    IdSet reached = from;
    for (FaceId other = 0; other < count; ++other) {
        if (std::ranges::any_of(from, [&](FaceId member) { return joins(member, other); })) {
            reached.insert(other);
        }
    }
    return reached;
}

IdSet allSteps(IdSet from, FaceId count, const std::function<bool(FaceId, FaceId)>& joins) {
    for (IdSet before; before != from;) {
        before = std::exchange(from, oneStep(from, count, joins));
    }
    return from;
}

/// A primitive in the world, and how it looks.
struct Drawn {
    std::vector<double> numbers; ///< the place and the texture coordinates of each corner
    MaterialId material;

    bool operator==(const Drawn&) const = default;
    bool operator<(const Drawn& other) const {
        return std::tie(numbers, material) < std::tie(other.numbers, other.material);
    }
};
using Drawing = std::multiset<Drawn>;

enum class Fate { Same, Gone, Flipped, Painted };

/// The primitives of `objects`, of which those among `faces` have met one fate, and the others another.
Drawing drawingOf(const Scene& scene, const NodeSet& objects, const FaceSet& faces = {}, Fate ofFaces = Fate::Same,
                  Fate ofOthers = Fate::Same) {
    Drawing drawing;
    for (const NodeId id : objects) {
        const MeshData& mesh = scene.geometry(id).data();
        for (const std::uint32_t first : mesh.primitives()) {
            const Part& part = mesh.parts[mesh.partAt(first)];
            const bool chosen = part.corners() == 3 && faces.of(id).ids().contains(first / 3);
            const Fate fate = chosen ? ofFaces : ofOthers;
            Drawn drawn{{}, fate == Fate::Painted ? 1 : scene.mesh(id).materials[mesh.partAt(first)]};
            for (std::uint32_t corner = 0; corner < part.corners(); ++corner) {
                const std::uint32_t index = first + (fate == Fate::Flipped ? (3 - corner) % 3 : corner);
                const Vec3 place = scene.world(id) * mesh.corner(index);
                const Vec2 uv = mesh.uvs[0].empty() ? Vec2(0.0) : Vec2(mesh.uvs[0][mesh.indices[index]]);
                drawn.numbers.insert(drawn.numbers.end(), {place.x, place.y, place.z, uv.x, uv.y});
            }
            if (fate != Fate::Gone) {
                drawing.insert(std::move(drawn));
            }
        }
    }
    return drawing;
}

FaceSet randomFaces(Random& random, const Scene& scene) {
    std::vector<FaceSet::Entry> entries;
    const FaceSet all = FaceSet::allOf(scene, scene.selectable());
    for (const auto& [object, own] : all.entries()) {
        const double share = std::array{0.0, 0.4, 0.4, 1.0}[random.below(4)];
        entries.push_back({object, MeshFaces(own.ids() & someBelow(random, 64, share))});
    }
    return FaceSet(std::move(entries));
}

/// Four boxes with one mesh, of which the last is locked.
Document fourCopies() {
    SceneData scene;
    addObject(scene, "Box", boxMesh(Vec3(1.0)));
    for (int i = 1; i < 4; ++i) {
        scene.add(Node{"Copy", none, Affine::translate({2 * i, 0, 0}), 0});
    }
    scene.flags.writable()[3] = lockedFlag;
    return Document(SceneIndex(Scene(scene)));
}

FaceSet facesOfFirst(IdSet faces) {
    return FaceSet({{0, MeshFaces(std::move(faces))}});
}

} // namespace

class FacesTest : public QObject {
    Q_OBJECT

    Progress progress_;

private Q_SLOTS:
    void spreadingAgreesWithComparingAllPairs() {
        constexpr FaceId count = 12 * 7 * 2 + 12;
        std::size_t partial = 0;
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const IdSet turned = someBelow(random, count, 0.2);
            const Scene scene(looseTriangles(random, turned));
            const auto shared = [&](FaceId a, FaceId b) {
                return sharedCorners(cornersOf(scene, 0, 3 * a), cornersOf(scene, 0, 3 * b));
            };
            const auto touch = [&](FaceId a, FaceId b) { return shared(a, b) > 0; };
            const IdSet some = someBelow(random, count, seed % 2 == 0 ? 0.03 : 0.95);
            const IdSet all = someBelow(random, count, 1);
            QCOMPARE(grownFaces(scene, facesOfFirst(some), progress_), facesOfFirst(oneStep(some, count, touch)));
            QCOMPARE(shrunkFaces(scene, facesOfFirst(some), progress_),
                     facesOfFirst(all - oneStep(all - some, count, touch)));

            const double degrees = random.between(5, 70);
            const auto within = [&](FaceId a, FaceId b) {
                const double cosine =
                    glm::dot(normalOf(cornersOf(scene, 0, 3 * a)), normalOf(cornersOf(scene, 0, 3 * b)));
                return (turned.contains(a) == turned.contains(b) ? cosine : -cosine) >= std::cos(glm::radians(degrees));
            };
            const FaceId start = random.below(count);
            const IdSet toCrease =
                allSteps({start}, count, [&](FaceId a, FaceId b) { return shared(a, b) == 2 && within(a, b); });
            const IdSet overPlane =
                allSteps({start}, count, [&](FaceId a, FaceId b) { return shared(a, b) == 2 && within(start, b); });
            QCOMPARE(floodedFaces(scene, facesOfFirst({start}), Flood::ToCrease, degrees, progress_),
                     facesOfFirst(toCrease));
            QCOMPARE(floodedFaces(scene, facesOfFirst({start}), Flood::OverPlane, degrees, progress_),
                     facesOfFirst(overPlane));
            partial += toCrease != overPlane && overPlane.size() > 2 ? 1 : 0;
        }
        QVERIFY(partial > 5);
    }

    void aFloodPassesOverAFaceWithoutArea() {
        MeshData mesh; // the second triangle mends a T-junction between the first and the last two
        mesh.positions = {{0, 0, 0}, {2, 0, 0}, {1, -1, 0}, {1, 0, 0}, {1, 1, 0}, {1, 0.5, 1}};
        mesh.indices = {0, 2, 1, 0, 1, 3, 0, 3, 4, 1, 5, 3};
        mesh.closePart(Primitive::Triangles);
        SceneData data;
        addObject(data, "Mended", mesh);
        for (const Flood flood : {Flood::ToCrease, Flood::OverPlane}) {
            QCOMPARE(floodedFaces(Scene(data), facesOfFirst({0}), flood, 5, progress_), facesOfFirst({0, 1, 2}));
        }
    }

    void editsChangeJustTheirFaces_data() {
        QTest::addColumn<int>("number");
        int number = 0;
        for (const char* name : {"delete", "crop", "flip", "paint", "separate"}) {
            QTest::newRow(name) << number++;
        }
    }
    void editsChangeJustTheirFaces() {
        QFETCH(int, number);
        const auto paint = [](const Scene& scene, const FaceSet& faces, Progress& progress) {
            return paintFaces(scene, faces, scene.material(1), progress);
        };
        const auto edit = std::array{deleteFaces, cropToFaces, flipFaces, +paint, separateFaces}.at(number);
        const Fate ofFaces = std::array{Fate::Gone, Fate::Same, Fate::Flipped, Fate::Painted, Fate::Same}.at(number);
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const Scene before(randomScene(random, 30));
            const FaceSet faces = randomFaces(random, before);
            Document document{SceneIndex(before)};
            document.apply(faceSelectionEdit(before, faces, "Select"));
            document.apply(edit(before, faces, progress_));
            const Scene& after = document.scene();

            Drawing expected =
                drawingOf(before, faces.objects(), faces, ofFaces, edit == cropToFaces ? Fate::Gone : Fate::Same);
            expected.merge(drawingOf(before, before.objects() - faces.objects()));
            QVERIFY2(drawingOf(after, after.objects()) == expected, QByteArray::number(seed));

            const Drawing selected = edit == separateFaces
                                         ? drawingOf(after, document.selection())
                                         : drawingOf(after, after.objects(), document.faces(), Fate::Same, Fate::Gone);
            QVERIFY2(selected == drawingOf(before, faces.objects(), faces, ofFaces, Fate::Gone),
                     QByteArray::number(seed));

            goTo(document, faces.empty() ? 0 : 1);
            QVERIFY(drawingOf(document.scene(), document.scene().objects()) == drawingOf(before, before.objects()));
            QCOMPARE(document.faces(), faces);
        }
    }

    void flippingTurnsOnlyTheFacesOwnNormals() {
        MeshData sheet = sheetMesh(2, 3, 3);
        computeNormals(sheet, 30);
        SceneData data;
        addObject(data, "Sheet", sheet);
        Document document{SceneIndex(Scene(data))};
        document.apply(flipFaces(document.scene(), facesOfFirst({4, 5, 9}), progress_));
        const MeshData& mesh = document.scene().geometry(0).data();
        for (std::uint32_t index = 0; index < mesh.indices.size(); ++index) {
            const Vec3 byWinding = glm::normalize(mesh.faceNormal(index - index % 3));
            QVERIFY(glm::distance(Vec3(mesh.normals[mesh.indices[index]]), byWinding) < 1e-6);
        }
    }

    void copiesFollowOnlyIfTheyAreSelected() {
        Document document = fourCopies();
        const Scene& scene = document.scene();
        const auto triangles = [&] {
            return std::array{scene.geometry(0).triangleCount(), scene.geometry(1).triangleCount(),
                              scene.geometry(2).triangleCount(), scene.geometry(3).triangleCount()};
        };
        Edit alone = deleteFaces(scene, facesOfFirst({0, 1}), progress_);
        QCOMPARE(alone.report, "3 copies did not follow, and no longer share the mesh.");
        document.apply(std::move(alone));
        QCOMPARE(triangles(), (std::array<std::size_t, 4>{10, 12, 12, 12}));
        undo(document);

        const FaceSet unlike({{0, MeshFaces({0, 1})}, {1, MeshFaces({7})}});
        Edit together = deleteFaces(scene, withSameInCopies(scene, unlike), progress_);
        QCOMPARE(together.report, "2 copies followed. 1 copy did not follow, and no longer shares the mesh.");
        document.apply(std::move(together));
        QCOMPARE(triangles(), (std::array<std::size_t, 4>{9, 9, 9, 12}));
        QCOMPARE(scene.meshId(0), scene.meshId(2));
    }

    void aCopyThatIsDeletedIsNotSaidToStay() {
        const Document document = fourCopies();
        const FaceSet faces = facesOfFirst({0}) | FaceSet::allOf(document.scene(), {1, 2, 3});
        QCOMPARE(deleteFaces(document.scene(), faces, progress_).report, QString());
    }

    void croppingToAWholeObjectKeepsItsMeshShared() {
        const Document document = fourCopies();
        const Edit edit = cropToFaces(document.scene(), FaceSet::allOf(document.scene(), {1}), progress_);
        QVERIFY(edit.patch.empty());
        QCOMPARE(edit.faces->size(), 12U);
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::FacesTest)
#include "faces_test.moc"
