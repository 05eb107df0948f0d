#include "core/steps/source_step.h"

#include "core/io/import/load.h"
#include "core/io/import/source_file.h"
#include "core/io/lariat/format.h"
#include "core/operations/models.h"
#include "core/query/evaluate.h"
#include "core/review/clash_tests.h"
#include "core/revisions/reload.h"
#include "core/revisions/stand_in_baselines.h"
#include "core/scene/renumbering.h"
#include "core/steps/federation.h"
#include "core/steps/runner.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

/// Works on a copy of the scene, so that however many models change, it is one edit.
class SourceWork {
public:
    SourceWork(Scene scene, StepContext& context) : scene_(std::move(scene)), context_(context) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }

    ModelId modelCalled(const QString& label) {
        Edit edit(scene_, {});
        const ModelId id = requireModel(edit, scene_, label).first;
        scene_.swap(edit.patch);
        return id;
    }

    /// Returns whether that file is the one that the model was read from.
    bool relink(ModelId id, const QString& path) {
        if (!QFileInfo(path).isFile()) {
            throw Error(Text::tr("There is no file %1.").arg(QDir::toNativeSeparators(path)));
        }
        Model model = scene_.model(id);
        if (QFileInfo(path).suffix().compare(QFileInfo(model.file.path).suffix(), Qt::CaseInsensitive) != 0) {
            model.options = {.quality = model.options.quality}; // corrections were to the other format's statements
        }
        SourceFile file = sourceFileAt(path);
        const bool isSame = model.baseline && digestOfFile(path) == model.file.hash;
        model.file = {file.path, file.size, isSame ? file.modified : 0, model.file.hash, model.file.sidecars};
        set(id, model);
        context_.inputs.add({path});
        return isSame;
    }

    /// With `mustRead`, a source that is not there is an error.
    void reload(const IdSet& models, bool mustRead) {
        std::vector<ModelId> ids;
        std::vector<ImportRequest> requests;
        for (const ModelId id : models) {
            if (!mayVisit(id)) {
                continue;
            }
            if (const Model model = scene_.model(id); hasSource(model, mustRead) && mayHaveChanged(id, model)) {
                ids.push_back(id);
                requests.push_back({model.file.path, model.options});
                requests.back().options.allowedFolders += context_.allowedFolders;
            }
        }
        std::vector<Contents> files = loadEach(requests, context_.progress, &context_.questions);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            take(ids[i], std::exchange(files[i], {}), files.size() > 1);
        }
        if (reports.empty()) {
            reports << Text::tr("No source has changed.");
        }
    }

    QStringList reports;
    QStringList reloaded; ///< the labels of the models whose sources had changed

