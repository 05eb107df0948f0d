#include "app/features/arrange/arranging_dialogs.h"

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "app/ui/form_dialog.h"
#include "app/ui/operation_dialog.h"
#include "app/ui/theme.h"
#include "core/base/error.h"
#include "core/operations/addresses.h"
#include "core/operations/arrays.h"
#include "core/operations/naming.h"
#include "core/operations/sections.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QScopeGuard>

#include <set>

namespace lariat {
namespace {

/// A little more than `size`, to two digits.
double roomyStep(double size) {
    return size > 0 ? QString::number(size * 1.25, 'g', 2).toDouble() : 1;
}

Operation firstArray(Array array, const Box& bounds, const View& view) {
    const Vec3 size = bounds.empty() ? Vec3(0.0) : bounds.size();
    const Vec3 steps(roomyStep(size.x), roomyStep(size.y), roomyStep(size.z));
    if (array == Array::Grid) {
        return op::CopiesInGrid{.steps = steps};
    }
    const Vec3 right = view.axes()[0];
    const int axis = std::abs(right.x) >= std::abs(right.z) ? 0 : 2;
    const Vec3 step = unitAxis(axis) * std::copysign(steps[axis], right[axis]);
    if (array == Array::Row) {
        return op::CopiesInRow{.step = step};
    }
    return op::CopiesInCircle{.centre = (bounds.empty() ? Vec3(0.0) : bounds.centre()) +
                                        glm::normalize(step) * 1.5 * std::max(steps.x, steps.z)};
}

/// Shows the section that an operation would set.
Forecast::Work sectionPreview(Editor& editor, const Operation& operation) {
    return [&viewState = editor.viewState(), operation, index = editor.index()](Progress& progress) {
        const Section section = **operation.run({index, {}, progress}).section;
        return Forecast::Outcome{Text::tr("It leaves %1.").arg(formatSize(section.box)),
                                 [&viewState, section] { viewState.trySection(section); }};
    };
}

} // namespace

void askForCopies(QWidget& window, Editor& editor, Array array) {
    AppearanceOverride each(editor.highlights());
    const auto foresee = [&](const Operation& operation) {
        return [operation, &each, index = editor.index(), nodes = editor.selection()](Progress& progress) {
            Edit edit = operation.run({index, nodes, progress});
            const auto after = std::make_shared<SceneIndex>(index);
            after->swap(edit.patch);
            const NodeSet added = after->scene().objects() - index.scene().objects();
            const Appearance::Colour colour(theme::adding.red(), theme::adding.green(), theme::adding.blue());
            return Forecast::Outcome{
                Text::tr("It adds %1, which share their meshes.").arg(formatObjects(added.size())),
                [&each, after, added, colour] { each.show({.phantoms = {{after, added, colour}}}); }};
        };
    };
    askAndPerform(window, editor,
                  firstArray(array, tightBounds(editor.scene(), editor.selection()), editor.viewState().view()),
                  foresee);
}

void askToRenameEach(QWidget& window, Editor& editor) {
    const auto foresee = [&](const Operation& operation) {
        return [operation, index = editor.index(), nodes = editor.selection()](Progress& progress) {
            const Patch<std::string> names = operation.run({index, nodes, progress}).patch.names;
            const std::size_t count = names.ids().size();
            QStringList lines;
            for (const std::size_t i : std::set<std::size_t>{0, 1, count - 1}) {
                if (i < count) {
                    lines << Text::tr("%1 → %2").arg(displayName(index.scene().name(names.ids()[i])),
                                                     displayName(names.values()[i]));
                }
            }
            return Forecast::Outcome{count == 0 ? Text::tr("No name would change.") : lines.join('\n')};
        };
    };
    askAndPerform(window, editor, op::RenameEach{{.text = "* #"}}, foresee);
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

} // namespace lariat
