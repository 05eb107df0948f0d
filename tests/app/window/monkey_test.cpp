#include "app/ui/form_dialog.h"
#include "core/io/lariat/format.h"
#include "core/select/select.h"
#include "tests/app/editor/held_job.h"
#include "tests/app/window/driver.h"
#include "tests/support/random.h"
#include "tests/support/rounds.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

#include <QAbstractButton>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QTimer>

namespace lariat::test {
namespace {

/// Presses, moves, releases, keys, controls and commands in any order, so that they also arrive in the middle of one
/// another. Jobs end between its acts unless it holds one, and each act has its own seed. Runs still differ, since
/// flying and previews follow the clock.
class Monkey {
public:
    /// With a `folder`, it also opens what is there and writes into it. Without, it stays in its document.
    Monkey(Driver& driver, std::uint64_t seed, QString folder = {})
        : d_(driver), seeds_(seed), folder_(std::move(folder)) {
        for (const auto& [command, action, place] : d_.window.commands().entries()) {
            if (!folder_.isEmpty() || (place != "File" && place != "Help" && command.id != "new-window")) {
                actions_ << action;
                conditions_[action] = command.enabled;
            }
        }
        answering_.callOnTimeout([this] { answerDialog(); });
        answering_.start(5);
    }

    /// The commands that have not been picked at a time when they applied.
    [[nodiscard]] QStringList unreached() const {
        QStringList names;
        for (const QAction* action : actions_) {
            if (!uses_.contains(action)) {
                names << action->objectName();
            }
        }
        return names;
    }

