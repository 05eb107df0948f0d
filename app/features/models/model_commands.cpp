#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"
#include "app/ui/operation_dialog.h"
#include "core/operations/models.h"
#include "core/scene/hierarchy.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"
#include "core/steps/runner.h"

namespace lariat {
namespace {

/// What a step leaves for its message.
struct SourceOutcome {
    Scene before{};
    QString report{};
    QStringList warnings{};
    QStringList inputs{};
    QStringList withheld{}; ///< folders to ask for. Nothing was done yet if there are any
    bool changed = false;
};

void tellOf(Workspace& window, const SourceOutcome& outcome) {
    window.files().addInputs(outcome.inputs);
    window.editor().sourceWatch().look();
    Message message{outcome.warnings.isEmpty() ? Message::Note : Message::Warning, outcome.report, outcome.warnings};
    message.text.chop(message.text.endsWith('.') ? 1 : 0);
    if (outcome.changed) {
        message.offer = Features::tr("Show the Changes");
        message.offerTip = Features::tr("Colour and list what differs from before");
        message.accept = [&window, before = outcome.before] {
            Q_EMIT window.comparisonAsked(Features::tr("the scene as it was"), before);
        };
    }
    Q_EMIT window.editor().message(message);
}

/// Takes it again once the user has said whether the models may read further folders. `asked` are those asked about so
/// far, and `allowed` those granted.
void takeSourceStep(Workspace& window, const SourceStep& step, const QStringList& allowed = {},
                    const QStringList& asked = {}) {
    const auto outcome = std::make_shared<SourceOutcome>();
    window.editor().performLong(
        Features::tr("Reloading"), [=](const SceneIndex& index, const NodeSet&, Progress& progress) {
            StepContext context{.progress = progress, .allowedFolders = allowed};
            const auto mustAsk = [&] {
                outcome->withheld = context.questions.folders;
                outcome->withheld.removeIf([&](const QString& folder) { return asked.contains(folder); });
                return !outcome->withheld.isEmpty();
            };
            try {
                Edit edit = Runner(Document(index), {}, Runner::Interactive, context).editFor(step);
                *outcome = {index.scene(), std::exchange(edit.report, {}), context.texts(true), context.inputs.paths()};
                outcome->changed = edit.patch.changesTree() || !edit.patch.locals.empty() ||
                                   !edit.patch.names.empty() || !edit.patch.properties.empty();
                if (!mustAsk()) {
                    return edit;
                }
            } catch (const Error&) { // a file from another folder may be all that it lacked
                if (!mustAsk()) {
                    throw;
                }
            }
            return Edit(index.scene(), {});
        });
    window.editor().inTurn([=, &window] {
        if (outcome->withheld.isEmpty()) {
            tellOf(window, *outcome);
            return;
        }
        const bool may = window.imports().mayReadFrom(step.model.isEmpty() ? Features::tr("A model") : step.model,
                                                      outcome->withheld);
        takeSourceStep(window, step, may ? allowed + outcome->withheld : allowed, asked + outcome->withheld);
    });
}

/// The one that the selection is in, or the only one. Otherwise the user says which.
std::optional<QString> askForModel(Workspace& window, const QString& title) {
    const Scene& scene = window.editor().scene();
    const QStringList selected = modelLabelsOf(scene, objectsIn(scene, window.editor().selection()));
    const QStringList all = modelLabelsOf(scene, scene.objects());
    if (selected.size() == 1 || all.size() == 1) {
        return selected.value(0, all.front());
    }
    QStringList names;
    std::ranges::transform(all, std::back_inserter(names),
                           [](const QString& label) { return displayName(label.toStdString()); });
    FormDialog dialog(window, title, Features::tr("Go On"));
    const auto chosen =
        dialog.choice(Features::tr("Model"), names, Features::tr("Select a model first to skip this question"),
                      static_cast<int>(all.indexOf(selected.value(0))));
    return dialog.exec() == QDialog::Accepted ? std::optional(all.at(chosen())) : std::nullopt;
}

void offerToReload(Workspace& window) {
    Editor& editor = window.editor();
    QStringList changed;
    for (const ModelId id : modelsOf(editor.scene(), editor.scene().nodes())) {
        if (editor.sourceWatch().stateOf(editor.scene().model(id)) == SourceState::Changed) {
            changed << editor.scene().model(id).file.path;
        }
    }
    if (!changed.isEmpty()) {
        Q_EMIT editor.message({Message::Note,
                               Features::tr("Changed on disk: %1").arg(namesOf(changed)),
                               {},
                               Features::tr("Reload"),
                               Features::tr("Read them again, and keep your edits"),
                               [&window] { window.commands()["reload"]->trigger(); }});
    }
}

} // namespace

void Features::models(Workspace& window) {
    Editor& editor = window.editor();
    Menu& menu = window.menu("models");
    menu.add("reload", tr("Re&load the Changed Models"), "F5",
             tr("Read again each model whose file has changed, and keep your edits"))
        .when([&] { return !editor.scene().data().models.empty(); })
        .doesInTurn([&] { takeSourceStep(window, {}); });
    menu.submenu(tr("Mo&del"));
    const auto add = [&](const char* id, const QString& text, const QString& tip,
                         const std::function<void(const QString&)>& act) {
        menu.add(id, text, {}, tip).when(anyObjects(editor)).doesInTurn([&window, text, act] {
            if (const std::optional<QString> label = askForModel(window, QString(text).remove('&').remove(u'…'))) {
                act(*label);
            }
        });
    };
    const auto withFile = [&](SourceStep::Action action, const QString& title) {
        return [&window, action, title](const QString& label) {
            for (const QString& path : window.fileDialogs().askForModels(title.arg(label), FileChooser::One)) {
                takeSourceStep(window, {action, label, path});
            }
        };
    };
    add("reload-model", tr("&Reload the Model"), tr("Read the selected model again, and keep your edits"),
        [&](const QString& label) { takeSourceStep(window, {SourceStep::Reload, label}); });
    add("replace", tr("Re&place with a New Revision…"),
        tr("Swap the selected model for another file, and keep your edits"),
        withFile(SourceStep::Replace, tr("Replace %1 With")));
    add("relink", tr("Re&link the Model…"), tr("Say where the file of the selected model is now"),
        withFile(SourceStep::Relink, tr("Relink %1 To")));
    add("rename-model", tr("Re&name the Model…"), tr("Change the label by which queries know the selected model"),
        [&](const QString& label) { askAndPerform(window, editor, op::RenameModel{label, label}); });

    QObject::connect(&editor.sourceWatch(), &SourceWatch::changed, &window, [&] { offerToReload(window); });
}

} // namespace lariat
