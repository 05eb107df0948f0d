#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/operation_dialog.h"
#include "core/operations/addresses.h"
#include "core/operations/sections.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QScopeGuard>

namespace lariat {
namespace {

/// Shows the section that an operation would set.
Forecast::Work sectionPreview(Editor& editor, const Operation& operation) {
    return [&viewState = editor.viewState(), operation, index = editor.index()](Progress& progress) {
        const Section section = **operation.run({index, {}, progress}).section;
        return Forecast::Outcome{
            Text::tr("It leaves %1.").arg(formatSize(index.scene().frame().fromWorld(section.box))),
            [&viewState, section] { viewState.trySection(section); }};
    };
}

void askForSection(QWidget& window, Editor& editor) {
    const auto restore = qScopeGuard([&] { editor.viewState().trySection({}); });
    const std::optional<Section> first = editor.viewState().section()
                                             ? editor.viewState().section()
                                             : sectionAround(editor.scene(), editor.scene().shown());
    askAndPerform(window, editor, first ? op::SetSection{*first} : op::SetSection(),
                  [&](const Operation& operation) { return sectionPreview(editor, operation); });
}

void askForStorey(QWidget& window, Editor& editor) {
    const Scene& scene = editor.scene();
    const std::vector<NodeId> storeys = storeysOf(scene);
    if (storeys.empty()) {
        throw Error(Text::tr("This model has no storeys. They come with IFC files."));
    }
    const auto restore = qScopeGuard([&] { editor.viewState().trySection({}); });
    QStringList names;
    QStringList addresses;
    Addresses book(scene);
    for (const NodeId id : storeys) {
        names << editor.nameOf(id);
        addresses << book.of(id);
    }
    const NodeSet around = withAncestors(scene, editor.selection());
    const auto selected = std::ranges::find_if(storeys, [&](NodeId id) { return around.contains(id); });

    const Unit unit = editor.viewState().unit();
    FormDialog dialog(window, Text::tr("Cut at a Storey"), Text::tr("Cut"));
    const auto storey = dialog.choice(Text::tr("Storey"), names, Text::tr("From the lowest up"),
                                      selected == storeys.end() ? 0 : static_cast<int>(selected - storeys.begin()));
    const auto parse = [unit](const QString& text) {
        return parseLengthIn(unit, text) >= 0.0 ? parseLengthIn(unit, text) : std::nullopt;
    };
    const auto height =
        dialog.number(Text::tr("Over its floor, %1").arg(unit.symbol), *lengthText(op::SectionAtStorey().height, unit),
                      parse, Text::tr("Type the height of the cut, such as 1.2 m."));
    const auto operation = [&] { return op::SectionAtStorey{addresses[storey()], *height()}; };
    const Forecast forecast(dialog, 1, [&] { return sectionPreview(editor, operation()); });
    dialog.standAside();
    if (dialog.exec() == QDialog::Accepted) {
        editor.perform(operation());
    }
}

} // namespace

void Features::section(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("section");
    const ViewState& viewState = editor.viewState();
    const auto fit = [&](const NodeSet& nodes) {
        const Vec3 turn = viewState.section() ? viewState.section()->turn : Vec3(0.0);
        if (const auto section = sectionAround(viewState.scene(), nodes, turn)) {
            editor.perform(op::SetSection{*section});
        }
    };
    menu.add("section", tr("&Section Box"), "S", tr("Cut the view with a box whose sides can be dragged"))
        .when([&] { return viewState.section() || !editor.scene().objects().empty(); })
        .checkedWhen([&] { return viewState.section().has_value(); })
        .doesInTurn([&, fit] {
            if (viewState.section()) {
                editor.perform(op::EndSection());
            } else {
                fit(editor.scene().shown());
            }
        });
    menu.submenu(tr("Set the Se&ction"));
    menu.add("fit-section", tr("Fit the Section to the &Selection"), "Shift+F", tr("Cut away all around the selection"))
        .when(anyObjectSelected(editor))
        .doesInTurn([&, fit] { fit(editor.selection()); });
    menu.add("section-at-storey", tr("Cut at a S&torey…"), {},
             tr("Set the section to one storey of a building, as for a plan"))
        .when(anyObjects(editor))
        .doesInTurn([&] { askForStorey(window, editor); });
    menu.add("section-at-face", tr("Cut along a &Face"), {},
             tr("Click a face, and the section cuts away all in front of it"))
        .when(anyObjects(editor))
        .takes(ToolKind::SectionFace);
    menu.add(op::SetSection()).when(anyObjects(editor)).doesInTurn([&] { askForSection(window, editor); });
}

} // namespace lariat
