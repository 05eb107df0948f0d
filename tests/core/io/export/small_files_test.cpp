#include "core/io/import/load.h"
#include "core/mesh/vertices.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "tests/support/exporting.h"
#include "tests/support/images.h"
#include "tests/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"
#include "tests/support/surfaces.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A scene, and what comes back of it through a file.
struct Trip {
    Trip(const SceneData& data, const ExportOptions& options, const QString& name = "out.gltf") : source(data) {
        Progress progress;
        notes = exportNodes(source, source.nodes(), scratch.path(name), options, progress);
        bytes = scratch.get(name);
        copy = Scene(load(scratch.path(name), {}, progress).scene);
    }
    [[nodiscard]] QJsonArray list(const char* key) const { return QJsonDocument::fromJson(bytes)[key].toArray(); }
    [[nodiscard]] NodeId twinOf(NodeId id) const { return copy.order()[source.position(id)]; }

    Scratch scratch;
    Scene source;
    QStringList notes;
    QByteArray bytes;
    Scene copy;
};

/// A line for each object: its path, its properties and where its middle is, to the millimetre. Sorted.
QStringList inventory(const Scene& scene) {
    QStringList lines;
    for (const NodeId object : scene.objects()) {
        std::string line;
        for (const NodeId id : pathTo(scene, object)) {
            line += '/' + scene.name(id);
        }
        for (const Property& property : scene.properties(object)) {
            line += ' ' + std::string(property.key) + '=' + std::string(property.value);
        }
        const Box box = tightBounds(scene, {object});
        for (const Vec3& point : {box.min, box.max, scene.world(object).translation}) {
            for (int axis = 0; axis < 3; ++axis) {
                line += ' ' + std::to_string(std::lround(point[axis] * 1000));
            }
        }
        lines.append(QString::fromStdString(line));
    }
    lines.sort();
    return lines;
}

/// Over the corners of the first, the furthest that one is from all corners of the second that look about the same.
double furthestCorner(const MeshData& mesh, const MeshData& other) {
    double most = 0;
    for (const std::uint32_t a : mesh.indices) {
        double least = infinity;
        for (std::size_t b = 0; b < other.positions.size(); ++b) {
            const auto within = [&](const auto& these, const auto& those, double limit) {
                return these.empty() || (!those.empty() && glm::distance(these[a], those[b]) < limit);
            };
            if (within(mesh.normals, other.normals, 0.025) && within(mesh.tangents, other.tangents, 0.025) &&
                within(mesh.uvs[0], other.uvs[0], 5e-5) &&
                (mesh.colours.empty() || mesh.colours[a] == other.colours.at(b))) {
                least = std::min<double>(least, glm::distance(mesh.positions[a], other.positions[b]));
            }
        }
        most = std::max(most, least);
    }
    return most;
}

MeshData dressedRing(double radius, const Vec3& place = Vec3(0.0)) {
    MeshData mesh = ringMesh(radius, radius / 3, 40, 20);
    computeNormals(mesh);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        mesh.uvs[0].emplace_back(glm::vec2(mesh.positions[i]) / static_cast<float>(radius));
        mesh.colours.emplace_back(glm::vec4((mesh.normals[i] + 1.0F) * 30000.0F, 0xffff));
        mesh.tangents.emplace_back(perpendicularTo(mesh.normals[i]), mesh.positions[i].x < 0 ? -1 : 1);
    }
    transform(mesh, Affine::translate(place));
    return mesh;
}

/// A hall with two racks of 20 bolts each, one of them mirrored, and a lamp.
SceneData hall() {
    SceneData data;
    const NodeId top = data.add(Node{"Hall", none, Affine::scale(Vec3(0.5))});
    const NodeId lamp = addObject(data, "Lamp", boxMesh({1, 2, 3}), {}, top);
    Random random(5);
    for (const std::string name : {"Left", "Right"}) {
        const NodeId rack = data.add(Node{name, top, {random.rotation(), random.point(9)}});
        for (int i = 0; i < 20; ++i) {
            const Affine local =
                Affine{random.rotation(), random.point(9)} * Affine::scale({i == 7 ? -1 : 1, i % 2 + 1, 1});
            data.add(Node{name + " bolt " + std::to_string(i), rack, local, data.meshIds[lamp], 0,
                          makeProperties({{"Batch", std::to_string(i)}})});
        }
    }
    return data;
}

SceneData textured(const QByteArray& file, Material::Slot slot = Material::BaseColour) {
    SceneData data;
    addObject(data, "Sign", sheetMesh(1));
    data.materials.writable()[0].textures[slot].image = std::make_shared<const Image>("Picture", file);
    return data;
}

} // namespace

