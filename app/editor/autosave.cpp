#include "app/editor/autosave.h"

#include "core/base/error.h"
#include "core/io/document/format.h"
#include "core/io/document/output_file.h"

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

void writeAbout(const QString& path, const QStringList& about) {
    OutputFile file(aboutPath(path));
    file.write(about.join(u'\0').toUtf8());
    file.commit();
}

QStringList readAbout(const QString& path) {
    QFile file(aboutPath(path));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(QByteArrayView(file.readAll())).split(u'\0')
                                          : QStringList();
}

} // namespace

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
    finishWriting();
    discard(path_);
}

void Autosave::setUnsaved(bool unsaved, const QString& title, const QString& source, const QStringList& inputs) {
    unsaved_ = unsaved;
    about_ = QStringList{title, source} + inputs;
    if ((unsaved || written_) && !timer_.isActive()) {
        timer_.start();
    }
    if (!unsaved && written_ && !isWriting()) {
        write();
    }
}

void Autosave::write() {
    if (isWriting()) {
        timer_.start();
    } else if (!unsaved_) {
        discard(path_);
        written_.reset();
    } else if (std::exchange(written_, editor_.document().revision()) != editor_.document().revision()) {
        writing_ = std::async(std::launch::async, [this, scene = editor_.scene(), selection = editor_.selection(),
                                                   view = editor_.stage().saved(), about = about_]() mutable {
            try {
                writeDocument(path_, contentsOf(std::exchange(scene, {}), selection, view));
                writeAbout(path_, about);
                QMetaObject::invokeMethod(this, [this] { warned_ = false; });
            } catch (const std::exception& failure) {
                QMetaObject::invokeMethod(this, [this, reason = messageOf(failure)] {
                    written_ = std::numeric_limits<std::uint64_t>::max(); // no revision, so it is tried again
                    timer_.start();
                    if (!std::exchange(warned_, true)) {
                        Q_EMIT editor_.message(
                            {Message::Warning, tr("Autosave failed, so save your work soon."), {reason}});
                    }
                });
            }
        });
    }
}

bool Autosave::isWriting() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Autosave::finishWriting() {
    if (writing_.valid()) {
        writing_.wait();
    }
}

std::vector<Autosave::Leftover> Autosave::leftovers() {
    std::vector<Leftover> found;
    for (const QFileInfo& file : folder().entryInfoList({"*.lariat"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // stale only if its process is gone
        if (lock.tryLock()) {
            const QStringList about = readAbout(file.filePath());
            found.push_back(
                {file.filePath(), about.value(0, tr("Untitled")), about.value(1), about.mid(2), file.lastModified()});
        }
    }
    return found;
}

void Autosave::discard(const QString& path) {
    QFile::remove(path);
    QFile::remove(aboutPath(path));
}

void Autosave::adopt(const Leftover& leftover) {
    finishWriting();
    discard(path_);
    if (QFile::rename(leftover.path, path_)) {
        QFile::rename(aboutPath(leftover.path), aboutPath(path_));
        discard(leftover.path);
        written_ = editor_.document().revision();
    }
}

} // namespace lariat
