#include "core/io/import/load.h"
#include "tests/support/exporting.h"
#include "tests/support/random.h"
#include "tests/support/scarce_memory.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A scene written to a file, which can be read back or looked into.
struct Exported {
    explicit Exported(const SceneData& data, const QString& name = "out.gltf", const std::optional<NodeSet>& nodes = {})
        : source(data), file(name) {
        Progress progress;
        exportNodes(source, nodes.value_or(source.nodes()), scratch.path(file), {}, progress);
    }
    [[nodiscard]] Scene imported() const {
        Progress progress;
        return Scene(load(scratch.path(file), {}, progress).scene);
    }
    [[nodiscard]] QJsonArray list(const char* key) const {
        return QJsonDocument::fromJson(scratch.get(file))[key].toArray();
    }

    Scratch scratch;
    Scene source;
    QString file;
};

/// How far the corners of a unit cube lie apart under the two.
double gap(const Affine& a, const Affine& b) {
    double largest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = Box{Vec3(0.0), Vec3(1.0)}.corner(corner);
        largest = std::max(largest, glm::distance(a * point, b * point));
    }
    return largest;
}

} // namespace

class GltfExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsTheScene_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("glb") << "out.glb";
        QTest::newRow("gltf") << "out.gltf";
    }
    void keepsTheScene() {
        QFETCH(QString, file);
        const Exported out(dressedShowroom(), file);
        QCOMPARE(out.scratch.entries(), QStringList{file});
        const Scene& source = out.source;
        const Scene copy = out.imported();
        for (const NodeId id : source.nodes() - NodeSet{7}) { // whether an empty group stays is up to the importer
            const NodeId twin = copy.order()[source.position(id)];
            QCOMPARE(QString::fromStdString(copy.name(twin)), QString::fromStdString(source.name(id)));
            QCOMPARE(copy.depth(twin), source.depth(id));
            QCOMPARE_LT(gap(copy.world(twin), source.world(id)), 1e-5);
            QVERIFY(id == 3 || std::ranges::equal(copy.properties(twin), source.properties(id)));
        }
        QVERIFY(std::ranges::equal(copy.properties(copy.order()[3]), std::array{Property{"maker", "Signs"}}));
        QCOMPARE(copy.meshId(copy.order()[1]), copy.meshId(copy.order()[2]));
        QVERIFY(copy.geometry(copy.order()[3]).data() == source.geometry(3).data());
        QCOMPARE(copy.geometry(copy.order()[4]).primitiveCount(), 3U);
        QVERIFY(copy.material(copy.mesh(copy.order()[6]).materials[0]) == source.material(1));

        QVERIFY(copy.material(copy.mesh(copy.order()[3]).materials[0]) == source.material(2));
        QVERIFY(copy.material(copy.mesh(copy.order()[1]).materials[0]) == source.material(0));
        for (const NodeId id : source.objects()) {
            const Mesh& mesh = copy.mesh(copy.order()[id]);
            QVERIFY(mesh.extras == source.mesh(id).extras && *mesh.assets.at(0) == *source.mesh(id).assets[0]);
        }
    }

    void writesTheSameFileAgain() {
        const Exported first(dressedShowroom(), "out.gltf", NodeSet{3});
        const Exported second(first.imported().data());
        for (const char* key : {"meshes", "materials", "textures", "samplers", "accessors", "buffers", "scenes"}) {
            QCOMPARE(second.list(key), first.list(key));
        }
        QVERIFY(second.list("nodes").last()["extras"].isUndefined()); // the mesh's are not said twice
        QCOMPARE(second.list("extensionsRequired"), (QJsonArray{"EXT_texture_webp", "KHR_texture_basisu"}));
    }

    void creditsEachFileThatIsInIt() {
        SceneData data = dressedShowroom();
        data.meshes[1].assets = {std::make_shared<const Asset>(Asset{"B", {{"asset", R"({"license":"MIT"})"}}})};
        const auto assetOf = [&](const NodeSet& nodes) {
            return QJsonDocument::fromJson(Exported(data, "a.gltf", nodes).scratch.get("a.gltf"))["asset"];
        };
        QCOMPARE(assetOf({6})["copyright"].toString(), "B");
        QCOMPARE(assetOf({1, 3, 6})["copyright"].toString(), "© A. Maker; B");
        QCOMPARE(assetOf({1, 3, 6})["extras"].toObject(), (QJsonObject{{"license", "CC0"}, {"license (2)", "MIT"}}));
    }

    void showsBothSidesOfWhatIsNoSolid_data() {
        QTest::addColumn<MeshData>("mesh");
        QTest::addColumn<Sides>("stated");
        QTest::addColumn<bool>("twoSided");
        const MeshData solid = boxMesh({1, 2, 3});
        MeshData open = solid;
        open.indices.resize(open.parts[0].count -= 3);
        MeshData miswound = solid;
        std::swap(miswound.indices[0], miswound.indices[1]);
        MeshData insideOut = solid;
        std::ranges::reverse(insideOut.indices);
        QTest::newRow("solid") << solid << Sides::Unstated << false;
        QTest::newRow("open") << open << Sides::Unstated << true;
        QTest::newRow("one face turned") << miswound << Sides::Unstated << true;
        QTest::newRow("inside out") << insideOut << Sides::Unstated << true;
        QTest::newRow("solid, stated") << solid << Sides::Two << true;
        QTest::newRow("open, stated") << open << Sides::One << false;
    }
    void showsBothSidesOfWhatIsNoSolid() {
        QFETCH(MeshData, mesh);
        QFETCH(Sides, stated);
        SceneData data;
        addObject(data, "Shape", mesh);
        data.materials[0].sides = stated;
        QTEST(Exported(data).list("materials").at(0)["doubleSided"].toBool(), "twoSided");
    }

    void numbersAndTruthValuesKeepTheirTypes() {
        SceneData data = showroom();
        data.properties[1] = makeProperties({{"Width", "0.24", Property::Scalar},
                                             {"External", "true", Property::Scalar},
                                             {"Count", "3", Property::Json},
                                             {"Tag", "12\n\"\\\x01"}});
        const Exported out(data);
        QCOMPARE(out.list("nodes").at(1)["extras"].toObject(),
                 (QJsonObject{{"Width", 0.24}, {"External", true}, {"Count", 3}, {"Tag", "12\n\"\\\x01"}}));
        const Scene copy = out.imported();
        QVERIFY(std::ranges::equal(copy.properties(1), out.source.properties(1)));
        QVERIFY(copy.mesh(1).assets.empty());
    }

    void keepsTheAncestorsOfASelection() {
        const Exported out(showroom(), "out.gltf", NodeSet{6});
        const Scene copy = out.imported();
        QVERIFY((copy.data().names == std::vector<std::string>{"Room", "Shelf", "Crate"}));
        QCOMPARE_LT(gap(copy.world(2), out.source.world(6)), 1e-5);
        QCOMPARE(out.list("materials").size(), 1);
        QCOMPARE(out.list("images").size(), 0);
    }

    void anyTransformBecomesTrsAndComesBack() {
        Random random(2);
        SceneData data;
        const NodeId top = data.add(Node{"Top"});
        for (int i = 0; i < 200; ++i) {
            Vec3 scale = random.point(2);
            for (int axis = 0; axis < 3; ++axis) {
                scale[axis] = random.chance(0.15) ? 0 : scale[axis];
            }
            const Mat3 linear =
                random.rotation() * Affine::scale(scale).linear * (i % 2 == 0 ? random.rotation() : Mat3(1.0));
            addObject(data, "Box", boxMesh(Vec3(1.0)), {linear, random.point(i % 3 == 0 ? 6e6 : 10)}, top);
        }
        const Exported out(data);
        for (const QJsonValue node : out.list("nodes")) {
            QVERIFY(node["matrix"].isUndefined());
        }
        const Scene copy = out.imported();
        QCOMPARE(copy.idLimit(), data.size());
        for (const NodeId id : out.source.objects()) {
            QCOMPARE_LT(gap(copy.world(copy.order()[id]), out.source.world(id)), 1.1e-4);
        }
    }

    void holdsSharedThingsOnce() {
        const Exported out(showroom());
        QCOMPARE(out.list("images").size(), 4);
        const QJsonArray meshes = out.list("meshes");
        QCOMPARE(meshes.size(), 4);
        const QJsonValue bolt = meshes[0]["primitives"][0];
        const QJsonValue crate = meshes[3]["primitives"][0];
        QCOMPARE(bolt["attributes"].toObject().keys(), QStringList{"POSITION"});
        QVERIFY(crate["attributes"] == bolt["attributes"] && crate["indices"] == bolt["indices"]);
        QVERIFY(crate["material"] != bolt["material"]);
    }

    void indicesAreAsNarrowAsAllowed() {
        for (const auto& [vertices, componentType] : {std::pair(0xffffU, 5123), std::pair(0x10000U, 5125)}) {
            MeshData cloud;
            for (std::uint32_t i = 0; i < vertices; ++i) {
                cloud.positions.emplace_back(i, 0, 0);
                cloud.indices.push_back(vertices - 1 - i);
            }
            cloud.closePart(Primitive::Points);
            SceneData data;
            addObject(data, "Cloud", cloud);
            QCOMPARE(Exported(data).list("accessors").at(0)["componentType"].toInt(), componentType);
        }
    }

    void mendsWhatTheSpecificationForbids() {
        SceneData data = showroom();
        data.meshes[0].materials = {2}; // textures on a mesh without UVs
        data.materials[2].emissive = {4, 2, 0};
        data.materials[2].roughness = 7;
        data.names[7].clear();
        const Exported out(data);
        QCOMPARE(out.list("meshes").at(0)["primitives"][0]["attributes"].toObject().keys(),
                 (QStringList{"POSITION", "TEXCOORD_0", "TEXCOORD_1"}));
        const QJsonValue material = out.list("materials").at(0);
        QCOMPARE(material["emissiveFactor"].toArray(), (QJsonArray{1, 0.5, 0}));
        QCOMPARE(material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble(), 4.0);
        QCOMPARE(material["pbrMetallicRoughness"]["roughnessFactor"].toDouble(1), 1.0);
        QVERIFY(out.list("nodes").last().isObject());
    }

    void runningOutOfMemoryThrowsAndLeavesTheOldFile() {
        const Scene scene(dressedShowroom());
        const Scratch scratch;
        const QString path = scratch.put("out.glb", "old");
        Progress progress;
        long allocations = 0;
        for (; runsOut(allocations, [&] { exportNodes(scene, scene.nodes(), path, {}, progress); }); ++allocations) {
            QCOMPARE(scratch.get("out.glb"), "old");
        }
        QCOMPARE_GT(allocations, 100);
        QVERIFY(scratch.get("out.glb").startsWith("glTF"));
    }

    void propertiesLoseNothing() {
        const std::string deep = std::string(10'000, '[').append("1").append(10'000, ']');
        SceneData data = showroom();
        data.properties[0] = makeProperties({{"text", "12"},
                                             {"nested", R"({"a":[1,true,0.5]})", Property::Json},
                                             {"long", "9007199254740993", Property::Json},
                                             {"holey", "[1,null]", Property::Json},
                                             {"broken", "{", Property::Json},
                                             {"deep", deep, Property::Json},
                                             {"lariat:helper", "true", Property::Json}});
        const QJsonObject expected{{"text", "12"},
                                   {"nested", QJsonObject{{"a", QJsonArray{1, true, 0.5}}}},
                                   {"long", qint64{9007199254740993}},
                                   {"holey", QJsonArray{1, QJsonValue()}},
                                   {"broken", "{"},
                                   {"deep", QString::fromStdString(deep)}};
        QCOMPARE(Exported(data).list("nodes").at(0)["extras"].toObject(), expected);
    }
};

QTEST_GUILESS_MAIN(GltfExportTest)
#include "gltf_export_test.moc"
