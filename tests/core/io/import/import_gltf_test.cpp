#include "tests/core/io/import/samples.h"

#include <QProcess>

using namespace lariat;
using namespace lariat::test;

namespace {

/// The quad, compressed with Draco.
const QByteArray dracoQuad = QByteArray::fromBase64(
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAAAAAAAAAAAAAAAAAAAAwD8AACBAAAAAAAAAAAAAACBAAAAAAAAAwD8AAAAAAAAAAA==");

QByteArray accessor(int type, int count, const QByteArray& shape, int offset = 0, bool normalized = false) {
    return QString(R"(, {"bufferView": 2, "componentType": %1, "count": %2, "type": "%3", "byteOffset": %4%5})")
        .arg(type)
        .arg(count)
        .arg(QString(shape))
        .arg(offset)
        .arg(normalized ? R"(, "normalized": true)" : "")
        .toUtf8();
}

} // namespace

class ImportGltfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesShapeAndTree_data();
    void givesShapeAndTree();
    void readsNormalisedAttributes();
    void readsMaterials();
    void makesGlassOfTransmission_data();
    void makesGlassOfTransmission();
    void readsExtras();
    void sharesMeshes();
    void matchesItsSourceAfterGltfpack_data();
    void matchesItsSourceAfterGltfpack();
};

void ImportGltfTest::givesShapeAndTree_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QByteArray>("glb");
    QTest::addColumn<QString>("tree");
    QTest::addColumn<QString>("bounds");
    QTest::addColumn<QString>("warning");
    const auto row = [](const char* name, const Gltf& gltf, const QString& tree, const QString& bounds = quadBounds,
                        const QString& warning = {}) {
        QTest::newRow(name) << gltf.text() << gltf.glb() << tree << bounds << warning;
    };
    row("named after its mesh", {.nodes = R"({"mesh": 0})"}, "Sheet:2");
    row("unnamed groups", {.nodes = R"({"children": [1, 2]}, {"mesh": 0}, {})"}, "model|.Sheet:2|.Group");
    row("two top nodes", {.nodes = R"({"mesh": 0}, {"name": "Empty"})", .scenes = R"({"nodes": [0, 1]})"},
        "model|.Sheet:2|.Empty");
    row("a node called ROOT", {.nodes = R"({"name": "ROOT", "children": [1]}, {"mesh": 0})"}, "ROOT|.Sheet:2");
    row("a mesh with children", {.nodes = R"({"name": "A", "mesh": 0, "children": [1]}, {"name": "B", "mesh": 0})"},
        "A|.A:2|.B:2");
    row("a node with two parents", {.nodes = R"({"children": [1, 2]}, {"name": "A", "children": [2]}, {"mesh": 0})"},
        "model|.A|..Sheet:2|.Sheet:2");
    row("an index with a point", {.nodes = R"({"mesh": 0.0})"}, "Sheet:2");
    row("a child with a point", {.nodes = R"({"children": [1.0]}, {"mesh": 0})", .scenes = R"({"nodes": [0.0]})"},
        "model|.Sheet:2");
    row("no scene", {.scenes = ""}, "Quad:2");
    row("two scenes",
        {.nodes = R"({"mesh": 0}, {"name": "B", "mesh": 0})",
         .top = R"("scene": 1,)",
         .scenes = R"({"nodes": [0]}, {"nodes": [1]})"},
        "B:2", quadBounds, "scenes left out: 1");
    row("far away", {.nodes = R"({"mesh": 0, "translation": [5000000.125, 0, 0]})"}, "Sheet:2",
        "5000000.125 0 0 to 5000001.625 2.5 0");
    row("far away, with an exponent",
        {.nodes = R"({"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5.000000125e6,1]})"}, "Sheet:2",
        "0 0 5000000.125 to 1.5 2.5 5000000.125");
    row("helper parents", {.nodes = R"({"extras": {"lariat:helper": true}, "scale": [2, 1, 1], "children": [1]},
                                       {"extras": {"lariat:helper": true}, "translation": [1, 0, 0], "children": [2]},
                                       {"name": "A", "mesh": 0, "rotation": [0, 0, 1, 0]})"},
        "A:2", "-1 -2.5 0 to 2 0 0");
    row("quantised",
        {.nodes = R"({"mesh": 0, "scale": [0.5, 0.5, 0.5]})",
         .top = R"("extensionsRequired": ["KHR_mesh_quantization"],)",
         .attributes = R"("POSITION": 2)",
         .accessors = accessor(5122, 4, "VEC3"),
         .data = packed<qint16>({0, 0, 0, -3, 0, 0, -3, 5, 0, 0, 5, 0})},
        "Sheet:2", "-1.5 0 0 to 0 2.5 0");
    row("sparse",
        {.attributes = R"("POSITION": 2)",
         .accessors = R"(, {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
                       "indices": {"bufferView": 2, "byteOffset": 12, "componentType": 5121}, "values": {"bufferView": 2}}})",
         .data = packed<float>({1, 2, 3}) + '\2'},
        "Quad:2", "0 0 0 to 1 2 3");
    row("instanced",
        {.nodes = R"({"name": "Row", "mesh": 0, "translation": [0, 1, 0],
                                   "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}})",
         .accessors = accessor(5126, 2, "VEC3"),
         .data = packed<float>({5, 0, 0, 9, 0, 0})},
        "Row|.Row:2|.Row:2", "5 1 0 to 10.5 3.5 0");
    row("Draco",
        {.top = R"("extensionsRequired": ["KHR_draco_mesh_compression"],)",
         .attributes = R"("POSITION": 2)",
         .primitive =
             R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2, "attributes": {"POSITION": 0}}})",
         .accessors = R"(, {"componentType": 5126, "count": 4, "type": "VEC3"})",
         .data = dracoQuad},
        "Quad:2");
    row("skinned",
        {.nodes = R"({"children": [1, 2, 3]}, {"name": "A", "mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                                {"name": "Bone"}, {"name": "Bone", "translation": [0, 0, 5]})",
         .top = R"("skins": [{"joints": [2, 3]}],)",
         .attributes = R"("POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3)",
         .accessors = accessor(5121, 4, "VEC4") + accessor(5121, 4, "VEC4", 16, true),
         .data = packed<quint8>({0, 1, 0, 0}).repeated(4) + packed<quint8>({204, 51, 0, 0}).repeated(4)},
        "model|.A:2|.Bone|.Bone", "0 0 1 to 1.5 2.5 1", "Skins");
    row("morph target", {.primitive = R"(, "targets": [{"POSITION": 0}])"}, "Quad:2", quadBounds,
        "Morph targets were left out: 1");
    row("camera",
        {.nodes = R"({"mesh": 0}, {"camera": 0})",
         .top = R"("cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],)",
         .scenes = R"({"nodes": [0, 1]})"},
        "Sheet:2", quadBounds, "Cameras were left out: 1");
    row("light", {.top = R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},)"}, "Quad:2",
        quadBounds, "Lights");
    row("animation", {.top = R"("animations": [{"channels": [], "samplers": []}],)"}, "Quad:2", quadBounds,
        "Animations");
    row("optional extension", {.top = R"("extensionsUsed": ["KHR_materials_sheen"],)"}, "Quad:2", quadBounds,
        "KHR_materials_sheen");
    row("lines", {.primitive = R"(, "mode": 1)"}, "Quad:3");
}

