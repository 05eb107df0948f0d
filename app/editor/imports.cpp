#include "app/editor/imports.h"

#include "core/io/lariat/format.h"
#include "core/scene/measure.h"
#include "core/steps/federation.h"

#include "core/io/bcf/bcf.h"
#include <QFileInfo>

namespace lariat {

void Imports::read(const QString& label, const Reading& reading, const Read& then) {
    const Jobs::Work work = [=, this](Progress& progress) -> Jobs::Finish {
        const QByteArray stamp = reading.paths.size() == 1 ? stampOf(reading.paths.front()) : QByteArray();
        ImportQuestions questions;
        std::shared_ptr<std::vector<Contents>> contents;
        std::exception_ptr failure; // a file from another folder may be all that it lacked
        try {
            contents =
                std::make_shared<std::vector<Contents>>(loadEach(reading.paths, reading.options, progress, &questions));
        } catch (const Error&) {
            failure = std::current_exception();
        }
        questions.folders.removeIf([&](const QString& folder) { return reading.foldersAsked.contains(folder); });
        return [=, this] {
            Reading done = reading;
            done.foldersAsked += questions.folders;
            done.badText = questions.encoding;
            done.stamp = stamp;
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
    editor_.jobs().runWork(label, work);
}

void Imports::takeAll(const Reading& wanted) {
    Reading models = wanted;
    models.paths.removeIf(bcf::isBcfPath);
    std::ranges::copy_if(wanted.paths, std::back_inserter(models.bcfPaths), bcf::isBcfPath);
    if (models.paths.isEmpty()) {
        passOnBcf(models);
    } else {
        take(models);
    }
}

void Imports::passOnBcf(Reading& reading) {
    for (const QString& path : std::exchange(reading.bcfPaths, {})) {
        editor_.inTurn([this, path] { Q_EMIT bcfGiven(path); });
    }
}

void Imports::take(const Reading& wanted) {
    const QStringList& paths = wanted.paths;
    const QString title = QFileInfo(paths.front()).completeBaseName();
    const QString label = wanted.added ? tr("Import %1").arg(namesOf(paths)) : tr("Opening %1").arg(title);
    const Read opening = [=, this](const Reading& reading, const std::shared_ptr<std::vector<Contents>>& contents) {
        files_.open(
            title, paths.size() == 1 ? paths.front() : QString(), reading.stamp,
            [=](Progress&) { return together(std::move(*contents)); },
            [=, this](const Contents& opened) { announce(reading, editor_.scene().nodes(), opened); });
    };
    const Read adding = [=, this](const Reading& reading, const std::shared_ptr<std::vector<Contents>>& contents) {
        const auto told = std::make_shared<Contents>();
        editor_.performLong(label, [=](const SceneIndex& index, const NodeSet&, Progress&) {
            return addFiles(index.scene(), std::exchange(*contents, {}), label, *told);
        });
        editor_.inTurn([=, this] {
            files_.addInputs(told->inputs);
            editor_.viewState().suitUnit();
            editor_.viewState().frameAll();
            announce(reading, editor_.selection(), *told);
        });
    };
    const Read addingAgain = [=, this](const Reading& reading, const std::shared_ptr<std::vector<Contents>>& contents) {
        takeBack(reading.revision, [=] { adding(reading, contents); }); // only now, since the reading may fail
    };
    read(label, wanted, wanted.added ? (wanted.isAgain ? addingAgain : adding) : opening);
}

void Imports::announce(Reading reading, const NodeSet& nodes, const Contents& told) {
    std::ranges::for_each(reading.paths, Files::noteRecent);
    passOnBcf(reading);
    reading.size = formatSize(editor_.scene().frame().fromWorld(boundsOrPivots(editor_.scene(), nodes)));
    reading.revision = editor_.document().revision();
    const QString objects = describeContent(editor_.scene(), nodes);
    Message message{told.warnings.isEmpty() ? Message::Note : Message::Warning,
                    tr("%1: %2, %3").arg(namesOf(reading.paths), objects, reading.size), told.warnings};
    if (!told.notes.isEmpty()) {
        message.text += ". " + told.notes.join(' ').chopped(1);
    }
    if (!std::ranges::all_of(reading.paths, isDocumentPath)) {
        if (const QString far = describeOutliers(editor_.scene()); !far.isEmpty()) {
            message.text += ". " + far.chopped(1);
        }
        message.offer =
            std::ranges::any_of(reading.paths, hasExactSurfaces) ? tr("Mesh quality…") : tr("Wrong size or axis?");
        message.offer = reading.badText ? tr("Garbled names?") : message.offer;
        message.offerTip = tr("Read the model again with other options");
        message.accept = [this] { Q_EMIT correctionWanted(); };
        last_ = std::move(reading);
    }
    Q_EMIT editor_.message(message);
}

bool Imports::canReread() const {
    return last_ && last_->revision == editor_.document().revision() && (last_->added || files_.path().isEmpty());
}

void Imports::reread(const ImportOptions& options) {
    editor_.jobs().inTurn([this, options] {
        if (!canReread()) {
            throw Error(tr("The scene has been edited or saved since. Use File ▸ Import with Options."));
        }
        Reading again = *last_;
        again.options = options;
        again.isAgain = true;
        take(again);
    });
}

void Imports::takeBack(std::uint64_t revision, const Jobs::Finish& then) {
    if (editor_.document().revision() != revision) {
        then();
    } else if (editor_.history().done() == 0) {
        throw Error(tr("The history no longer holds that import."));
    } else {
        editor_.undo();
        editor_.jobs().inTurn([=, this] { takeBack(revision, then); });
    }
}

} // namespace lariat
