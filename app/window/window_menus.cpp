#include "app/editor/clipboard.h"
#include "app/window/command_list.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/base/error.h"
#include "core/edit/structure.h"

#include <QApplication>
#include <QDockWidget>
#include <QMessageBox>

namespace lariat {

Menu fileMenu(MainWindow& window) {
    Files* files = &window.files();
    FileDialogs* ask = &window.fileDialogs();
    const auto closeAll = [] { // QApplication::closeAllWindows stops at the first that has to save
        for (QWidget* each : QApplication::topLevelWidgets()) {
            if (qobject_cast<MainWindow*>(each) != nullptr) {
                QMetaObject::invokeMethod(each, &QWidget::close, Qt::QueuedConnection);
            }
        }
    };
    Editor& editor = window.editor();
    return {Text::tr("&File"),
            {{{},
              {{"new",
                Text::tr("&New"),
                "Ctrl+N",
                Text::tr("Start an empty scene"),
                {},
                [=] { ask->afterSaving([=] { files->startNew(); }); }},
               {"open",
                Text::tr("&Open…"),
                "Ctrl+O",
                Text::tr("Open a document or models in place of this scene"),
                {},
                [=] { ask->open(); }},
               {"open-sample",
                Text::tr("Open the Sam&ple"),
                {},
                Text::tr("Open the pumping station that comes with Lariat"),
                {},
                [=] { ask->afterSaving([=] { files->openSample(); }); }}}},
             {{},
              {{"import",
                Text::tr("&Import…"),
                "Ctrl+Shift+O",
                Text::tr("Add models to this scene"),
                {},
                [=] { ask->import(false); }},
               {"import-as",
                Text::tr("Import with &Unit and Axis…"),
                {},
                Text::tr("Add models whose own unit or up axis is wrong"),
                {},
                [=] { ask->import(true); }}}},
             {{},
              {{"save",
                Text::tr("&Save"),
                "Ctrl+S",
                Text::tr("Save the scene as a Lariat document"),
                {},
                [=] { ask->save(); }},
               {"save-as",
                Text::tr("Save &As…"),
                "Ctrl+Shift+S",
                Text::tr("Save the scene under another name"),
                {},
                [=] { ask->saveAs(); }}}},
             {{},
              {{"export", Text::tr("&Export…"), "Ctrl+E",
                Text::tr("Write the selection or the scene as glTF, OBJ, STL or PLY"), anyObjects(editor),
                [=] { ask->exportScene(); }},
               {"save-view", Text::tr("Save the &View as PNG…"), "F12", Text::tr("Write a picture of the viewport"),
                [&window] { return window.viewport().canvas() != nullptr; },
                [=, &window] { ask->saveView(*window.viewport().canvas()); }}}},
             {{},
              {{"close-window",
                Text::tr("&Close Window"),
                "Ctrl+W",
                Text::tr("Close this window"),
                {},
                [&window] { window.close(); }},
               {"quit", Text::tr("&Quit"), "Ctrl+Q", Text::tr("Close all windows"), {}, closeAll}}}}};
}

Menu editMenu(MainWindow& window) {
    Editor& editor = window.editor();
    Document* document = &editor.document();
    const auto selected = anySelected(editor);
    const auto groupSelected = [&editor] { return !(editor.selection() - editor.scene().objects()).empty(); };
    return {
        Text::tr("&Edit"),
        {{{},
          {{"undo", Text::tr("&Undo"), "Ctrl+Z", Text::tr("Take back the last step"),
            [=] { return document->stepsDone() > 0; },
            [=, &editor] { editor.jobs().inTurn([=] { document->undo(); }); }},
           {"redo", Text::tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", Text::tr("Do the step again"),
            [=] { return document->stepsDone() < document->stepCount(); },
            [=, &editor] { editor.jobs().inTurn([=] { document->redo(); }); }}}},
         {{},
          {{"cut", Text::tr("Cu&t"), "Ctrl+X", Text::tr("Move the selection to the clipboard"), selected,
            [&editor] { cutSelection(editor); }},
           {"copy", Text::tr("&Copy"), "Ctrl+C", Text::tr("Copy the selection, for this window or another"), selected,
            [&editor] { copySelection(editor); }},
           {"paste", Text::tr("&Paste"), "Ctrl+V", Text::tr("Add what was copied, where it stood"), canPaste,
            [&editor] { paste(editor); }},
           {"duplicate", Text::tr("Dup&licate"), "Ctrl+D", Text::tr("Copy the selection in place, sharing its meshes"),
            selected, performing(editor, duplicateNodes)},
           {"delete", Text::tr("&Delete"), "Del", Text::tr("Delete the selection"), selected,
            performing(editor, removeNodes)}}},
         {{},
          {{"group", Text::tr("&Group"), "Ctrl+G", Text::tr("Put the selection in a new group"), selected,
            performing(editor, groupNodes)},
           {"ungroup", Text::tr("U&ngroup"), "Ctrl+Shift+G",
            Text::tr("Replace the selected groups with what is in them"), groupSelected,
            performing(editor, ungroupNodes)},
           {"rename", Text::tr("Rena&me"), "F2", Text::tr("Rename in the outliner"),
            [&editor] { return !editor.scene().nodes().empty(); },
            [&window] {
                window.showPanel("outliner");
                window.outliner().view().rename();
            }}}}}};
}

Menu windowMenu(MainWindow& window) {
    Section panels;
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        panels.commands.push_back({"show-" + dock->objectName(),
                                   dock->windowTitle(),
                                   "Alt+" + QString::number(panels.commands.size() + 1),
                                   Text::tr("Go to this panel"),
                                   {},
                                   [&window, dock] { window.showPanel(dock->objectName()); }});
    }
    panels.commands.push_back({"show-viewport",
                               Text::tr("3D View"),
                               "Alt+0",
                               Text::tr("Go to the viewport, where the arrow keys orbit"),
                               {},
                               [&window] { window.viewport().setFocus(); }});
    return {Text::tr("&Window"),
            {panels,
             {{},
              {{"reset-layout",
                Text::tr("&Reset the Layout"),
                {},
                Text::tr("Put the panels back where they began"),
                {},
                [&window] { window.resetLayout(); }},
               {"new-window", Text::tr("&New Window"), "Ctrl+Shift+N", Text::tr("Open another, empty window"), {}, [] {
                    MainWindow::launch();
                }}}}}};
}

Menu helpMenu(MainWindow& window) {
    const auto showAbout = [&window] {
        QMessageBox::about(&window, Text::tr("About Lariat"),
                           Text::tr("Lariat %1\n\nA 3D scene editor for picking parts out of large models.\nFree "
                                    "software under the MIT licence.")
                               .arg(QApplication::applicationVersion()));
    };
    // Not "&Help": Alt+H shows all objects.
    return {
        Text::tr("Hel&p"),
        {{{},
          {{"search",
            Text::tr("&Find a Command…"),
            "Ctrl+K; Ctrl+Shift+P",
            Text::tr("Search all commands by name"),
            {},
            [&window] { showPalette(window.commands(), window); }},
           {"shortcuts",
            Text::tr("&Mouse and Keys"),
            "F1",
            Text::tr("List all shortcuts"),
            {},
            [&window] { showShortcuts(window.commands(), window); }}}},
         {{},
          {{"about", Text::tr("&About Lariat"), {}, Text::tr("Show the version and the licence"), {}, showAbout}}}}};
}

} // namespace lariat
