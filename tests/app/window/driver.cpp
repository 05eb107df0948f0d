#include "tests/app/window/driver.h"

#include "app/features/messages/banner.h"
#include "app/ui/theme.h"
#include "app/view/canvas.h"
#include "core/io/lariat/format.h"
#include "core/steps/recorder.h"
#include "tests/support/keep_driver_loaded.h"
#include "tests/support/shapes.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>

namespace lariat::test {

void isolateApplication() {
    static const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit()); // elsewhere, the organization's name keeps it apart
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
    QCoreApplication::setOrganizationName("lariat-test");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QLocale::setDefault(QLocale::English);
    theme::install();
}

void await(const std::function<bool()>& reached) {
    const QDeadlineTimer deadline(patience);
    QTimer wakeUp;
    wakeUp.start(10);
    while (!reached()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(!deadline.hasExpired());
    }
}

bool hasOwnServer() {
    return QGuiApplication::platformName() == "xcb" && qEnvironmentVariable("XAUTHORITY").contains("xvfb-run");
}

QString forecastOf(const QDialog& dialog) {
    const auto* label = dialog.findChild<QLabel*>("forecast");
    await([&] { return label->isEnabled(); });
    return label->text();
}

SceneData yard() {
    SceneData scene;
    const NodeId model = scene.add(Node{"Yard"});
    const NodeId row = scene.add(Node{"Row", model});
    const auto box = [&](const std::string& name, const Vec3& place, double side, NodeId parent) {
        addObject(scene, name, boxMesh(Vec3(side)), Affine::translate(place), parent);
    };
    box("Left", {-3, 0, 0}, 1, row);
    box("Middle", {0, 0, 0}, 1, row);
    box("Right", {3, 0, 0}, 1, row);
    box("Buried", {0, 0, -2}, 0.5, model);
    box("Top", {0, 2.5, 0}, 1, model);
    MeshData wire;
    wire.positions = {{-3, -2.5, 0}, {3, -2.5, 0}};
    wire.indices = {0, 1};
    wire.closePart(Primitive::Lines);
    addObject(scene, "Wire", wire, {}, model);
    return scene;
}

Driver::Driver(const SceneData& scene, const QSize& size) {
    QSettings().clear();
    QObject::connect(&editor, &Editor::message, [this](const Message& message) {
        if (message.text.contains("3D view") && message.kind == Message::Warning && !drawingMayFail_) {
            qFatal("%s", qPrintable(message.text));
        }
    });
    QTest::failOnWarning(QRegularExpression("OpenGL error"));
    window.resize(size);
    window.move(0, 0);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window, patience));
    editor.replace(Document(SceneIndex(Scene(scene))));
    editor.viewState().setCamera({.eye = {0, 0, 14}});
    viewport.setFocus();
}

Driver::~Driver() {
    QVERIFY2(answers_.empty(), "A dialog did not open.");
}

NodeId Driver::id(const std::string& name) const {
    const auto order = editor.scene().order();
    const auto found = std::ranges::find(order, name, [&](NodeId node) { return editor.scene().name(node); });
    return found != order.end() ? *found : none;
}

QString Driver::names(const NodeSet& nodes) const {
    QStringList list;
    for (const NodeId node : nodes& editor.scene().objects()) {
        list << editor.nameOf(node);
    }
    list.sort();
    return list.join(' ');
}

QString Driver::childrenOf(const std::string& group) const {
    QStringList list;
    for (const NodeId child : editor.scene().children(id(group))) {
        list << editor.nameOf(child);
    }
    return list.join(", ");
}

QString Driver::told() const {
    return window.findChild<Banner*>()->text();
}

QByteArray Driver::bytes() const {
    return encode(contentsOf(editor.scene(), editor.selection(), {}));
}

QString Driver::recipe() {
    Progress progress;
    return record(editor.document(), window.files().title(), progress).text;
}

QPoint Driver::at(double x, double y, double z) const {
    return toPoint(editor.viewState().view().project({x, y, z})).toPoint();
}

void Driver::mouse(QTest::MouseAction action, const QPoint& place, Qt::KeyboardModifiers modifiers,
                   Qt::MouseButton button, const QWidget* widget) {
    QTest::mouseEvent(action, window.windowHandle(), button, modifiers,
                      (widget != nullptr ? widget : &viewport)->mapTo(&window, place));
    await([this] { return !viewport.behind(); });
}

