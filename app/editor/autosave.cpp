#include "app/editor/autosave.h"

#include "core/io/lariat/format.h"
#include "core/io/lariat/output_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace lariat {
namespace {

QDir folder() {
    QDir recovery(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    recovery.mkpath(".");
    return recovery;
}

QString aboutPath(const QString& path) {
    return path + ".about";
}

/// The title, the source, the inputs, and last the stamp, which its mark tells from an input.
constexpr QLatin1String stampMark("stamp:");

void writeAbout(const QString& path, const Autosave::Origin& origin) {
    const QStringList texts = QStringList{origin.title, origin.source} + origin.inputs;
    OutputFile file(aboutPath(path));
    file.write((texts.join(u'\0') + u'\0' + stampMark).toUtf8() + origin.stamp);
    file.commit();
}

Autosave::Origin readAbout(const QString& path) {
    QFile file(aboutPath(path));
    if (!file.open(QIODevice::ReadOnly)) {
        return {Autosave::tr("Untitled"), {}, {}, {}};
    }
    QStringList texts = QString::fromUtf8(QByteArrayView(file.readAll())).split(u'\0');
    const QString stamp = texts.last().startsWith(stampMark) ? texts.takeLast().mid(stampMark.size()) : QString();
    return {texts.value(0), texts.value(1), stamp.toUtf8(), texts.mid(2)};
}

} // namespace

std::function<Contents()> snapshotOf(Editor& editor) {
    return [scene = editor.scene(), selection = editor.selection(), view = editor.viewState().saved(),
            faces = editor.faces()] { return contentsOf(scene, selection, view, faces); };
}

Autosave::Autosave(Editor& editor)
    : editor_(editor), path_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".lariat")),
      lock_(path_ + ".lock") {
    lock_.setStaleLockTime(0);
    lock_.tryLock();
    timer_.setSingleShot(true);
    timer_.setInterval(std::chrono::seconds(20));
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
}

Autosave::~Autosave() {
    worker_.collect(-1);
    discard(path_);
}

void Autosave::setUnsaved(bool unsaved, Origin origin) {
    unsaved_ = unsaved;
    origin_ = std::move(origin);
    if ((unsaved || written_) && !timer_.isActive()) {
        timer_.start();
    }
    if (!unsaved && written_ && !worker_.running()) {
        write();
    }
}

void Autosave::write() {
    if (worker_.running()) {
        timer_.start();
    } else if (!unsaved_) {
        discard(path_);
        written_.reset();
    } else if (std::exchange(written_, editor_.document().version()) != editor_.document().version()) {
        worker_.start([this, path = path_, contents = snapshotOf(editor_), origin = origin_](Progress&) {
            writeDocument(path, contents());
            writeAbout(path, origin);
            return [this] { warned_ = false; };
        });
    }
}

void Autosave::conclude(const Worker::Finish& finish) {
    try {
        finish();
    } catch (const std::exception& failure) {
        written_.emplace(); // no document's, so it is tried again
        timer_.start();
        if (!std::exchange(warned_, true)) {
            Q_EMIT editor_.message(
                {Message::Warning, tr("Autosave failed, so save your work soon."), {messageOf(failure)}});
        }
    }
}

std::vector<Autosave::Leftover> Autosave::leftovers() {
    std::vector<Leftover> found;
    for (const QFileInfo& file : folder().entryInfoList({"*.lariat"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // stale only if its process is gone
        if (lock.tryLock()) {
            found.push_back({readAbout(file.filePath()), file.filePath(), file.lastModified()});
        }
    }
    return found;
}

void Autosave::discard(const QString& path) {
    QFile::remove(path);
    QFile::remove(aboutPath(path));
}

void Autosave::adopt(const Leftover& leftover) {
    worker_.collect(-1);
    discard(path_);
    if (QFile::rename(leftover.path, path_)) {
        QFile::rename(aboutPath(leftover.path), aboutPath(path_));
        discard(leftover.path);
        written_ = editor_.document().version();
    }
}

} // namespace lariat
