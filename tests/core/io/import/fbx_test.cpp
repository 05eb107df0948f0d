// What is read beside Assimp, for FBX.
#include "tests/core/io/import/samples.h"

#include <QRegularExpression>

using namespace lariat;
using namespace lariat::test;

namespace {

QByteArray setting(const QByteArray& name, const QByteArray& value, const QByteArray& type = "Vector3D",
                   const QByteArray& flags = "") {
    return "P: \"" + name + "\", \"" + type + "\", \"\", \"" + flags + "\"," + value + '\n';
}

QByteArray object(const QByteArray& kind, int id, const QByteArray& name, const QByteArray& settings) {
    return kind + ": " + QByteArray::number(id) + ", \"" + kind + "::" + name +
           "\", \"Mesh\" {\nVersion: 232\nShadingModel: \"phong\"\nProperties70: {\n" + settings + "}\n}\n";
}

/// In metres. Geometry 1 is the quad, with one slot for a material. `links` are from a child to its parent.
QByteArray fbxOf(const QByteArray& objects, const std::vector<std::pair<int, int>>& links,
                 const QByteArray& defaults = {}) {
    QByteArray text = fbx("100", false).replace("Layer: 0 {\n", R"(LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {
a: 0
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
)");
    text = text.left(text.indexOf("Model: 2")) + objects + "}\n; a { in a comment\nConnections: {\n";
    for (const auto& [child, parent] : links) {
        text += QString("C: \"OO\",%1,%2\n").arg(child).arg(parent).toUtf8();
    }
    return text + "}\nDefinitions: {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\nProperties70: {\n" +
           defaults + "}\n}\n}\n}\n";
}

} // namespace

class FbxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void placesFbxModels_data();
    void placesFbxModels();
    void hidesFbxModels();
    void readsFbxUserProperties();
    void readsShaderColours_data();
    void readsShaderColours();
    void dressesFbxInstances_data();
    void dressesFbxInstances();
    void readsFbxTextures_data();
    void readsFbxTextures();
    void readsFbxNamesAndSkins();
};

/// A parent and its child both hold the quad. The bounds are the child's, in millimetres, worked out from FBX's rules.
void FbxTest::placesFbxModels_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("bounds");
    const auto row = [](const char* name, const QByteArray& parent, const QByteArray& child, const QString& bounds,
                        const QByteArray& defaults = {}) {
        QTest::newRow(name) << fbxOf(object("Model", 2, "Base", parent) + object("Model", 3, "Base", child) +
                                         object("Material", 4, "Paint", ""),
                                     {{2, 0}, {3, 2}, {1, 2}, {1, 3}, {4, 2}, {4, 3}}, defaults)
                            << bounds;
    };
    const QByteArray quarter = setting("Lcl Rotation", "0,0,90");
    const QByteArray stretch = setting("Lcl Scaling", "2,1,1");
    const auto inherit = [](const char* type) { return setting("InheritType", type, "enum"); };
    row("the parent's geometric", setting("GeometricTranslation", "9,0,0") + setting("GeometricScaling", "3,2,2"), "",
        "0 0 0 to 1500 2500 0");
    row("its own geometric", "",
        quarter + setting("GeometricTranslation", "1,0,0") + setting("GeometricScaling", "2,1,1"),
        "-2500 1000 0 to 0 4000 0");
    row("pre-rotation", "", setting("PreRotation", "90,0,0") + quarter, "-2500 0 0 to 0 0 1500");
    row("rotation limits that are off", "", setting("PreRotation", "90,0,0") + setting("RotationActive", "0", "bool"),
        "0 0 0 to 1500 2500 0");
    row("post-rotation", "", setting("PostRotation", "90,0,90"), "0 0 0 to 2500 0 1500");
    row("order XYZ", "", setting("Lcl Rotation", "90,0,90"), "0 0 0 to 0 1500 2500");
    row("order ZYX", "", setting("Lcl Rotation", "90,0,90") + setting("RotationOrder", "5", "enum"),
        "-2500 0 0 to 0 0 1500");
    row("rotation pivot", "", quarter + setting("RotationPivot", "1,0,0") + setting("RotationOffset", "0,0,1"),
        "-1500 -1000 1000 to 1000 500 1000");
    row("scaling pivot", "", stretch + setting("ScalingPivot", "1,0,0") + setting("ScalingOffset", "0,1,0"),
        "-1000 1000 0 to 2000 3500 0");
    row("scale as a matrix", stretch, quarter + inherit("1"), "-5000 0 0 to 0 1500 0");
    row("scale along its own axes", stretch, quarter + inherit("0"), "-2500 0 0 to 0 3000 0");
    row("scale as the template says", stretch, quarter, "-2500 0 0 to 0 3000 0", inherit("0"));
    row("no scale", stretch, setting("Lcl Translation", "1,0,0") + inherit("2"), "2000 0 0 to 3500 2500 0");
    row("survey coordinates", setting("PreRotation", "-90,0,0"), setting("Lcl Translation", "512345.678,5412345.678,0"),
        "512345678 0 -5412348178 to 512347178 0 -5412345678");
}

