#pragma once

#include "app/editor/autosave.h"
#include "core/io/export/export.h"
#include "core/io/import/load.h"

class QImage;

namespace lariat {

/// Opens, imports, saves and exports, as jobs. It never asks anything: that is the window's part.
class Files : public QObject {
    Q_OBJECT

public:
    explicit Files(Editor& editor);

    /// The `.lariat` file that Save writes. Empty for a new or imported scene, so that no model is ever overwritten.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] bool modified() const { return savedRevision_ != editor_.document().revision(); }
    /// Whether the scene is the untouched sample, which is no work of the user's.
    [[nodiscard]] bool showsSample() const { return sampleRevision_ == editor_.document().revision(); }
    [[nodiscard]] Autosave& autosave() { return autosave_; }
    [[nodiscard]] static QStringList recent();

    void startNew();
    void openSample();
    /// Replaces the scene with the files together. If any cannot be read, nothing changes.
    void open(const QStringList& paths, const ImportOptions& options = {});
    /// Adds them to the scene, as one step.
    void import(const QStringList& paths, const ImportOptions& options = {});
    /// Whether the last thing to change the scene was the opening or importing of models.
    [[nodiscard]] bool canReread() const { return reread_ && rereadRevision_ == editor_.document().revision(); }
    [[nodiscard]] const QString& sizeRead() const { return sizeRead_; }
    /// Takes that back, and does it with other options.
    void reread(const ImportOptions& options);
    /// Save then writes the leftover's document, unless that has been written since.
    void recover(const Autosave::Leftover& leftover);
    /// `then` is called only if the file was written.
    void save(const QString& path, std::function<void()> then = {});

    void exportTo(const QString& path, const NodeSet& nodes, const ExportOptions& options);
    void exportEach(const ExportPlan& plan, const ExportOptions& options);

    void savePicture(const QString& path, const QImage& picture);

Q_SIGNALS:
    /// The title, the path or the modified mark.
    void changed();
    /// The user wants the models just read in another unit or with another up axis.
    void correctionWanted();

private:
    using Then = std::function<void()>;
    using Reread = std::function<void(const ImportOptions&)>;

    void replaceWith(const QString& title, std::function<Contents(Progress&)> read, Then then);
    void announce(const QStringList& paths, const NodeSet& nodes, const QStringList& warnings, const Reread& again);
    void runExport(const QString& target, std::function<QStringList(const Scene&, Progress&)> write);

    Editor& editor_;
    Autosave autosave_;
    QString source_; ///< the model or document that was opened, or last saved
    QString path_;
    QString title_;
    std::optional<std::uint64_t> savedRevision_;
    std::optional<std::uint64_t> sampleRevision_;
    Reread reread_;
    QString sizeRead_;
    std::uint64_t rereadRevision_ = 0;
};

} // namespace lariat
