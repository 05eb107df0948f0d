#include "app/dialogs/file_dialogs.h"

#include "app/dialogs/export_dialog.h"
#include "app/dialogs/questions.h"
#include "app/dialogs/transfer_dialogs.h"
#include "app/editor/exports.h"
#include "app/editor/recipes.h"
#include "app/options/export_flags.h"
#include "app/recipe/recording.h"
#include "app/widgets/fields.h"
#include "core/io/document/format.h"
#include "core/io/export/names.h"
#include "core/scene/hierarchy.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>

namespace lariat {
namespace {

/// Those of the recipe step that writes the same in `format`.
QString exportFlags(const ExportRequest& request, const QString& format) {
    return cli::choiceFlag("scope", ExportRequest::Selection - request.scope) +
           cli::choiceFlag("per", request.files == ExportRequest::PerGroup) +
           cli::flagsOf(suitedTo(format, request.options));
}

} // namespace

FileDialogs::FileDialogs(Editor& editor, Files& files, Imports& imports, QWidget& window)
    : editor_(editor), files_(files), imports_(imports), window_(window) {
    connect(&imports, &Imports::correctionWanted, this, &FileDialogs::correct);
    imports.mayReadFrom = [&window](const QString& title, const QStringList& folders) {
        return Questions::mayReadFrom(window, title, folders);
    };
    connect(&files, &Files::conflicted, this, &FileDialogs::settleConflict);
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
        if (const auto options = withOptions ? TransferDialogs::importOptions(window_, paths) : ImportOptions()) {
            imports_.add(paths, *options);
        }
    }
}

void FileDialogs::correct() {
    const Imports::Reading last = imports_.last();
    if (const auto options = TransferDialogs::importOptions(window_, last.paths, last.options, last.size)) {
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
    std::optional<ExportRequest> request = askToExport(window_, editor_.document());
    if (!request) {
        return;
    }
    request->options.inputs = files_.inputs();
    if (request->files != ExportRequest::One) {
        exportEach(*request);
        return;
    }
    const QString path =
        FileChooser(window_, "export", tr("Export"))
            .target(exportName(request->scope == ExportRequest::Selection),
                    tr("%1 files").arg(request->format.toUpper()),
                    QStringList{request->format} + QStringList(exportFormats.begin(), exportFormats.end()));
    if (!path.isEmpty()) {
        startExport(editor_, path, request->contentOf(editor_.document()), request->options);
        editor_.noteOutput("export " + outputWord(path, files_.title()) +
                           exportFlags(*request, QFileInfo(path).suffix()));
    }
}

void FileDialogs::exportEach(const ExportRequest& request) {
    const QString folder = FileChooser(window_, "export", tr("Export Into")).folder();
    if (folder.isEmpty()) {
        return;
    }
    if (const ExportPlan plan = request.planFor(editor_.document(), folder);
        Questions::mayReplace(window_, plan.existing)) {
        startExport(editor_, plan, request.contentOf(editor_.document()).faces, request.options);
        editor_.noteOutput("export-each {name} --format " + request.format + exportFlags(request, request.format));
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
        lariat::runRecipe(editor_, files_, recipe, namesOf({path}), folder);
    }
}

QString FileDialogs::pictureTarget() {
    return FileChooser(window_, "export", tr("Save a Picture")).target(files_.title(), tr("PNG pictures"), {"png"});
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