void FbxTest::placesFbxModels() {
    QFETCH(QByteArray, bytes);
    const Imported model = importBytes("fbx", bytes);
    QCOMPARE(model.tree(), "Base|.Base:2|.Base:2");
    QTEST(boundsOfLast(model), "bounds");
    QCOMPARE(model.warnings, "");
}

void FbxTest::hidesFbxModels() {
    const Imported model =
        importBytes("fbx", fbxOf(object("Model", 2, "Part", setting("Visibility", "0", "Visibility")) +
                                     object("Model", 3, "Part", setting("Visibility", "1", "Visibility")) +
                                     object("Model", 4, "Part", setting("Show", "0", "bool")),
                                 {{3, 0}, {2, 0}, {4, 0}, {1, 2}, {1, 3}, {1, 4}}));
    QCOMPARE(model.tree(), "model|.Part:2|.Part:2|.Part:2");
    QCOMPARE(model.scene.shown() & model.scene.objects(), NodeSet{1});

    const auto visibility = [](double value) {
        return "VisibilityS" + packed<quint32>({0}) + 'S' + packed<quint32>({1}) + "AD" + packed({value});
    };
    QVERIFY(!importBytes("fbx", binaryFbx()).scene.shown().empty());
    QVERIFY(importBytes("fbx", binaryFbx().replace(visibility(1), visibility(0))).scene.shown().empty());
}

void FbxTest::readsFbxUserProperties() {
    const QByteArray settings = setting("Part", "\"V-100 {a}; &quot;b&quot;\"", "KString", "U") +
                                setting("Mass", "2.5,0,9", "Number", "A+U") + setting("Count", "12", "int", "U") +
                                setting("Spare", "1", "Bool", "U") + setting("Grade", "1,\"low~high\"", "Enum", "U") +
                                setting("MaxHandle", "7", "int", "UH") + setting("DefaultAttributeIndex", "0", "int") +
                                setting("UDP3DSMAX", "\"Zone = B 2&cr;&lf;Fixed&cr;&lf;\"", "KString", "U");
    const Imported model = importBytes("fbx", fbxOf(object("Model", 2, "Valve", settings), {{2, 0}, {1, 2}}));
    const std::vector<Property> expected{{"Part", "V-100 {a}; \"b\""},
                                         {"Mass", "2.5", Property::Scalar},
                                         {"Count", "12", Property::Scalar},
                                         {"Spare", "true", Property::Scalar},
                                         {"Grade", "high"},
                                         {"Zone", "B 2"},
                                         {"Fixed", ""}};
    QVERIFY(std::ranges::equal(model.scene.properties(0), expected));
}

void FbxTest::readsShaderColours_data() {
    QTest::addColumn<QByteArray>("settings");
    QTest::newRow("Phong") << setting("DiffuseColor", "0.5,0.25,0", "Color");
    QTest::newRow("standard surface") << setting("Maya|baseColor", "1,0.5,0") + setting("Maya|base", "0.5", "float");
    QTest::newRow("beside a grey") << setting("DiffuseColor", "0.8,0.8,0.8", "Color") +
                                          setting("Maya|baseColor", "0.5,0.25,0");
    QTest::newRow("a colour where a number may be")
        << setting("Maya|baseColor", "0.5,0.25,0") + setting("Maya|opacity", "1,1,1") + setting("Maya|base", "1,1,1");
    QTest::newRow("Stingray") << setting("Maya|base_color", "0.5,0.25,0");
    QTest::newRow("physical") << setting("3dsMax|Parameters|base_color", "0.5,0.25,0,1", "ColorAndAlpha");
}

void FbxTest::readsShaderColours() {
    QFETCH(QByteArray, settings);
    const Imported model =
        importBytes("fbx", fbxOf(object("Model", 2, "Crate", "") + object("Material", 3, "Paint", settings),
                                 {{2, 0}, {1, 2}, {3, 2}}));
    QCOMPARE(model.scene.material(0).colour, glm::vec4(0.5, 0.25, 0, 1));
}

void FbxTest::dressesFbxInstances_data() {
    QTest::addColumn<QByteArray>("secondName");
    QTest::newRow("distinct names") << QByteArray("Blue");
    QTest::newRow("one name") << QByteArray("Red");
}