class SmallFilesTest : public QObject {
    Q_OBJECT

    static void addCompressions() {
        QTest::addColumn<Compression>("compression");
        QTest::newRow("meshopt") << Compression::Meshopt;
        QTest::newRow("draco") << Compression::Draco;
    }

private Q_SLOTS:
    void compressionKeepsTheScene_data() { addCompressions(); }
    void compressionKeepsTheScene() {
        QFETCH(Compression, compression);
        for (const char* name : {"out.glb", "out.gltf"}) {
            const Trip plain(dressedShowroom(), {}, name);
            const Trip small(dressedShowroom(), {.compression = compression}, name);
            QCOMPARE(inventory(small.copy), inventory(plain.copy));
            QCOMPARE(small.copy.usedMeshes().size(), plain.copy.usedMeshes().size());
            for (const NodeId id : plain.copy.objects()) {
                QVERIFY(small.copy.local(id) == plain.copy.local(id));
                QCOMPARE(small.copy.geometry(id).primitiveCount(), plain.copy.geometry(id).primitiveCount());
                QVERIFY(small.copy.material(small.copy.mesh(id).materials[0]) ==
                        plain.copy.material(plain.copy.mesh(id).materials[0]));
            }
        }
    }

    void compressionMovesLittle_data() { addCompressions(); }
    void compressionMovesLittle() {
        QFETCH(Compression, compression);
        for (const auto& [radius, scale, away] :
             {std::tuple(1e-3, 1.0, 0.0), {300, 1e-3, 0}, {30, 1, 0}, {1, 100, 0}, {3000, 1, 0}, {0.1, 1, 900}}) {
            SceneData data;
            addObject(data, "Ring", dressedRing(radius, Vec3(away)), Affine::scale(Vec3(scale)));
            const Trip trip(data, {.compression = compression}, "out.glb");
            const Geometry& before = trip.source.geometry(0);
            const MeshData& after = trip.copy.geometry(0).data();
            const double allowed = std::min(1e-4 / scale, maxComponent(before.bounds().size()) / 8192);
            QCOMPARE_LE(furthestCorner(before.data(), after), allowed);
            QCOMPARE_LE(furthestCorner(after, before.data()), allowed);
            QCOMPARE(after.indices.size(), before.data().indices.size());
            QCOMPARE_LT(trip.bytes.size(),
                        Trip(data, {}, "out.glb").bytes.size() * (radius < 1000 && away == 0 ? 0.45 : 0.6));
        }
    }

    void compressionTakesAwkwardMeshes_data() { addCompressions(); }
    void compressionTakesAwkwardMeshes() {
        QFETCH(Compression, compression);
        MeshData speck = sheetMesh(1);
        std::ranges::fill(speck.positions, glm::vec3(2));
        SceneData data;
        const NodeId top = data.add(Node{"All"});
        addObject(data, "Speck", speck, {}, top);
        addObject(data, "Flattened", boxMesh(Vec3(1.0)), Affine::scale(Vec3(0.0)), top);
        addObject(data, "Wide indices", sheetMesh(1, 260, 260), {}, top);
        const Trip trip(data, {.compression = compression});
        QCOMPARE(inventory(trip.copy), inventory(trip.source));
        QCOMPARE(countTriangles(trip.copy, trip.copy.nodes()), countTriangles(trip.source, trip.source.nodes()));
    }

    void instancesKeepNamesPropertiesAndGroups() {
        const Trip trip(hall(), optionsFor(ExportPreset::Web));
        QCOMPARE(trip.list("nodes").size(), 2 + 2 * 3); // each rack has its instances, and the mirrored bolt
        QCOMPARE(inventory(trip.copy), inventory(trip.source));
        QCOMPARE(trip.copy.nodes().size(), trip.source.nodes().size());
        QCOMPARE(trip.copy.usedMeshes().size(), 1U);
        QVERIFY(!Trip(hall(), {.properties = false, .gpuInstances = true}).bytes.contains("Batch"));
    }

    void aGameEngineGetsScaleOneWithPivotsAndInstances() {
        for (const SceneData& data : {showroom(), hall()}) {
            const Trip trip(data, optionsFor(ExportPreset::Game));
            for (const QJsonValue node : trip.list("nodes")) {
                QVERIFY(node["scale"].isUndefined() && node["extras"]["lariat:helper"].isUndefined());
            }
            QCOMPARE(inventory(trip.copy), inventory(Trip(data, {}).copy));
        }
        const Trip trip(hall(), optionsFor(ExportPreset::Game));
        QCOMPARE_LE(trip.list("meshes").size(), 4); // two sizes, and the mirrored ones
        for (const QJsonValue material : trip.list("materials")) {
            QVERIFY(!material["doubleSided"].toBool()); // they all still face out
        }
    }

