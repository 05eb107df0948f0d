#include "tests/core/io/import/samples.h"
#include "tests/support/showroom.h"

#include <QProcess>

using namespace lariat;
using namespace lariat::test;

namespace {

/// The quad, compressed with Draco.
const QByteArray dracoQuad = QByteArray::fromBase64(
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAAAAAAAAAAAAAAAAAAAAwD8AACBAAAAAAAAAAAAAACBAAAAAAAAAwD8AAAAAAAAAAA==");

/// A triangle of integers, compressed with Draco: positions of 16 bits, normals of 8, UVs of 16 and colours of 8.
const QByteArray dracoIntegers = QByteArray::fromBase64(
    "RFJBQ08CAgEBAAAAAwEDAQAAAQf/AREBAQABAQABAQAE/wAAAAAAAQAAAgAAAQADAwAAAQEBAQMAAQEBAwQCAAIBAQICBAADAQEBAQARPwFAAQD+"
    "/wAAAAAAAP3/AAD9//7/AAABgP///38AAAABAQEBA+U4Ax0HA7kxhYH///8AAAAAAQEBAAIDAUABAAEAAAAA//8AAAEBAQAJA60qF1UVA69agQFm"
    "AMwAAAAAAP8AAAA=");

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
    void readsNormalisedAttributesInDraco();
    void separatesStripsAndFans_data();
    void separatesStripsAndFans();
    void readsChunksHoweverTheyArePadded();
    void readsOnlyTheVerticesInUse();
    void namesTheFault_data();
    void namesTheFault();
    void readsMaterials();
    void followsTheSetOfCoordinates();
    void readsWebpAndPassesKtx2On();
    void carriesExtensionsOfMaterials();
    void makesGlassOfTransmission_data();
    void makesGlassOfTransmission();
    void readsExtras();
    void givesAMeshsExtrasToItsObjects();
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
    row("unnamed groups", {.nodes = R"({"children": [1, 2]}, {"mesh": 0}, {})"}, "model|.Sheet:2|.Empty");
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
        "B:2", quadBounds, "as they are: 1");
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
        "model|.A:2|.Bone|.Bone", "0 0 1 to 1.5 2.5 1");
    row("morph target", {.primitive = R"(, "targets": [{"POSITION": 0}])"}, "Quad:2");
    row("camera",
        {.nodes = R"({"mesh": 0}, {"camera": 0})",
         .top = R"("cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],)",
         .scenes = R"({"nodes": [0, 1]})"},
        "model|.Sheet:2|.Camera");
    row("light", {.top = R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},)"}, "Quad:2");
    row("animation", {.top = R"("animations": [{"channels": [], "samplers": []}],)"}, "Quad:2");
    row("optional extension", {.top = R"("extensionsUsed": ["EXT_unheard_of"],)"}, "Quad:2", quadBounds,
        "EXT_unheard_of");
    row("a node's morph weights",
        {.nodes = R"({"children": [1, 2]}, {"mesh": 0, "weights": [1]}, {"mesh": 0, "weights": [-2]})",
         .primitive = R"(, "targets": [{"POSITION": 0}])"},
        "model|.Sheet:2|.Sheet:2", "-1.5 -2.5 0 to 3 5 0");
    row("a primitive without positions", {.primitive = R"(}, {"attributes": {"NORMAL": 0})"}, "Quad:2", quadBounds,
        "without positions");
    row("an attribute of the author's", {.attributes = R"("POSITION": 0, "_HEAT": 0)"}, "Quad:2");
    row("a vast integer", {.top = R"("extras": 123456789012345678901234567890,)"}, "Quad:2");
    row("lines", {.primitive = R"(, "mode": 1)"}, "Quad:3");
}

