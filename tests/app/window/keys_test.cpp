// Shortcuts are the platform's, can be typed on other keyboards, and can be changed.
#include "tests/app/window/driver.h"

#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>

namespace lariat::test {
namespace {

/// For as long as the result lives.
[[nodiscard]] auto useLayout(const QString& layout) {
    QTest::qVerify(QProcess::execute("setxkbmap", {layout}) == 0, "setxkbmap", "", __FILE__, __LINE__);
    return qScopeGuard([] { QProcess::execute("setxkbmap", {"us"}); });
}

/// Finds the command in the list of Change Keys, presses `keys` in its dialog, and then the button.
void changeKeys(Driver& d, const QString& command, const QKeySequence& keys, const QString& button = "OK") {
    d.run("change-keys");
    const QPointer<QDialog> list = d.window.findChild<QDialog*>("commandList");
    auto* field = list->findChild<QLineEdit*>();
    QTest::keyClicks(field, command);
    d.answerWith([&](QDialog& dialog) {
        dialog.findChild<QKeySequenceEdit*>()->setKeySequence(keys);
        for (QPushButton* each : dialog.findChildren<QPushButton*>()) {
            if (each->text().remove('&') == button) {
                each->click();
            }
        }
    });
    QTest::keyClick(field, Qt::Key_Return);
    list->close();
    LARIAT_TRY_VERIFY(list.isNull());
}

QList<QKeySequence> shortcutsOf(Workspace& window, const QString& command) {
    return window.commands()[command]->shortcuts();
}

} // namespace

class KeysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }
    void init() {
        if (QByteArray(QTest::currentTestFunction()).startsWith("real") && !hasOwnServer()) {
            QSKIP("It changes the keyboard's layout, so it needs an X server of its own.");
        }
    }

    void standardKeysWorkAndAreShown_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QKeySequence::StandardKey>("standard");
        QTest::newRow("redo") << "redo" << QKeySequence::Redo;
        QTest::newRow("undo") << "undo" << QKeySequence::Undo;
        QTest::newRow("paste") << "paste" << QKeySequence::Paste;
        QTest::newRow("close") << "close-window" << QKeySequence::Close;
    }
    void standardKeysWorkAndAreShown() {
        QFETCH(QString, command);
        QFETCH(QKeySequence::StandardKey, standard);
        Driver d{SceneData()};
        QCOMPARE(shortcutsOf(d.window, command).front(), QKeySequence(standard));
        for (const QKeySequence& keys : QKeySequence::keyBindings(standard)) {
            QVERIFY(shortcutsOf(d.window, command).contains(keys));
        }
    }

    // German and French keyboards have the other signs only with AltGr, or as dead keys.
    void theKeysShownNeedNoThirdLevel() {
        Driver d{SceneData()};
        for (const auto& [command, action, place] : d.window.commands().entries()) {
            const QString keys = action->shortcut().toString();
            QVERIFY2(!keys.contains(QRegularExpression(R"([][{}\\|@#~`^])")), qPrintable(command.id));
        }
    }

    void realKeyboards_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("keycodes"); // X11's, which tell the place of a key
        QTest::addColumn<QString>("command");
        QTest::newRow("French 2") << "fr" << "11" << "projected";
        QTest::newRow("French 2, with Shift") << "fr" << "Shift+11" << "projected";
        QTest::newRow("French Ctrl+3") << "fr" << "Ctrl+12" << "view-right";
        QTest::newRow("French Alt+5") << "fr" << "Alt+14" << "show-history";
        QTest::newRow("French Ctrl+A") << "fr" << "Ctrl+24" << "select-all";
        QTest::newRow("French +") << "fr" << "Shift+21" << "zoom-in";
        QTest::newRow("French <") << "fr" << "94" << "brush-smaller";
        QTest::newRow("German Z") << "de" << "29" << "wireframe";
        QTest::newRow("German +") << "de" << "35" << "zoom-in";
        QTest::newRow("German -") << "de" << "61" << "zoom-out";
        QTest::newRow("German >") << "de" << "Shift+94" << "brush-larger";
        QTest::newRow("American [") << "us" << "34" << "brush-smaller";
    }
    void realKeyboards() {
        QFETCH(QString, layout);
        QFETCH(QString, keycodes);
        QFETCH(QString, command);
        const auto restore = useLayout(layout);
        Driver d;
        d.run("brush");
        const QSignalSpy triggered(d.window.commands()[command], &QAction::triggered);
        QCOMPARE(QProcess::execute("xdotool", {"key", keycodes}), 0);
        LARIAT_TRY_COMPARE(triggered.size(), 1);
    }

    void realFlyingGoesByThePlaceOfAKey() {
        const auto restore = useLayout("fr");
        Driver d;
        d.run("fly");
        const double before = d.editor.viewState().camera().eye.z;
        const auto release = qScopeGuard([] { QProcess::execute("xdotool", {"keyup", "25"}); });
        QCOMPARE(QProcess::execute("xdotool", {"keydown", "25"}), 0); // Z, where others have W
        LARIAT_TRY_VERIFY(d.editor.viewState().camera().eye.z < before);
        QVERIFY(d.editor.settings().shading != Shading::Wireframe);
    }

    void aChosenKeyLeavesItsOldCommandAndIsRemembered() {
        Driver d;
        changeKeys(d, "wireframe", Qt::Key_X);
        QCOMPARE(shortcutsOf(d.window, "wireframe"), QList{QKeySequence(Qt::Key_X)});
        QVERIFY(shortcutsOf(d.window, "x-ray").isEmpty());
        QVERIFY(d.window.commands()["wireframe"]->toolTip().contains("(X)"));

        MainWindow next;
        QCOMPARE(shortcutsOf(next, "wireframe"), QList{QKeySequence(Qt::Key_X)});

        changeKeys(d, "grid", Qt::Key_X);
        QCOMPARE(d.window.commands().withKeys(Qt::Key_X)->command.id, "grid");
        QVERIFY(shortcutsOf(d.window, "wireframe").isEmpty());

        changeKeys(d, "grid", {}, "Default");
        QCOMPARE(d.window.commands().withKeys(Qt::Key_X)->command.id, "x-ray");
        changeKeys(d, "x-ray", {}, "No Key");
        QVERIFY(d.window.commands().withKeys(Qt::Key_X) == nullptr);
    }

    void keysWithAFixedUseAreRefused() {
        Driver d;
        for (const char* keys : {"Alt+F", "Left", "Ctrl+."}) {
            changeKeys(d, "wireframe", QKeySequence(keys));
            QCOMPARE(shortcutsOf(d.window, "wireframe"), QList{QKeySequence(Qt::Key_Z)});
        }
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::KeysTest)
#include "keys_test.moc"
