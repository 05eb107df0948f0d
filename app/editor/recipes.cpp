#include "app/editor/recipes.h"

#include "app/editor/pictures.h"
#include "app/recipe/recording.h"
#include "core/base/error.h"
#include "core/edit/difference.h"
#include "core/io/document/output_file.h"

namespace lariat {
namespace {

Message writeRecipe(const Recording& recording, const QString& path) {
    if (recording.steps == 0) {
        throw Error((QStringList{Text::tr("There is no step to record yet.")} + recording.gaps).join(' '));
    }
    OutputFile file(path);
    file.write(recording.text.toUtf8());
    file.commit();
    const QString name = namesOf({path});
    return recording.gaps.empty()
               ? Message{Message::Note, Text::tr("Saved the recipe %1").arg(name)}
               : Message{Message::Warning, Text::tr("Saved %1, but not all could be recorded").arg(name),
                         recording.gaps};
}

QStringList remarksOf(const RecipeRun& run, bool warning) {
    QStringList texts;
    for (const auto& [text, warns] : run.remarks) {
        if (warns == warning) {
            texts.append(text);
        }
    }
    return texts;
}

} // namespace

void saveRecipe(Editor& editor, const Files& files, const QString& path) {
    editor.jobs().run(Text::tr("Saving the recipe"), [&editor, &files, path]() -> Jobs::Work {
        return
            [&editor, path, document = editor.document(), inputs = files.inputs()](Progress& progress) -> Jobs::Finish {
                inputs.refuseToReplace(path);
                const Message done = writeRecipe(record(document, progress), path);
                return [&editor, done] { Q_EMIT editor.message(done); };
            };
    });
}

void runRecipe(Editor& editor, const Files& files, const Recipe& recipe, const QString& title, const QString& folder) {
    const auto done = std::make_shared<Message>();
    const auto work = [=, name = files.title(), inputs = files.inputs(), take = pictureTaker(),
                       view = editor.stage().saved()](const SceneIndex& index, const NodeSet&, Progress& progress) {
        OutputFolder output(folder);
        RecipeRun run{Document(index, {}, 0), name, output, progress, inputs, view, take};
        try {
            recipe.apply(run);
        } catch (const Error& failure) { // what went before often explains it
            throw Error((remarksOf(run, true).mid(0, 3) << messageOf(failure)).join('\n'));
        }
        const QStringList warnings = remarksOf(run, true);
        *done = {warnings.empty() ? Message::Note : Message::Warning,
                 (warnings.empty() ? Text::tr("Ran %1") : Text::tr("Ran %1, with warnings")).arg(title),
                 warnings + remarksOf(run, false)};
        Edit edit = editBetween(index.scene(), run.document.scene(), Text::tr("Recipe %1").arg(title));
        edit.selection = run.document.selection();
        edit.section.emplace(run.view->section);
        edit.camera = run.view->camera != view.camera ? std::optional(run.view->camera) : std::nullopt;
        edit.words = recipe.words();
        return edit;
    };
    editor.inTurn([=, &editor] {
        editor.performLong(Text::tr("Running %1").arg(title), work);
        editor.inTurn([&editor, done] { Q_EMIT editor.message(*done); });
    });
}

} // namespace lariat
