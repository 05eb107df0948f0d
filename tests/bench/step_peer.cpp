// Times the import of STEP files, and then plain Open CASCADE on the same, each in a process of its own.
#include "core/io/import/load.h"
#include "tests/bench/writing.h"
#include "tests/support/scratch.h"
#include "tests/support/step_text.h"

#include <QProcess>

#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <Bnd_Box.hxx>
#include <STEPControl_Reader.hxx>

#include <iostream>

using namespace lariat;

namespace {

/// Without names and colours, and to a thousandth of the whole model's size, all of which favours it.
int readPlainly(const QString& path) {
    STEPControl_Reader reader;
    if (reader.ReadFile(QFile::encodeName(path).constData()) != IFSelect_RetDone || reader.TransferRoots() == 0) {
        std::_Exit(1);
    }
    Bnd_Box box;
    BRepBndLib::Add(reader.OneShape(), box);
    const BRepMesh_IncrementalMesh mesher(reader.OneShape(), 0.001 * std::sqrt(box.SquareExtent()), false, 0.5, true);
    std::_Exit(mesher.IsDone() ? 0 : 1);
}

QByteArray pins(int count) {
    test::StepText step;
    QStringList frames;
    for (int i = 0; i < count; ++i) {
        frames.append(step.add(test::StepText::frame(QString("%1.,%2.,0.").arg(i % 100 * 5).arg(i / 100 * 5))));
    }
    const QString origin = step.add(test::StepText::frame());
    const auto board = step.product("Board", frames.join(','));
    const auto pin = step.product("Pin", origin + ',' + step.cylinder("2.", "10."));
    for (const QString& frame : frames) {
        step.place(board, pin, "", frame, origin);
    }
    return step.text();
}

void compare(const QString& path, double goal) {
    Contents contents;
    const double ours = bench::bestOf(2, [&] {
        Progress progress;
        contents = load(path, {}, progress);
    });
    const double plain = bench::bestOf(goal < 1 ? 1 : 2, [&] {
        QProcess process;
        process.start(QCoreApplication::applicationFilePath(), {"--plain", path});
        bench::require(process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit &&
                           process.exitCode() == 0,
                       "Open CASCADE's reading");
    });
    bench::row(QFileInfo(path).fileName().toStdString(), ours, "Open CASCADE", plain, goal);
    const test::Scratch folder;
    bench::writingRows(contents, folder.path("out.step"), ours);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList files = QCoreApplication::arguments().mid(1);
    if (files.value(0) == "--plain") {
        return readPlainly(files.value(1));
    }
    qputenv("LARIAT_HELPER", QFile::encodeName(QCoreApplication::applicationDirPath() + "/../../bin/lariat-step"));
    try {
        bench::heading("STEP, read and meshed, and out again");
        if (files.isEmpty()) {
            compare(test::Scratch().put("8,000 placements.step", pins(8000)), 0.1);
        }
        for (const QString& file : files) {
            compare(file, 1);
        }
    } catch (const std::exception& failure) {
        std::cerr << "step_bench: " << failure.what() << '\n';
        return 1;
    }
    return 0;
}
