#include "app/cli/cli.h"
#include "app/editor/looks.h"
#include "app/ui/theme.h"
#include "app/window/application.h"
#include "app/window/main_window.h"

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

int runWithoutWindow(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return lariat::runCommandLine(QCoreApplication::arguments().mid(1), lariat::pictureTaker());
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
    lariat::MainWindow::launch().start(lariat::withWildcardsExpanded(paths));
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
