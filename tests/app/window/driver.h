#pragma once

#include "app/features/outliner/outliner.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "tests/support/patience.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>

namespace lariat::test {

/// Gives the process the program's look, and settings and data folders of its own. Call it first.
void isolateApplication();

/// Waits for events, where `qWaitFor` would sleep between them and slow the drawing down.
void await(const std::function<bool()>& reached);

/// Whether the X server is the suite's own, so that it may take the mouse and change the keyboard.
[[nodiscard]] bool hasOwnServer();

/// What the dialog says once it has worked it out.
[[nodiscard]] QString forecastOf(const QDialog& dialog);

/// Boxes of side 1 facing +z: "Left", "Middle" and "Right" at x = -3, 0, 3 in the group "Row"; a smaller "Buried"
/// behind the middle one; "Top" at y = 2.5; and a "Wire" below them all.
[[nodiscard]] SceneData yard();

/// Works a real window with the mouse and the keys.
class Driver {
public:
    /// Looks at `scene` from the front.
    explicit Driver(const SceneData& scene = yard(), const QSize& size = {1200, 700});
    /// Fails the test if a dialog that was to be answered never came.
    ~Driver();

    MainWindow window;
    Editor& editor = window.editor();
    Viewport& viewport = window.viewport();

    [[nodiscard]] NodeId id(const std::string& name) const;
    /// The names of the objects in `nodes`, sorted and joined by spaces.
    [[nodiscard]] QString names(const NodeSet& nodes) const;
    [[nodiscard]] QString selected() const { return names(editor.selection()); }
    [[nodiscard]] QString previewed() const { return names(editor.highlights().preview().value_or(NodeSet())); }
    /// The names of a group's children, in their order and with commas between.
    [[nodiscard]] QString childrenOf(const std::string& group) const;
    /// The banner's text.
    [[nodiscard]] QString told() const;
    /// The scene and the selection, as a document holds them.
    [[nodiscard]] QByteArray bytes() const;
    /// The steps so far, as Save Recipe would write them.
    [[nodiscard]] QString recipe();
    /// Where a point of the world is in the viewport.
    [[nodiscard]] QPoint at(double x, double y, double z = 0) const;

    /// Positions are in `widget`, or else in the viewport.
    void press(const QPoint& place, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton,
               const QWidget* widget = nullptr);
    void move(const QPoint& place, Qt::KeyboardModifiers modifiers = {}, const QWidget* widget = nullptr);
    void release(const QPoint& place, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton,
                 const QWidget* widget = nullptr);
    void click(const QPoint& place, Qt::KeyboardModifiers modifiers = {}, const QWidget* widget = nullptr);
    void drag(const QList<QPoint>& path, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton,
              const QWidget* widget = nullptr);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void run(const QString& command);
    /// Makes an edit that no command does, and waits for it.
    void edit(const std::function<Edit(const Scene&, const NodeSet& selection)>& make);
    /// Into the field of that name, and presses Enter.
    void type(const char* field, const QString& text);
    /// Where to take hold of a handle.
    [[nodiscard]] QPoint gripOf(Handle::Kind kind, int axis) const;

    /// The middle of a cell of the outliner, in `rows()`.
    [[nodiscard]] QPoint cell(const std::string& name, int column = 0) const;
    template <class Kind>
    [[nodiscard]] Kind& panel() const {
        return *window.findChild<Kind*>();
    }

    [[nodiscard]] QWidget* rows() const { return panel<Outliner>().view().viewport(); }

    /// Otherwise a failure of the 3D view, or a fall back, ends the test.
    void expectDrawingToFail() { drawingMayFail_ = true; }
    void finishJobs();
    /// Waits until the picture is as fine as it gets.
    void settle();
    /// The colour that is on screen at a place in the viewport.
    [[nodiscard]] QColor colourAt(const QPoint& place);
    /// Presses this button of the next message box.
    void answerWith(QMessageBox::StandardButton button);

    /// Calls `fill` with the next dialog, and accepts that.
    void answerWith(const std::function<void(QDialog&)>& fill);
    /// Of that width, and on the background at that place in the list.
    void savePicture(const QString& path, int width, int background = 0);
    /// Answers the next file dialog.
    void answerWith(const QString& path);

private:
    void mouse(QTest::MouseAction action, const QPoint& place, Qt::KeyboardModifiers modifiers, Qt::MouseButton button,
               const QWidget* widget);
    void awaitDialog();

    std::deque<std::function<void(QDialog&)>> answers_; ///< for the dialogs to come, in order
    bool drawingMayFail_ = false;
};

} // namespace lariat::test

/// QTEST_MAIN, with the program's own application.
#define LARIAT_WINDOW_TEST_MAIN(Suite)                                                                                 \
    int main(int argc, char** argv) {                                                                                  \
        const auto application = lariat::Application::make(argc, argv);                                                \
        QCoreApplication::setAttribute(Qt::AA_Use96Dpi);                                                               \
        Suite suite;                                                                                                   \
        return QTest::qExec(&suite, argc, argv);                                                                       \
    }
