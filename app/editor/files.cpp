#include "app/editor/files.h"

#include "core/geometry/navigation.h"
#include "core/io/document/format.h"

#include <QFileInfo>
#include <QSettings>

namespace lariat {

QString namesOf(const QStringList& paths) {
    return paths.size() == 1 ? QFileInfo(paths.front()).fileName() : Files::tr("%1 files").arg(paths.size());
}

Files::Files(Editor& editor)
    : editor_(editor), autosave_(editor), title_(tr("Untitled")), savedRevision_(editor.document().revision()) {
    connect(&editor, &Editor::changed, this, &Files::changed);
    connect(this, &Files::changed, this,
            [this] { autosave_.setUnsaved(modified(), title_, source_, inputs_.paths()); });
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

void Files::become(const QString& title, const QString& source) {
    title_ = title;
    source_ = source.isEmpty() ? source : QFileInfo(source).absoluteFilePath();
    path_ = isDocumentPath(source_) ? source_ : QString();
    savedRevision_ = editor_.document().revision();
}

void Files::addInputs(const QStringList& paths) {
    inputs_.add(paths);
    Q_EMIT changed();
}

void Files::showView(const std::optional<SavedView>& view) {
    Stage& stage = editor_.stage();
    stage.setMeasurements(view ? view->measurements : std::vector<Measurement>());
    stage.setCamera(view ? view->camera : lookingFrom(Camera(), Vec3(1, 0.7, 1.3)));
    if (!view) {
        stage.frame(editor_.scene().objects());
    }
}

void Files::open(const QString& title, const QString& source, Read read, Opened then) {
    const auto finish = [=, this, after = std::move(then)](const Contents& contents) {
        become(title, source);
        inputs_ = {};
        inputs_.add(contents.sources);
        showView(contents.view);
        if (after) {
            after(contents);
        }
        Q_EMIT changed();
    };
    const Jobs::Work work = [this, finish, readContents = std::move(read)](Progress& progress) -> Jobs::Finish {
        Contents contents = readContents(progress);
        const auto document =
            std::make_shared<Document>(SceneIndex(Scene(std::exchange(contents.scene, {}))), contents.selection);
        document->startWith(contents.view ? contents.view->section : std::nullopt);
        progress.report(1.0);
        return [=, this] { editor_.replace(std::move(*document), [=] { finish(contents); }); };
    };
    editor_.jobs().run(tr("Opening %1").arg(title), [work] { return Jobs::Work(work); });
}

void Files::startNew() {
    open(tr("Untitled"), {}, [](Progress&) { return Contents(); });
}

void Files::openSample() {
    open(
        tr("Sample"), {}, [](Progress&) { return readDocument(":/sample.lariat"); },
        [this](const Contents&) { sampleRevision_ = savedRevision_; });
}

void Files::recover(const Autosave::Leftover& leftover) {
    const bool writtenSince = QFileInfo(leftover.source).lastModified() > leftover.time;
    open(
        leftover.title, writtenSince ? QString() : leftover.source,
        [leftover](Progress&) { return readDocument(leftover.path); },
        [this, leftover](const Contents&) {
            savedRevision_.reset();
            inputs_.add(leftover.inputs);
            autosave_.adopt(leftover);
            Q_EMIT editor_.message({Message::Note, tr("Recovered “%1”. It is not saved yet.").arg(title_)});
        });
}

void Files::save(const QString& path, std::function<void()> then) {
    const QString target = isDocumentPath(path) ? path : path + ".lariat";
    const auto finish = [this, target, after = std::move(then)] {
        become(QFileInfo(target).completeBaseName(), target);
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

} // namespace lariat
