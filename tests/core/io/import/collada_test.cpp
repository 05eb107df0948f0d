#include "tests/core/io/import/samples.h"

#include <QRegularExpression>

using namespace lariat;
using namespace lariat::test;

class ColladaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsColladaUvSets_data();
    void findsColladaUvSets();
    void keepsColladaPlacements();
    void readsColladaFaces_data();
    void readsColladaFaces();
    void skewsColladaNodes();
    void bindsColladaMaterials();
    void tellsGlassFromCutOuts_data();
    void tellsGlassFromCutOuts();
};

namespace {

/// A textured quad whose UV sets have these labels, and whose texture is on the set labelled `used`.
QByteArray texturedCollada(const std::vector<int>& labels, int used) {
    QByteArray inputs;
    for (const int label : labels) {
        inputs += R"(<input semantic="TEXCOORD" source="#t" offset="0" set=")" + QByteArray::number(label) + "\"/>";
    }
    return collada("1", "Y_UP")
        .replace("<library_geometries>", R"(<library_images><image id="i"><init_from>a.png</init_from></image>
</library_images><library_effects><effect id="e"><profile_COMMON><newparam sid="u"><surface type="2D">
<init_from>i</init_from></surface></newparam><newparam sid="a"><sampler2D><source>u</source></sampler2D></newparam>
<technique sid="c"><lambert><diffuse><texture texture="a" texcoord="UV"/></diffuse></lambert></technique>
</profile_COMMON></effect></library_effects><library_materials><material id="m"><instance_effect url="#e"/></material>
</library_materials><library_geometries>)")
        .replace("<vertices", R"(<source id="t"><float_array id="b" count="8">0 0 1 0 1 1 0 1</float_array>
<technique_common><accessor source="#b" count="4" stride="2"><param name="S" type="float"/>
<param name="T" type="float"/></accessor></technique_common></source><vertices)")
        .replace("<triangles", R"(<triangles material="w")")
        .replace("<p>", inputs + "<p>")
        .replace(R"(url="#g"/>)",
                 R"(url="#g"><bind_material><technique_common><instance_material symbol="w" target="#m">
<bind_vertex_input semantic="UV" input_semantic="TEXCOORD" input_set=")" +
                     QByteArray::number(used) +
                     R"("/></instance_material></technique_common></bind_material></instance_geometry>)");
}

} // namespace

void ColladaTest::findsColladaUvSets_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<int>("set");
    QTest::newRow("1 of 1") << texturedCollada({1}, 1) << 0;
    QTest::newRow("1 of 0 and 1") << texturedCollada({0, 1}, 1) << 1;
    QTest::newRow("1 of 1 and 2") << texturedCollada({1, 2}, 1) << 0;
    QTest::newRow("2 of 1 and 2") << texturedCollada({1, 2}, 2) << 1;
}

void ColladaTest::findsColladaUvSets() {
    QFETCH(QByteArray, bytes);
    const Scratch folder;
    folder.put("a.png", png());
    const Texture texture = importFile(folder.put("m.dae", bytes)).scene.material(0).textures[Material::BaseColour];
    QVERIFY(texture.image);
    QTEST(int{texture.uvSet}, "set");
}

void ColladaTest::keepsColladaPlacements() {
    for (const QByteArray steps :
         {"<translate>512345.678 5412345.678 0</translate><rotate>0 0 1 90</rotate><scale>2 1 1</scale>",
          "<matrix>0 -1 0 512345.678\n2 0 0 5412345.678\n0 0 1 0\n0 0 0 1</matrix>"}) {
        QByteArray text = collada("1", "Z_UP").replace("<instance_geometry", steps + "<instance_geometry");
        const Imported model = importBytes("dae", text);
        QCOMPARE(boundsOfLast(model), "512343178 0 -5412348678 to 512345678 0 -5412345678");
        QCOMPARE(model.warnings, "");
        QVERIFY(importBytes("dae", text.replace(R"(id="n")", "")).warnings.contains("origin"));
    }
}

void ColladaTest::readsColladaFaces_data() {
    QTest::addColumn<QByteArray>("kind");
    QTest::addColumn<QByteArray>("faces");
    QTest::addColumn<double>("area");
    QTest::newRow("two holes") << QByteArray("polygons")
                               << QByteArray("<ph><p>0 1 2 3</p><h>4 5 6</h><h>7 8 9</h></ph><p>4 5 6</p>") << 15.5;
    QTest::newRow("fans that are not flat")
        << QByteArray("trifans") << QByteArray("<p>10 1 0 3</p><p>4 5 6</p>") << 12.5;
    QTest::newRow("strips") << QByteArray("tristrips") << QByteArray("<p>0 1 3 2</p><p>4 5 6</p>") << 16.5;
}

void ColladaTest::readsColladaFaces() {
    QFETCH(QByteArray, kind);
    QFETCH(QByteArray, faces);
    QFETCH(double, area);
    const Imported model = importBytes(
        "dae", collada("1", "Y_UP")
                   .replace(R"(12">0 0 0 1.5 0 0 1.5 2.5 0 0 2.5 0)",
                            R"(33">0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 2 1 0 1 2 0 2.5 2.5 0 3.5 2.5 0 2.5 3.5 0 0 0 3)")
                   .replace(R"(count="4")", R"(count="11")")
                   .replace("triangles", kind)
                   .replace("<p>0 1 2 0 2 3</p>", faces));
    QCOMPARE(model.warnings, "");
    QCOMPARE(model.scene.geometry(model.scene.order().back()).area(), area);
}

