#include "app/ui/form_dialog.h"
#include "tests/app/window/driver.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QSlider>
#include <QTabBar>
#include <QTranslator>
#include <QTreeWidget>

namespace lariat::test {
namespace {

/// Puts every text that goes through `tr()` in brackets.
class Marker : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char* /*comment*/, int /*count*/) const override {
        return QByteArrayView(context).startsWith("lariat::") ? u'⟦' + QString::fromUtf8(text) + u'⟧' : QString();
    }
};

/// What the user can press, type in or slide, without the parts that Qt makes for its own widgets.
QList<QWidget*> controlsOf(const QWidget& parent) {
    QList<QWidget*> controls = parent.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* widget) {
        const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit") ||
                               widget->inherits("QComboBox") || widget->inherits("QSlider");
        const QObject* owner = widget->parent();
        return !isControl || widget->objectName().startsWith("qt_") || owner->inherits("QLineEdit") ||
               owner->inherits("QComboBox") || owner->inherits("QTabBar") || owner->inherits("QAbstractItemView") ||
               owner->inherits("QDialogButtonBox");
    });
    return controls;
}

QStringList textsOf(const QWidget& parent) {
    QStringList texts;
    for (const QWidget* widget : parent.findChildren<QWidget*>()) {
        if (!widget->objectName().startsWith("qt_") && !widget->parent()->inherits("QDialogButtonBox")) {
            for (const char* property : {"text", "toolTip", "placeholderText", "title", "windowTitle"}) {
                texts << widget->property(property).toString();
            }
        }
    }
    return texts;
}

} // namespace

class ControlsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void thePaletteRunsACommand() {
        Driver d;
        d.key(Qt::Key_K, Qt::ControlModifier);
        auto* field = d.window.findChild<QDialog*>("commandList")->findChild<QLineEdit*>();
        QTest::keyClicks(field, "wirefr");
        QTest::keyClick(field, Qt::Key_Return);
        LARIAT_TRY_VERIFY(d.editor.settings().shading == Shading::Wireframe);
    }

    void everyCommandIsExplainedAndHasItsKeysAlone() {
        Driver d{SceneData()};
        QSet<QKeySequence> taken;
        for (const QAction* menu : d.window.menuBar()->actions()) {
            taken << QKeySequence::mnemonic(menu->text());
        }
        for (const auto& [command, action, place] : d.window.commands().entries()) {
            QVERIFY2(!command.tip.isEmpty() && command.run &&
                         action->toolTip().contains(action->shortcut().toString(QKeySequence::NativeText)),
                     qPrintable(command.id));
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys) && keys[0].key() != Qt::Key_unknown, qPrintable(command.id));
                taken << keys;
            }
        }
        for (const QAction* action : d.window.commands().list("undo delete export hide simplify frame-all")) {
            QVERIFY2(!action->isEnabled(), qPrintable(action->objectName()));
        }
    }

    void noMenuGivesALetterTwice() {
        const Driver d;
        QStringList repeating;
        for (const QMenu* menu : d.window.findChildren<QMenu*>()) {
            QSet<QKeySequence> taken;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                if (!letter.isEmpty() && taken.contains(letter)) {
                    repeating << action->text();
                }
                taken << letter;
            }
        }
        QVERIFY2(repeating.isEmpty(), qPrintable(repeating.join(", ")));
    }

    void everyControlHasATooltipAndEveryTextIsTranslated_data() {
        QTest::addColumn<QString>("dialog");
        for (const char* command :
             {"", "export", "simplify", "share-meshes", "normals", "move-by", "rotate-by", "scale-by"}) {
            QTest::newRow(*command == 0 ? "window" : command) << command;
        }
    }
    void everyControlHasATooltipAndEveryTextIsTranslated() {
        QFETCH(QString, dialog);
        Marker marker;
        QCoreApplication::installTranslator(&marker);
        const auto check = [](const QWidget& parent) {
            QVERIFY(!controlsOf(parent).empty());
            for (const QWidget* control : controlsOf(parent)) {
                QVERIFY2(!control->toolTip().isEmpty(), control->metaObject()->className());
            }
            for (const QString& text : textsOf(parent)) {
                QVERIFY2(text.contains(u'⟦') || !text.contains(QRegularExpression("[a-z]{3}")), qPrintable(text));
            }
        };
        Driver d;
        if (dialog.isEmpty()) {
            check(d.window);
            return;
        }
        d.run("select-all");
        d.answerWith([&](QDialog& shown) {
            check(shown);
            shown.reject();
        });
        d.run(dialog);
    }

    void aTextFieldLeavesTheWindowItsShortcuts() {
        Driver d;
        d.click(d.at(0, 0));
        d.run("show-inspector");
        const auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QVERIFY(field != nullptr);
        for (int key = Qt::Key_A; key <= Qt::Key_Z; ++key) {
            QKeyEvent claim(QEvent::ShortcutOverride, key, Qt::ControlModifier);
            claim.ignore();
            QApplication::sendEvent(QApplication::focusWidget(), &claim);
            QCOMPARE(claim.isAccepted(), key == Qt::Key_A || key == Qt::Key_C || key == Qt::Key_V || key == Qt::Key_X);
        }
    }

    void aFormWaitsForWhatItRequires() {
        QWidget parent;
        FormDialog dialog(parent, "Name", "OK");
        std::ignore = dialog.text("Name", {}, [](const QString&) { return true; }, "Type a name.");
        QVERIFY(!dialog.valid());
        dialog.findChild<QLineEdit*>()->setText("Mine");
        QVERIFY(dialog.valid());
        dialog.findChild<QLineEdit*>()->clear();
        QVERIFY(!dialog.valid());
    }

    void thePaletteKnowsOtherWords_data() {
        QTest::addColumn<QString>("found");
        QTest::newRow("center") << "Centre";
        QTest::newRow("decimate") << "Simplify";
        QTest::newRow("screenshot") << "Picture";
        QTest::newRow("zoom sel") << "Frame the Selection";
        QTest::newRow("array") << "Copy in a Row";
    }
    void thePaletteKnowsOtherWords() {
        QFETCH(QString, found);
        Driver d;
        d.run("select-all");
        d.run("search");
        auto* palette = d.window.findChild<QDialog*>("commandList");
        palette->findChild<QLineEdit*>()->setText(QTest::currentDataTag());
        const QTreeWidgetItem* best = palette->findChild<QTreeWidget*>()->currentItem();
        QVERIFY2(best != nullptr && best->text(0).contains(found),
                 best != nullptr ? qPrintable(best->text(0)) : "nothing");
    }

    void tabReachesEveryControlOfThePanels() {
        Driver d;
        d.click(d.at(0, 0));
        for (const Panel* panel : d.window.panels()) {
            const QDockWidget* dock = panel->dock();
            d.run("show-" + dock->objectName());
            QVERIFY2(dock->isAncestorOf(QApplication::focusWidget()), qPrintable(dock->objectName()));
            QList<QWidget*> unreached = controlsOf(*dock->widget());
            unreached.removeIf([](const QWidget* control) { return !control->isVisible() || !control->isEnabled(); });
            for (int presses = 0; presses < 150 && !unreached.empty(); ++presses) {
                unreached.removeAll(QApplication::focusWidget());
                d.key(Qt::Key_Tab);
                QVERIFY(!d.window.isBehindTab(QApplication::focusWidget()));
            }
            QVERIFY2(unreached.empty(), qPrintable(unreached.empty() ? "" : unreached.front()->toolTip()));
        }
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::ControlsTest)
#include "controls_test.moc"
