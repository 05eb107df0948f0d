#include "app/window/application.h"

#include "app/viewport/canvas.h"
#include "app/window/main_window.h"
#include "core/base/error.h"

namespace lariat {
namespace {

/// The editor's window that has the focus, itself or through a dialog, or else any.
MainWindow* windowInUse() {
    QList<QWidget*> candidates;
    for (QWidget* widget = QApplication::activeWindow(); widget != nullptr; widget = widget->parentWidget()) {
        candidates << widget;
    }
    for (QWidget* widget : candidates + QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget)) {
            return window;
        }
    }
    return nullptr;
}

} // namespace

std::unique_ptr<Application> Application::make(int& argc, char** argv) {
    QSurfaceFormat::setDefaultFormat(Canvas::surfaceFormat());
    return std::unique_ptr<Application>(new Application(argc, argv));
}

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& failure) {
        if (MainWindow* window = windowInUse()) {
            Q_EMIT window->editor().message({Message::Failure, messageOf(failure)});
        }
        return true;
    }
}

} // namespace lariat
