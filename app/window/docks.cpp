#include "app/window/docks.h"

#include "app/features/clashes/clash_panel.h"
#include "app/features/colours/colour_panel.h"
#include "app/features/compare/compare_panel.h"
#include "app/features/inspector/inspector.h"
#include "app/features/messages/message_log.h"
#include "app/features/sets/sets_panel.h"
#include "app/features/views/views_panel.h"

#include <QDockWidget>
#include <QMainWindow>

namespace lariat {

Docks::Docks(Editor& editor, const Files& files, QMainWindow& window)
    : outliner_(new Outliner(editor)), findPanel_(new FindPanel(editor)), historyPanel_(new HistoryPanel(editor)),
      tablePanel_(new TablePanel(editor, files)) {
    const auto dock = [&](const char* name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* frame = docks_.emplace_back(new QDockWidget(title, &window));
        frame->setObjectName(name);
        frame->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        if (auto* close = frame->findChild<QWidget*>("qt_dockwidget_closebutton")) {
            const QString keys = keysOf(frame);
            close->setToolTip(
                tr("Close this panel. %1 brings it back.").arg(keys.isEmpty() ? tr("The Window menu") : keys));
        }
        frame->setWidget(panel);
        window.addDockWidget(area, frame);
        return frame;
    };
    auto* inspectorPanel = new Inspector(editor);
    auto* setsPanel = new SetsPanel(editor);
    QDockWidget* outliner = dock("outliner", tr("Outliner"), outliner_, Qt::LeftDockWidgetArea);
    QDockWidget* inspector = dock("inspector", tr("Inspector"), inspectorPanel, Qt::RightDockWidgetArea);
    QDockWidget* find = dock("find", tr("Find"), findPanel_, Qt::RightDockWidgetArea);
    QDockWidget* sets = dock("sets", tr("Sets"), setsPanel, Qt::RightDockWidgetArea);
    QDockWidget* history = dock("history", tr("History"), historyPanel_, Qt::LeftDockWidgetArea);
    QDockWidget* messages = dock("messages", tr("Messages"), new MessageLog(editor), Qt::LeftDockWidgetArea);
    window.tabifyDockWidget(inspector, find);
    window.tabifyDockWidget(find, sets);
    window.tabifyDockWidget(history, messages);
    history->raise();
    window.resizeDocks({outliner, inspector}, {250, 306}, Qt::Horizontal);
    window.resizeDocks({outliner, history}, {640, 250}, Qt::Vertical);

    const auto dockForLooking = [&]<class Panel>(const char* name, const QString& title, Panel* panel) {
        QDockWidget* frame = dock(name, title, panel, Qt::RightDockWidgetArea);
        window.tabifyDockWidget(sets, frame);
        frame->hide();
        QObject::connect(panel, &Panel::finished, frame, &QWidget::close);
        QObject::connect(frame, &QDockWidget::visibilityChanged, panel, &Panel::setInFront);
    };
    auto* revisions = new ComparePanel(editor);
    dockForLooking("colours", tr("Colours"), new ColourPanel(editor));
    dockForLooking("revisions", tr("Changes"), revisions);
    QObject::connect(&revisions->comparer(), &Comparer::started, revisions, [this] { show("revisions"); });

    auto* clashPanel = new ClashPanel(editor, files);
    QDockWidget* clashes = dock("clashes", tr("Clashes"), clashPanel, Qt::RightDockWidgetArea);
    window.tabifyDockWidget(sets, clashes);
    clashes->hide();
    QDockWidget* views = dock("views", tr("Views"), new ViewsPanel(editor), Qt::RightDockWidgetArea);
    window.tabifyDockWidget(sets, views);
    views->hide();
    inspector->raise(); // after the last of its tabs

    QObject::connect(clashes, &QDockWidget::visibilityChanged, clashPanel, &ClashPanel::setInFront);
    QObject::connect(find, &QDockWidget::visibilityChanged, findPanel_, &FindPanel::setInFront);
    QObject::connect(sets, &QDockWidget::visibilityChanged, setsPanel, &SetsPanel::setInFront);
    QObject::connect(&inspectorPanel->properties(), &PropertyList::termChosen, findPanel_, &FindPanel::selectWithTerm);
    QObject::connect(findPanel_, &FindPanel::keepAsked, setsPanel, [this, setsPanel](const QString& query) {
        show("sets");
        setsPanel->offerToKeep(query);
    });
    QObject::connect(&editor, &Editor::message, messages, [messages](const Message& message) {
        if (!message.details.isEmpty()) {
            messages->show();
            messages->raise();
        }
    });

    QDockWidget* table = dock("table", tr("Table"), tablePanel_, Qt::BottomDockWidgetArea);
    table->hide();
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QObject::connect(table, &QDockWidget::visibilityChanged, tablePanel_, &TablePanel::setInFront);
}

QString Docks::keysOf(const QDockWidget* dock) const {
    constexpr qsizetype shownAtFirst = 6;
    const qsizetype place = docks_.indexOf(dock);
    return place < shownAtFirst ? "Alt+" + QString::number(place + 1) : QString();
}

void Docks::show(const QString& name) const {
    QDockWidget* dock = *std::ranges::find(docks_, name, &QObject::objectName);
    dock->show();
    dock->raise();
    dock->widget()->setFocus(Qt::ShortcutFocusReason);
}

bool Docks::isBehindTab(const QWidget* widget) const {
    return std::ranges::any_of(docks_, [widget](const QDockWidget* dock) {
        return dock->isAncestorOf(widget) && dock->visibleRegion().isEmpty();
    });
}

} // namespace lariat
