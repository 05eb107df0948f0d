#include "app/features/workspace.h"
#include "core/operations/materials.h"
#include "core/operations/measuring.h"
#include "core/operations/models.h"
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
        .does([&] {
            QGuiApplication::clipboard()->setText(measurementsAsRows(viewState.measurements(), viewState.sceneFrame()));
        });
    menu.add("clear-measurements", tr("C&lear the Measurements"), "Alt+D", tr("Remove them all from the view"))
        .when(anyMeasured)
        .doesInTurn([&] { editor.perform(op::RemoveMeasurements()); });

    menu.addAsking(op::SetDensity());

    menu.oneOf(tr("U&p Axis"));
    for (const bool zUp : {false, true}) {
        menu.add(zUp ? "z-up" : "y-up", zUp ? tr("&Z Is Up") : tr("&Y Is Up"), {},
                 tr("Show and take coordinates along these axes. Nothing moves"))
            .checkedWhen([&, zUp] { return viewState.sceneFrame().zUp == zUp; })
            .performs(op::SetFrameUp{zUp});
    }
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
        const std::optional<Unit> unit = i == 0 ? std::nullopt : std::optional(units.at(i - 1));
        menu.add(QStringLiteral("unit-") + (unit ? unit->symbol : "suited"), unitTitles.at(i), {},
                 tr("Show lengths in this unit, and take typed numbers to be in it"))
            .checkedWhen([&, unit] { return viewState.sceneFrame().unit == unit; })
            .performs(op::SetFrameUnit{unit});
    }
    menu.separator();
    menu.add("map-coordinates", tr("&Map Coordinates"), {},
             tr("Show and take positions as eastings, northings and heights"))
        .when([&] {
            return std::ranges::any_of(editor.scene().data().models,
                                       [](const Model& model) { return model.map.has_value(); });
        })
        .toggles(&Settings::mapCoordinates);
}

} // namespace lariat
