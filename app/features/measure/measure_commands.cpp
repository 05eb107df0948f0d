#include "app/features/workspace.h"
#include "core/operations/measuring.h"
#include "core/spatial/snap/readings.h"

#include <QClipboard>
#include <QGuiApplication>

namespace lariat {

void Features::measure(Workspace& window) {
    Editor& editor = window.editor();
    ViewState& viewState = editor.viewState();
    Menu& menu = window.menu("measure");
    menu.add("measure-distance", tr("&Distance"), "D", tr("Measure from point to point, and along X, Y and Z"))
        .takes(ToolKind::Distance);
    menu.add("measure-gap", tr("&Gap"), "Shift+D",
             tr("Measure the least distance between two objects, clicked or selected"))
        .takes(ToolKind::Gap);
    menu.add("measure-angle", tr("&Angle"), "A", tr("Measure an angle by three points")).takes(ToolKind::Angle);
    menu.add("measure-diameter", tr("D&iameter"), "Shift+A",
             tr("Measure a hole or a shaft with one click on its rim or wall"))
        .takes(ToolKind::Diameter);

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
}

} // namespace lariat
