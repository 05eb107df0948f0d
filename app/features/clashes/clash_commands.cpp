#include "app/editor/looks.h"
#include "app/editor/outputs.h"
#include "app/features/clashes/clash_panel.h"
#include "app/features/clashes/live_clashes.h"
#include "app/features/clashes/tests_panel.h"
#include "app/features/clashes/topics_panel.h"
#include "app/features/workspace.h"

namespace lariat {
namespace {

void writeClashes(Workspace& window, ClashStep step, const QString& title, const QString& kind, const QString& suffix) {
    step.file = FileChooser(window, "clashes", title)
                    .output(Features::tr("%1 clashes").arg(window.files().title()), kind, {suffix});
    if (!step.file.isEmpty()) {
        takeWritingStep(window.editor(), window.files(), step, pictureTaker());
    }
}

void readBcf(Editor& editor, const QString& path, TopicsPanel& topics) {
    const auto before = editor.scene().data().review.topics;
    editor.take(ReviewStep{ReviewStep::ReadBcf, path});
    editor.inTurn([&editor, &topics, before] {
        if (editor.scene().data().review.topics != before) {
            topics.present();
        }
    });
}

} // namespace

void Features::clashes(Workspace& window) {
    Editor& editor = window.editor();
    auto* session = new ReviewSession(editor, &window.viewport());
    ClashTestsPanel& tests = window.add(new ClashTestsPanel(editor, *session));
    ClashPanel& list = window.add(new ClashPanel(editor, *session));
    TopicsPanel& topics = window.add(new TopicsPanel(editor));
    window.onEscape(Workspace::Escapable::Highlight, [&] { return list.isEngaged(); }, [&] { list.disengage(); });
    window.onEscape(Workspace::Escapable::Highlight, [&] { return topics.showsTopic(); }, [&] { topics.showAll(); });
    new LiveClashes(editor, &window.viewport());

    Menu& menu = window.menu("clashes");
    menu.add("find-clashes", tr("&Clashes…"), "Shift+K", tr("List the objects that run into each other")).does([&] {
        if (!editor.scene().data().review.tests.empty()) {
            list.present();
        }
        tests.present();
    });
    menu.add("live-clashes", tr("Clashes &While Dragging"), "Shift+X",
             tr("Light up what the selection runs into as it is moved"))
        .toggles(&Settings::liveClashes);

    menu.separator();
    const auto anyTests = [&editor] { return !editor.scene().data().review.tests.empty(); };
    menu.add("write-bcf", tr("Write &BCF…"), {}, tr("Hand the listed clashes on, with a topic for each row"))
        .when(anyTests)
        .does([&] { writeClashes(window, list.listing(), tr("Write BCF"), tr("BCF 2.1"), "bcf"); });
    menu.add("write-report", tr("Write a Clash &Report…"), {}, tr("One page to print, with a picture for each row"))
        .when(anyTests)
        .does([&] { writeClashes(window, list.listing(), tr("Write a Clash Report"), tr("Web page"), "html"); });
    menu.add("write-clashes", tr("Write Clashes as CS&V…"), {}, tr("Write the listed clashes for a spreadsheet"))
        .when(anyTests)
        .does([&] { writeClashes(window, list.listing(), tr("Save the Clashes"), tr("Table"), "csv"); });
    menu.add("read-bcf", tr("Read BC&F…"), {}, tr("Take its answers into their clashes, and list its other topics"))
        .when(anyObjects(editor))
        .does([&] {
            for (const QString& path :
                 FileChooser(window, "clashes", tr("Read BCF")).existing(tr("BCF (*.bcf *.bcfzip)"))) {
                readBcf(editor, path, topics);
            }
        });
    QObject::connect(&window.imports(), &Imports::bcfGiven, &topics,
                     [&](const QString& path) { readBcf(editor, path, topics); });
    QObject::connect(&window, &Workspace::commandsReady, &list, [&] {
        list.addHandover(window.commands().list("write-bcf write-report write-clashes read-bcf"));
    });
}

} // namespace lariat