void FbxTest::dressesFbxInstances() {
    QFETCH(QByteArray, secondName);
    const QByteArray objects =
        object("Model", 2, "A", "") + object("Model", 3, "B", "") + object("Model", 4, "C", "") +
        object("Material", 5, "Red",
               setting("DiffuseColor", "2,0,0", "Color") + setting("DiffuseFactor", "0.5", "Number")) +
        object("Material", 6, secondName,
               setting("DiffuseColor", "0,0,2", "Color") + setting("DiffuseFactor", "0.5", "Number"));
    const Imported model =
        importBytes("fbx", fbxOf(objects, {{2, 0}, {3, 0}, {4, 0}, {1, 2}, {1, 3}, {1, 4}, {5, 2}, {6, 3}, {6, 4}}));
    QCOMPARE(model.scene.material(model.scene.mesh(1).materials.at(0)).colour, glm::vec4(1, 0, 0, 1));
    QCOMPARE(model.scene.material(model.scene.mesh(2).materials.at(0)).colour, glm::vec4(0, 0, 1, 1));
    QCOMPARE(model.scene.mesh(1).geometry, model.scene.mesh(2).geometry);
    QCOMPARE(model.scene.meshId(2), model.scene.meshId(3));
    QCOMPARE(model.warnings, "");

    const QByteArray twoInOneSlot = fbxOf(objects, {{2, 0}, {3, 0}, {1, 2}, {1, 3}, {5, 2}, {5, 2}, {6, 3}});
    QVERIFY(importBytes("fbx", twoInOneSlot).warnings.contains("own materials"));
}

void FbxTest::readsFbxTextures_data() {
    QTest::addColumn<QByteArray>("use");
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<float>("turn");
    const QByteArray beside = R"(RelativeFilename: "a.png")";
    QTest::newRow("turned") << QByteArray("DiffuseColor")
                            << beside + "\nProperties70: {\n" + setting("Rotation", "0,0,90", "Vector") + '}'
                            << glm::radians(90.0F);
    QTest::newRow("only a full path") << QByteArray("DiffuseColor") << QByteArray(R"(FileName: "C:/maps/a.png")")
                                      << 0.0F;
    QTest::newRow("3ds Max's glTF material") << QByteArray("3dsMax|main|baseColorMap") << beside << 0.0F;
}

void FbxTest::readsFbxTextures() {
    QFETCH(QByteArray, use);
    QFETCH(QByteArray, file);
    QFETCH(float, turn);
    const Scratch folder;
    std::ignore = folder.put("a.png", png());
    const QByteArray objects = object("Model", 2, "Pane", "") + object("Material", 3, "Paint", "") +
                               "Texture: 4, \"Texture::t\", \"\" {\n" + file + "\n}\n";
    const Imported model = importFile(
        folder.put("model.fbx", fbxOf(objects, {{2, 0}, {1, 2}, {3, 2}})
                                    .replace("Connections: {\n", "Connections: {\nC: \"OP\",4,3,\"" + use + "\"\n")));
    const Texture& texture =
        model.scene.material(model.scene.data().meshes[0].materials[0]).textures[Material::BaseColour];
    QVERIFY(texture.image);
    QCOMPARE(std::abs(texture.rotation), turn);
}

void FbxTest::readsFbxNamesAndSkins() {
    const QByteArray unmoved = "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n";
    const Imported model =
        importBytes("fbx", fbxOf(object("Model", 2, "Pipe 2&quot;", setting("GeometricTranslation", "7,0,0")) +
                                     object("Material", 3, "&quot;Steel&quot;", "") +
                                     object("Model", 4, "Hip", "").replace("Mesh", "LimbNode") +
                                     object("Model", 7, "Canopy", "").replace("Mesh", "NurbsSurface") +
                                     "Deformer: 5, \"Deformer::\", \"Skin\" {\nVersion: 101\n}\nDeformer: 6, "
                                     "\"SubDeformer::\", \"Cluster\" {\n"
                                     "Indexes: *4 {\na: 0,1,2,3\n}\nWeights: *4 {\na: 1,1,1,1\n}\nTransform: " +
                                     unmoved + "TransformLink: " + unmoved + "}\n",
                                 {{2, 0}, {1, 2}, {3, 2}, {4, 0}, {7, 0}, {5, 1}, {6, 5}, {4, 6}}));
    const NodeId pipe = *model.scene.objects().begin();
    QCOMPARE(model.scene.name(pipe), "Pipe 2\"");
    QCOMPARE(model.scene.material(model.scene.mesh(pipe).materials[0]).name, "\"Steel\"");
    QCOMPARE(model.bounds(), "7 0 0 to 8.5 2.5 0");
    QVERIFY2(model.warnings.contains("NURBS and patches were left out: 1"), qPrintable(model.warnings));
}

QTEST_GUILESS_MAIN(FbxTest)
#include "fbx_test.moc"
