#include "app/dialogs/file_dialogs.h"

#include "app/dialogs/transfer_dialogs.h"
#include "app/widgets/fields.h"
#include "core/io/document/format.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace lariat {
namespace {

QString lastFolder(const QString& key) {
    const QSettings settings;
    return settings.value("folders/" + key, settings.value("folders/open", QDir::currentPath())).toString();
}

void rememberFolder(const QString& key, const QString& folder) {
    QSettings().setValue("folders/" + key, folder);
}

/// A question whose text is never taken for markup. The first button is the default.
QMessageBox::StandardButton ask(QWidget& window, const QString& text, const QString& details,
                                const QList<std::pair<QMessageBox::StandardButton, QString>>& buttons) {
    QMessageBox box(QMessageBox::NoIcon, "Lariat", text + "\n\n" + details, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : buttons) {
        box.addButton(button)->setText(label);
    }
    box.setDefaultButton(buttons.front().first);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

FileDialogs::FileDialogs(Editor& editor, Files& files, QWidget& window)
    : editor_(editor), files_(files), window_(window) {
    connect(&files, &Files::correctionWanted, this, &FileDialogs::correct);
}

void FileDialogs::afterSaving(const std::function<void()>& then) {
    commitTyping();
    editor_.jobs().inTurn([this, then] { // a job under way may be a save, or an edit
        const auto answer = !files_.modified() ? QMessageBox::Discard
                                               : ask(window_, tr("Save the changes to “%1”?").arg(files_.title()),
                                                     tr("They are lost otherwise."),
                                                     {{QMessageBox::Save, tr("&Save")},
                                                      {QMessageBox::Discard, tr("&Discard")},
                                                      {QMessageBox::Cancel, tr("Cancel")}});
        if (answer == QMessageBox::Save) {
            // The window stays live during the save, so there may be new edits to ask about afterwards.
            save([this, then] { QTimer::singleShot(0, this, [this, then] { afterSaving(then); }); });
        } else if (answer == QMessageBox::Discard) {
            then();
        }
    });
}

QStringList FileDialogs::askForModels(const QString& title) {
    QStringList paths = QFileDialog::getOpenFileNames(
        &window_, title, lastFolder("open"),
        tr("Models and documents (*.lariat %1);;Lariat documents (*.lariat);;All files (*)")
            .arg(importPatterns().join(' ')),
        nullptr, QFileDialog::HideNameFilterDetails);
    if (!paths.isEmpty()) {
        rememberFolder("open", QFileInfo(paths.front()).absolutePath());
    }
    return paths;
}

QString FileDialogs::askForTarget(const QString& title, const QString& suffix, const QString& folderKey) {
    const QString ending = '.' + suffix;
    QString path =
        QFileDialog::getSaveFileName(&window_, title, QDir(lastFolder(folderKey)).filePath(files_.title() + ending),
                                     tr("%1 files (*%2)").arg(suffix, ending));
    if (path.isEmpty()) {
        return {};
    }
    rememberFolder(folderKey, QFileInfo(path).absolutePath());
    if (path.endsWith(ending, Qt::CaseInsensitive)) {
        return path;
    }
    path += ending; // the dialog has not asked about this name
    return !QFileInfo::exists(path) || mayReplace({path}) ? path : QString();
}

bool FileDialogs::mayReplace(const QStringList& paths) {
    return paths.isEmpty() ||
           ask(window_, paths.size() == 1 ? tr("Replace this file?") : tr("Replace these %1 files?").arg(paths.size()),
               paths.mid(0, 8).join('\n') + (paths.size() > 8 ? QStringLiteral("\n…") : QString()),
               {{QMessageBox::Cancel, tr("Cancel")}, {QMessageBox::Yes, tr("&Replace")}}) == QMessageBox::Yes;
}

void FileDialogs::open() {
    if (const QStringList paths = askForModels(tr("Open")); !paths.isEmpty()) {
        afterSaving([this, paths] { files_.open(paths); });
    }
}

void FileDialogs::import(bool withOptions) {
    if (const QStringList paths = askForModels(tr("Import")); !paths.isEmpty()) {
        if (const auto options = withOptions ? TransferDialogs::importOptions(window_) : ImportOptions()) {
            files_.import(paths, *options);
        }
    }
}

void FileDialogs::correct() {
    if (const auto options = TransferDialogs::importOptions(window_)) {
        files_.reread(*options);
    }
}

void FileDialogs::drop(const QStringList& paths) {
    if (editor_.scene().nodes().empty() || files_.showsSample() ||
        (paths.size() == 1 && isDocumentPath(paths.front()))) {
        afterSaving([this, paths] { files_.open(paths); });
    } else {
        files_.import(paths);
    }
}

void FileDialogs::save(const std::function<void()>& then) {
    // In turn, since a Save As or an Open that is under way changes the path.
    editor_.jobs().inTurn([this, then] { files_.path().isEmpty() ? saveAs(then) : files_.save(files_.path(), then); });
}

void FileDialogs::saveAs(const std::function<void()>& then) {
    if (const QString path = askForTarget(tr("Save As"), "lariat", "save"); !path.isEmpty()) {
        files_.save(path, then);
    }
}

void FileDialogs::exportScene() {
    const auto asked = TransferDialogs::exportOptions(window_, editor_.scene(), editor_.selection());
    if (!asked) {
        return;
    }
    const QString path = asked->fileForEachObject ? QString() : askForTarget(tr("Export"), asked->format, "export");
    editor_.inTurn([=, this] {
        const NodeSet nodes =
            std::array{editor_.scene().nodes(), editor_.scene().shown(), editor_.selection()}.at(asked->scope);
        if (asked->fileForEachObject) {
            exportEach(nodes, asked->format, asked->options);
        } else if (!path.isEmpty()) {
            files_.exportTo(path, nodes, asked->options);
        }
    });
}

void FileDialogs::exportEach(const NodeSet& nodes, const QString& format, const ExportOptions& options) {
    const QString folder = QFileDialog::getExistingDirectory(&window_, tr("Export Into"), lastFolder("export"));
    if (folder.isEmpty()) {
        return;
    }
    rememberFolder("export", folder);
    if (const ExportPlan plan = planExportEach(editor_.scene(), nodes, folder, format); mayReplace(plan.existing)) {
        files_.exportEach(plan, options);
    }
}

QString FileDialogs::pictureTarget() {
    return askForTarget(tr("Save the View"), "png", "export");
}

void FileDialogs::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : Files::recent()) {
        menu.addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this,
                       [this, path] { afterSaving([this, path] { files_.open({path}); }); });
    }
    menu.setEnabled(!menu.isEmpty());
}

bool FileDialogs::offerRecovery() {
    for (const Autosave::Leftover& leftover : Autosave::leftovers()) {
        const auto answer =
            ask(window_, tr("Lariat closed while “%1” had unsaved changes.").arg(leftover.title),
                tr("There is a copy from %1.").arg(QLocale().toString(leftover.time, QLocale::ShortFormat)),
                {{QMessageBox::Open, tr("&Recover")},
                 {QMessageBox::Discard, tr("&Discard")},
                 {QMessageBox::Cancel, tr("Ask Next Time")}});
        if (answer == QMessageBox::Open) {
            files_.recover(leftover);
            return true;
        }
        if (answer == QMessageBox::Discard) {
            Autosave::discard(leftover.path);
        }
    }
    return false;
}

} // namespace lariat