    void act() {
        random_ = Random(seeds_.below(1'000'000'000));
        returnToWindow();
        if (job_ && random_.chance(0.15)) {
            endJob();
        } else if (!job_ && random_.chance(0.03)) {
            job_.emplace(d_.editor.jobs());
        }
        giveInput();
        if (!job_) {
            finishOrCancelJobs();
        }
    }

    /// Lets go of the mouse, and waits for all that it has asked for.
    void rest() {
        letGo();
        endJob();
    }

private:
    void endJob() {
        if (job_) {
            std::exchange(job_, std::nullopt)->finish();
        }
        finishOrCancelJobs();
    }

    /// Like a user, it gives up on a long search.
    void finishOrCancelJobs() {
        QTimer givingUp;
        givingUp.callOnTimeout([this] { d_.editor.jobs().cancel(); });
        givingUp.start(500);
        d_.finishJobs();
    }

    void giveInput() {
        const auto modifiers =
            std::array<Qt::KeyboardModifiers, 6>{{{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}}
                .at(random_.below(6));
        const std::uint32_t choice = random_.below(23);
        if (choice < 6 && held_ == Qt::NoButton) {
            widget_ = random_.chance(0.75) ? &d_.viewport : d_.rows();
            held_ = widget_ == &d_.viewport && random_.chance(0.1) ? Qt::MiddleButton : Qt::LeftButton;
            d_.press(place_ = somewhere(), modifiers, held_, widget_);
        } else if (choice < 6) {
            letGo(modifiers);
        } else if (choice < 12) {
            d_.move(place_ = somewhere(), modifiers, widget_);
        } else if (choice < 14) {
            const std::array keys{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Backspace, Qt::Key_Up,
                                  Qt::Key_Down,   Qt::Key_Left,   Qt::Key_Right,     Qt::Key_Space};
            QTest::keyClick(d_.window.windowHandle(), keys.at(random_.below(keys.size())));
        } else if (choice < 16) {
            useControl();
        } else {
            const bool tooFew = (d_.editor.scene().objects() & d_.editor.scene().selectable()).size() < 3;
            const bool takeBack = choice == 22 || tooFew || d_.editor.scene().objects().size() > 200;
            QAction* const undo = d_.window.commands()["undo"];
            (takeBack && undo->isEnabled() ? undo : leastUsed())->trigger();
        }
    }

    void letGo(Qt::KeyboardModifiers modifiers = {}) {
        if (held_ != Qt::NoButton) {
            d_.release(place_, modifiers, std::exchange(held_, Qt::NoButton), widget_);
        }
    }

    /// After a command that has closed it, or opened another.
    void returnToWindow() {
        for (QWidget* other : QApplication::topLevelWidgets()) {
            if (other != &d_.window && other->isVisible()) {
                other->close();
            }
        }
        if (!d_.window.isVisible()) {
            d_.window.show();
            QVERIFY(QTest::qWaitForWindowExposed(&d_.window));
        }
    }

    QAction* leastUsed() {
        std::swap(actions_.front(), actions_[random_.below(actions_.size())]);
        QAction* action = *std::ranges::min_element(
            actions_, {}, [&](const QAction* each) { return std::pair(!each->isEnabled(), uses_.value(each)); });
        if (const auto& applies = conditions_[action]; !job_ && (!applies || applies())) {
            ++uses_[action];
        }
        return action;
    }

    QString anyText() {
        constexpr std::array texts{"0",   "1",    "2",  "-1",      "0.5", "3*4", "2 mm",
                                   "50%", "1e30", "L*", "top > 0", "a #", ""};
        return texts.at(random_.below(texts.size()));
    }

    /// A button, slider, list or field of the panels and the bars.
    void useControl() {
        QList<QWidget*> controls = d_.window.findChildren<QWidget*>();
        controls.removeIf([&](const QWidget* each) {
            return each->visibleRegion().isEmpty() || !each->isEnabled() || each->window() != &d_.window ||
                   !(each->inherits("QPushButton") || each->inherits("QCheckBox") || each->inherits("QSlider") ||
                     each->inherits("QLineEdit") || each->inherits("QComboBox"));
        });
        QWidget* control = controls.at(random_.below(controls.size()));
        if (auto* field = qobject_cast<QLineEdit*>(control)) {
            field->selectAll();
            QTest::keyClicks(field, anyText());
            QTest::keyClick(field, Qt::Key_Return);
        } else if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            button->click();
        } else {
            QTest::keyClick(control, random_.chance(0.5) ? Qt::Key_Up : Qt::Key_Down);
        }
    }

    void answerDialog() {
        QDrag::cancel(); // dragged text would wait for the real mouse
        if (QWidget* menu = QApplication::activePopupWidget()) {
            menu->close();
        }
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (auto* form = qobject_cast<FormDialog*>(dialog)) {
            for (QLineEdit* field : form->findChildren<QLineEdit*>()) {
                field->setText(random_.chance(0.25) ? anyText() : field->text());
            }
            if (form->valid()) {
                form->accept();
            } else {
                form->reject();
            }
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog); files != nullptr && !folder_.isEmpty()) {
            chooseFile(*files);
        } else if (auto* box = qobject_cast<QMessageBox*>(dialog); box != nullptr && !folder_.isEmpty()) {
            box->buttons().at(random_.below(box->buttons().size()))->click();
        } else if (dialog != nullptr) {
            dialog->reject();
        }
    }

    /// It may be of any kind, whatever the dialog asks for.
    void chooseFile(QFileDialog& dialog) {
        const QFileInfoList files = QDir(folder_).entryInfoList(QDir::Files);
        QString path = files.at(random_.below(files.size())).filePath();
        if (dialog.fileMode() == QFileDialog::Directory) {
            path = folder_;
        } else if (dialog.acceptMode() == QFileDialog::AcceptSave) {
            path = folder_ + "/out";
        }
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        // Later, since it may open a message box, and a timer does not fire within its own call.
        QMetaObject::invokeMethod(&dialog, &QDialog::accept, Qt::QueuedConnection);
    }

    QPoint somewhere() {
        const std::vector<Handle> handles = d_.viewport.handles();
        if (widget_ == &d_.viewport && !handles.empty() && random_.chance(0.5)) {
            const Handle& handle = handles.at(random_.below(handles.size()));
            const Vec2 grip = (handle.area.empty() ? handle.line : handle.area).front();
            return toPoint(glm::clamp(grip, Vec2(1.0), d_.editor.viewState().view().size() - 2.0)).toPoint();
        }
        return QPointF{random_.between(1, widget_->width() - 2), random_.between(1, widget_->height() - 2)}.toPoint();
    }

    Driver& d_;
    Random seeds_;
    Random random_{0};
    std::optional<HeldJob> job_;
    QString folder_;
    QList<QAction*> actions_;
    QHash<const QAction*, std::function<bool()>> conditions_;
    QHash<const QAction*, int> uses_;
    QTimer answering_;
    const QWidget* widget_ = &d_.viewport;
    Qt::MouseButton held_ = Qt::NoButton;
    QPoint place_;
};

void checkInvariants(Driver& d) {
    const Scene& scene = d.editor.scene();
    QVERIFY(settled(scene, d.editor.selection()) == d.editor.selection());
    for (const NodeId id : scene.order()) {
        const NodeId parent = scene.parent(id);
        QVERIFY(parent == none || (scene.nodes().contains(parent) && !scene.isObject(parent)));
        QVERIFY(scene.world(id) == scene.space(parent) * scene.local(id));
    }
    QVERIFY(selectInBox(d.editor.index(), Box::around(Vec3(0.0), Vec3(largestCoordinate))) ==
            (scene.objects() & scene.selectable()));
    const OutlinerModel& rows = d.panel<Outliner>().model();
    for (int row = 0; row < rows.rowCount(); ++row) {
        QCOMPARE(rows.rowOf(rows.nodeAt(row)), row);
    }
    QVERIFY(d.viewport.gesture() != nullptr || d.editor.jobs().busy() || d.editor.settings().places() ||
            !d.editor.highlights().motion());
    QVERIFY(d.editor.viewState().view().camera().valid());
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void randomInputKeepsTheDocumentSound_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("asJobs");
        for (int seed = 1; seed <= rounds(3); ++seed) {
            QTest::addRow("seed %d%s", seed, seed % 3 == 0 ? ", every step a job" : "") << seed << (seed % 3 == 0);
        }
    }
    void randomInputKeepsTheDocumentSound() {
        QFETCH(int, seed);
        QFETCH(bool, asJobs);
        Driver d(yard(), {900, 480});
        if (asJobs) {
            d.editor.setLargeStep(0);
        }
        const QByteArray start = d.bytes();
        Monkey monkey(d, seed);
        std::size_t longestHistory = 0;
        for (int step = 0; step < 1200 && !QTest::currentTestFailed(); ++step) {
            monkey.act();
            checkInvariants(d);
            longestHistory = std::max(longestHistory, d.editor.history().size());
        }
        monkey.rest();
        const History& history = d.editor.history();
        const auto goTo = [&](std::size_t steps) {
            d.editor.goTo(steps);
            d.finishJobs();
        };
        QCOMPARE_GT(longestHistory, 20U);
        goTo(history.size());
        const QByteArray end = d.bytes();
        QCOMPARE(encode(decode(end)), end);
        goTo(0);
        QCOMPARE(d.bytes(), start);
        goTo(history.size());
        QCOMPARE(d.bytes(), end);
    }

