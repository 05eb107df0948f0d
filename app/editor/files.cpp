#include "app/editor/files.h"

#include "core/base/os/files.h"
#include "core/io/lariat/format.h"
#include "core/operations/sets_and_views.h"

#include <QFileInfo>
#include <QSettings>

namespace lariat {

QString namesOf(const QStringList& paths) {
    return paths.size() == 1 ? QFileInfo(paths.front()).fileName() : Files::tr("%1 files").arg(paths.size());
}

Files::Files(Editor& editor)
    : editor_(editor), autosave_(editor), title_(tr("Untitled")), saved_(editor.document().version()) {
    connect(&editor, &Editor::changed, this, &Files::changed);
    connect(this, &Files::changed, this,
            [this] { autosave_.setUnsaved(modified(), {title_, source_, stamp_, inputs_.paths()}); });
}

QStringList Files::recent() {
    return QSettings().value("files/recent").toStringList();
}

void Files::noteRecent(const QString& path) {
    QStringList paths = recent();
    paths.removeAll(QFileInfo(path).absoluteFilePath());
    paths.prepend(QFileInfo(path).absoluteFilePath());
    QSettings().setValue("files/recent", paths.mid(0, 10));
}

bool Files::needsSaving() const {
    return modified() || (!path_.isEmpty() && !QFileInfo::exists(path_));
}

void Files::become(const QString& title, const QString& source, const QByteArray& stamp) {
    stamp_ = stamp;
    title_ = title;
    source_ = source.isEmpty() ? source : QFileInfo(source).absoluteFilePath();
    path_ = isDocumentPath(source_) ? source_ : QString();
    saved_ = editor_.document().version();
}

void Files::addInputs(const QStringList& paths) {
    inputs_.add(paths);
    Q_EMIT changed();
}

void Files::showView(const std::optional<SavedView>& view) {
    ViewState& viewState = editor_.viewState();
    viewState.setCamera(view ? view->camera : lookingFrom(Camera(), Vec3(1, 0.7, 1.3)));
    if (!view) {
        viewState.frameAll();
    }
}

void Files::open(const QString& title, const QString& source, const QByteArray& stamp, Read read, Opened then) {
    const auto finish = [=, this, after = std::move(then)](const Contents& contents) {
        become(title, source, stamp);
        inputs_ = {};
        inputs_.add(contents.inputs);
        showView(contents.view);
        if (!editor_.faces().empty()) {
            editor_.set(&Settings::level, Level::Face);
        }
        if (after) {
            after(contents);
        }
        if (!path_.isEmpty() && inputs_.contains(path_)) { // it has more in it than could be read
            title_ = tr("%1 copy").arg(QFileInfo(std::exchange(path_, {})).completeBaseName());
        }
        Q_EMIT changed();
    };
    const Jobs::Work work = [this, finish, readContents = std::move(read)](Progress& progress) -> Jobs::Finish {
        Contents contents = readContents(progress);
        const auto document =
            std::make_shared<Document>(SceneIndex(Scene(std::exchange(contents.scene, {}))), contents.selection);
        document->startWith(contents.view ? contents.view->section : std::nullopt, contents.faces);
        progress.report(1.0);
        return [=, this] { editor_.replace(std::move(*document), [=] { finish(contents); }); };
    };
    editor_.jobs().runWork(tr("Opening %1").arg(title), work);
}

void Files::startNew() {
    open(tr("Untitled"), {}, {}, [](Progress&) { return Contents(); });
}

void Files::openSample() {
    open(
        tr("Sample"), {}, {}, [](Progress&) { return readDocument(":/sample.lariat"); },
        [this](const Contents&) { sampleRevision_ = editor_.document().revision(); });
}

void Files::recover(const Autosave::Leftover& leftover) {
    open(
        leftover.title, leftover.source, leftover.stamp, [leftover](Progress&) { return readDocument(leftover.path); },
        [this, leftover](const Contents&) {
            saved_.reset();
            inputs_.add(leftover.inputs);
            if (!leftover.source.isEmpty() && inputs_.contains(leftover.path)) { // a newer Lariat left it
                inputs_.add({leftover.source});
            }
            autosave_.adopt(leftover);
            Q_EMIT editor_.message({Message::Note, tr("Recovered “%1”. It is not saved yet.").arg(title_)});
        });
}

void Files::save(const QString& path, const std::function<void()>& then, const std::optional<QByteArray>& replaces) {
    const QString target = isDocumentPath(path) ? path : path + ".lariat";
    const auto finish = [=, this](const QByteArray& stamp) {
        become(QFileInfo(target).completeBaseName(), target, stamp);
        noteRecent(target);
        Q_EMIT changed();
        Q_EMIT editor_.message({Message::Note, tr("Saved %1").arg(namesOf({target}))});
        if (then) {
            then();
        }
    };
    editor_.jobs().run(tr("Saving %1").arg(namesOf({target})), [=, this]() -> Jobs::Work {
        const bool isItsFile = !path_.isEmpty() && os::isSameFile(target, path_);
        if (!isItsFile) {
            inputs_.refuseToReplace(target);
        }
        const bool own = !replaces && isItsFile;
        return
            [=, this, contents = snapshotOf(editor_), expected = own ? stamp_ : replaces](Progress&) -> Jobs::Finish {
                try {
                    return [=, stamp = writeDocument(target, contents(), expected)] { finish(stamp); };
                } catch (const DocumentChanged& conflict) {
                    return [=, this, stamp = conflict.stamp] { Q_EMIT conflicted(target, stamp, then); };
                }
            };
    });
}

} // namespace lariat
