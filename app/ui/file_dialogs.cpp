#include "app/ui/file_dialogs.h"

#include "app/editor/outputs.h"
#include "app/editor/pictures.h"
#include "app/ui/export_dialog.h"
#include "app/ui/fields.h"
#include "app/ui/import_dialog.h"
#include "app/ui/questions.h"
#include "core/io/export/names.h"
#include "core/io/lariat/format.h"
#include "core/scene/hierarchy.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>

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

QString FileDialogs::exportName(bool ofSelection) const {
    const std::vector<NodeId> nodes =
        ofSelection ? topmost(editor_.scene(), editor_.selection()) : std::vector<NodeId>();
    constexpr qsizetype mostBytes = 120;
    return nodes.size() == 1 ? safeFileName(QString::fromStdString(editor_.scene().name(nodes.front())), mostBytes)
                             : files_.title();
}

void FileDialogs::openAfterSaving(const QStringList& paths) {
    afterSaving(tr("Open %1").arg(namesOf(paths)), [this, paths] { imports_.open(paths); });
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
    editor_.jobs().inTurn([this, then] { files_.path().isEmpty() ? saveAs(then) : files_.save(files_.path(), then); },
                          tr("Save"));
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

void FileDialogs::exportScene() {
    std::optional<ExportStep> step = askToExport(window_, editor_.document());
    if (!step) {
        return;
    }
    if (step->each) {
        step->file = FileChooser(window_, "export", tr("Export Into")).folder();
    } else {
        const QString extension = exportFormats()[std::exchange(step->format, 0)].extension;
        step->file = FileChooser(window_, "export", tr("Export"))
                         .output(exportName(step->scope == Scope::Selection), tr("%1 files").arg(extension.toUpper()),
                                 QStringList{extension} + exportExtensions());
    }
    if (!step->file.isEmpty()) {
        step->settings = suitedTo(*exportFormatOf(step->extension()), step->settings);
        takeWritingStep(editor_, files_, *step);
    }
}

void FileDialogs::saveRecipe() {
    const QString path = FileChooser(window_, "recipe", tr("Save the History as a Recipe"))
                             .target(files_.title(), tr("Recipes"), {"recipe", "txt"});
    if (!path.isEmpty()) {
        lariat::saveRecipe(editor_, files_, path);
    }
}

void FileDialogs::runRecipe() {
    const QStringList paths =
        FileChooser(window_, "recipe", tr("Run a Recipe")).existing(tr("Recipes (*.recipe *.txt);;All files (*)"));
    for (const QString& path : paths) {
        const Recipe recipe = Recipe::read(path);
        const QString folder =
            recipe.writes() ? FileChooser(window_, "export", tr("Write the Recipe's Files Into")).folder() : QString();
        if (recipe.writes() && folder.isEmpty()) {
            return;
        }
        takeWritingStep(editor_, files_, RecipeStep{recipe, files_.title(), folder}, pictureTaker());
    }
}

QString FileDialogs::pictureTarget() {
    return FileChooser(window_, "export", tr("Save a Picture")).output(files_.title(), tr("PNG pictures"), {"png"});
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
