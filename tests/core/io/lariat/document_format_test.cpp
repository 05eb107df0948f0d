#include "core/io/lariat/format.h"
#include "core/scene/measure.h"
#include "core/select/select.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/document_bytes.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QTest>
#include <QtEndian>

#include <QDirIterator>
#include <zlib.h>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr qsizetype versionAt = 8;
Contents everything() {
    const Camera camera{{1, 2, 30}, {10, 0, -5}, {0, 1, 0}, 35, 0, 0.5, 200};
    const Measurement angle{Measurement::Angle, {{{1, 0, 0}, {0, 0, 3}, {4e6, 2, 0}}}, {3, none, 6}};
    const Section section({{0, -1, -20}, {20, 2, 20}}, {10, -35, 0});
    SceneData scene = showroom();
    scene.views = {{"Plan", camera, section, {1, 2}}, {"Whole", Camera(), std::nullopt, {}}};
    scene.ranks[2] = 0;
    scene.flags[1] |= hiddenFlag | isolatedFlag;
    scene.flags[4] |= authoredHiddenFlag;
    scene.measurements = {angle};
    scene.meshes[0].assets = {std::make_shared<const Asset>(Asset{"Maker"}),
                              std::make_shared<const Asset>(Asset{"", {}, true})};
    scene = asModel(scene);
    Model& model = scene.models[0];
    model.file = {"../room.ifc", 1234, 1'700'000'000'000, 7, 8};
    model.options = {0.001, UpAxis::Z, ReaderChoice::Assimp, {Quality::Level::Fine, 0.01}, "windows-1252"};
    model.map = {"EPSG:25832", {zUpToYUp, {5e5, 5e6, 100}}, true};
    model.placing = Affine::translate({1, 2, 3});
    model.merged = {9};
    scene.frame = {true, unitOfLength(0.001)};
    scene.names[2] = "Renamed since";
    scene.origins[3] = scene.origins[3].ofPieceAt({1, 0, 0});
    const MeshFaces faces({0, 9, 11});
    return {
        scene, {1, 3}, SavedView{camera, section}, {"Animation was dropped."}, {}, FaceSet({{2, faces}, {6, faces}})};
}

QString refusalOf(const QByteArray& bytes) {
    return errorFrom([&] { return decode(bytes); });
}

/// Changes the first mesh's geometry.
template <class Change>
void reshape(Contents& contents, const Change& change) {
    MeshData data = contents.scene.meshes[0].geometry->data();
    change(data);
    contents.scene.meshes[0].geometry = makeGeometry(data);
}

} // namespace

class DocumentFormatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsEverything() {
        const Contents saved = everything();
        const Contents opened = decode(encode(saved));
        QCOMPARE(differenceBetween(opened.scene, saved.scene), QString());
        QVERIFY(opened.selection == saved.selection);
        QVERIFY(opened.view == saved.view);
        QVERIFY(opened.faces == saved.faces && &opened.faces.of(2).ids() == &opened.faces.of(6).ids());
        QCOMPARE(opened.warnings, saved.warnings);
        QVERIFY(opened.scene.meshes[0].geometry == opened.scene.meshes[1].geometry);
        const auto& textures = opened.scene.materials[2].textures;
        QVERIFY(textures[Material::Occlusion].image == textures[Material::MetallicRoughness].image);
    }

    void keepsRandomScenes() {
        for (int seed = 0; seed < 50; ++seed) {
            Random random(seed);
            const SceneData scene = seed == 0 ? SceneData() : randomScene(random, 60, Vec3(seed * 1e5));
            QCOMPARE(differenceBetween(decode(encode({scene})).scene, scene), QString());
        }
    }

    void keepsAVeryLongChainWhoseParentsComeLast() {
        constexpr NodeId length = 200'000;
        SceneData scene;
        for (NodeId id = 0; id < length; ++id) {
            scene.add(Node{"Link", id + 1 < length ? id + 1 : none});
        }
        QCOMPARE(Scene(decode(encode({scene})).scene).depth(0), length - 1);
    }

    void writesOnlyWhatItCanRead() {
        Contents contents = everything();
        contents.scene.names[0] = "caf\xe9";
        contents.view->section = Box();
        QVERIFY(!decode(encode(contents)).view->section);
        contents.view->camera.eye = contents.view->camera.target;
        const Contents opened = decode(encode(contents));
        QVERIFY(!opened.view);
        QCOMPARE(QString::fromStdString(opened.scene.names[0]), QString("caf\ufffd"));
    }

    /// The file is never written again: every release must open it as it is.
    void opensVersion1() {
        const Contents contents = readDocument(LARIAT_FIXTURES "/releases/1.0.0/showroom.lariat");
        const Scene scene(contents.scene);
        const QList<std::string> names{"Room", "Bolt", "Bolt", "Schild ä", "Wire", "Shelf", "Crate", "Spare"};
        QVERIFY(std::ranges::equal(contents.scene.names, names));
        QCOMPARE(contents.scene.parents, (std::vector<NodeId>{none, 0, 0, 0, 0, 0, 5, 0}));
        QCOMPARE(contents.scene.meshIds, (std::vector<MeshId>{none, 0, 0, 2, 3, none, 1, none}));
        QCOMPARE(contents.scene.flags, (std::vector<NodeFlags>{0, 0, lockedFlag, 0, hiddenFlag, 0, 0, 0}));
        QVERIFY((scene.local(5) == Affine{Mat3(1, 0, 0, 0.5, 1, 0, 0, 0, 2), {0, 0, 8}}));
        QVERIFY(std::ranges::equal(contents.scene.properties[0]->view(),
                                   std::vector<Property>{{"class", "Space"}, {"size", "[4,2.5]", Property::Json}}));
        QCOMPARE(countTriangles(scene, scene.nodes()), 39U);
        QVERIFY(scene.geometry(1).bounds().max == Vec3(0.5, 1, 1.5));
        QVERIFY(scene.geometry(4).data().parts[1] == (Part{Primitive::Lines, 3, 2}));

        const MeshData& sign = scene.geometry(3).data();
        QVERIFY(sign.normals[1] == glm::vec3(0, 0, 1) && sign.colours[1] == glm::u16vec4(0, 65535, 0, 65535));
        QVERIFY(sign.uvs[0][1] == glm::vec2(1) && sign.uvs[1][1] == glm::vec2(0.5F));
        const Material& print = scene.material(scene.mesh(3).materials[0]);
        QVERIFY(print.name == "Print" && print.colour == glm::vec4(1, 0.5F, 0.25F, 1) && print.emissive.z == 0.3F);
        QVERIFY(print.metallic == 0.25F && print.roughness == 0.75F && print.sides == Sides::Two);
        QVERIFY(print.alphaMode == AlphaMode::Mask && print.alphaCutoff == 0.4F);
        const Texture& base = print.textures[Material::BaseColour];
        QVERIFY((base == Texture{base.image, 0, {Wrap::Clamp, Wrap::Mirror}, true, {0.25F, 0.5F}, {2, 3}, 0.5F}));
        QVERIFY((base.image->pixels() == std::vector<std::uint8_t>{255, 0, 0, 255, 0, 255, 0, 0}));
        QVERIFY(print.textures[Material::Occlusion].uvSet == 1 && print.textures[Material::Normal].strength == 2);

        QVERIFY((contents.scene.sets == std::vector<SelectionSet>{{"Fasteners", {1}}}));
        QVERIFY((contents.selection == NodeSet{1, 3}));
        QVERIFY((contents.view->camera == Camera{{1, 2, 30}, {10, 0, -5}, {0, 1, 0}, 35, 0, 0.5, 200}));
        QVERIFY((contents.view->section == Box{{0, -1, -20}, {20, 2, 20}}));
        QCOMPARE(contents.warnings, QStringList{"Animation was dropped."});
    }

    void opensTheMeasurementsOfVersion11() {
        const Contents contents = readDocument(LARIAT_FIXTURES "/documents/measured-1.1.lariat");
        QCOMPARE(contents.scene.measurements.size(), 1U);
        QVERIFY(
            (contents.scene.measurements[0] == Measurement{Measurement::Angle, {{{1, 0, 0}, {0, 0, 3}, {4e6, 2, 0}}}}));
        QVERIFY(contents.view->camera == everything().view->camera && contents.view->section);
    }

    void whatAReleaseSavedSurvivesASave() {
        for (QDirIterator files(LARIAT_FIXTURES, {"*.lariat"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const Contents old = readDocument(files.next());
            const Contents again = decode(encode(old));
            QCOMPARE(differenceBetween(again.scene, old.scene), QString());
            QVERIFY(again.selection == old.selection && again.view == old.view);
        }
    }

    void skipsUnknownOptionalChunks() {
        const QByteArray bytes = encode(everything());
        Contents opened = decode(withChunk(bytes, "note"));
        QVERIFY(opened.warnings.removeIf([](const QString& text) { return text.contains("newer Lariat"); }) == 1);
        QCOMPARE(encode(opened), bytes);
    }

    void refusesWithTheReason_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        const QByteArray good = encode(everything());
        const auto row = [](const char* reason, const QByteArray& bytes) { QTest::newRow(reason) << bytes << reason; };
        const auto spoilt = [&](const char* reason, const auto& spoil) {
            Contents contents = everything();
            contents.scene.models[0].baseline = nullptr; // to write one, the scene must be sound
            spoil(contents);
            row(reason, encode(contents));
        };
        row("empty", {});
        row("not a Lariat document", "solid cube\nendsolid cube\n");
        row("cut short", good.chopped(1));
        row("longer than it says", good + '\0');
        row("checksum", QByteArray(good).replace("Shelf", "shelf"));
        row("version 3", resealed(QByteArray(good).replace(versionAt, 1, "\3")));
        row("unknown kind ANIM", withChunk(good, "ANIM"));
        row("twice", withChunk(good, "VIEW"));
        row("missing", resealed(QByteArray(good).replace("NODE", "node")));
        row("UTF-8", resealed(QByteArray(good).replace("Shelf", "Sh\xe9lf")));
        row("image", resealed(QByteArray(good).replace("IHDR", "ihdr")));
        spoilt("not relative", [](Contents& c) { c.scene.models[0].file.path = "/elsewhere/room.ifc"; });
        spoilt("model is inconsistent", [](Contents& c) { c.scene.models[0].map->toMap.linear = Mat3(0.0); });
        spoilt("lies in itself", [](Contents& c) { c.scene.parents[0] = 5; });
        spoilt("not a group", [](Contents& c) { c.scene.parents[7] = 1; });
        spoilt("mesh that is not there", [](Contents& c) { c.scene.meshIds[1] = 4; });
        spoilt("names a node", [](Contents& c) { c.selection.insert(8); });
        spoilt("face that is not there", [](Contents& c) { c.faces = FaceSet({{1, MeshFaces({12})}}); });
        spoilt("names a face", [](Contents& c) { c.faces = FaceSet({{0, MeshFaces({0})}}); });
        spoilt("on an object that is not there", [](Contents& c) { c.scene.measurements[0].objects[1] = 5; });
        spoilt("state", [](Contents& c) { c.scene.flags[1] = removedFlag; });
        spoilt("transform", [](Contents& c) { c.scene.locals[1].translation.x = infinity; });
        spoilt("lacks a material", [](Contents& c) { c.scene.meshes[0].materials = {3}; });
        spoilt("setting", [](Contents& c) { c.scene.materials[2].textures[0].uvSet = 2; });
        spoilt("out of range", [](Contents& c) { reshape(c, [](MeshData& m) { m.positions[0].x = std::nanf(""); }); });
        spoilt("inconsistent", [](Contents& c) { reshape(c, [](MeshData& m) { m.indices[0] = 8; }); });
        spoilt("mesh is inconsistent", [](Contents& c) { reshape(c, [](MeshData& m) { m.parts[0].count = 39; }); });
    }
    void refusesWithTheReason() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, reason);
        const Scratch scratch;
        const QString message = errorFrom([&] { return readDocument(scratch.put("bad.lariat", bytes)); });
        QVERIFY2(message.contains(reason) && message.contains("bad.lariat"), qPrintable(message));
    }

    void refusesEveryTruncation() {
        const QByteArray bytes = encode(everything());
        int openedResealed = 0;
        for (qsizetype length = 0; length < bytes.size(); ++length) {
            QVERIFY(!refusalOf(bytes.first(length)).isEmpty());
            if (length >= chunksAt + 4) {
                openedResealed += refusalOf(resealed(bytes.first(length))).isEmpty() ? 1 : 0;
            }
        }
        QCOMPARE(openedResealed, 1); // cut exactly before the one optional chunk
    }

    void survivesCorruptionBehindARightChecksum() {
        const QByteArray good = encode(everything());
        constexpr int trials = 10'000;
        int opened = 0;
        for (int seed = 0; seed < trials; ++seed) {
            Random random(seed);
            QByteArray bytes = good;
            for (std::uint32_t left = 1 + random.below(3); left > 0; --left) {
                const qsizetype at = chunksAt + random.below(bytes.size() - chunksAt - 8);
                const int extreme = std::array{0, 1, 0x7f, 0xff}[random.below(4)];
                const QByteArray noise(1 + random.below(4),
                                       static_cast<char>(random.chance(0.5) ? extreme : random.below(256)));
                bytes.replace(at, random.chance(0.9) ? noise.size() : random.below(5), noise);
            }
            bytes = resealed(bytes);
            if (!refusalOf(bytes).isEmpty()) {
                continue;
            }
            ++opened; // and what opens must be fit for use
            const Contents contents = decode(bytes);
            const SceneIndex index{Scene(contents.scene)};
            QCOMPARE(index.scene().order().size(), contents.scene.size());
            const RegionQuery query{{everything().view->camera, {64, 64}}, Rectangle{{20, 20}, {40, 40}}};
            QVERIFY((selectInRegion(index, query) - index.scene().objects()).empty());
            QCOMPARE(encode(decode(encode(contents))), encode(contents));
        }
        QVERIFY2(opened > trials / 20 && opened < trials * 19 / 20, qPrintable(QString::number(opened)));
    }
};

QTEST_GUILESS_MAIN(DocumentFormatTest)
#include "document_format_test.moc"
