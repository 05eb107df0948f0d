#include "app/ui/file_dialogs.h"

#include "app/ui/fields.h"
#include "app/ui/form_dialog.h"
#include "app/ui/import_dialog.h"
#include "app/ui/questions.h"
#include "core/io/bcf/bcf.h"
#include "core/io/lariat/format.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {

FileDialogs::FileDialogs(Editor& editor, Files& files, Imports& imports, QWidget& window)
    : editor_(editor), files_(files), imports_(imports), window_(window) {
    connect(&imports, &Imports::correctionWanted, this, &FileDialogs::correct);
    imports.mayReadFrom = [&window](const QString& title, const QStringList& folders) {
        return Questions::mayReadFrom(window, title, folders);
    };
    connect(&files, &Files::conflicted, this, &FileDialogs::settleConflict);
    files.mayReplace = [&window](const QStringList& paths) { return Questions::mayReplace(window, paths); };
}

void FileDialogs::afterSaving(const QString& label, const std::function<void()>& then) {
    commitTyping();
    editor_.jobs().leave(label, [=, this] { // a job under way may be a save, or an edit
        const auto answer =
            files_.needsSaving() ? Questions::saveChanges(window_, files_.title()) : QMessageBox::Discard;
        if (answer == QMessageBox::Save) {
            // The window stays live during the save, so there may be new edits to ask about afterwards.
            save([=, this] { afterSaving(label, then); });
        } else if (answer == QMessageBox::Discard) {
            then();
        }
    });
}

QStringList FileDialogs::askForModels(const QString& title, FileChooser::Count count) {
    return FileChooser(window_, "open", title)
        .existing(tr("Models and documents (*.lariat %1);;Lariat documents (*.lariat);;All files (*)")
                      .arg(importPatterns().join(' ')),
                  count);
}

void FileDialogs::openAfterSaving(const QStringList& paths) {
    if (std::ranges::all_of(paths, bcf::isBcfPath)) { // which replace nothing
        imports_.open(paths);
    } else {
        afterSaving(tr("Open %1").arg(namesOf(paths)), [this, paths] { imports_.open(paths); });
    }
}

void FileDialogs::open() {
    if (const QStringList paths = askForModels(tr("Open")); !paths.isEmpty()) {
        openAfterSaving(paths);
    }
}

void FileDialogs::import(bool withOptions) {
    if (const QStringList paths = askForModels(tr("Import")); !paths.isEmpty()) {
        if (const auto options = withOptions ? ImportDialog::importOptions(window_, paths) : ImportOptions()) {
            imports_.add(paths, *options);
        }
    }
}

void FileDialogs::correct() {
    const Imports::Reading last = imports_.last();
    if (const auto options = ImportDialog::importOptions(window_, last.paths, last.options, last.size)) {
        imports_.reread(*options);
    }
}

void FileDialogs::drop(const QStringList& paths) {
    if (editor_.scene().nodes().empty() || files_.showsSample() ||
        (paths.size() == 1 && isDocumentPath(paths.front()))) {
        openAfterSaving(paths);
    } else {
        imports_.add(paths);
    }
}

void FileDialogs::save(const std::function<void()>& then) {
    // In turn, since a Save As or an Open that is under way changes the path.
    const auto write = [this, then] {
        if (files_.path().isEmpty()) {
            saveAs(then);
        } else {
            files_.save(files_.path(), then);
        }
    };
    editor_.jobs().inTurn(write, tr("Save"));
}

void FileDialogs::saveAs(const std::function<void()>& then) {
    const QString path =
        FileChooser(window_, "save", tr("Save As")).target(files_.title(), tr("Lariat documents"), {"lariat"});
    if (!path.isEmpty()) {
        files_.save(path, then);
    }
}

void FileDialogs::settleConflict(const QString& path, const QByteArray& stamp, const std::function<void()>& then) {
    const QFileInfo file(path);
    QString beside = path;
    for (int number = 2; beside == path || QFileInfo::exists(beside); ++number) {
        beside = file.dir().filePath(QString("%1 (%2).lariat").arg(file.completeBaseName(), QString::number(number)));
    }
    const auto answer = Questions::changedElsewhere(window_, file.fileName(), namesOf({beside}));
    if (answer == QMessageBox::Save) {
        files_.save(beside, then, QByteArray());
    } else if (answer == QMessageBox::Yes) {
        files_.save(path, then, stamp);
    }
}

void FileDialogs::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : Files::recent()) {
        menu.addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this,
                       [this, path] { openAfterSaving({path}); });
    }
    menu.setEnabled(!menu.isEmpty());
}

std::optional<Autosave::Leftover> FileDialogs::offerRecovery() {
    for (const Autosave::Leftover& leftover : Autosave::leftovers()) {
        const auto answer = Questions::recover(window_, leftover.title, leftover.time);
        if (answer == QMessageBox::Open) {
            files_.recover(leftover);
            return leftover;
        }
        if (answer == QMessageBox::Discard) {
            Autosave::discard(leftover.path);
        }
    }
    return std::nullopt;
}

} // namespace lariat
