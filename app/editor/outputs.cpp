#include "app/editor/outputs.h"

#include "core/io/lariat/output_file.h"
#include "core/steps/recorder.h"
#include "core/steps/runner.h"

namespace lariat {

namespace {

/// A step that has been worked out, and has written nothing yet.
struct PlannedStep {
    std::optional<Edit> edit;
    std::vector<Output> outputs;
    QStringList replaced;
    QStringList warnings;
    QStringList notes;
};

PlannedStep planStep(const Step& step, const Document& document, const Camera& camera, StepContext context) {
    PlannedStep plan;
    OutputGuard guard;
    context.deliver = [&](const Output& output) {
        guard.claim(output.files, context.inputs);
        plan.replaced += OutputGuard::existing(output.files);
        plan.outputs.push_back(output);
    };
    plan.edit = Runner(document, camera, Runner::Interactive, context).editFor(step);
    plan.warnings = context.texts(true);
    plan.notes = context.texts(false);
    return plan;
}

Message outcomeOf(const Step& step, const PlannedStep& plan) {
    const Message::Kind kind = plan.warnings.empty() ? Message::Note : Message::Warning;
    const auto* const running = step.as<RecipeStep>();
    if (running == nullptr) {
        const Output& output = plan.outputs.front();
        return {kind, Text::tr("Exported %1 to %2").arg(output.content, namesOf({output.target.file})), plan.warnings};
    }
    QStringList details = plan.warnings + plan.notes;
    for (const Output& output : plan.outputs) {
        details << Text::tr("Wrote %1.").arg(output.target.file);
    }
    const QString form = kind == Message::Note ? Text::tr("Ran %1") : Text::tr("Ran %1, with warnings");
    return {kind, form.arg(namesOf({running->recipe.path()})), details};
}

void carryOut(Editor& editor, const Step& step, const QString& label, const std::shared_ptr<PlannedStep>& plan) {
    editor.performLong(label, [plan](const SceneIndex&, const NodeSet&, Progress& progress) {
        for (const Output& output : plan->outputs) {
            plan->warnings += writeOutput(output, progress);
        }
        return std::move(*plan->edit);
    });
    editor.inTurn([&editor, step, plan] {
        if (step.as<WritingStep>() != nullptr) {
            Step noted = step;
            if (auto* const comparing = noted.as<CompareStep>()) {
                comparing->found.reset(); // or the history would hold two scenes
            }
            editor.noteOutput(noted);
        }
        Q_EMIT editor.message(outcomeOf(step, *plan));
    });
}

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

} // namespace

void takeWritingStep(Editor& editor, const Files& files, const Step& step, const DrawPictures& draw) {
    const auto* const running = step.as<RecipeStep>();
    const QString label = running != nullptr ? Text::tr("Running %1").arg(namesOf({running->recipe.path()}))
                                             : Text::tr("Exporting %1").arg(namesOf({step.as<WritingStep>()->file}));
    const auto prepare = [=, &editor, &files]() -> Jobs::Work {
        return [=, &editor, &files, document = editor.document(), camera = editor.viewState().view().camera(),
                inputs = files.inputs()](Progress& progress) -> Jobs::Finish {
            const auto plan = std::make_shared<PlannedStep>(planStep(step, document, camera, {progress, inputs, draw}));
            return [=, &editor, &files] {
                if (plan->replaced.empty() || files.mayReplace(plan->replaced)) {
                    carryOut(editor, step, label, plan);
                }
            };
        };
    };
    editor.inTurn([=, &editor] { editor.jobs().run(label, prepare); });
}

void saveRecipe(Editor& editor, const Files& files, const QString& path) {
    editor.jobs().run(Text::tr("Saving the recipe"), [&editor, &files, path]() -> Jobs::Work {
        return [&editor, path, document = editor.document(), inputs = files.inputs(),
                title = files.title()](Progress& progress) -> Jobs::Finish {
            inputs.refuseToReplace(path);
            const Message done = writeRecipe(record(document, title, progress), path);
            return [&editor, done] { Q_EMIT editor.message(done); };
        };
    });
}

} // namespace lariat
