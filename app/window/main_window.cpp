#include "app/window/main_window.h"

#include "app/features/messages/banner.h"
#include "app/features/messages/waiting_notice.h"
#include "app/ui/fields.h"
#include "app/ui/notice.h"
#include "app/ui/view_bar.h"
#include "app/view/canvas.h"
#include "app/window/menus/menus.h"
#include "app/window/status_bar.h"
#include "app/window/tool_bar.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

#include "app/features/clashes/clash_panel.h"
#include "app/features/clashes/live_clashes.h"
#include "app/features/inspector/face_panel.h"

#include <ranges>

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

MainWindow::MainWindow() : viewport_(new Viewport(editor_)) {
    setCentralWidget(viewport_);
    setAcceptDrops(true);
    new Banner(editor_, viewport_);
    new WaitingNotice(editor_.jobs(), viewport_);
    new LiveClashes(editor_, viewport_);
    addMenus();
    addWelcome();
    addToolBar(new ToolBar(editor_, commands_, this));

    auto* status = new StatusBar(editor_);
    setStatusBar(status);
    const auto showHint = [this, status] { status->setHint(viewport_->hint()); };
    connect(viewport_, &Viewport::hintChanged, status, showHint);
    showHint();
    if (const Canvas* canvas = viewport_->canvas()) {
        connect(canvas, &Canvas::seenChanged, status, [=] { status->setSeen(canvas->seen()); });
    }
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

// Our widgets refer to the editor, so they have to go before it does. Those that Qt made are left to it.
MainWindow::~MainWindow() {
    hide();
    delete viewport_;
    delete statusBar();
    delete findChild<ToolBar*>();
    for (const QDockWidget* dock : docks_.all() | std::views::reverse) {
        delete dock->widget();
    }
}

MainWindow& MainWindow::launch() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

MainWindow& MainWindow::launchBeside() {
    remember();
    MainWindow& other = launch();
    other.setGeometry(geometry().translated(32, 32) & screen()->availableGeometry().adjusted(0, 0, -4, -8));
    return other;
}

void MainWindow::start(const QStringList& paths) {
    const std::optional<Autosave::Leftover> recovered = fileDialogs_.offerRecovery();
    if (!recovered) {
        paths.isEmpty() ? files_.openSample() : imports_.open(paths);
    } else if (!paths.isEmpty() && (paths.size() > 1 || QFileInfo(paths.front()) != QFileInfo(recovered->source))) {
        launchBeside().imports().open(paths);
    }
}

void MainWindow::addMenus() {
    QMenu* file = commands_.add(*menuBar(), Menus::file(*this));
    for (const Menu& menu : {Menus::edit(*this), Menus::select(*this), Menus::object(*this),
                             Menus::mesh(editor_, *this), Menus::faces(editor_, *this), Menus::measure(*this),
                             Menus::view(*this), Menus::panels(*this), Menus::help(*this)}) {
        commands_.add(*menuBar(), menu);
    }
    auto* recent = new QMenu(tr("Open Recen&t"), file);
    file->insertMenu(commands_["open-sample"], recent);
    connect(file, &QMenu::aboutToShow, recent, [this, recent] { fileDialogs_.fillRecent(*recent); });

    const auto edits = commands_.list("frame-selection hide isolate end-isolation lock show-all | cut copy paste "
                                      "duplicate delete | group ungroup rename | export");
    viewport_->addActions(edits);
    docks_.outliner().view().addActions(edits);
    docks_.historyPanel().addButton(tr("Save Recipe…"), commands_["save-recipe"]);
    docks_.historyPanel().addButton(tr("Run…"), commands_["run-recipe"]);
    const std::vector<std::pair<QString, QString>> faceButtons{{tr("Grow"), "grow-faces"},
                                                               {tr("Shrink"), "shrink-faces"},
                                                               {tr("To a Crease…"), "flood-to-crease"},
                                                               {tr("Over a Plane…"), "flood-over-plane"},
                                                               {tr("Delete"), "delete"},
                                                               {tr("Crop"), "crop"},
                                                               {tr("Separate"), "separate"},
                                                               {tr("Flip"), "flip"}};
    for (const auto& [text, command] : faceButtons) {
        findChild<FacePanel*>()->addButton(text, commands_[command]);
    }
}

void MainWindow::addWelcome() {
    auto* welcome = new Notice(*viewport_, tr("Drop a model here"),
                               tr("IFC, STEP, IGES, glTF, OBJ, FBX, STL, PLY, 3MF, Collada and more"));
    welcome->addButton(commands_["open"]);
    welcome->addButton(commands_["open-sample"]);
    const auto follow = [this, welcome] {
        welcome->setVisible(editor_.scene().nodes().empty() && !editor_.jobs().busy() &&
                            viewport_->canvas() != nullptr);
    };
    connect(&editor_, &Editor::changed, welcome, follow);
    connect(&editor_.jobs(), &Jobs::busyChanged, welcome, follow);
    follow();
}

void MainWindow::resetLayout() {
    restoreState(firstLayout_);
}

std::function<void()> MainWindow::escapeAction() {
    if (OutlinerView& rows = docks_.outliner().view(); rows.dragging()) {
        return [&rows] { rows.cancelDrag(); };
    }
    if (viewport_->engaged()) {
        return [this] { viewport_->escape(); };
    }
    for (ViewBar* bar : viewport_->findChildren<ViewBar*>()) {
        if (bar->isVisible()) {
            return [bar] { bar->dismiss(); };
        }
    }
    if (auto* clashes = findChild<ClashPanel*>(); clashes->showsRow()) {
        return [clashes] { clashes->showAll(); };
    }
    return {};
}

// Keys come here from whichever widget has the focus, unless that has a use for them.
bool MainWindow::event(QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    if ((pressed || event->type() == QEvent::ShortcutOverride) &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        if (const std::function<void()> escape = escapeAction()) {
            if (pressed) {
                escape();
            }
            event->accept();
            return true;
        }
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    // Requests made after the user agreed may have had their turn since.
    const bool agreed = std::exchange(mayCloseAt_, {}) == editor_.document().version();
    if ((files_.needsSaving() && !agreed) || !editor_.jobs().idle()) {
        event->ignore();
        fileDialogs_.afterSaving(tr("Close"), [this] {
            mayCloseAt_ = editor_.document().version();
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
        return;
    }
    remember();
}

bool MainWindow::focusNextPrevChild(bool next) {
    const QWidget* start = focusWidget();
    bool moved = QMainWindow::focusNextPrevChild(next);
    while (moved && focusWidget() != start && docks_.isBehindTab(focusWidget())) {
        moved = QMainWindow::focusNextPrevChild(next);
    }
    return moved;
}

void MainWindow::remember() {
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
