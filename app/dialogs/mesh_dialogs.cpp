#include "app/dialogs/mesh_dialogs.h"

#include "app/dialogs/form_dialog.h"
#include "core/base/units.h"

namespace lariat {

namespace {

FormDialog::Parse notNegative(const FormDialog::Parse& parse) {
    return [parse](const QString& text) { return parse(text) >= 0.0 ? parse(text) : std::nullopt; };
}

} // namespace

void MeshDialogs::simplify(QWidget& window, std::size_t triangles, const std::function<void(SimplifyGoal)>& then) {
    FormDialog dialog(window, tr("Simplify"), tr("Simplify"));
    dialog.note(
        tr("The selection has %1 triangles. Borders, seams and hard edges are kept.").arg(formatCount(triangles)));
    const auto kind = dialog.choice(tr("Down to"), {tr("A number of triangles"), tr("An error")},
                                    tr("What limits the simplification"));
    const auto budget = dialog.number(tr("Triangles"), formatCount(triangles / 2), parseCount,
                                      tr("Type the most triangles to keep, as a whole number."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Triangles; });
    const auto error = dialog.number(tr("Error"), "1 mm", notNegative(parseLength),
                                     tr("Type how far the surface may move, such as 0.5 mm."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Error; });
    if (dialog.exec() == QDialog::Accepted) {
        then({static_cast<SimplifyGoal::Kind>(kind()), kind() == SimplifyGoal::Triangles ? *budget() : *error()});
    }
}

} // namespace lariat
