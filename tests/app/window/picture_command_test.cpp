// Pictures from the command line of the editor's program, with a display and without.
#include "core/io/bcf/bcf.h"
#include "core/io/lariat/format.h"
#include "tests/app/window/driver.h"
#include "tests/app/window/wall_and_boxes.h"
#include "tests/support/colours.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

#include <QProcess>

namespace lariat::test {

class PictureCommandTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    /// The exit status, and what went to standard error.
    std::pair<int, QString> runProgram(const QString& line, bool withDisplay = true) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
            environment.remove(withDisplay ? "" : name);
        }
        environment.insert("ASAN_OPTIONS", "detect_leaks=0"); // see keep_driver_loaded.h
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path("."));
        process.start(LARIAT_EDITOR, QProcess::splitCommand(line));
        const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardError()};
    }

private Q_SLOTS:
    void initTestCase() {
        isolateApplication();
        writeDocument(folder_.path("wall.lariat"), {wallAndBoxes()});
    }

    void theCommandAndTheStepTakeTheSamePicture() {
        const QString flags =
            " --eye 0,0,10 --target 0,0,0 --height 10 --viewport 200,100 --section -9,-9,-9,9,9,-1 --transparent";
        QCOMPARE(runProgram("picture wall.lariat cut.png" + flags), std::pair(0, QString()));
        const QImage picture(folder_.path("cut.png"));
        QCOMPARE(picture.size(), QSize(200, 100));
        QCOMPARE(hueOf(picture.pixelColor(100, 50)), 1);
        QCOMPARE(hueOf(picture.pixelColor(112, 50)), 0);
        QCOMPARE(picture.pixelColor(20, 50).alpha(), 0);

        folder_.put("cut.recipe", "picture {name}.png" + flags.toUtf8());
        QCOMPARE(runProgram("run cut.recipe wall.lariat").first, 0);
        QCOMPARE(QImage(folder_.path("wall.png")), picture);
    }

    void theWeeklyJobNeedsNoDisplay() {
        folder_.put("walls.ifc", ifcCubes("A@0,0,0 B@3,0,0").text());
        folder_.put("ducts.ifc", ifcCubes("p@0.8,0.3,0.4 q@5,0.3,0.4").text());
        const QString line = "clashes walls.ifc ducts.ifc --fail-on-new ";
        QCOMPARE(runProgram(line + "--bcf 1.bcf --report 1.html", false).first, 3);
        QCOMPARE(runProgram(line + "--since 1.bcf", false), std::pair(0, QString("lariat: Clashes: 1 active.\n")));
        folder_.put("ducts.ifc", ifcCubes("p@1.5,0.3,0.4 q@3.9,0.3,0.4").text());
        QCOMPARE(runProgram(line + "--since 1.bcf", false),
                 std::pair(3, QString("lariat: Clashes: 1 new, 1 resolved.\n")));

        Progress progress;
        QStringList warnings;
        const QByteArray png = bcf::read(folder_.get("1.bcf"), warnings, progress).at(0).topic.views.at(0).snapshot;
        QVERIFY(folder_.get("1.html").contains(png.toBase64()));
        const QImage picture = QImage::fromData(png);
        std::array shares{0.0, 0.0};
        for (int i = 0; i < picture.width() * picture.height(); ++i) {
            const QColor colour = picture.pixelColor(i % picture.width(), i / picture.width());
            if (std::abs(colour.red() - colour.green()) > 30) {
                shares.at(colour.red() > colour.green() ? 0 : 1) += 1.0 / (picture.width() * picture.height());
            }
        }
        QVERIFY2(std::ranges::min(shares) > 0.02 && shares[0] + shares[1] < 0.9, "both, and room around them");
    }

    void aPictureThatCannotBeTakenLeavesNoFile_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("too large") << "picture wall.lariat no.png --viewport 9000,100" << 2 << "8192";
        QTest::newRow("another format") << "picture wall.lariat no.jpg" << 2 << "no.jpg";
        QTest::newRow("no such folder") << "picture wall.lariat gone/no.png" << 1 << "gone/no.png";
    }
    void aPictureThatCannotBeTakenLeavesNoFile() {
        QFETCH(QString, line);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const QStringList before = folder_.entries();
        const auto [ended, errors] = runProgram(line, false);
        QCOMPARE(ended, status);
        QVERIFY2(QDir::fromNativeSeparators(errors).contains(cause), qPrintable(errors));
        QCOMPARE(folder_.entries(), before);
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::PictureCommandTest)
#include "picture_command_test.moc"
