#include "app/editor/files.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/structure.h"
#include "core/geometry/navigation.h"
#include "core/io/document/format.h"
#include "core/io/document/output_file.h"
#include "core/scene/measure.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImage>
#include <QSettings>

namespace lariat {
namespace {

void noteRecent(const QString& path) {
    QStringList paths = Files::recent();
    paths.removeAll(QFileInfo(path).absoluteFilePath());
    paths.prepend(QFileInfo(path).absoluteFilePath());
    QSettings().setValue("files/recent", paths.mid(0, 10));
}

QString namesOf(const QStringList& paths) {
    return paths.size() == 1 ? QFileInfo(paths.front()).fileName() : Files::tr("%1 files").arg(paths.size());
}

/// The files as one scene. The selection and the view are the first one's.
Contents loadAll(const QStringList& paths, const ImportOptions& options, Progress& progress) {
    Contents all = load(paths.front(), options, progress);
    for (const QString& path : paths.mid(1)) {
        const Contents next = load(path, options, progress);
        Scene scene(std::move(all.scene));
        Edit edit = insertScene(scene, next.scene, {});
        scene.swap(edit.patch);
        all.scene = scene.data();
        all.warnings += next.warnings;
        all.view.reset();
    }
    return all;
}

/// Undoes the edit that made `revision`, with the selections since, and then calls `then`.
void takeBack(Editor& editor, std::uint64_t revision, const std::function<void()>& then) {
    editor.jobs().inTurn([=, &editor] {
        if (editor.document().revision() != revision) {
            then();
        } else if (editor.document().stepsDone() == 0) {
            throw Error(Files::tr("The history no longer holds that import."));
        } else {
            editor.undo();
            takeBack(editor, revision, then);
        }
    });
}

} // namespace

Files::Files(Editor& editor)
    : editor_(editor), autosave_(editor), title_(tr("Untitled")), savedRevision_(editor.document().revision()) {
    connect(&editor.document(), &Document::changed, this, &Files::changed);
    connect(this, &Files::changed, this, [this] { autosave_.setUnsaved(modified(), title_, source_); });
}

QStringList Files::recent() {
    return QSettings().value("files/recent").toStringList();
}

void Files::replaceWith(const QString& title, std::function<Contents(Progress&)> read, Then then) {
    const auto finish = [=, this, after = std::move(then)](SceneIndex index, const Contents& contents) {
        editor_.document().reset(std::move(index), contents.selection);
        Stage& stage = editor_.stage();
        stage.setSection(contents.view ? contents.view->section : std::nullopt);
        stage.setCamera(contents.view ? contents.view->camera : lookingFrom(Camera(), Vec3(1, 0.7, 1.3)));
        if (!contents.view) {
            stage.frame(editor_.scene().objects());
        }
        source_.clear();
        path_.clear();
        title_ = title;
        savedRevision_ = editor_.document().revision();
        after();
        Q_EMIT changed();
    };
    editor_.jobs().run(tr("Opening %1").arg(title), [finish, work = std::move(read)]() -> Jobs::Work {
        return [finish, work](Progress& progress) -> Jobs::Finish {
            Contents contents = work(progress);
            const auto index = std::make_shared<SceneIndex>(Scene(std::exchange(contents.scene, {})));
            progress.report(1.0);
            return [=] { finish(std::move(*index), contents); };
        };
    });
}

void Files::startNew() {
    replaceWith(tr("Untitled"), [](Progress&) { return Contents(); }, [] {});
}

void Files::openSample() {
    replaceWith(
        tr("Sample"), [](Progress&) { return readDocument(":/sample.lariat"); },
        [this] { sampleRevision_ = savedRevision_; });
}

void Files::open(const QStringList& paths, const ImportOptions& options) {
    const auto warnings = std::make_shared<QStringList>();
    const auto read = [=](Progress& progress) {
        Contents contents = loadAll(paths, options, progress);
        *warnings = contents.warnings;
        return contents;
    };
    replaceWith(QFileInfo(paths.front()).completeBaseName(), read, [=, this] {
        source_ = paths.size() == 1 ? QFileInfo(paths.front()).absoluteFilePath() : QString();
        path_ = isDocumentPath(source_) ? source_ : QString();
        announce(paths, editor_.scene().objects(), *warnings,
                 [=, this](const ImportOptions& other) { open(paths, other); });
    });
}

void Files::import(const QStringList& paths, const ImportOptions& options) {
    const QString label = tr("Import %1").arg(namesOf(paths));
    const auto warnings = std::make_shared<QStringList>();
    const auto read = [=](const SceneIndex& index, const NodeSet&, Progress& progress) {
        const Contents contents = loadAll(paths, options, progress);
        *warnings = contents.warnings;
        return insertScene(index.scene(), contents.scene, label);
    };
    const auto present = [=, this] {
        editor_.stage().frame(editor_.scene().objects());
        announce(paths, editor_.selection(), *warnings, [=, this](const ImportOptions& other) {
            takeBack(editor_, editor_.document().revision(), [=, this] { import(paths, other); });
        });
    };
    editor_.jobs().inTurn([=, this] { // into whichever document is open by then
        editor_.performLong(label, read);
        editor_.inTurn(present);
    });
}

void Files::announce(const QStringList& paths, const NodeSet& nodes, const QStringList& warnings, const Reread& again) {
    std::ranges::for_each(paths, noteRecent);
    sizeRead_ = formatSize(tightBounds(editor_.scene(), nodes));
    Message message{
        warnings.isEmpty() ? Message::Note : Message::Warning,
        tr("%1: %2, %3").arg(namesOf(paths), formatObjects((nodes & editor_.scene().objects()).size()), sizeRead_),
        warnings};
    if (!std::ranges::all_of(paths, isDocumentPath)) {
        message.offer = tr("Wrong size or axis?");
        message.accept = [this] { Q_EMIT correctionWanted(); };
        reread_ = again;
        rereadRevision_ = editor_.document().revision();
    }
    Q_EMIT editor_.message(message);
}

void Files::reread(const ImportOptions& options) {
    editor_.jobs().inTurn([this, options] {
        if (!canReread()) {
            throw Error(tr("The scene has been edited since. Use File ▸ Import with Unit and Axis."));
        }
        reread_(options);
    });
}

void Files::recover(const Autosave::Leftover& leftover) {
    replaceWith(
        leftover.title, [leftover](Progress&) { return readDocument(leftover.path); },
        [this, leftover] {
            savedRevision_.reset();
            source_ = QFileInfo(leftover.source).lastModified() <= leftover.time ? leftover.source : QString();
            path_ = isDocumentPath(source_) ? source_ : QString();
            autosave_.adopt(leftover);
            Q_EMIT editor_.message({Message::Note, tr("Recovered “%1”. It is not saved yet.").arg(title_)});
        });
}

void Files::save(const QString& path, std::function<void()> then) {
    const QString target = isDocumentPath(path) ? path : path + ".lariat";
    const auto finish = [this, target, after = std::move(then)] {
        source_ = path_ = QFileInfo(target).absoluteFilePath();
        title_ = QFileInfo(target).completeBaseName();
        savedRevision_ = editor_.document().revision();
        noteRecent(target);
        Q_EMIT changed();
        Q_EMIT editor_.message({Message::Note, tr("Saved %1").arg(namesOf({target}))});
        if (after) {
            after();
        }
    };
    editor_.jobs().run(tr("Saving %1").arg(namesOf({target})), [=, this]() -> Jobs::Work {
        return [=, scene = editor_.scene(), selection = editor_.selection(),
                view = editor_.stage().saved()](Progress&) -> Jobs::Finish {
            writeDocument(target, contentsOf(scene, selection, view));
            return finish;
        };
    });
}

void Files::exportTo(const QString& path, const NodeSet& nodes, const ExportOptions& options) {
    runExport(
        tr("%1 to %2").arg(formatObjects((nodes & editor_.scene().objects()).size()), namesOf({path})),
        [=](const Scene& scene, Progress& progress) { return exportNodes(scene, nodes, path, options, progress); });
}

void Files::exportEach(const ExportPlan& plan, const ExportOptions& options) {
    runExport(namesOf(plan.paths), [=](const Scene& scene, Progress& progress) {
        return lariat::exportEach(scene, plan, options, progress);
    });
}

void Files::savePicture(const QString& path, const QImage& picture) {
    runExport(tr("the view to %1").arg(namesOf({path})), [=](const Scene&, Progress&) {
        QBuffer png;
        picture.save(&png, "PNG");
        OutputFile file(path);
        file.write(png.data());
        file.commit();
        return QStringList();
    });
}

void Files::runExport(const QString& target, std::function<QStringList(const Scene&, Progress&)> write) {
    editor_.jobs().run(tr("Exporting %1").arg(target), [this, target, work = std::move(write)]() -> Jobs::Work {
        return [=, this, scene = editor_.scene()](Progress& progress) -> Jobs::Finish {
            return [=, this, dropped = work(scene, progress)] {
                Q_EMIT editor_.message(
                    {dropped.isEmpty() ? Message::Note : Message::Warning, tr("Exported %1").arg(target), dropped});
            };
        };
    });
}

} // namespace lariat
