#include "core/io/lariat/format.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Site { Hall { Pump, Valve }, Office { Desk, Room (hidden) }, Vault { Safe } }. All that is said of the vault, of the
/// safe or of the whole site has "Secret" in it.
enum : NodeId { Site, Hall, Pump, Valve, Office, Desk, Room, Vault, Safe };
Contents site() {
    SceneData scene;
    PropertyPool pool;
    const auto add = [&](const std::string& name, NodeId parent, bool isObject, const std::string& fact) {
        const NodeId id =
            isObject ? addObject(scene, name, boxMesh(Vec3(1.0)), {}, parent) : scene.add(Node{name, parent});
        scene.properties[id] = pool.copy(std::array{Property{fact + " key", fact + " value"}});
    };
    add("Site", none, false, "Secret of the site");
    add("Hall", Site, false, "Hall's");
    add("Pump", Hall, true, "Pump's");
    add("Valve", Hall, true, "Valve's");
    add("Office", Site, false, "Office's");
    add("Desk", Office, true, "Desk's");
    add("Room", Office, true, "Room's");
    add("Secret vault", Site, false, "Secret of the vault");
    add("Secret safe", Vault, true, "Secret of the safe");
    scene.flags[Room] = hiddenFlag;
    Material& paint = scene.materials[scene.meshes.at(scene.meshIds.at(Safe)).materials[0]];
    paint.name = "Secret paint";
    paint.textures[0].image = std::make_shared<const Image>("Secret picture", Image::encodePng({1, 1}, {1, 2, 3, 255}));
    const auto asset = std::make_shared<const Asset>(
        Asset{"Maker", {{"asset", R"("Licence")"}, {"scene", R"("Secret scene")"}, {"file", R"("Secret file")"}}});
    for (Mesh& mesh : scene.meshes.writable()) {
        mesh.assets = {asset};
    }
    scene.sets = {{"Secret set", {Vault, Safe}}, {"Bought", {Pump, Safe}}, {"Asked", {}, "name = Secret*"}};
    scene.views = {{"Secret view", Camera(), std::nullopt, {}}};
    scene.measurements = {{Measurement::Distance, {Vec3(1.0)}, {Pump, Valve, none}},
                          {Measurement::Distance, {Vec3(2.0)}, {Pump, Safe, none}},
                          {Measurement::Distance, {Vec3(3.0)}}};
    return {scene, {Safe}, SavedView{Camera(), Box{Vec3(7.0), Vec3(8.0)}}, {}, {"/Secret/site.ifc"}};
}

QByteArray savedBytes(const Contents& contents) {
    const Scratch scratch;
    writeDocument(scratch.path("a.lariat"), contents);
    return scratch.get("a.lariat");
}

} // namespace

class PartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDeletedObjectTakesItsMaterialAndImagesAlong() {
        const Scene scene(site().scene);
        const QByteArray bytes = savedBytes(contentsOf(sceneAfter(scene, removeNodes(scene, {Vault})), {}, {}));
        for (const char* gone : {"Secret paint", "Secret picture", "PNG", "Secret safe", "Secret of the vault"}) {
            QVERIFY2(!bytes.contains(gone), gone);
        }
        QCOMPARE(decode(bytes).scene.measurements.size(), 2U);
        QCOMPARE(decode(bytes).scene.sets.size(), 3U);
    }

    void aPartHoldsNothingOfTheRest() {
        const Contents whole = site();
        const Scene scene(whole.scene);
        const QByteArray bytes = savedBytes(partOf(scene, {Pump, Valve}, whole));
        for (const char* gone : {"Secret", "PNG", "Office", "Asked"}) {
            QVERIFY2(!bytes.contains(gone), gone);
        }
        for (const char* kept : {"Site", "Hall's value", "Pump's value", "Maker", "Licence"}) {
            QVERIFY2(bytes.contains(kept), kept);
        }
        const Contents part = decode(bytes);
        QVERIFY((part.scene.sets == std::vector<SelectionSet>{{"Bought", {Pump}}}));
        QVERIFY(part.scene.measurements == std::vector{whole.scene.measurements[0]});
        QVERIFY(!part.view && part.selection.empty());
        QVERIFY(!savedBytes(partOf(scene, {Pump}, whole)).contains("Hall's"));
    }

    void aGroupWithoutItsHiddenRoomsIsWhole() {
        const Contents whole = site();
        const Scene scene(whole.scene);
        const Contents shown = partOf(scene, scene.shown(), whole);
        const QByteArray bytes = savedBytes(shown);
        QVERIFY(bytes.contains("Office's value") && bytes.contains("Secret of the site") && !bytes.contains("Room"));
        QVERIFY(shown.view == whole.view);

        const Scene isolated = sceneAfter(scene, op::Isolate::run(scene, {Desk}));
        QVERIFY(!savedBytes(partOf(isolated, isolated.shown(), whole)).contains("Secret"));
        QCOMPARE(savedBytes(partOf(scene, scene.nodes(), whole)), savedBytes(whole));
    }

    void theClipboardHoldsNothingOfTheRest() {
        const Scene scene(site().scene);
        const QByteArray bytes = encode(copyOf(scene, withDescendants(scene, {Hall})));
        QVERIFY(!bytes.contains("Secret") && !bytes.contains("Site") && !bytes.contains("Bought"));
        QVERIFY(bytes.contains("Hall's value") && bytes.contains("Maker"));
    }
};

QTEST_GUILESS_MAIN(PartsTest)
#include "parts_test.moc"
