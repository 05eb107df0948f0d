#include "core/io/lariat/format.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "tests/support/full_disk.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QTest>

#ifdef Q_OS_UNIX
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace lariat;
using namespace lariat::test;

namespace {

Contents withSpareGroups(int count) {
    Contents contents{showroom()};
    for (int i = 0; i < count; ++i) {
        contents.scene.add(Node{"Spare " + std::to_string(i), 0});
    }
    return contents;
}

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

class SavingTest : public QObject {
    Q_OBJECT

    /// Small and large, since a buffer on the way would put off the failure of a small one.
    static void addStoppingPoints() {
        QTest::addColumn<int>("groups");
        QTest::addColumn<qsizetype>("written");
        for (const int groups : {1, 3000}) {
            const qsizetype size = encode(withSpareGroups(groups)).size();
            for (const qsizetype written : {qsizetype{0}, qsizetype{1}, size / 2, size - 1}) {
                QTest::addRow("%lld of %lld bytes", written, size) << groups << written;
            }
        }
    }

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

    void aFileThatChangedIsNotReplaced() {
        const Scratch scratch;
        const QString path = scratch.path("a.lariat");
        Contents theirs = withSpareGroups(1);
        const QByteArray opened = writeDocument(path, theirs, QByteArray());
        QCOMPARE(stampOf(path), opened);
        theirs.scene.names[0] = "Hall"; // as long as before, and within the same second
        const QByteArray changed = writeDocument(path, theirs, opened);
        QVERIFY_THROWS_EXCEPTION(DocumentChanged, writeDocument(path, withSpareGroups(2), opened));
        QCOMPARE(stampOf(path), changed);
        QCOMPARE(scratch.entries(), QStringList{"a.lariat"});
    }

    void replacesTheOldFile() {
        const Scratch scratch;
        writeDocument(scratch.put("wörk 1.lariat", "old"), withSpareGroups(2));
        QCOMPARE(readDocument(scratch.path("wörk 1.lariat")).scene.size(), showroom().size() + 2);
        QCOMPARE(scratch.entries(), QStringList{"wörk 1.lariat"});
    }

    void refusesWhatCouldNotBeOpenedAgain() {
        Contents vast;
        addObject(vast.scene, "Vast", boxMesh(Vec3(4 * largestCoordinate)));
        Contents distant;
        addObject(distant.scene, "Far", boxMesh(Vec3(1.0)), Affine::translate({2 * largestCoordinate, 0, 0}));
        const Scratch scratch;
        const QString path = scratch.put("work.lariat", "old");
        for (const Contents& contents : {vast, distant}) {
            QVERIFY(errorFrom([&] { return decode(encode(contents)); }).contains("out of range"));
            QVERIFY(errorFrom([&] { writeDocument(path, contents); }).contains("past the limit"));
            QCOMPARE(scratch.get("work.lariat"), "old");
        }
    }

    void aKilledSaveLeavesTheOldFile_data() { addStoppingPoints(); }
    void aKilledSaveLeavesTheOldFile() {
#ifdef Q_OS_UNIX
        QFETCH(int, groups);
        QFETCH(qsizetype, written);
        const Scratch scratch;
        const QByteArray old = encode({showroom()});
        const QString path = scratch.put("work.lariat", old);
        const Contents contents = withSpareGroups(groups);

        const pid_t child = fork();
        QVERIFY(child >= 0);
        if (child == 0) {
            const FullDisk trap(written, [](int) { std::raise(SIGKILL); });
            _exit(errorFrom([&] { writeDocument(path, contents); }).isEmpty() ? 0 : 1);
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        QCOMPARE(scratch.get("work.lariat"), old);

        writeDocument(path, contents);
        QCOMPARE(scratch.get("work.lariat"), encode(contents));
#else
        QSKIP("A full disk is feigned through POSIX.");
#endif
    }

    void aFailedWriteIsReportedAndLeavesTheOldFile_data() { addStoppingPoints(); }
    void aFailedWriteIsReportedAndLeavesTheOldFile() {
#ifdef Q_OS_UNIX
        QFETCH(int, groups);
        QFETCH(qsizetype, written);
        const Scratch scratch;
        const QString path = scratch.put("work.lariat", "old");
        const QString message = errorFrom([&] {
            const FullDisk disk(written);
            writeDocument(path, withSpareGroups(groups));
        });
        QVERIFY2(message.contains(path) && message.contains(qt_error_string(EFBIG)), qPrintable(message));
        QCOMPARE(scratch.get("work.lariat"), "old");
        QCOMPARE(scratch.entries(), QStringList{"work.lariat"});
#else
        QSKIP("A full disk is feigned through POSIX.");
#endif
    }

    void aReadOnlyFolderIsReported() {
        const Scratch scratch;
        const QString path = scratch.put("work.lariat", "old");
        QFile::setPermissions(scratch.path("."), QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard(
            [&] { QFile::setPermissions(scratch.path("."), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); });
        if (QFileInfo(scratch.path(".")).isWritable()) {
            QSKIP("Permissions do not bind this user.");
        }
        QVERIFY(errorFrom([&] { writeDocument(path, {showroom()}); }).contains(path));
        QCOMPARE(scratch.get("work.lariat"), "old");
    }

    void pathsThatAreNoFilesAreNamed() {
        const Scratch scratch;
        QVERIFY(QDir().mkdir(scratch.path("folder.lariat")));
        for (const QString& path : {scratch.path("folder.lariat"), scratch.path("nowhere/work.lariat")}) {
            QVERIFY(errorFrom([&] { writeDocument(path, {showroom()}); }).contains(QDir::toNativeSeparators(path)));
            QVERIFY(errorFrom([&] { return readDocument(path); }).contains(QDir::toNativeSeparators(path)));
        }
    }
};

QTEST_GUILESS_MAIN(SavingTest)
#include "saving_test.moc"
