#include "core/io/lariat/format.h"
#include "tests/support/exporting.h"
#include "tests/support/failing_sync.h"
#include "tests/support/handover.h"
#include "tests/support/ifc_text.h"
#include "tests/support/scratch.h"
#include "tests/support/showroom.h"
#include "tests/support/step_text.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

void writeShowroom(const QString& path, const ExportOptions& options = {}) {
    const Scene scene(showroom());
    Progress progress;
    if (isDocumentPath(path)) {
        writeDocument(path, {scene.data()});
    } else {
        exportNodes(scene, scene.nodes(), path, options, progress);
    }
}

/// A model of that format's own, if it is written from a source, and else the showroom.
[[maybe_unused]] void writeSomething(const QString& path) {
    const ExportFormat* const format = exportFormatOf(QFileInfo(path).suffix());
    if (format == nullptr || format->isOfMeshes()) {
        writeShowroom(path);
        return;
    }
    IfcText ifc;
    ifc.element("Wall", "Wall", IfcText::block("0,0,0", "1,1,1"));
    StepText step;
    step.product("Wedge", step.wedge(100));
    const bool isIfc = format->source == SourceFormat::Ifc;
    Handover job(isIfc ? "a.ifc" : "a.step", isIfc ? ifc.text() : step.text());
    exportNodes(job.scene(), job.scene().nodes(), path, {}, job.progress);
}

} // namespace

class SafeWritingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anErrorAtSyncLeavesTheOldFiles_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("lariat") << "work.lariat";
        for (const QString& format : exportExtensions()) {
            QTest::newRow(qPrintable(format)) << QString("work.") + format;
        }
    }
    void anErrorAtSyncLeavesTheOldFiles() {
#ifdef Q_OS_LINUX
        QFETCH(QString, name);
        const Scratch scratch;
        const QString path = scratch.put(name, "old");
        scratch.put("work.mtl", "old");
        const QStringList before = scratch.entries();
        for (const int error : {ENOSPC, EDQUOT, EIO}) {
            const FailingSync share(error);
            const QString message = errorFrom([&] { writeSomething(path); });
            QVERIFY2(message.contains(path) && message.contains(qt_error_string(error)), qPrintable(message));
            QCOMPARE(scratch.entries(), before);
            QCOMPARE(scratch.get(name) + scratch.get("work.mtl"), "oldold");
        }

        const FailingSync diskThatCannotSync(EINVAL);
        writeSomething(path);
        QVERIFY(scratch.get(name).size() > 100);
#else
        QSKIP("The failure is feigned through Linux's linker.");
#endif
    }

    void aCompanionGivesWayToAnInput_data() {
        QTest::addColumn<QString>("needed");
        for (const char* name : {"out.mtl", "OUT.MTL", "out.texture1.png", "out.texture2.png"}) {
            QTest::newRow(name) << name;
        }
    }
    void aCompanionGivesWayToAnInput() {
        QFETCH(QString, needed);
        const Scratch scratch;
        ExportOptions options;
        options.inputs.add({scratch.put(needed, "needed"), scratch.put("out-2.mtl", "needed")});
        writeShowroom(scratch.path("out.obj"), options);
        QCOMPARE(scratch.get(needed) + scratch.get("out-2.mtl"), "neededneeded");
        QVERIFY(scratch.get("out.obj").startsWith("mtllib out-3.mtl\n"));
        QVERIFY(scratch.get("out-3.mtl").contains("out-3.texture1.png"));
        QVERIFY(scratch.get("out-3.texture1.png").startsWith("\x89PNG"));
    }

    void anInputIsNeverReplaced() {
        const Scratch scratch;
        ExportOptions options;
        options.inputs.add({scratch.put("Crate.stl", "needed")});
        QVERIFY(QFile::link(scratch.path("Crate.stl"), scratch.path("link.stl")));
        for (const char* name : {"Crate.stl", "./Crate.stl", onWindows ? "CRATE.STL" : "link.stl"}) {
            QVERIFY(errorFrom([&] { writeShowroom(scratch.path(name), options); }).contains("input"));
        }
        const Scene scene(showroom());
        QVERIFY(errorFrom([&] {
                    return planExportEach(scene, scene.nodes(), scratch.path("."), "stl", options.inputs);
                }).contains("input"));
        QCOMPARE(scratch.get("Crate.stl"), "needed");
    }
};

QTEST_GUILESS_MAIN(SafeWritingTest)
#include "safe_writing_test.moc"
