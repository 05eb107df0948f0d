#include "app/window/main_window.h"

#include "app/inspector/inspector.h"
#include "app/panels/history_panel.h"
#include "app/panels/messages.h"
#include "app/panels/sets_panel.h"
#include "app/widgets/fields.h"
#include "app/window/menus/menus.h"
#include "app/window/status_bar.h"
#include "app/window/tool_bar.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace lariat {
namespace {

QStringList localFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : viewport_(new Viewport(editor_)), outliner_(new Outliner(editor_)), findPanel_(new FindPanel(editor_)) {
    setCentralWidget(viewport_);
    setAcceptDrops(true);
    new Banner(editor_, viewport_);
    addPanels();
    addMenus();
    addToolBar(new ToolBar(editor_, commands_, this));

    auto* status = new StatusBar(editor_);
    setStatusBar(status);
    const auto showHint = [this, status] { status->setHint(viewport_->hint()); };
    connect(viewport_, &Viewport::hintChanged, status, showHint);
    showHint();
    const auto showTitle = [this] {
        setWindowTitle(tr("%1[*] – Lariat").arg(files_.title()));
        setWindowModified(files_.modified());
    };
    connect(&files_, &Files::changed, this, showTitle);
    showTitle();

    const QSize roomForFrame(8, 40);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - roomForFrame));
    firstLayout_ = saveState();
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
    viewport_->setFocus();
}

// The widgets refer to the editor, so they have to go before it does.
MainWindow::~MainWindow() {
    hide();
    while (const QWidget* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

MainWindow& MainWindow::launch() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

void MainWindow::addPanels() {
    const auto dock = [this](const char* name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* frame = new QDockWidget(title, this);
        frame->setObjectName(name);
        frame->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        frame->setWidget(panel);
        addDockWidget(area, frame);
        return frame;
    };
    QDockWidget* outliner = dock("outliner", tr("Outliner"), outliner_, Qt::LeftDockWidgetArea);
    QDockWidget* inspector = dock("inspector", tr("Inspector"), new Inspector(editor_), Qt::RightDockWidgetArea);
    QDockWidget* find = dock("find", tr("Find"), findPanel_, Qt::RightDockWidgetArea);
    QDockWidget* sets = dock("sets", tr("Sets"), new SetsPanel(editor_), Qt::RightDockWidgetArea);
    QDockWidget* history = dock("history", tr("History"), new HistoryPanel(editor_), Qt::LeftDockWidgetArea);
    QDockWidget* messages = dock("messages", tr("Messages"), new MessageLog(editor_), Qt::LeftDockWidgetArea);
    connect(find, &QDockWidget::visibilityChanged, findPanel_, &FindPanel::setInFront);
    tabifyDockWidget(inspector, find);
    tabifyDockWidget(find, sets);
    tabifyDockWidget(history, messages);
    inspector->raise();
    history->raise();
    resizeDocks({outliner, inspector}, {260, 290}, Qt::Horizontal);
    resizeDocks({outliner, history}, {700, 190}, Qt::Vertical);
    connect(&editor_, &Editor::message, messages, [messages](const Message& message) {
        if (!message.details.isEmpty()) {
            messages->show();
            messages->raise();
        }
    });
}

void MainWindow::addMenus() {
    QMenu* file = commands_.add(*menuBar(), Menus::file(*this));
    for (const Menu& menu :
         {Menus::edit(*this), Menus::select(*this), Menus::object(editor_), Menus::mesh(editor_, *this),
          Menus::view(editor_), Menus::panels(*this), Menus::help(*this)}) {
        commands_.add(*menuBar(), menu);
    }
    auto* recent = new QMenu(tr("Open &Recent"), file);
    file->insertMenu(commands_["open-sample"], recent);
    connect(file, &QMenu::aboutToShow, recent, [this, recent] { fileDialogs_.fillRecent(*recent); });

    const QString edits = "frame-selection hide isolate lock show-all | copy paste duplicate delete | group ungroup";
    viewport_->addActions(commands_.list(edits));
    outliner_->view().addActions(commands_.list(edits + " rename"));
}

void MainWindow::showPanel(const QString& name) {
    auto* dock = findChild<QDockWidget*>(name);
    dock->show();
    dock->raise();
    dock->widget()->setFocus();
}

void MainWindow::resetLayout() {
    restoreState(firstLayout_);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    if (!std::exchange(mayClose_, false) && (files_.modified() || editor_.jobs().busy())) {
        event->ignore();
        fileDialogs_.afterSaving([this] {
            mayClose_ = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
        return;
    }
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
    editor_.settings().remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question does not keep the program that the files came from waiting.
    QMetaObject::invokeMethod(
        this, [this, paths = localFiles(*event->mimeData())] { fileDialogs_.drop(paths); }, Qt::QueuedConnection);
}

} // namespace lariat