void ImportGltfTest::givesShapeAndTree() {
    QFETCH(QByteArray, text);
    QFETCH(QByteArray, glb);
    QFETCH(QString, warning);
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

void ImportGltfTest::readsNormalisedAttributesInDraco() {
    const Gltf gltf{.attributes = R"("POSITION": 2, "NORMAL": 3, "TEXCOORD_0": 4, "COLOR_0": 5)",
                    .primitive = R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2,
                        "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "COLOR_0": 3}}})",
                    .accessors = accessor(5122, 3, "VEC3", 0, true) + accessor(5120, 3, "VEC3", 0, true) +
                                 accessor(5123, 3, "VEC2", 0, true) + accessor(5121, 3, "VEC4", 0, true),
                    .data = dracoIntegers};
    const Imported model = importBytes("glb", gltf.glb());
    QCOMPARE(model.bounds(), "0 -1 0 to 1 0 0");
    QCOMPARE(model.mesh().normals.at(2), glm::vec3(0, 0, -1));
    QCOMPARE(model.mesh().uvs[0].at(2), glm::vec2(1, 0));
    QCOMPARE(model.mesh().colours.at(2), glm::u16vec4(65535, 13107, 0, 26214));
}

void ImportGltfTest::separatesStripsAndFans_data() {
    using Indices = std::vector<std::uint32_t>;
    QTest::addColumn<Indices>("indices");
    QTest::newRow("2") << Indices{0, 1, 1, 2, 2, 3, 3, 0};
    QTest::newRow("3") << Indices{0, 1, 1, 2, 2, 3};
    QTest::newRow("4") << Indices{0, 1, 2};
    QTest::newRow("5") << Indices{0, 1, 2, 2, 1, 3};
    QTest::newRow("6") << Indices{0, 1, 2, 0, 2, 3};
}

void ImportGltfTest::separatesStripsAndFans() {
    QFETCH(std::vector<std::uint32_t>, indices);
    const QByteArray mode = QByteArray(R"("mode": )") + QTest::currentDataTag();
    QCOMPARE(importBytes("gltf", Gltf().text().replace(R"("indices": 1)", mode)).mesh().indices, indices);
}

void ImportGltfTest::readsChunksHoweverTheyArePadded() {
    const QByteArray binary = packed<quint32>({60}) + QByteArray("BIN", 4) + Gltf().binary();
    for (QByteArray json = Gltf().json(""); json.size() < Gltf().json("").size() + 4; json += ' ') {
        for (const QByteArray& uncounted : {QByteArray(), QByteArray(-json.size() & 3, 0)}) {
            const QByteArray chunks =
                packed<quint32>({static_cast<quint32>(json.size())}) + "JSON" + json + uncounted + binary;
            const QByteArray glb = "glTF" + packed<quint32>({2, static_cast<quint32>(12 + chunks.size())}) + chunks;
            QCOMPARE(importBytes("glb", glb).bounds(), quadBounds);
        }
    }
}

/// Of a long accessor, in a strided view that ends with its last value and claims more.
void ImportGltfTest::readsOnlyTheVerticesInUse() {
    Gltf gltf{.attributes = R"("POSITION": 2)",
              .accessors = accessor(5126, 100, "VEC3", 4) + accessor(5121, 3, "SCALAR")};
    for (float x = 0; gltf.data.size() < 1600; ++x) {
        gltf.data += packed<float>({0, x, x * x, 0});
    }
    gltf.data.replace(0, 3, packed<quint8>({99, 7, 50}));
    gltf.accessors.replace(R"("bufferView": 2, "componentType": 5126)", R"("bufferView": 3, "componentType": 5126)");
    const QByteArray strided =
        R"(}, {"buffer": 0, "byteOffset": 60, "byteLength": 1604, "byteStride": 16}], "buffers")";
    const Imported model = importBytes(
        "gltf", gltf.text().replace(R"("indices": 1)", R"("indices": 3)").replace(R"(}], "buffers")", strided));
    QCOMPARE(model.mesh().positions.size(), 3U);
    QVERIFY(model.mesh().corner(0) == Vec3(99, 9801, 0) && model.mesh().corner(1) == Vec3(7, 49, 0));
}

void ImportGltfTest::namesTheFault_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* words, const Gltf& gltf) { QTest::newRow(words) << gltf.text(); };
    row("Line 2 of its JSON has a stray comma", {.top = "\n\"a\": {\"b\": 1,\n  },"});
    row("Line 3 of its JSON has a stray comma", {.top = "\n\n\"a\": [1, ],"});
    row("Line 1 of its JSON has a stray comma", {.top = R"("a": 1,,)"});
    row("Line 2 is not valid JSON", {.top = "\n\"a\": 1\t"});
    row("NaN", {.nodes = R"({"mesh": 0, "scale": [NaN, 1, 1]})"});
    row("backslash", {.top = R"("images": [{"uri": "maps\wood.png"}],)"});
    row("“scale” in its JSON needs 3 numbers", {.nodes = R"({"mesh": 0, "scale": [1, 1]})"});
    row("number 4 of its “meshes”", {.nodes = R"({"mesh": 4})"});
    row("view 2 has less data",
        {.attributes = R"("POSITION": 2)", .accessors = accessor(5126, 4, "VEC3"), .data = "short"});
    row("Draco", {.primitive = R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2}})",
                  .data = dracoQuad.first(20)});
    row("implied zeros", {.attributes = R"("POSITION": 2)",
                          .accessors = R"(, {"componentType": 5126, "count": 400000000, "type": "VEC3"})"});
}

