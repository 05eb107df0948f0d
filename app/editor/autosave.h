#pragma once

#include "app/editor/editor.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace lariat {

/// Gives, in any thread, all that a save would write now.
[[nodiscard]] std::function<Contents()> snapshotOf(Editor& editor);

/// Keeps a recent copy of unsaved work, written off the UI thread. A lock tells a running window's copy from one
/// that a crash left behind.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// Where the work came from.
    struct Origin {
        QString title;
        QString source;     ///< the file that it was opened from or last saved to, if any
        QByteArray stamp;   ///< of that file, then
        QStringList inputs; ///< the models, with their companions, that it was read from
    };

    struct Leftover : Origin {
        QString path;
        QDateTime time;
    };

    explicit Autosave(Editor& editor);
    /// A window that closes properly has asked about its work, so its copy goes.
    ~Autosave() override;

    /// While there is unsaved work, a copy follows each change within `interval`.
    void setUnsaved(bool unsaved, Origin origin);
    void setInterval(std::chrono::milliseconds interval) { timer_.setInterval(interval); }

    /// The copies whose windows are gone, newest first.
    [[nodiscard]] static std::vector<Leftover> leftovers();
    static void discard(const QString& path);
    /// Makes a leftover this window's own copy, so that it is kept until the work is saved.
    void adopt(const Leftover& leftover);

private:
    void write();
    void conclude(const Worker::Finish& finish);

    Editor& editor_;
    QString path_;
    QLockFile lock_;
    Origin origin_;
    QTimer timer_;
    std::optional<Document::Version> written_; ///< that in the copy
    bool unsaved_ = false;
    bool warned_ = false;
    Worker worker_{std::bind_front(&Autosave::conclude, this)};
};

} // namespace lariat
