#include "app/window/main_window.h"
#include "app/window/menus/menus.h"
#include "core/operations/measuring.h"
#include "core/spatial/snap/readings.h"

#include <QClipboard>
#include <QGuiApplication>

namespace lariat {

Menu Menus::measure(MainWindow& window) {
    Editor& editor = window.editor();
    ViewState& viewState = editor.viewState();
    const auto measures = [&](Measurement::Kind kind, Command& command) {
        const auto inHand = [&editor, kind] { return editor.settings().measure == kind; };
        command.checkedWhen(inHand).does([=, &window] {
            takeTool(window.editor(), GizmoTool::None, inHand() ? std::nullopt : std::optional(kind));
            window.viewport().setFocus(); // which hears Esc and Backspace
        });
    };
    Menu menu(editor, tr("Meas&ure"));
    measures(Measurement::Distance, menu.add("measure-distance", tr("&Distance"), "D",
                                             tr("Measure from point to point, and along X, Y and Z")));
    measures(Measurement::Gap, menu.add("measure-gap", tr("&Gap"), "Shift+D",
                                        tr("Measure the least distance between two objects, clicked or selected")));
    measures(Measurement::Angle, menu.add("measure-angle", tr("&Angle"), "A", tr("Measure an angle by three points")));
    measures(Measurement::Diameter, menu.add("measure-diameter", tr("D&iameter"), "Shift+A",
                                             tr("Measure a hole or a shaft with one click on its rim or wall")));

    const auto anyMeasured = [&] { return !viewState.measurements().empty(); };
    menu.separator();
    menu.add("copy-measurements", tr("C&opy the Measurements"), {}, tr("Copy them as rows for a spreadsheet"))
        .when(anyMeasured)
        .does([&] { QGuiApplication::clipboard()->setText(measurementsAsRows(viewState.measurements())); });
    menu.add("clear-measurements", tr("C&lear the Measurements"), "Alt+D", tr("Remove them all from the view"))
        .when(anyMeasured)
        .does([&] { editor.perform(op::RemoveMeasurements()); });

    menu.oneOf(tr("&Unit"));
    const std::array<QString, units.size() + 1> unitTitles{tr("One That &Suits the Model"),
                                                           tr("&Metres"),
                                                           tr("&Centimetres"),
                                                           tr("M&illimetres"),
                                                           tr("Mic&rometres"),
                                                           tr("&Kilometres"),
                                                           tr("I&nches"),
                                                           tr("&Feet")};
    for (int i = 0; i < std::ssize(unitTitles); ++i) {
        menu.add(QStringLiteral("unit-") + (i == 0 ? "suited" : units.at(i - 1).symbol), unitTitles.at(i), {},
                 tr("Show lengths in this unit, and take typed numbers to be in it"))
            .sets(&Settings::unit, i);
    }

    menu.separator();
    menu.add("find-clashes", tr("&Clashes…"), "Shift+K", tr("List the objects that run into each other")).does([&] {
        window.docks().show("clashes");
    });
    menu.add("live-clashes", tr("Clashes &While Dragging"), "Shift+X",
             tr("Light up what the selection runs into as it is moved"))
        .toggles(&Settings::liveClashes);
    return menu;
}

} // namespace lariat
