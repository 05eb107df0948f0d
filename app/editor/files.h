#pragma once

#include "app/editor/autosave.h"
#include "core/operations/sets_and_views.h"

namespace lariat {

/// Which file the document is, and whether it is saved. It never asks anything: that is the window's part.
class Files : public QObject {
    Q_OBJECT

public:
    using Read = std::function<Contents(Progress&)>;
    /// Gets what was read, without its scene.
    using Opened = std::function<void(const Contents&)>;

    explicit Files(Editor& editor);

    /// The `.lariat` file that Save writes. Empty for a new or imported scene, so that no model is ever overwritten.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] bool modified() const { return saved_ != editor_.document().version(); }
    /// Whether leaving the document would lose work: it is modified, or its file is gone.
    [[nodiscard]] bool needsSaving() const;
    /// Whether the scene is the untouched sample, which is no work of the user's.
    [[nodiscard]] bool showsSample() const { return sampleRevision_ == editor_.document().revision(); }
    [[nodiscard]] Autosave& autosave() { return autosave_; }
    /// The models, with their companions, that the scene was read from.
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    void addInputs(const QStringList& paths);

    [[nodiscard]] static QStringList recent();
    static void noteRecent(const QString& path);

    /// Replaces the document with what `read` gives in a job. `source` is its file, if it has just one. Its
    /// `stamp` must be from before any reading, so that a change during that counts as one.
    void open(const QString& title, const QString& source, const QByteArray& stamp, Read read, Opened then = {});
    void startNew();
    void openSample();
    /// Save then writes the leftover's document.
    void recover(const Autosave::Leftover& leftover);
    /// `then` is called only if the file was written. A file whose stamp is not `replaces` is left alone, and so,
    /// without that, is the document's own if it is not as it was opened or last saved: `conflicted` then says so.
    void save(const QString& path, const std::function<void()>& then = {},
              const std::optional<QByteArray>& replaces = {});

    /// Asks the user. Until a window has set it, no file is replaced.
    std::function<bool(const QStringList&)> mayReplace = [](const QStringList&) { return false; };

Q_SIGNALS:
    /// The title, the path, the inputs or the modified mark.
    void changed();
    /// Nothing was saved, since the file has another stamp. `then` is that of `save`.
    void conflicted(const QString& path, const QByteArray& stamp, const std::function<void()>& then);

private:
    void showView(const std::optional<SavedView>& view);
    void become(const QString& title, const QString& source, const QByteArray& stamp);

    Editor& editor_;
    Autosave autosave_;
    Inputs inputs_;
    QString source_; ///< the model or document that was opened, or last saved
    QString path_;
    QString title_;
    QByteArray stamp_; ///< of the file at `path_`, when it was opened or last saved
    std::optional<Document::Version> saved_;
    std::optional<std::uint64_t> sampleRevision_;
};

/// A file's name, or "3 files".
[[nodiscard]] QString namesOf(const QStringList& paths);

} // namespace lariat
