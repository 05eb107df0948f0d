#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/recipe/recipe.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace lariat::cli {
namespace {

void runOn(const QString& path, const Recipe& recipe, const Arguments& arguments, OutputFolder& folder,
           const TakePicture& take) {
    const Contents contents = loadInput(arguments, path);
    std::optional<ProgressLine> line(std::in_place, Text::tr("Working"));
    RecipeRun run{Document(SceneIndex(Scene(contents.scene)), {}, 0), QFileInfo(path).completeBaseName(), folder,
                  line->progress};
    run.inputs.add(arguments.files() + contents.sources);
    run.view = contents.view;
    run.takePicture = take;
    const auto report = qScopeGuard([&] {
        line.reset();
        for (const auto& [text, warns] : run.remarks) {
            warns ? warn({path + ": " + text}) : tell(path + ": " + text);
        }
    });
    try {
        recipe.apply(run);
    } catch (const std::exception& failure) {
        throw Error(path + ": " + messageOf(failure));
    }
}

} // namespace

void runRecipe(const Arguments& arguments, const TakePicture& take) {
    if (arguments.files().size() < 2) {
        throw UsageError(Text::tr("run needs a recipe, and one or more files to run it on."));
    }
    const Recipe recipe = Recipe::read(arguments.files().front());
    if (!recipe.writes()) {
        warn({Text::tr("The recipe has no step that writes, so its work is not kept.")});
    }
    OutputFolder folder(arguments.has("into") ? arguments.value("into") : ".");
    const QStringList paths = arguments.files().mid(1);
    QStringList failed;
    for (const QString& path : paths) {
        try {
            runOn(path, recipe, arguments, folder, take);
        } catch (const std::exception& failure) {
            if (paths.size() == 1) {
                throw;
            }
            tell(messageOf(failure));
            failed.append(path);
        }
    }
    if (!failed.empty()) {
        throw Error(Text::tr("The recipe failed on %1 of %2 files: %3")
                        .arg(QString::number(failed.size()), QString::number(paths.size()), failed.join(", ")));
    }
}

} // namespace lariat::cli