void ImportGltfTest::givesShapeAndTree() {
    QFETCH(QByteArray, text);
    QFETCH(QByteArray, glb);
    QFETCH(QString, warning);
    if (errorFrom([&] { return importBytes("glb", glb); }).contains("Draco mesh compression not supported")) {
        QSKIP("This Assimp was built without Draco.");
    }
    for (const Imported& model : {importBytes("gltf", text), importBytes("glb", glb)}) {
        QTEST(model.tree(), "tree");
        QTEST(model.bounds(), "bounds");
        QVERIFY2(warning.isEmpty() ? model.warnings.isEmpty() : model.warnings.contains(warning),
                 qPrintable(model.warnings));
    }
}

void ImportGltfTest::readsNormalisedAttributes() {
    const Gltf gltf{.attributes = R"("POSITION": 0, "TEXCOORD_0": 2, "NORMAL": 3, "COLOR_0": 4)",
                    .accessors = accessor(5123, 4, "VEC2", 0, true) + accessor(5120, 4, "VEC3", 16, true) +
                                 accessor(5121, 4, "VEC3", 28, true),
                    .data = packed<quint16>({65535, 0}).repeated(4) + packed<qint8>({0, -128, 0}).repeated(4) +
                            packed<quint8>({255, 51, 0}).repeated(4)};
    const Imported model = importBytes("glb", gltf.glb());
    QCOMPARE(model.mesh().uvs[0].at(3), glm::vec2(1, 0));
    QCOMPARE(model.mesh().normals.at(3), glm::vec3(0, -1, 0));
    QCOMPARE(model.mesh().colours.at(3), glm::u16vec4(65535, 13107, 0, 65535));
}

