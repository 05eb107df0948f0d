#include "app/cli/cli.h"
#include "app/cli/terminal.h"
#include "app/editor/looks.h"
#include "app/ui/theme.h"
#include "app/window/application.h"
#include "app/window/main_window.h"

#include <clocale>
#include <iostream>

namespace {

bool hasDisplay([[maybe_unused]] const QStringList& arguments) {
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return arguments.contains("-platform") || arguments.contains("-display") ||
           !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
#endif
}

/// Qt aborts where it cannot reach the display, and says what only its developers can use.
void leaveIfFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*text*/) {
    if (type == QtFatalMsg) {
        lariat::cli::tell(QCoreApplication::translate(
            "main", "No picture was written, because the display cannot be opened. xvfb-run gives one."));
        std::_Exit(1);
    }
}

/// The display is opened only for the first picture, so that all else works without one.
int runWithoutWindow(int argc, char** argv) {
    std::unique_ptr<QCoreApplication> application = std::make_unique<QCoreApplication>(argc, argv);
    lariat::DrawPicture take;
    const auto takeOnDisplay = [&](const auto& index, const auto& request, auto& progress, auto& warnings) {
        if (!take) {
            if (!hasDisplay({})) {
                throw lariat::Error(
                    QCoreApplication::translate("main", "Drawing needs a display. xvfb-run gives one."));
            }
            application.reset();
            argc = 1; // the options are not Qt's, though --style looks so
            const QtMessageHandler usual = qInstallMessageHandler(leaveIfFatal);
            application = std::make_unique<QGuiApplication>(argc, argv);
            qInstallMessageHandler(usual);
            std::setlocale(LC_NUMERIC, "C");
            take = lariat::pictureTaker();
        }
        return take(index, request, progress, warnings);
    };
    return lariat::runCommandLine(QCoreApplication::arguments().mid(1), takeOnDisplay);
}

int runEditor(int argc, char** argv) {
    const auto application = lariat::Application::make(argc, argv);
    QApplication::setOrganizationName("lariat");
    QApplication::setApplicationName("lariat");
    QApplication::setApplicationVersion(LARIAT_VERSION);
    QApplication::setDesktopFileName("lariat");
    lariat::theme::install();

    QStringList paths = QApplication::arguments().mid(1);
    paths.removeOne("--");
    lariat::MainWindow::launch().start(paths);
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    QStringList arguments;
    for (const char* argument : std::span(argv, argc).subspan(1)) {
        arguments << QString::fromLocal8Bit(argument);
    }
    if (lariat::isCommandLine(arguments)) {
        return runWithoutWindow(argc, argv);
    }
    if (!hasDisplay(arguments)) {
        std::cerr << qPrintable(QCoreApplication::translate(
                         "main",
                         "lariat: there is no display for the editor. See lariat --help for what works without one."))
                  << '\n';
        return 1;
    }
    return runEditor(argc, argv);
}
