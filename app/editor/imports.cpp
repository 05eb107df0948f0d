#include "app/editor/imports.h"

#include "core/io/lariat/format.h"
#include "core/operations/structure.h"
#include "core/scene/measure.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// The files as one scene. The selection is the first one's.
Contents loadAll(const QStringList& paths, const ImportOptions& options, Progress& progress,
                 ImportQuestions& questions) {
    Contents all = load(paths.front(), options, progress, &questions);
    for (const QString& path : paths.mid(1)) {
        const Contents next = load(path, options, progress, &questions);
        Scene scene(std::move(all.scene));
        Edit edit = insertScene(scene, next.scene, {});
        scene.swap(edit.patch);
        all.scene = scene.data();
        all.warnings += next.warnings;
        all.sources += next.sources;
        all.view.reset();
    }
    return all;
}

} // namespace

void Imports::read(const QString& label, const Reading& reading, const Read& then) {
    const Jobs::Work work = [=, this](Progress& progress) -> Jobs::Finish {
        ImportQuestions questions;
        std::shared_ptr<Contents> contents;
        std::exception_ptr failure; // a file from another folder may be all that it lacked
        try {
            contents = std::make_shared<Contents>(loadAll(reading.paths, reading.options, progress, questions));
        } catch (const Error&) {
            failure = std::current_exception();
        }
        questions.folders.removeIf([&](const QString& folder) { return reading.foldersAsked.contains(folder); });
        return [=, this] {
            Reading done = reading;
            done.foldersAsked += questions.folders;
            done.badText = questions.encoding;
            if (!questions.folders.isEmpty() && mayReadFrom && mayReadFrom(namesOf(done.paths), questions.folders)) {
                done.options.allowedFolders += questions.folders;
                read(label, done, then);
            } else if (failure) {
                std::rethrow_exception(failure);
            } else {
                then(done, contents);
            }
        };
    };
    editor_.jobs().run(label, [work] { return Jobs::Work(work); });
}

void Imports::take(const Reading& wanted) {
    const QStringList& paths = wanted.paths;
    const QString title = QFileInfo(paths.front()).completeBaseName();
    const QString label = wanted.added ? tr("Import %1").arg(namesOf(paths)) : tr("Opening %1").arg(title);
    const Read opening = [=, this](const Reading& reading, const std::shared_ptr<Contents>& contents) {
        files_.open(
            title, paths.size() == 1 ? paths.front() : QString(), [=](Progress&) { return std::move(*contents); },
            [=, this](const Contents& opened) { announce(reading, editor_.scene().objects(), opened.warnings); });
    };
    const Read adding = [=, this](const Reading& reading, const std::shared_ptr<Contents>& contents) {
        editor_.performLong(label, [=](const SceneIndex& index, const NodeSet&, Progress&) {
            return insertScene(index.scene(), std::exchange(contents->scene, {}), label);
        });
        editor_.inTurn([=, this] {
            files_.addInputs(contents->sources);
            editor_.viewState().suitUnit();
            editor_.viewState().frame(editor_.scene().objects());
            announce(reading, editor_.selection(), contents->warnings);
        });
    };
    read(label, wanted, wanted.added ? adding : opening);
}

void Imports::announce(Reading reading, const NodeSet& nodes, const QStringList& warnings) {
    std::ranges::for_each(reading.paths, Files::noteRecent);
    reading.size = formatSize(tightBounds(editor_.scene(), nodes));
    reading.revision = editor_.document().revision();
    const QString objects = formatObjects((nodes & editor_.scene().objects()).size());
    Message message{warnings.isEmpty() ? Message::Note : Message::Warning,
                    tr("%1: %2, %3").arg(namesOf(reading.paths), objects, reading.size), warnings};
    if (!std::ranges::all_of(reading.paths, isDocumentPath)) {
        message.offer =
            std::ranges::any_of(reading.paths, isCadPath) ? tr("Quality or axis…") : tr("Wrong size or axis?");
        message.offer = reading.badText ? tr("Garbled names?") : message.offer;
        message.offerTip = tr("Read the model again with other options (Ctrl+U)");
        message.accept = [this] { Q_EMIT correctionWanted(); };
        last_ = std::move(reading);
    }
    Q_EMIT editor_.message(message);
}

void Imports::reread(const ImportOptions& options) {
    editor_.jobs().inTurn([this, options] {
        if (!canReread()) {
            throw Error(tr("The scene has been edited since. Use File ▸ Import with Options."));
        }
        Reading again = *last_;
        again.options = options;
        if (again.added) {
            addAgain(again);
        } else {
            take(again);
        }
    });
}

void Imports::addAgain(const Reading& reading) {
    if (editor_.document().revision() != reading.revision) {
        take(reading);
    } else if (editor_.history().done() == 0) {
        throw Error(tr("The history no longer holds that import."));
    } else {
        editor_.undo();
        editor_.jobs().inTurn([this, reading] { addAgain(reading); });
    }
}

} // namespace lariat