void ImportGltfTest::readsMaterials() {
    const Scratch folder;
    folder.put("my wood.png", png());
    const Gltf gltf{.top = R"("extensionsUsed": ["KHR_texture_transform"],
        "images": [{"uri": "my%20wood.png"}, {"bufferView": 2, "mimeType": "image/png"}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}, {"source": 1}],
        "materials": [{"name": "Unused"}, {"name": "Oak", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
            "emissiveFactor": [0, 1, 0], "emissiveTexture": {"index": 1}, "normalTexture": {"index": 1, "scale": 2},
            "occlusionTexture": {"index": 1, "strength": 0.5, "texCoord": 1},
            "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.5], "metallicFactor": 0.25, "roughnessFactor": 0.75,
                "metallicRoughnessTexture": {"index": 1}, "baseColorTexture": {"index": 0, "extensions":
                    {"KHR_texture_transform": {"offset": [0.25, 0.5], "scale": [2, 3], "rotation": 0.5}}}}}],)",
                    .primitive = R"(, "material": 1)",
                    .data = png({1, 2, 3, 4})};
    const Imported model = importFile(folder.put("m.glb", gltf.glb()));
    QCOMPARE(model.scene.data().materials.size(), 1);
    Material read = model.scene.material(0);
    QVERIFY(glm::distance(std::exchange(read.textures[0].offset, glm::vec2(0)), glm::vec2(0.25, 0.5)) < 1e-6);

    const auto embedded = std::make_shared<const Image>("", gltf.data);
    const Material expected{.name = "Oak",
                            .colour = {0.1, 0.2, 0.3, 0.5},
                            .emissive = {0, 1, 0},
                            .metallic = 0.25,
                            .roughness = 0.75,
                            .alphaMode = AlphaMode::Mask,
                            .alphaCutoff = 0.25,
                            .sides = Sides::Two,
                            .textures = {Texture{.image = std::make_shared<const Image>("", png()),
                                                 .wrap = {Wrap::Clamp, Wrap::Mirror},
                                                 .pixelated = true,
                                                 .scale = {2, 3},
                                                 .rotation = 0.5},
                                         Texture{.image = embedded}, Texture{.image = embedded, .strength = 2},
                                         Texture{.image = embedded, .uvSet = 1, .strength = 0.5},
                                         Texture{.image = embedded}}};
    for (std::size_t slot = 0; slot < Material::SlotCount; ++slot) {
        QVERIFY2(read.textures[slot] == expected.textures[slot], qPrintable(QString::number(slot)));
    }
    QVERIFY(read == expected);
}

void ImportGltfTest::makesGlassOfTransmission_data() {
    QTest::addColumn<QByteArray>("material");
    QTest::addColumn<float>("alpha");
    QTest::addColumn<QString>("warning");
    const auto row = [](const char* name, const QByteArray& transmission, const QByteArray& pbr, float alpha,
                        const QString& warning, const QByteArray& mode = "OPAQUE") {
        QTest::newRow(name) << R"({"alphaMode": ")" + mode + R"(", "pbrMetallicRoughness": {)" + pbr +
                                   R"(}, "extensions": {"KHR_materials_transmission": {)" + transmission + "}}}"
                            << alpha << warning;
    };
    const QByteArray full = R"("transmissionFactor": 1)";
    const QByteArray plain = R"("metallicFactor": 0)";
    const QByteArray faint = plain + R"(, "baseColorFactor": [1, 1, 1, 0.5])";
    row("clear", full, plain, 0.25F, "blended");
    row("half", R"("transmissionFactor": 0.5)", plain, 0.625F, "blended");
    row("none", "", plain, 1, "");
    row("metal", full, "", 1, "");
    row("metal by texture", full, R"("metallicRoughnessTexture": {"index": 0})", 0.25F, "blended");
    row("alpha that is not in use", full, faint, 0.25F, "blended");
    row("blended as well", full, faint, 0.125F, "blended", "BLEND");
    row("by texture", full + R"(, "transmissionTexture": {"index": 0})", plain, 1, "left out");
}