private:
    void set(ModelId id, const Model& model) {
        ScenePatch patch;
        patch.models.set(id, model);
        scene_.swap(patch);
    }

    void apply(Edit edit) { scene_.swap(edit.patch); }

    /// A source on another machine needs its folder to be allowed, as a model's stray textures do.
    bool mayVisit(ModelId id) {
        Model model = scene_.model(id);
        if (!model.file.awaitsConsent) {
            return true;
        }
        model.file.path = QDir::cleanPath(model.file.path);
        const QString folder = model.file.path.section('/', 0, -2);
        const auto holdsIt = [&](const QString& allowed) {
            return model.file.path.startsWith(QDir::cleanPath(allowed) + '/', Qt::CaseInsensitive);
        };
        if (std::ranges::none_of(context_.allowedFolders, holdsIt)) {
            context_.questions.folders << folder;
            context_.questions.folders.removeDuplicates();
            context_.warn(Text::tr("%1 is as it was, since its source is on another machine. To read it there, allow "
                                   "the folder %2 (--allow-folder).")
                              .arg(QString::fromStdString(model.label), QDir::toNativeSeparators(folder)));
            return false;
        }
        model.file.awaitsConsent = false;
        set(id, model);
        return true;
    }

    bool hasSource(const Model& model, bool mustRead) {
        const SourceState state = apparentStateOf(model.file);
        if (state == SourceState::Current || state == SourceState::Changed) {
            return true;
        }
        const QString label = QString::fromStdString(model.label);
        const QString complaint =
            state == SourceState::Missing
                ? Text::tr("%1 is as it was, since its source is missing: %2. Relink it.")
                      .arg(label, QDir::toNativeSeparators(model.file.path))
                : Text::tr("%1 is as it was, since its source is not known. Relink it.").arg(label);
        if (mustRead) {
            throw Error(complaint);
        }
        context_.warn(complaint);
        return false;
    }

    /// Only reading a model tells which other files it needs. One that has only been touched gets its new time.
    bool mayHaveChanged(ModelId id, Model model) {
        const SourceFile now = sourceFileAt(model.file.path);
        if (!model.baseline || model.file.sidecars != 0 || digestOfFile(model.file.path) != model.file.hash) {
            return true;
        }
        model.file.size = now.size;
        model.file.modified = now.modified;
        set(id, model);
        return false;
    }

    void take(ModelId id, Contents read, bool warningsAreNamed) {
        Model old = scene_.model(id);
        const QString name = QFileInfo(old.file.path).fileName();
        if (isDocumentPath(old.file.path)) {
            read.scene = asOneModel(Scene(read.scene));
            read.scene.models[0].file = sourceFileAt(old.file.path);
            read.scene.models[0].file.hash = digestOfFile(old.file.path);
        }
        context_.inputs.add(read.inputs);
        const Scene file(std::move(read.scene));
        const SourceFile& source = file.model(0).file;
        if (old.baseline && source.hash == old.file.hash && source.sidecars == old.file.sidecars) {
            old.file = source;
            set(id, old);
            return;
        }
        for (const QString& warning : read.warnings) {
            context_.warn(warningsAreNamed ? warning : name + ": " + warning);
        }
        if (!old.baseline) {
            context_.warn(Text::tr("%1: Lariat 1.x kept no record of your edits, so the file's places, names and "
                                   "materials have replaced them.")
                              .arg(name));
            apply(assumeBaseline(scene_, id, file));
        }
        Reloaded done = reloadModel(scene_, id, file, context_.progress);
        reports << QString("%1: %2. %3").arg(name, done.summary, describeSpared(scene_, done.edit)).trimmed();
        for (const QString& conflict : done.conflicts) {
            context_.warn(name + ": " + conflict);
        }
        apply(std::move(done.edit));
        reloaded << QString::fromStdString(old.label);
        if (old.map != file.model(0).map) {
            const bool stillAgrees = !old.map || alignment(file.model(0).map, old.map);
            if (stillAgrees) {
                reports << Text::tr("Its map conversion has changed, and the models were placed to agree on the map.");
            } else {
                context_.warn(
                    Text::tr(
                        "%1 has lost its map conversion, or names another system, so it stands where its file says.")
                        .arg(name));
            }
            apply(realignTo(scene_, id));
        }
    }

    Scene scene_;
    StepContext& context_;
};

} // namespace

void SourceStep::check(Arguments& arguments) {
    arguments.allowFiles(action == Reload ? 1 : 2);
    model = arguments.files.value(0);
    file = arguments.files.value(1);
    if (action != Reload && file.isEmpty()) {
        throw UsageError(Text::tr("%1 needs the label of a model, and a file.").arg(word()));
    }
}

QStringList SourceStep::arguments() const {
    return action != Reload ? QStringList{model, file} : (model.isEmpty() ? QStringList() : QStringList{model});
}

Edit SourceStep::run(Runner& runner) const {
    SourceWork work(runner.scene(), runner.context());
    QString label = Text::tr("Reload");
    if (action == Reload) {
        work.reload(model.isEmpty() ? modelsOf(runner.scene(), runner.scene().nodes()) : IdSet{work.modelCalled(model)},
                    !model.isEmpty());
    } else {
        const ModelId id = work.modelCalled(model);
        const bool isSame = work.relink(id, file);
        if (action == Replace) {
            work.reload({id}, true);
        } else {
            work.reports << (isSame ? Text::tr("%1 is linked to %2, which has not changed.")
                                    : Text::tr("%1 is linked to %2. Reload it to take what has changed."))
                                .arg(model, QFileInfo(file).fileName());
        }
        label = (action == Replace ? Text::tr("Replace with %1") : Text::tr("Relink to %1"))
                    .arg(QFileInfo(file).fileName());
    }
    Edit edit = editBetween(runner.scene(), work.scene(), label);
    if (Review review = work.scene().data().review; !work.reloaded.empty() && !review.tests.empty()) {
        work.reports << runClashTests(review, allTests(review), ClashRound::AfterReload, SceneIndex(work.scene()),
                                      runner.context(), work.reloaded);
        edit.patch.review = std::move(review);
    }
    edit.report = work.reports.join(' ');
    if (!edit.patch.empty()) {
        for (const SelectionSet& set : work.scene().data().sets) {
            const QString misses = describeMisses(set, work.scene(), runner.progress());
            runner.warn(misses != describeMisses(set, runner.scene(), runner.progress()) ? misses : QString());
        }
    }
    return edit;
}

} // namespace lariat