void Driver::press(const QPoint& place, Qt::KeyboardModifiers modifiers, Qt::MouseButton button,
                   const QWidget* widget) {
    mouse(QTest::MousePress, place, modifiers, button, widget);
}

void Driver::move(const QPoint& place, Qt::KeyboardModifiers modifiers, const QWidget* widget) {
    mouse(QTest::MouseMove, place, modifiers, Qt::NoButton, widget);
}

void Driver::release(const QPoint& place, Qt::KeyboardModifiers modifiers, Qt::MouseButton button,
                     const QWidget* widget) {
    mouse(QTest::MouseRelease, place, modifiers, button, widget);
}

void Driver::click(const QPoint& place, Qt::KeyboardModifiers modifiers, const QWidget* widget) {
    drag({place}, modifiers, Qt::LeftButton, widget);
}

void Driver::drag(const QList<QPoint>& path, Qt::KeyboardModifiers modifiers, Qt::MouseButton button,
                  const QWidget* widget) {
    press(path.front(), modifiers, button, widget);
    for (const QPoint& place : path.mid(1)) {
        move(place, modifiers, widget);
    }
    release(path.back(), modifiers, button, widget);
    finishJobs();
}

void Driver::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window.windowHandle(), key, modifiers);
    finishJobs();
}

void Driver::type(const char* field, const QString& text) {
    auto* edit = window.findChild<QLineEdit*>(field);
    edit->setFocus();
    edit->selectAll();
    QTest::keyClicks(edit, text);
    key(Qt::Key_Return);
}

QPoint Driver::gripOf(Handle::Kind kind, int axis) const {
    for (const Handle& handle : viewport.handles()) {
        if (handle.kind == kind && handle.axis == axis) {
            const Vec2 grip = handle.area.empty()
                                  ? handle.line.at(handle.line.size() * 3 / 8)
                                  : (handle.area.front() + handle.area.at(handle.area.size() / 2)) / 2.0;
            return toPoint(grip).toPoint();
        }
    }
    QTest::qFail("The gizmo has no such handle.", __FILE__, __LINE__);
    return {};
}

void Driver::run(const QString& command) {
    window.commands()[command]->trigger();
    finishJobs();
}

QPoint Driver::cell(const std::string& name, int column) const {
    const OutlinerModel& model = panel<Outliner>().model();
    return panel<Outliner>().view().visualRect(model.index(model.rowOf(id(name)), column)).center();
}

void Driver::edit(const std::function<Edit(const Scene&, const NodeSet&)>& make) {
    editor.performLong("Editing", [make](const SceneIndex& index, const NodeSet& selection, Progress&) {
        return make(index.scene(), selection);
    });
    finishJobs();
}

void Driver::finishJobs() {
    await([this] { return !editor.jobs().busy() && !viewport.behind(); });
}

void Driver::settle() {
    finishJobs();
    await([this] { return viewport.canvas() == nullptr || viewport.canvas()->settled(); });
}

QColor Driver::colourAt(const QPoint& place) {
    return viewport.canvas()->grabFramebuffer().pixelColor(place * window.devicePixelRatioF());
}

void Driver::answerWith(QMessageBox::StandardButton button) {
    answerWith([button](QDialog& dialog) { dynamic_cast<QMessageBox&>(dialog).button(button)->click(); });
}

void Driver::answerWith(const QString& path) {
    answerWith([path](QDialog& dialog) { dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path); });
}

void Driver::answerWith(const std::function<void(QDialog&)>& fill) {
    answers_.push_back(fill);
    if (answers_.size() == 1) {
        awaitDialog();
    }
}

void Driver::savePicture(const QString& path, int width, int background) {
    answerWith([=](QDialog& dialog) {
        dialog.findChild<QLineEdit*>()->setText(QString::number(width));
        dialog.findChild<QComboBox*>()->setCurrentIndex(background);
    });
    answerWith(path);
    run("save-picture");
    finishJobs();
}

void Driver::awaitDialog() {
    QTimer::singleShot(10, &window, [this] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            answers_.front()(*dialog);
            answers_.pop_front();
            if (dialog->isVisible()) {
                dialog->accept();
            }
        }
        if (!answers_.empty()) {
            awaitDialog();
        }
    });
}

} // namespace lariat::test
