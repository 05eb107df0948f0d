#include "core/io/lariat/format.h"
#include "core/operations/naming.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"
#include "tests/app/window/driver.h"
#include "tests/support/random.h"
#include "tests/support/rounds.h"
#include "tests/support/scratch.h"

#include <QProcess>

namespace lariat::test {
namespace {

/// Selects and edits at random, in all the ways that a user has.
class Worker {
public:
    Worker(Driver& driver, std::uint64_t seed) : d_(driver), random_(seed) {}

    void work() {
        const std::size_t objects = (scene().objects() & scene().selectable()).size();
        if (objects < 3 || objects > 60) {
            d_.run("undo");
        } else if (d_.editor.selection().empty() || random_.chance(0.4)) {
            select();
        } else {
            edit();
        }
        d_.finishJobs();
    }

private:
    [[nodiscard]] const Scene& scene() const { return d_.editor.scene(); }

    void runOneOf(const QString& commands) {
        const QStringList ids = commands.split(' ');
        d_.window.commands()[ids[random_.below(ids.size())]]->trigger();
    }

    QPoint somewhere() {
        return QPointF{random_.between(1, d_.viewport.width() - 2), random_.between(90, d_.viewport.height() - 2)}
            .toPoint();
    }

    NodeId someNode() { return scene().order()[random_.below(scene().order().size())]; }

    void select() {
        const auto modifiers =
            std::array<Qt::KeyboardModifiers, 4>{{{}, {}, Qt::ShiftModifier, Qt::ControlModifier}}.at(random_.below(4));
        switch (random_.below(4)) {
        case 0:
            d_.editor.select({someNode()}, combineFor(modifiers, true), "Click");
            break;
        case 1:
            runOneOf("select-all invert select-parent select-children find-alike");
            break;
        default:
            runOneOf("rectangle lasso brush");
            runOneOf("frustum projected visible touch enclose test-box level-object level-model orthographic section "
                     "frame-all");
            d_.drag({somewhere(), somewhere(), somewhere()}, modifiers);
        }
    }

    void edit() {
        switch (random_.below(6)) {
        case 0:
            runOneOf("local-axes own-origins snap");
            [[fallthrough]];
        case 1:
            dragGizmo();
            break;
        case 2:
            d_.editor.perform(random_.chance(0.7) ? Operation(op::Rotate{random_.point(90)}) : op::KeepSet());
            break;
        case 3:
            d_.editor.perform(random_.chance(0.5) ? Operation(op::Rename{"a/\"b\"[2]"}) : op::Lock(),
                              NodeSet{someNode()});
            break;
        default:
            runOneOf(
                "duplicate duplicate group group ungroup delete cut hide isolate show-all lock unlock-all drop centre "
                "apply-transform clean undo redo repeat repeat land land-each align-x-0 distribute-z end-isolation");
        }
    }

    void dragGizmo() {
        runOneOf("move rotate scale");
        if (const std::vector<Handle> handles = d_.viewport.handles(); !handles.empty()) {
            const Handle& handle = handles.at(random_.below(handles.size()));
            const Vec2 size = d_.editor.viewState().view().size();
            const Vec2 grip = (handle.area.empty() ? handle.line : handle.area).back();
            const QPoint from = toPoint(glm::clamp(grip, Vec2(30.0), size - 30.0)).toPoint();
            d_.drag({from, from + QPoint(22, -14)});
        }
    }

    Driver& d_;
    Random random_;
};

/// All that a node is, but for its place.
QString describe(const Scene& scene, const NodeSet& selection, NodeId id) {
    QString text = QString("flags %1, selected %2, %3 triangles:")
                       .arg(scene.flags(id))
                       .arg(static_cast<int>(selection.contains(id)))
                       .arg(countTriangles(scene, {id}));
    for (NodeId node = id; node != none; node = scene.parent(node)) {
        text += " < " + QString::fromStdString(scene.name(node));
    }
    for (const SelectionSet& set : scene.data().sets) {
        text += set.nodes.contains(id) ? ", in " + QString::fromStdString(set.name) : QString();
    }
    return text;
}

void compareScenes(const Editor& editor, const Contents& replayed) {
    const Scene& scene = editor.scene();
    const Scene other(replayed.scene);
    const NodeSet selection = settled(other, withDescendants(other, replayed.selection));
    QCOMPARE(other.order().size(), scene.order().size());
    for (std::size_t i = 0; i < scene.order().size(); ++i) {
        const NodeId ours = scene.order()[i];
        const NodeId theirs = other.order()[i];
        QCOMPARE(describe(other, selection, theirs), describe(scene, editor.selection(), ours));
        const Box box = tightBounds(scene, {ours});
        const Box same = tightBounds(other, {theirs});
        QVERIFY(box.empty() || glm::length(box.min - same.min) + glm::length(box.max - same.max) <=
                                   1e-6 * (1 + glm::length(box.min) + glm::length(box.max)));
    }
}

QByteArray recipeOf(Driver& d, const Scratch& folder) {
    d.answerWith(folder.path("work.recipe"));
    d.run("save-recipe");
    d.finishJobs();
    return folder.get("work.recipe");
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void theCommandLineDoesTheWorkAgain_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= rounds(5); ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }
    void theCommandLineDoesTheWorkAgain() {
        QFETCH(int, seed);
        const Scratch folder;
        writeDocument(folder.path("yard.lariat"), contentsOf(Scene(yard()), {}, {}));
        Driver d(yard(), {900, 480});
        Worker worker(d, seed);
        for (int step = 0; step < 60 || d.editor.scene().objects().empty(); ++step) {
            worker.work();
        }
        const QByteArray recipe = recipeOf(d, folder);
        QVERIFY2(recipe.count('\n') > 10 && !recipe.contains("# Not recorded"), recipe);

        folder.put("work.recipe", recipe + "export again.lariat --scope scene");
        QProcess program;
        program.setWorkingDirectory(folder.path("."));
        program.start(qEnvironmentVariable("LARIAT_HELPER"), {"run", "work.recipe", "yard.lariat"});
        QVERIFY(program.waitForFinished(patience));
        QVERIFY2(program.exitCode() == 0, program.readAllStandardError());
        compareScenes(d.editor, readDocument(folder.path("again.lariat")));
        QVERIFY2(!QTest::currentTestFailed(), recipe);
    }