void ImportGltfTest::makesGlassOfTransmission() {
    QFETCH(QByteArray, material);
    QFETCH(float, alpha);
    QFETCH(QString, warning);
    const Gltf gltf{.top = R"("extensionsUsed": ["KHR_materials_transmission"], "textures": [{"source": 0}],
                              "images": [{"bufferView": 2, "mimeType": "image/png"}], "materials": [)" +
                           material + "],",
                    .primitive = R"(, "material": 0)",
                    .data = png()};
    const Imported model = importBytes("glb", gltf.glb());
    QCOMPARE(model.scene.material(0).colour.a, alpha);
    QCOMPARE(model.scene.material(0).isGlass(), alpha < 1);
    QVERIFY2(warning.isEmpty() ? model.warnings.isEmpty() : model.warnings.contains(warning),
             qPrintable(model.warnings));
}

void ImportGltfTest::readsExtras() {
    const Imported model =
        importBytes("glb", Gltf{.nodes = R"({"mesh": 0, "extras": {"part": "A-7", "size": [1, 2]}})"}.glb());
    QVERIFY(std::ranges::equal(model.scene.properties(0),
                               std::vector<Property>{{"part", "A-7"}, {"size", "[1,2]", Property::Json}}));
}

void ImportGltfTest::sharesMeshes() {
    const Imported model = importBytes("glb", Gltf{.nodes = R"({"children": [1, 2]}, {"mesh": 0}, {"mesh": 0})"}.glb());
    QCOMPARE(model.scene.data().meshes.size(), 1);
    QCOMPARE(model.scene.mesh(2).name, "Sheet");
}

void ImportGltfTest::matchesItsSourceAfterGltfpack_data() {
    QTest::addColumn<QStringList>("flags");
    for (const char* flags : {"-kn", "-c", "-cc", "-cf", "-cc -mi", "-noq -c"}) {
        QTest::newRow(flags) << QString(flags).split(' ');
    }
}

void ImportGltfTest::matchesItsSourceAfterGltfpack() {
    const Scratch folder;
    folder.put("wood.png", png());
    const Gltf gltf{.nodes = R"({"children": [1, 2]}, {"name": "A", "mesh": 0},
                                {"name": "B", "mesh": 0, "translation": [4, 0, 1], "rotation": [0, 0.6, 0, 0.8]})",
                    .top = R"("images": [{"uri": "wood.png"}], "textures": [{"source": 0}],
                              "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],)",
                    .attributes = R"("POSITION": 0, "TEXCOORD_0": 2, "NORMAL": 3)",
                    .primitive = R"(, "material": 0)",
                    .accessors = accessor(5126, 4, "VEC2") + accessor(5126, 4, "VEC3", 32),
                    .data = packed<float>({1, 1, 3, 1, 3, 2, 1, 2}) + packed<float>({0, 0.6F, 0.8F}).repeated(4)};
    const QString source = folder.put("source.gltf", gltf.text());
    QFETCH(QStringList, flags);
    QVERIFY2(QProcess::execute("gltfpack", QStringList{"-i", source, "-o", folder.path("packed.glb")} + flags) == 0,
             "gltfpack must be installed");

    // Where each corner is, which way it faces, and which point of the image it shows.
    const auto cornersOf = [](const Scene& scene) {
        std::vector<Mat3> corners;
        for (const NodeId id : scene.objects()) {
            const MeshData& mesh = scene.geometry(id).data();
            const glm::mat3 toImage =
                scene.material(scene.mesh(id).materials[0]).textures[Material::BaseColour].uvTransform();
            for (const std::uint32_t v : mesh.indices) {
                corners.emplace_back(scene.world(id) * Vec3(mesh.positions[v]),
                                     glm::normalize(scene.world(id).normalMatrix() * Vec3(mesh.normals.at(v))),
                                     Vec3(toImage * glm::vec3(mesh.uvs[0].at(v), 1)));
            }
        }
        return corners;
    };
    const std::vector<Mat3> expected = cornersOf(importFile(source).scene);
    const Imported model = importFile(folder.path("packed.glb"));
    const auto same = [](const Mat3& a, const Mat3& b) {
        return glm::distance(a[0], b[0]) < 1e-3 && glm::distance(a[1], b[1]) < 0.02 && glm::distance(a[2], b[2]) < 1e-3;
    };
    QVERIFY(std::ranges::is_permutation(cornersOf(model.scene), expected, same));
    if (flags.contains("-kn")) {
        QCOMPARE(model.tree(), "packed|.A:2|.B:2");
    }
}

QTEST_GUILESS_MAIN(ImportGltfTest)
#include "import_gltf_test.moc"
