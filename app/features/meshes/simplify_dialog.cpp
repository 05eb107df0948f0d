#include "app/features/meshes/simplify_dialog.h"

#include "app/editor/editor.h"
#include "app/ui/forecast.h"
#include "app/ui/form_dialog.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/operations/simplify.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

std::optional<double> parseSimplifyBudget(const QString& text) {
    return parseCount(text) > 0.0 ? parseCount(text) : std::nullopt;
}

std::optional<double> parseSimplifyError(const QString& text) {
    return parseLength(text) >= 0.0 ? parseLength(text) : std::nullopt;
}

Forecast::Work simplifyPreview(const Editor& editor, const op::Simplify& operation, AppearanceOverride& each) {
    return [operation, &each, index = editor.index(), nodes = editor.selection()](Progress& progress) {
        const Scene& scene = index.scene();
        Simplified result = operation.prepared->run(scene, nodes, operation.goal, progress);
        const auto after = std::make_shared<SceneIndex>(index);
        after->swap(result.edit.patch);
        const double share = 100.0 * result.triangles / std::max<std::size_t>(countTriangles(scene, nodes), 1);
        const QString count =
            Text::tr("%1 triangles (%2%).")
                .arg(formatCount(result.triangles), QLocale().toString(share, 'f', share < 10 ? 1 : 0));
        const Appearance look{.standIn = Appearance::StandIn{after, nodes & scene.objects()}};
        return Forecast::Outcome{count + ' ' + result.edit.report, [&each, look] { each.show(look); }};
    };
}

} // namespace

void askToSimplify(Editor& editor, QWidget& window) {
    const std::size_t triangles = countTriangles(editor.scene(), editor.selection());
    AppearanceOverride each(editor.highlights());
    FormDialog dialog(window, Text::tr("Simplify"), Text::tr("Simplify"));
    dialog.note(Text::tr("The selection has %1 triangles.").arg(formatCount(triangles)));
    const auto kind = dialog.choice(Text::tr("Down to"), {Text::tr("A number of triangles"), Text::tr("An error")},
                                    Text::tr("What limits the simplification"));
    const auto budget =
        dialog.number(Text::tr("Triangles"), formatCount(std::max<std::size_t>(triangles / 2, 1)), parseSimplifyBudget,
                      Text::tr("Type the most triangles to keep, as a whole number."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Triangles; });
    const auto error = dialog.number(Text::tr("Error"), "1 mm", parseSimplifyError,
                                     Text::tr("Type how far the surface may move, such as 0.5 mm."));
    dialog.enableLastWhen([&] { return kind() == SimplifyGoal::Error; });

    const auto operation = [&, simplifier = std::make_shared<Simplifier>()] {
        const auto chosen = static_cast<SimplifyGoal::Kind>(kind());
        return op::Simplify{.goal = {chosen, chosen == SimplifyGoal::Triangles ? *budget() : *error()},
                            .prepared = simplifier};
    };
    Forecast forecast(dialog, 2, [&] { return simplifyPreview(editor, operation(), each); });

    dialog.standAside();
    const bool tinted = editor.highlights().tinted();
    editor.highlights().setTinted(false);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    editor.highlights().setTinted(tinted);
    if (accepted) {
        editor.perform(operation());
    }
}

} // namespace lariat