void ImportGltfTest::namesTheFault() {
    QFETCH(QByteArray, text);
    const QString message = errorFrom([&] { return importBytes("gltf", text); });
    QVERIFY2(message.contains(QString::fromUtf8(QTest::currentDataTag())), qPrintable(message));
}

void ImportGltfTest::followsTheSetOfCoordinates() {
    for (const int set : {0, 1, 2}) {
        const Gltf gltf{.top = R"("images": [{"uri": "data:image/png;base64,)" + png().toBase64() + R"("}],
            "textures": [{"source": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
            "texCoord": 1, "extensions": {"KHR_texture_transform": {"texCoord": )" +
                               QByteArray::number(set) + "}}}}}],",
                        .attributes = R"("POSITION": 0, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "TEXCOORD_2": 4)",
                        .primitive = R"(, "material": 0)",
                        .accessors =
                            accessor(5126, 4, "VEC2") + accessor(5126, 4, "VEC2", 4) + accessor(5126, 4, "VEC2", 8),
                        .data = packed<float>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9})};
        const Imported model = importBytes("glb", gltf.glb());
        QCOMPARE(model.mesh().uvs[model.scene.material(0).textures[Material::BaseColour].uvSet].at(0),
                 glm::vec2(set, set + 1));
    }
}

void ImportGltfTest::readsWebpAndPassesKtx2On() {
    const Scratch folder;
    const QByteArray ktx2 = "\xabKTX 20\xbb\r\n\x1a\n";
    folder.put("glow.ktx2", ktx2);
    const Gltf gltf{.top = R"("extensionsRequired": ["EXT_texture_webp", "KHR_texture_basisu"],
        "images": [{"bufferView": 2}, {"uri": "glow.ktx2"}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}, {"extensions": {"KHR_texture_basisu": {"source": 1}}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveTexture": {"index": 1}}],)",
                    .primitive = R"(, "material": 0)",
                    .data = webpFile()};
    const Imported model = importFile(folder.put("m.glb", gltf.glb()));
    const auto& textures = model.scene.material(0).textures;
    QCOMPARE(textures[Material::BaseColour].image->pixels().at(0), 200);
    QVERIFY(!textures[Material::Emissive].image && textures[Material::Emissive].ktx2 == ktx2);
    QVERIFY(model.warnings.contains("KTX2"));
}

void ImportGltfTest::carriesExtensionsOfMaterials() {
    const Gltf gltf{.top = R"("extensionsRequired": ["KHR_materials_sheen", "KHR_materials_unlit"],
        "images": [{"bufferView": 2}], "textures": [{"source": 0}], "materials": [{"extensions": {
            "KHR_materials_sheen": {"sheenColorTexture": {"index": 0, "texCoord": 1}, "sheenRoughnessFactor": 0.5},
            "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1], "glossinessFactor": 0.25,
                                                    "specularFactor": [0, 1, 0]},
            "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 5}}}],)",
                    .primitive = R"(, "material": 0)",
                    .data = png()};
    const Imported model = importBytes("glb", gltf.glb());
    const Material& material = model.scene.material(0);
    const Texture sheen{.image = std::make_shared<const Image>("", png()), .uvSet = 1};
    const std::vector<MaterialExtension> expected{
        {"KHR_materials_sheen", R"({"sheenRoughnessFactor":0.5})", {{"sheenColorTexture", sheen}}},
        {"KHR_materials_pbrSpecularGlossiness", R"({"specularFactor":[0,1,0]})"}};
    QVERIFY(material.extensions == expected);
    QVERIFY(material.unlit && material.emissiveStrength == 5 && material.sides == Sides::One);
    QVERIFY(material.colour == glm::vec4(1, 0, 0, 1) && material.metallic == 0 && material.roughness == 0.75F);
    QCOMPARE(model.warnings, QString());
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
    const Material& read = model.scene.material(0);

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
                                                 .offset = {0.25, 0.5},
                                                 .scale = {2, 3},
                                                 .rotation = 0.5},
                                         Texture{.image = embedded}, Texture{.image = embedded, .strength = 2},
                                         Texture{.image = embedded, .uvSet = 1, .strength = 0.5},
                                         Texture{.image = embedded}},
                            .variants = {}};
    for (std::size_t slot = 0; slot < Material::SlotCount; ++slot) {
        QVERIFY2(read.textures[slot] == expected.textures[slot], qPrintable(QString::number(slot)));
    }
    QVERIFY(read == expected);
}

void ImportGltfTest::makesGlassOfTransmission_data() {
    QTest::addColumn<QByteArray>("material");
    QTest::addColumn<float>("alpha");
    const auto row = [](const char* name, const QByteArray& transmission, const QByteArray& pbr, float alpha,
                        const QByteArray& mode = "OPAQUE") {
        QTest::newRow(name) << R"({"alphaMode": ")" + mode + R"(", "pbrMetallicRoughness": {)" + pbr +
                                   R"(}, "extensions": {"KHR_materials_transmission": {)" + transmission + "}}}"
                            << alpha;
    };
    const QByteArray full = R"("transmissionFactor": 1)";
    const QByteArray plain = R"("metallicFactor": 0)";
    const QByteArray faint = plain + R"(, "baseColorFactor": [1, 1, 1, 0.5])";
    row("clear", full, plain, 0.25F);
    row("half", R"("transmissionFactor": 0.5)", plain, 0.625F);
    row("none", "", plain, 1);
    row("metal", full, "", 1);
    row("metal by texture", full, R"("metallicRoughnessTexture": {"index": 0})", 0.25F);
    row("alpha that is not in use", full, faint, 0.25F);
    row("blended as well", full, faint, 0.125F, "BLEND");
    row("by texture", full + R"(, "transmissionTexture": {"index": 0})", plain, 1);
}

void ImportGltfTest::makesGlassOfTransmission() {
    QFETCH(QByteArray, material);
    QFETCH(float, alpha);
    const Gltf gltf{.top = R"("extensionsUsed": ["KHR_materials_transmission"], "textures": [{"source": 0}],
                              "images": [{"bufferView": 2, "mimeType": "image/png"}], "materials": [)" +
                           material + "],",
                    .primitive = R"(, "material": 0)",
                    .data = png()};
    const Imported model = importBytes("glb", gltf.glb());
    QCOMPARE(model.scene.material(0).opacity(), alpha);
    QCOMPARE(model.scene.material(0).isGlass(), alpha < 1);
    QCOMPARE(model.warnings, QString());
}

void ImportGltfTest::readsExtras() {
    const Imported model =
        importBytes("glb", Gltf{.nodes = R"({"mesh": 0, "extras": {"part": "A-7", "size": [1, 2]}})"}.glb());
    QVERIFY(std::ranges::equal(model.scene.properties(0),
                               std::vector<Property>{{"part", "A-7"}, {"size", "[1,2]", Property::Json}}));
}

void ImportGltfTest::givesAMeshsExtrasToItsObjects() {
    const Gltf gltf{.nodes = R"({"mesh": 0, "extras": {"part": "A-7"}})"};
    const Imported model =
        importBytes("gltf", gltf.text().replace(R"("name": "Sheet")", R"("extras": {"part": "any", "maker": "Acme"})"));
    QVERIFY(std::ranges::equal(model.scene.properties(0), std::vector<Property>{{"part", "A-7"}, {"maker", "Acme"}}));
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
    if (onWindows) {
        QSKIP("It needs gltfpack.");
    }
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
