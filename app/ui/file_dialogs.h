#pragma once

#include "app/editor/imports.h"
#include "app/ui/file_chooser.h"

#include <QCoreApplication>
#include <QMenu>
#include <QWidget>

namespace lariat {

/// Asks the user what `Files` needs to know.
class FileDialogs : public QObject {
    Q_OBJECT

public:
    FileDialogs(Editor& editor, Files& files, Imports& imports, QWidget& window);

    /// Calls `then` once no work would be lost: at once, after saving, or after the user has said to discard it.
    /// `label` names it while it waits for a job.
    void afterSaving(const QString& label, const std::function<void()>& then);

    void open();
    void import(bool withOptions);
    /// Reads the last models again, with other options.
    void correct();
    /// Opens them if the scene is empty or the untouched sample, or they are a document, and imports them otherwise.
    void drop(const QStringList& paths);
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});
    /// Empty if the user cancels.
    [[nodiscard]] QStringList askForModels(const QString& title, FileChooser::Count count = FileChooser::Several);
    void fillRecent(QMenu& menu);
    /// Offers back the newest work that a crash left behind. Returns it, if the user took it.
    std::optional<Autosave::Leftover> offerRecovery();

private:
    void settleConflict(const QString& path, const QByteArray& stamp, const std::function<void()>& then);
    void openAfterSaving(const QStringList& paths);

    Editor& editor_;
    Files& files_;
    Imports& imports_;
    QWidget& window_;
};

} // namespace lariat