void ColladaTest::skewsColladaNodes() {
    const QByteArray text =
        collada("1", "Y_UP").replace("<instance_geometry", "<skew>45 0 1 0 1 0 0</skew><instance_geometry");
    QCOMPARE(importBytes("dae", text).bounds(), "0 0 0 to 4 2.5 0");
}

/// The quad is two lists, of which the first has a symbol that is also a material's id.
void ColladaTest::bindsColladaMaterials() {
    QByteArray effects;
    QByteArray materials;
    for (const auto& [name, rgb] :
         {std::pair<QByteArray, QByteArray>("red", "1 0 0"), {"green", "0 1 0"}, {"blue", "0 0 1"}}) {
        effects += R"(<effect id="e)" + name + R"("><profile_COMMON><newparam sid="c"><float3>)" + rgb +
                   R"(</float3></newparam><technique sid="t"><lambert><diffuse><param ref="c"/></diffuse></lambert>
                   </technique></profile_COMMON></effect>)";
        materials += "<material id=\"" + name + R"("><instance_effect url="#e)" + name + R"("/></material>)";
    }
    const auto node = [](const QByteArray& first, const QByteArray& second) {
        const QByteArray other = second.isEmpty() ? "" : R"(<instance_material symbol="b" target="#)" + second + "\"/>";
        return R"(<node name="N"><instance_geometry url="#g"><bind_material><technique_common>
            <instance_material symbol="red" target="#)" +
               first + "\"/>" + other + "</technique_common></bind_material></instance_geometry></node>";
    };
    const Imported model = importBytes(
        "dae",
        collada("1", "Y_UP")
            .replace("<library_geometries>", "<library_effects>" + effects + "</library_effects><library_materials>" +
                                                 materials + "</library_materials><library_geometries>")
            .replace(R"(<triangles count="2")", R"(<triangles material="red" count="1")")
            .replace("0 1 2 0 2 3", R"(0 1 2</p></triangles><triangles material="b" count="1">
                                              <input semantic="VERTEX" source="#v" offset="0"/><p>0 2 3)")
            .replace(R"(<node id="n" name="My quad"><instance_geometry url="#g"/></node>)",
                     node("red", "green") + node("red", "blue") + node("blue", "") + node("red", "blue")));
    QStringList worn;
    for (const NodeId id : model.scene.objects()) {
        QCOMPARE(model.scene.geometry(id).data().positions.size(), 4);
        for (const MaterialId material : model.scene.mesh(id).materials) {
            const glm::ivec4 colour(model.scene.material(material).colour * 9.0F);
            worn << QString("%1%2%3").arg(colour.r).arg(colour.g).arg(colour.b);
        }
    }
    QCOMPARE(worn.join(' '), "900 090 900 009 009 777 900 009"); // what is not bound is grey
    QStringList names;
    for (const Material& material : model.scene.data().materials) {
        names << toQString(material.name);
    }
    names.sort();
    QCOMPARE(names.join(' '), "Default blue green red");
}

void ColladaTest::tellsGlassFromCutOuts_data() {
    QTest::addColumn<QByteArray>("statements");
    QTest::addColumn<QByteArray>("alphas");
    QTest::addColumn<AlphaMode>("mode");
    const auto row = [](const char* name, const QByteArray& statements, const char* alphas, AlphaMode mode) {
        QTest::newRow(name) << statements << QByteArray::fromHex(alphas) << mode;
    };
    row("a pane", "map_d a.png", "50505050", AlphaMode::Blend);
    row("a pane in its frame", "map_d a.png", "ffffff505050ffffff", AlphaMode::Blend);
    row("a leaf with soft edges", "map_d a.png", "000050b0ffffb0500000", AlphaMode::Mask);
    row("a halo", "d -halo 0.3", "ff", AlphaMode::Blend);
    row("Maya's black", "Kd 0 0 0\nmap_Kd a.png", "50505050", AlphaMode::Opaque);
    row("Collada's colour alone", "", "50505050", AlphaMode::Opaque);
}

void ColladaTest::tellsGlassFromCutOuts() {
    QFETCH(QByteArray, statements);
    QFETCH(QByteArray, alphas);
    QFETCH(AlphaMode, mode);
    std::vector<std::uint8_t> rgba;
    for (const char alpha : alphas) {
        rgba.insert(rgba.end(), {90, 90, 90, static_cast<std::uint8_t>(alpha)});
    }
    const Scratch folder;
    std::ignore = folder.put("a.png", png(rgba));
    std::ignore = folder.put("a.mtl", "newmtl m\n" + statements);
    const Imported model = importFile(statements.isEmpty() ? folder.put("a.dae", texturedCollada({0}, 0))
                                                           : folder.put("a.obj", "mtllib a.mtl\nusemtl m\n" + quadObj));
    const Material& material = model.scene.material(model.scene.data().meshes[0].materials[0]);
    QCOMPARE(material.alphaMode, mode);
    QCOMPARE_GT(material.colour.r, 0.5F);
}

QTEST_GUILESS_MAIN(ColladaTest)
#include "collada_test.moc"
