#include "app/window/application.h"

#include "app/view/canvas.h"
#include "app/window/main_window.h"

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

/// Qt drops the mouse moves that queue up behind a slow frame, before it is known that they are a lasso's. So it may
/// do so only while a widget other than the 3D view is dragged, or a window is resized, which the same switch governs.
void chooseCompression(const QObject& receiver, const QEvent& event) {
    if (event.spontaneous() && receiver.isWidgetType() && (event.isInputEvent() || event.type() == QEvent::Resize)) {
        const bool dragged = event.type() == QEvent::MouseMove && qobject_cast<const Viewport*>(&receiver) == nullptr &&
                             static_cast<const QMouseEvent&>(event).buttons() != Qt::NoButton;
        QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, dragged || event.type() == QEvent::Resize);
    }
}

} // namespace

std::unique_ptr<Application> Application::make(int& argc, char** argv) {
    QSurfaceFormat::setDefaultFormat(Canvas::surfaceFormat());
    std::unique_ptr<Application> application(new Application(argc, argv));
    setAttribute(Qt::AA_CompressHighFrequencyEvents, false); // only now, since the platform turns it on
    return application;
}

bool Application::notify(QObject* receiver, QEvent* event) {
    chooseCompression(*receiver, *event);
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