    void randomInputReachesEveryCommand_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= rounds(1); ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }
    void randomInputReachesEveryCommand() {
        QFETCH(int, seed);
        const Scratch folder;
        SceneData measured = yard();
        measured.measurements.push_back({Measurement::Distance, {Vec3(0.0), Vec3(1.0), Vec3(0.0)}});
        IfcText ifc = ifcCubes("A@0,0,0 B@0.5,0,0 C@3,0,0 D@5,0,0 E@7,0,0");
        ifc.element("Space", "Room", IfcText::block("0,2,0", "2,2,2"));
        const QByteArray house = onMap(ifc, "900,900,0,1,0,1");
        Driver d(yard(), {900, 480});
        Monkey monkey(d, seed, folder.path("."));
        for (int round = 0; round < 20 && !monkey.unreached().isEmpty() && !QTest::currentTestFailed(); ++round) {
            // Some commands need what chance seldom brings: a measurement, a map, a room, a camera, clashes, an
            // isolation or one mode.
            monkey.rest();
            const QStringList files{folder.put("yard.lariat", encode({measured})), folder.put("house.ifc", house)};
            d.window.imports().open({files.at(round % 2)});
            d.finishJobs();
            d.editor.take(ReviewStep{ReviewStep::Define, "All"});
            d.run("camera");
            NodeSet most = d.editor.scene().objects();
            most.erase(*most.begin());
            d.editor.select(most, Combine::Replace, {});
            d.run("isolate");
            d.finishJobs();
            d.editor.set(&Settings::mode, round / 2 % 2 == 0 ? Mode::Frustum : Mode::Projected);
            for (int step = 0; step < 300 && !QTest::currentTestFailed(); ++step) {
                monkey.act();
                checkInvariants(d);
            }
        }
        monkey.rest();
        QCOMPARE(monkey.unreached().join(' '), "");
        const QByteArray end = d.bytes();
        QCOMPARE(encode(decode(end)), end);
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::MonkeyTest)
#include "monkey_test.moc"
