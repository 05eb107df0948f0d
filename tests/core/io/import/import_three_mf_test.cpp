#include "core/csg/polyhedron.h"
#include "tests/core/io/import/samples.h"
#include "tests/support/zip.h"

#include <QStringEncoder>

using namespace lariat;
using namespace lariat::test;

namespace {

using Files = std::map<QByteArray, QByteArray>;

/// An object with the quad's vertices. Each of `faces` is the further attributes of one triangle.
QByteArray object(const QByteArray& attributes, const QByteArrayList& faces = {"", ""}) {
    QByteArray triangles;
    for (qsizetype i = 0; i < faces.size(); ++i) {
        triangles += (i % 2 == 0 ? R"(<triangle v1="0" v2="1" v3="2" )" : R"(<triangle v1="0" v2="2" v3="3" )") +
                     faces[i] + "/>";
    }
    return "<object " + attributes + R"(><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1.5" y="0" z="0"/>
        <vertex x="1.5" y="0" z="2.5"/><vertex x="0" y="0" z="2.5"/></vertices><triangles>)" +
           triangles + "</triangles></mesh></object>";
}

QByteArray model(const QByteArray& resources, const QByteArray& items = R"(<item objectid="1"/>)",
                 const QByteArray& attributes = {}) {
    return "<model unit='meter' xmlns:mat='http://schemas.microsoft.com/3dmanufacturing/material/2015/02'\n"
           "xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' " +
           attributes + "><resources>" + resources + "</resources><build>" + items + "</build></model>";
}

QByteArray package(const QByteArray& root, Files files = {}, bool zip64 = false) {
    files["_rels/.rels"] = "<Relationships><Relationship Target='/3D/My%20root.model' "
                           "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>";
    files["3d/my root.model"] = root;
    return zipOf(files, zip64);
}

/// With a `group` of properties, each corner has the entry with its vertex's number.
QByteArray objectOf(int id, const Polyhedron& shape, int group = 0) {
    QString text = QString("<object id='%1'><mesh><vertices>").arg(id);
    for (const Vec3& point : shape.points) {
        text += QString("<vertex x='%1' y='%2' z='%3'/>").arg(point.x).arg(point.y).arg(point.z);
    }
    text += "</vertices><triangles>";
    for (const auto& [corners, tag] : shape.triangles) {
        const QString paints = group == 0 ? "" : "pid='" + QString::number(group) + "' p1='%1' p2='%2' p3='%3'";
        text += ("<triangle v1='%1' v2='%2' v3='%3' " + paints + "/>").arg(corners[0]).arg(corners[1]).arg(corners[2]);
    }
    return text.toUtf8() + "</triangles></mesh></object>";
}

Imported importThreeMf(const QByteArray& resources, const Files& files = {}) {
    return importBytes("3mf", package(model(resources), files));
}

QString namesOf(const Scene& scene, const NodeSet& nodes) {
    QStringList names;
    for (const NodeId id : nodes) {
        names.append(QString::fromStdString(scene.name(id)));
    }
    return names.join(' ');
}

const QByteArray colours = R"(<mat:colorgroup id="2"><mat:color color="#FF0000"/><mat:color color="#80808080"/>
                              <mat:color color="#ff0000ff"/></mat:colorgroup>)";
const QByteArray bases = R"(<basematerials id="3"><base name="Red PLA" displaycolor="#FF0000"/>
                            <base name="Clear PETG" displaycolor="#0000FF33"/></basematerials>)";
const QByteArray picture =
    R"(<mat:texture2d id="4" path="/3D/a.png" tilestyleu="mirror" tilestylev="none" filter="nearest"/>
    <mat:texture2dgroup id="5" texid="4"><mat:tex2coord u="0" v="0"/><mat:tex2coord u="1" v="0.25"/></mat:texture2dgroup>)";

} // namespace

class ImportThreeMfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesShapeAndTree_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("tree");
        QTest::addColumn<QString>("hidden");
        QTest::addColumn<QString>("bounds");
        const auto row = [](const char* name, const QByteArray& bytes, const QString& tree, const QString& hidden = {},
                            const QString& bounds = quadBounds) {
            QTest::newRow(name) << bytes << tree << hidden << bounds;
        };
        const QByteArray quad = object(R"(id="1" name="Tür &amp; Tor")");
        row("ZIP64", package(model(quad), {}, true), "Tür & Tor:2");
        row("UTF-16",
            package(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(model(quad)))),
            "Tür & Tor:2");
        row("known extensions", package(model(quad, R"(<item objectid="1"/>)", R"(requiredextensions="mat p")")),
            "Tür & Tor:2");
        row("turned and moved", package(model(quad, R"(<item objectid="1" transform="0 1 0 -1 0 0 0 0 1 10 0 0"/>)")),
            "Tür & Tor:2", {}, "10 0 -1.5 to 10 2.5 0");
        row("used before it is defined",
            package(model(R"(<object id="1" name="Set"><components><component objectid="2"/>
                <component objectid="2" transform="1 0 0 0 1 0 0 0 1 1 0 0"/></components></object>)" +
                          object(R"(id="2" name="A")"))),
            "Set|.A:2|.A:2", {}, "0 0 0 to 2.5 2.5 0");
        row("an item in another part",
            package(model({}, R"(<item p:path="/3D/b.model" objectid="1"/>)"), {{"3D/b.model", model(quad, {})}}),
            "Tür & Tor:2");

        const QByteArray components = R"(<object id="1"><components><component p:path="/3D/b.model" objectid="1"/>
            <component p:path="/3D/b.model" objectid="2"/><component p:path="/3D/b.model" objectid="1"/></components></object>)";
        const auto part = [](const QByteArray& id, const QByteArray& kind, const QByteArray& name) {
            return "<part id='" + id + "' subtype='" + kind + "'><metadata key='name' value='" + name + "'/></part>";
        };
        row("Bambu",
            package(model(components), {{"3D/b.model", model(object(R"(id="1")") + object(R"(id="2")"), {})},
                                        {"Metadata/model_settings.config",
                                         "<config><object id='1'><metadata key='name' value='Clip'/>" +
                                             part("1", "normal_part", "Body") + part("2", "negative_part", "Drill") +
                                             part("1", "modifier_part", "Dense") + "</object></config>"}}),
            "Clip|.Body:2|.Drill:2|.Dense:2", "Drill Dense");

        const auto volume = [](const QByteArray& range, const QByteArray& kind, const QByteArray& name) {
            return "<volume " + range + "><metadata key='name' value='" + name +
                   "'/><metadata key='volume_type' value='" + kind + "'/></volume>";
        };
        const auto prusa = [](const QByteArray& volumes) {
            return package(
                model(object(R"(id="1")", QByteArrayList(6))),
                {{"Metadata/Slic3r_PE_model.config",
                  "<config><object id='1'><metadata key='name' value='Jar'/>" + volumes + "</object></config>"}});
        };
        row("Prusa",
            prusa(volume("firstid='0' lastid='2'", "ModelPart", "Body") +
                  volume("firstid='3' lastid='4'", "NegativeVolume", "Hole") +
                  volume("firstid='5' lastid='5'", "SupportBlocker", "Block")),
            "Jar|.Body:3|.Hole:2|.Block:1", "Hole Block");
        row("Cura",
            package(model(quad + object(R"(id="2" name="Eraser")")
                                     .replace("<mesh>",
                                              "<metadatagroup><metadata "
                                              "name='cura:anti_overhang_mesh'>True</metadata></metadatagroup><mesh>"),
                          R"(<item objectid="1"/><item objectid="2"/>)")),
            "model|.Tür & Tor:2|.Eraser:2", "Eraser");
        row("Prusa, one volume", prusa(volume("firstid='0' lastid='5'", "ModelPart", "Jar")), "Jar:6");
        row("Prusa, stale ranges", prusa(volume("firstid='2' lastid='99'", "ModelPart", "Lid")), "Jar|.Jar:2|.Lid:4");
    }
    void givesShapeAndTree() {
        QFETCH(QByteArray, bytes);
        const Imported read = importBytes("3mf", bytes);
        QTEST(read.tree(), "tree");
        QTEST(namesOf(read.scene, read.scene.nodes() - read.scene.shown()), "hidden");
        QTEST(read.bounds(), "bounds");
        QCOMPARE(read.warnings.contains("negative part"), read.tree().contains(QRegularExpression("Drill|Hole")));
    }

    void cutsNegativePartsOut_data() {
        QTest::addColumn<QByteArray>("bytes");
        const Polyhedron body = boxPolyhedron({Vec3(0.0), Vec3(4.0)});
        const Polyhedron drill = boxPolyhedron({{1, 1, -1}, {2, 2, 9}});
        Polyhedron both = body;
        append(both, drill);
        QTest::newRow("Prusa") << package(
            model(objectOf(1, both)),
            {{"Metadata/Slic3r_PE_model.config",
              "<config><object id='1'><volume firstid='0' lastid='11'/><volume firstid='12' lastid='23'>"
              "<metadata key='volume_type' value='NegativeVolume'/></volume></object></config>"}});
        QTest::newRow("Bambu") << package(
            model(objectOf(2, body) + objectOf(3, drill) +
                  "<object id='1'><components><component objectid='2' transform='1 0 0 0 1 0 0 0 1 20 0 0'/>"
                  "<component objectid='3' transform='1 0 0 0 1 0 0 0 1 21 0 0'/></components></object>"),
            {{"Metadata/model_settings.config", "<config><object id='1'><part id='2' subtype='normal_part'/>"
                                                "<part id='3' subtype='negative_part'/></object></config>"}});
    }
    void cutsNegativePartsOut() {
        QFETCH(QByteArray, bytes);
        const Imported read = importBytes("3mf", bytes);
        QCOMPARE(read.warnings, "");
        const NodeSet shown = read.scene.objects() & read.scene.shown();
        QCOMPARE(shown.size(), 1U);
        QCOMPARE(read.scene.geometry(*shown.begin()).volume().value_or(0), 60.0);
    }

    void keepsThePaintOfWhatIsCut_data() {
        QTest::addColumn<bool>("textured");
        QTest::newRow("a texture") << true;
        QTest::newRow("a gradient") << false;
    }
    /// The paint grows evenly along x, so any vertex of the old surface says what it should have.
    void keepsThePaintOfWhatIsCut() {
        QFETCH(bool, textured);
        const Polyhedron body = boxPolyhedron({Vec3(0.0), Vec3(4.0)});
        QByteArray entries;
        for (const Vec3& point : body.points) {
            entries += textured
                           ? "<mat:tex2coord v='0' u='" + QByteArray::number(point.x / 4) + "'/>"
                           : QByteArray(point.x > 0 ? "<mat:color color='#FF0000'/>" : "<mat:color color='#000000'/>");
        }
        const QByteArray group =
            textured ? picture + "<mat:texture2dgroup id='6' texid='4'>" + entries + "</mat:texture2dgroup>"
                     : "<mat:colorgroup id='6'>" + entries + "</mat:colorgroup>";
        const Imported read = importThreeMf(
            group + objectOf(2, body, 6) + objectOf(3, boxPolyhedron({{1, 1, -1}, {2, 2, 9}})) +
                "<object id='1'><components><component objectid='2'/><component objectid='3'/></components></object>",
            {{"3D/a.png", png()},
             {"Metadata/model_settings.config",
              "<config><object id='1'><part id='3' subtype='negative_part'/></object></config>"}});
        const NodeId cut = *(read.scene.objects() & read.scene.shown()).begin();
        QCOMPARE(read.scene.geometry(cut).volume().value_or(0), 60.0);

        const MeshData& mesh = read.scene.geometry(cut).data();
        std::set<double> checked;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corners = std::span(mesh.indices).subspan(first, 3);
            const auto xOf = [&](std::uint32_t vertex) {
                return (read.scene.world(cut) * Vec3(mesh.positions[vertex])).x;
            };
            if (std::ranges::all_of(corners, [&](auto vertex) { return std::abs(xOf(vertex) - 1.5) < 0.6; })) {
                continue; // it may be a wall of the hole
            }
            for (const std::uint32_t vertex : corners) {
                const double paint = textured ? mesh.uvs[0].at(vertex).x : mesh.colours.at(vertex).r / 65535.0;
                QVERIFY(std::abs(paint - xOf(vertex) / 4) < 1e-4);
                checked.insert(std::round(xOf(vertex)));
            }
        }
        QVERIFY(checked.contains(1) && checked.contains(2));
    }

    void makesMaterialsOfFlatColours_data() {
        QTest::addColumn<QByteArray>("resources");
        QTest::addColumn<QString>("materials");
        QTest::newRow("of the object") << colours + object(R"(id="1" pid="2" pindex="1")")
                                       << "#808080 0.22 0.22 0.22 1";
        QTest::newRow("equal ones") << colours + object(R"(id="1" pid="2" pindex="0")", {"", R"(p1="2" p2="0")"})
                                    << "#FF0000 1 0 0 1";
        QTest::newRow("by face") << colours + bases +
                                        object(R"(id="1" pid="3" pindex="1")", {"", R"(pid="2" p1="0")", R"(p1="0")"})
                                 << "Clear PETG 0 0 1 0.2|#FF0000 1 0 0 1|Red PLA 1 0 0 1";
        QTest::newRow("mixed") << bases + R"(<mat:compositematerials id="6" matid="3" matindices="0 1">
                                    <mat:composite values="0.3 0.1"/></mat:compositematerials>)" +
                                      object(R"(id="1" pid="6" pindex="0")")
                               << "Red PLA + Clear PETG 0.75 0 0.25 0.8";
        QTest::newRow("layered") << colours + bases +
                                        R"(<mat:multiproperties id="6" pids="3 2"><mat:multi pindices="0 1"/>
                                    </mat:multiproperties>)" +
                                        object(R"(id="1" pid="6" pindex="0")")
                                 << "#CC5D5D 0.61 0.11 0.11 1";
    }
    void makesMaterialsOfFlatColours() {
        QFETCH(QByteArray, resources);
        const Imported read = importThreeMf(resources);
        QStringList materials;
        for (const MaterialId id : read.scene.mesh(0).materials) {
            const Material& material = read.scene.material(id);
            materials.append(QString::fromStdString(material.name));
            for (int channel = 0; channel < 4; ++channel) {
                materials.last() += ' ' + QString::number(material.colour[channel], 'g', 2);
            }
            QCOMPARE(material.isGlass(), material.colour.a < 1);
        }
        QTEST(materials.join('|'), "materials");
        QVERIFY(read.mesh().colours.empty() && read.mesh().positions.size() == 4);
    }

    void putsGradientsIntoTheVertices() {
        const Imported read =
            importThreeMf(colours + object(R"(id="1" pid="2")", {R"(p1="0" p2="1" p3="0")", R"(p1="1")"}));
        const MeshData& mesh = read.mesh();
        const glm::u16vec4 red(65535, 0, 0, 65535);
        const glm::u16vec4 grey(14146, 14146, 14146, 65535);
        const std::array expected{red, grey, red, grey, grey, grey};
        for (std::size_t corner = 0; corner < expected.size(); ++corner) {
            QCOMPARE(mesh.colours.at(mesh.indices.at(corner)), expected[corner]);
        }
        QCOMPARE(read.scene.material(0).colour, glm::vec4(1));
    }

    void readsTextures() {
        const Imported read = importThreeMf(picture + object(R"(id="1")", {R"(pid="5" p1="0" p2="1" p3="0")", ""}),
                                            {{"3D/a.png", png()}, {"Metadata/thumbnail.png", png({1, 2, 3, 4})}});
        const Texture& texture = read.scene.material(0).textures[Material::BaseColour];
        QVERIFY((texture == Texture{std::make_shared<const Image>("", png()), 0, {Wrap::Mirror, Wrap::Clamp}, true}));
        QCOMPARE(read.mesh().uvs[0].at(read.mesh().indices[1]), glm::vec2(1, 0.75));
        QVERIFY(!read.scene.material(1).textures[Material::BaseColour].image);
    }

    void bakesLayers() {
        const auto pixelsUnder = [](const QByteArray& method) {
            const Imported read = importThreeMf(
                colours + picture + R"(<mat:multiproperties id="6" pids="2 5" blendmethods=")" + method +
                    R"("><mat:multi pindices="0 1"/></mat:multiproperties>)" + object(R"(id="1" pid="6" pindex="0")"),
                {{"3D/a.png", png({99, 255, 0, 255, 0, 255, 0, 0})}});
            return read.scene.material(0).textures[Material::BaseColour].image->pixels();
        };
        QCOMPARE(pixelsUnder("mix"), (std::vector<std::uint8_t>{99, 255, 0, 255, 255, 0, 0, 255}));
        QCOMPARE(pixelsUnder("multiply"), (std::vector<std::uint8_t>{99, 0, 0, 255, 0, 0, 0, 255}));
    }

    void keepsCreditsAndPartNumbers() {
        const QByteArray root = model(object(R"(id="1" partnumber="V-100")"))
                                    .replace("<resources>", R"(<metadata name="Copyright">© Maker</metadata>
                                        <metadata name="Designer">Me</metadata><resources>)");
        const Imported read = importBytes("3mf", package(root));
        QVERIFY((*read.scene.mesh(0).assets.at(0) == Asset{"© Maker", {{"asset", R"({"Designer":"Me"})"}}, true}));
        QVERIFY(std::ranges::equal(read.scene.properties(0), std::array{Property{"Part number", "V-100"}}));
    }

    void saysWhatIsWrong_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("refused");
        const auto refused = [](const char* words, const QByteArray& bytes) { QTest::newRow(words) << bytes << true; };
        const auto warned = [](const char* words, const QByteArray& bytes) { QTest::newRow(words) << bytes << false; };
        const QByteArray quad = object(R"(id="1")");
        const QByteArray item = R"(<item objectid="1"/>)";
        refused("not a 3MF file", model(quad));
        refused("lacks its model", zipOf({{"a.txt", "a"}}));
        refused("extension urn:booleans",
                package(model(quad, item, R"(xmlns:b="urn:booleans" requiredextensions="b")")));
        refused("Line 3", package(model(quad).replace("</vertices>", "</vertex>")));
        refused("“1.5mm” where a number", package(model(quad).replace("1.5", "1.5mm")));
        refused("object “7”", package(model(quad, R"(<item objectid="7"/>)")));
        refused("needs 12", package(model(quad, R"(<item objectid="1" transform="1 0 0"/>)")));
        QByteArray doubling = object(R"(id="41")");
        for (int id = 1; id <= 40; ++id) {
            doubling += "<object id='" + QByteArray::number(id) + "'><components>" +
                        ("<component objectid='" + QByteArray::number(id + 1) + "'/>").repeated(2) +
                        "</components></object>";
        }
        refused("limit", package(model(doubling)));
        warned("needs a 3MF extension",
               package(model(quad + "<object id='2'><booleanshape/></object>", item + "<item objectid='2'/>")));
        warned("not in the file", package(model(object(R"(id="1" pid="9" pindex="0")"))));
        warned("a.png” was not found", package(model(picture + object(R"(id="1" pid="5" pindex="0")"))));
        warned("out of range", package(model(quad).replace(R"(v3="3")", R"(v3="4")")));
        warned("brush", package(model(object(R"(id="1")", {R"(paint_color="8")"}))));
    }
    void saysWhatIsWrong() {
        QFETCH(QByteArray, bytes);
        QFETCH(bool, refused);
        const QString said =
            refused ? errorFrom([&] { return importBytes("3mf", bytes); }) : importBytes("3mf", bytes).warnings;
        QVERIFY2(said.contains(QString::fromUtf8(QTest::currentDataTag())), qPrintable(said));
    }
};

QTEST_GUILESS_MAIN(ImportThreeMfTest)
#include "import_three_mf_test.moc"
