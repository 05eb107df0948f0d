#include "app/window/main_window.h"

#include "app/ui/cards.h"
#include "app/ui/fields.h"
#include "app/view/canvas.h"
#include "app/window/status_bar.h"
#include "app/window/tool_bar.h"

#include <QCloseEvent>
#include <QFileInfo>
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

MainWindow::MainWindow() {
    setAcceptDrops(true);
    for (const auto addTo : Features::all) {
        addTo(*this);
    }
    const auto firstIn = [this](Panel::Place place) {
        return (*std::ranges::find(panels(), place, [](const Panel* panel) { return panel->tab().place; }))->dock();
    };
    resizeDocks({firstIn(Panel::UpperLeft), firstIn(Panel::Right)}, {290, 306}, Qt::Horizontal);
    resizeDocks({firstIn(Panel::UpperLeft), firstIn(Panel::LowerLeft)}, {640, 250}, Qt::Vertical);
    addWindowCommands();
    addMenus();
    addWelcome();
    addToolBar(toolBar_ = new ToolBar(editor(), commands(), this));
    auto* status = new StatusBar(editor());
    setStatusBar(status);
    const auto showHint = [this, status] { status->setHint(viewport().hint()); };
    connect(&viewport(), &Viewport::hintChanged, status, showHint);
    showHint();
    if (const Canvas* canvas = viewport().canvas()) {
        connect(canvas, &Canvas::seenChanged, status, [=] { status->setSeen(canvas->seen()); });
    }
    const auto showTitle = [this] {
        setWindowTitle(tr("%1[*] – Lariat").arg(files().title()));
        setWindowModified(files().modified());
    };
    connect(&files(), &Files::changed, this, showTitle);
    showTitle();

    const QSize roomForFrame(8, 40);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - roomForFrame));
    firstLayout_ = saveState();
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
    viewport().setFocus();
}

MainWindow::~MainWindow() {
    hide();
    delete statusBar();
    delete toolBar_;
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
    const std::optional<Autosave::Leftover> recovered = fileDialogs().offerRecovery();
    if (!recovered) {
        if (paths.isEmpty()) {
            files().openSample();
        } else {
            imports().open(paths);
        }
    } else if (!paths.isEmpty() && (paths.size() > 1 || QFileInfo(paths.front()) != QFileInfo(recovered->source))) {
        launchBeside().imports().open(paths);
    }
}

void MainWindow::addWindowCommands() {
    Menu& part = menu("panels");
    part.add("show-viewport", tr("3D View"), "Alt+0", tr("Go to the 3D view, where the arrow keys orbit")).does([this] {
        viewport().setFocus();
    });

    part.separator();
    part.add("reset-layout", tr("&Reset the Layout"), {}, tr("Put the panels back where they began")).does([this] {
        restoreState(firstLayout_);
    });
    part.add("new-window", tr("&New Window"), "Ctrl+Shift+N", tr("Open another, empty window")).does([this] {
        launchBeside();
    });
}

void MainWindow::addMenus() {
    QMenu* file = commands().addMenu(*menuBar(), tr("&File"), "open models revisions save export recipes close");
    const std::initializer_list<std::pair<QString, QString>> others{
        {tr("&Edit"), "undo arrange rename properties"},
        {tr("&Select"), "select find select-by"},
        {tr("&Build"), "add"},
        {tr("&Object"), "placing states"},
        {tr("&Mesh"), "meshes"},
        {tr("F&aces"), "faces"},
        {tr("Meas&ure"), "measure clashes"},
        {tr("&View"), "camera picture section explore guides"},
        {tr("&Window"), "panels"},
        {tr("Hel&p"), "help"}}; // not "&Help": Alt+H shows all objects
    for (const auto& [title, parts] : others) {
        commands().addMenu(*menuBar(), title, parts);
    }
    commands().applyKeys();
    auto* recent = new QMenu(tr("Open Recen&t"), file);
    file->insertMenu(commands()["open-sample"], recent);
    connect(file, &QMenu::aboutToShow, recent, [this, recent] { fileDialogs().fillRecent(*recent); });

    viewport().addActions(commands().list("frame-selection hide isolate end-isolation lock show-all | cut copy paste "
                                          "duplicate delete | group ungroup rename | export"));
    Q_EMIT commandsReady();
}

void MainWindow::addWelcome() {
    auto* welcome = new Notice(viewport(), tr("Drop a model here"),
                               tr("IFC, STEP, IGES, glTF, OBJ, FBX, STL, PLY, 3MF, Collada and more"));
    welcome->addButton(commands()["open"]);
    welcome->addButton(commands()["open-sample"]);
    const auto follow = [this, welcome] {
        welcome->setVisible(editor().scene().nodes().empty() && !editor().jobs().busy() &&
                            viewport().canvas() != nullptr && editor().settings().tool != ToolKind::Insert);
    };
    connect(&editor(), &Editor::changed, welcome, follow);
    connect(&editor(), &Editor::settingsChanged, welcome, follow);
    connect(&editor().jobs(), &Jobs::busyChanged, welcome, follow);
    follow();
}

bool MainWindow::isBehindTab(const QWidget* widget) const {
    return std::ranges::any_of(panels(), [widget](const Panel* panel) {
        return panel->dock()->isAncestorOf(widget) && panel->dock()->visibleRegion().isEmpty();
    });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    // Requests made after the user agreed may have had their turn since.
    const bool agreed = std::exchange(mayCloseAt_, {}) == editor().document().version();
    if ((files().needsSaving() && !agreed) || !editor().jobs().idle()) {
        event->ignore();
        fileDialogs().afterSaving(tr("Close"), [this] {
            mayCloseAt_ = editor().document().version();
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
        return;
    }
    remember();
}

bool MainWindow::focusNextPrevChild(bool next) {
    const QWidget* start = focusWidget();
    bool moved = QMainWindow::focusNextPrevChild(next);
    while (moved && focusWidget() != start && isBehindTab(focusWidget())) {
        moved = QMainWindow::focusNextPrevChild(next);
    }
    return moved;
}

void MainWindow::remember() {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
    editor().settings().remember();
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
        this, [this, paths = localFiles(*event->mimeData())] { fileDialogs().drop(paths); }, Qt::QueuedConnection);
}

} // namespace lariat