    void onlyWhatWasUsedIsRecorded() {
        const Scratch folder;
        Driver d;
        d.click(d.at(3, 0));
        d.click(d.at(-3, 0));
        d.run("hide");
        d.drag({d.at(-1, 3.5), d.at(1, 1.5)});
        d.run("delete");
        d.run("show-all");
        d.run("undo");
        const QList<QByteArray> lines = recipeOf(d, folder).trimmed().split('\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0] + "; " + lines[1] + "; " + lines[3], "pick only /*/Row/Left; hide; delete");
        QVERIFY2(lines[2].startsWith("select --rect ") && lines[2].contains(" --eye "), lines[2]);
    }

    void aRedoAfterAnotherSelectionIsReplayedAsItWasDone_data() {
        QTest::addColumn<QString>("line");
        QTest::newRow("an operation") << "move 0,1,0";
        QTest::newRow("a repeat") << "";
        QTest::newRow("a replacement") << "replace-with /*/Top";
    }
    void aRedoAfterAnotherSelectionIsReplayedAsItWasDone() {
        QFETCH(QString, line);
        const Step edit = line.isEmpty() ? Step(RepeatStep{{op::Duplicate(), op::Move{{0, 1, 0}}}}) : Step::parse(line);
        const Scratch folder;
        Driver d(yard());
        for (const Step& step : {Step::parse(u"select name = Left"), edit}) {
            d.editor.take(step);
            d.finishJobs();
        }
        d.run("undo");
        d.editor.take(Step::parse(u"select name = Right"));
        d.finishJobs();
        d.run("redo");
        d.run("hide");
        d.finishJobs();
        Progress progress;
        StepContext context{progress};
        Runner replay(Contents{yard()}, context);
        Recipe(recipeOf(d, folder), "work.recipe").run(replay, "yard", folder.path("."));
        compareScenes(d.editor, replay.contents());
    }

    void whatCannotBeRecordedIsTold() {
        const Scratch folder;
        Driver d;
        d.click(d.at(3, 0));
        for (const char* command : {"copy", "paste", "hide"}) {
            d.run(command);
            d.finishJobs();
        }
        QStringList warnings;
        connect(&d.editor, &Editor::message, this, [&](const Message& message) { warnings += message.details; });
        QVERIFY(recipeOf(d, folder).contains("# Not recorded: Paste"));
        QCOMPARE(warnings, QStringList{"Not recorded: Paste."});
    }

    void aRecipeIsOneUndoStep_data() {
        QTest::addColumn<QByteArray>("last");
        QTest::addColumn<QString>("left");
        QTest::newRow("it succeeds") << QByteArray("move 0,1,0") << "Left Left";
        QTest::newRow("it fails") << QByteArray("select-none\nkeep") << "Buried Left Middle Right Top Wire";
    }
    void aRecipeIsOneUndoStep() {
        QFETCH(QByteArray, last);
        QFETCH(QString, left);
        const Scratch folder;
        Driver d;
        const QByteArray before = d.bytes();
        d.answerWith(folder.put("a.recipe", "select --name Left\nkeep\nduplicate\n" + last));
        d.run("run-recipe");
        d.finishJobs();
        QCOMPARE(d.names(d.editor.scene().objects()), left);
        QCOMPARE(d.editor.history().size(), d.bytes() == before ? 0U : 1U);
        d.editor.undo();
        d.finishJobs();
        QCOMPARE(d.bytes(), before);
    }

    void aFileThatWasWrittenTwiceGetsTwoNames() {
        const Scratch folder;
        Driver d;
        d.savePicture(folder.path("view.png"), 64);
        QFile::remove(folder.path("view.png"));
        d.savePicture(folder.path("view.png"), 96);
        QVERIFY2(d.recipe().contains("{name}-view.png") && d.recipe().contains("{name}-view-2.png"),
                 qPrintable(d.recipe()));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::RecordingTest)
#include "recording_test.moc"
