#include "app/ui/panel.h"

#include <QVBoxLayout>

namespace lariat {

QDockWidget* Panel::makeDock(QWidget* window) {
    dock_ = new QDockWidget(tab_.title, window);
    dock_->setObjectName(tab_.id);
    dock_->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock_->setWidget(this);
    if (auto* close = dock_->findChild<QWidget*>("qt_dockwidget_closebutton")) {
        close->setToolTip(Text::tr("Close this panel. The Window menu brings it back."));
    }
    connect(dock_, &QDockWidget::visibilityChanged, this, &Panel::setInFront);
    connect(&editor_, &Editor::changed, this, &Panel::follow);
    return dock_;
}

void Panel::present() {
    dock_->show();
    dock_->raise();
    setInFront(true);
    setFocus(Qt::ShortcutFocusReason);
}

void Panel::fillWith(QWidget* widget) {
    (new QVBoxLayout(this))->addWidget(widget);
    layout()->setContentsMargins({});
}

void Panel::setInFront(bool inFront) {
    if (std::exchange(inFront_, inFront) != inFront) {
        frontChanged();
    }
}

} // namespace lariat