    void texturesAreAveragedDown() {
        std::vector<std::uint8_t> stripes;
        for (int i = 0; i < 64 * 32; ++i) { // white, black, and twice a red hole
            const std::array<glm::u8vec4, 4> pixels{glm::u8vec4(255), {0, 0, 0, 255}, {255, 0, 0, 0}, {255, 0, 0, 0}};
            stripes.insert(stripes.end(), &pixels[i % 4].x, &pixels[i % 4].x + 4);
        }
        const QByteArray file = Image::encodePng({64, 32}, stripes);
        for (const auto& [slot, mean] :
             {std::pair(Material::BaseColour, glm::vec4(188, 188, 188, 128)), {Material::Normal, {191, 64, 64, 128}}}) {
            const Trip trip(textured(file, slot), {.textureSize = 16});
            const Image& image = *trip.copy.material(trip.copy.mesh(0).materials[0]).textures[slot].image;
            const std::vector<std::uint8_t> pixels = image.pixels();
            QCOMPARE(image.size(), glm::ivec2(16, 8));
            QCOMPARE_LT(glm::distance(glm::vec4(pixels[0], pixels[1], pixels[2], pixels[3]), mean), 2);
        }
        const Trip within(textured(file), {.textureSize = 64});
        QCOMPARE(within.copy.material(within.copy.mesh(0).materials[0]).textures[0].image->bytes(), file);
        const Trip webp(textured(webpFile()), {.textureSize = 1});
        const Image& image = *webp.copy.material(webp.copy.mesh(0).materials[0]).textures[0].image;
        QVERIFY(image.isWebp() && image.size() == glm::ivec2(1));
        QVERIFY(Trip(textured(undecodablePng()), {.textureSize = 4})
                    .notes.join(' ')
                    .contains("\"Picture\" keeps its size"));
    }

    void eachGroupGetsAFile_data() {
        QTest::addColumn<NodeSet>("nodes");
        QTest::addColumn<NodeSet>("selection");
        QTest::addColumn<QString>("files");
        const Scene scene(hall());
        const NodeSet left = withDescendants(scene, {2});
        const NodeSet racks = withDescendants(scene, {2, 23});
        QTest::newRow("one selected group") << left << left << "Left.glb:20";
        QTest::newRow("two") << racks << racks << "Left.glb:20 Right.glb:20";
        QTest::newRow("all") << scene.nodes() << scene.nodes() << "Lamp.glb:1 Left.glb:20 Right.glb:20";
        QTest::newRow("no selection") << scene.nodes() << NodeSet() << "Lamp.glb:1 Left.glb:20 Right.glb:20";
        QTest::newRow("some objects of each") << NodeSet{3, 4, 24} << NodeSet{3, 4, 24} << "Left.glb:2 Right.glb:1";
    }
    void eachGroupGetsAFile() {
        QFETCH(NodeSet, nodes);
        QFETCH(NodeSet, selection);
        const Scene scene(hall());
        const Scratch scratch;
        Progress progress;
        writePlan(scene,
                  planExportEach(scene, nodes, scratch.path("."), "glb", {}, groupsForFiles(scene, nodes, selection)),
                  {}, progress);
        QStringList files;
        for (const QString& name : scratch.entries()) {
            files.append(name + ':' +
                         QString::number(Scene(load(scratch.path(name), {}, progress).scene).objects().size()));
        }
        QTEST(files.join(' '), "files");
    }

    void theSizeIsKnownBeforehand() {
        const Scene scene(dressedShowroom());
        const ExportOptions options = optionsFor(ExportPreset::Web);
        Progress progress;
        for (const QString& format : meshExtensions()) {
            const Scratch scratch;
            const ExportPlan plan = planExportEach(scene, {1, 3}, scratch.path("."), format);
            const QString path = scratch.path("all." + format);
            qsizetype told = tryExport(scene, planExport(scene, scene.nodes(), path), options, progress).bytes +
                             tryExport(scene, plan, options, progress).bytes;
            QCOMPARE(scratch.entries(), QStringList());
            exportNodes(scene, scene.nodes(), path, options, progress);
            writePlan(scene, plan, options, progress);
            for (const QString& name : scratch.entries()) {
                told -= scratch.get(name).size();
            }
            QCOMPARE(told, 0);
        }
    }
};

QTEST_GUILESS_MAIN(SmallFilesTest)
#include "small_files_test.moc"
