#include "core/io/lariat/format.h"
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
