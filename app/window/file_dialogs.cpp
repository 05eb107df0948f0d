#include "app/window/file_dialogs.h"

#include "app/inspector/fields.h"
#include "app/viewport/canvas.h"
#include "app/window/form_dialog.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/document/format.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSaveFile>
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

QStringList unitNames() {
    QStringList names;
    for (const Unit& unit : units) {
        names << unit.symbol;
    }
    return names;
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
    connect(&files, &Files::correctionWanted, this, [this](const Files::Reread& again) {
        if (const auto options = askForImportOptions()) {
            again(*options);
        }
    });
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

std::optional<ImportOptions> FileDialogs::askForImportOptions() {
    FormDialog dialog(window_, tr("Unit and Up Axis"), tr("Import"));
    const auto unit = dialog.choice(tr("One unit is"), QStringList{tr("As the file says")} + unitNames(),
                                    tr("The length that 1 stands for in the file"));
    const auto up =
        dialog.choice(tr("Up is"), {tr("As the file says"), "X", "Y", "Z"}, tr("The file's axis that points up"));
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return ImportOptions{unit() > 0 ? std::optional(units.at(unit() - 1).metres) : std::nullopt,
                         up() > 0 ? std::optional(static_cast<UpAxis>(up() - 1)) : std::nullopt};
}

void FileDialogs::open() {
    if (const QStringList paths = askForModels(tr("Open")); !paths.isEmpty()) {
        afterSaving([this, paths] { files_.open(paths); });
    }
}

void FileDialogs::import(bool withOptions) {
    if (const QStringList paths = askForModels(tr("Import")); !paths.isEmpty()) {
        if (const auto options = withOptions ? askForImportOptions() : ImportOptions()) {
            files_.import(paths, *options);
        }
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
    const Scene& scene = editor_.scene();
    const auto named = [&](const QString& name, const NodeSet& nodes) {
        return tr("%1 (%2)").arg(name, formatObjects((nodes & scene.objects()).size()));
    };
    QStringList scopes{named(tr("The whole scene"), scene.nodes()), named(tr("What is not hidden"), scene.shown())};
    if (!editor_.selection().empty()) {
        scopes << named(tr("The selection"), editor_.selection());
    }
    FormDialog dialog(window_, tr("Export"), tr("Export…"));
    QList<QWidget*> spaceFields;
    const auto scope = dialog.choice(tr("Export"), scopes, tr("What to write"), scopes.size() == 3 ? 2 : 0);
    const auto format =
        dialog.choice(tr("Format"),
                      {tr("glTF, binary (.glb)"), tr("glTF, text (.gltf)"), tr("OBJ, with materials (.obj)"),
                       tr("STL (.stl)"), tr("PLY (.ply)")},
                      tr("glTF keeps the most"), QSettings().value("export/format").toInt(), [&](int chosen) {
                          for (QWidget* field : spaceFields) { // glTF is always in metres, with Y up
                              field->setEnabled(!QByteArrayView(exportFormats.at(chosen)).startsWith("gl"));
                          }
                      });
    const auto unit = dialog.choice(tr("Unit"), unitNames(), tr("The length that 1 stands for in the file"));
    spaceFields << dialog.lastField();
    const auto up = dialog.choice(tr("Up axis"), {"Y", "Z"}, tr("The file's axis that points up"));
    spaceFields << dialog.lastField();
    const auto atOrigin =
        dialog.flag(tr("Stand on the origin"), tr("Otherwise everything keeps its place in the world"));
    const auto each = dialog.flag(tr("One file for each object"), tr("Write into a folder, with the objects' names"));
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    QSettings().setValue("export/format", format());
    const bool freeSpace = spaceFields.front()->isEnabled();
    const ExportOptions options{freeSpace ? units.at(unit()).metres : 1, freeSpace && up() == 1, atOrigin()};
    const QString suffix = exportFormats.at(format());
    const QString path = each() ? QString() : askForTarget(tr("Export"), suffix, "export");
    editor_.inTurn([=, this, chosen = scope(), intoFolder = each()] {
        const NodeSet nodes =
            std::array{editor_.scene().nodes(), editor_.scene().shown(), editor_.selection()}.at(chosen);
        if (intoFolder) {
            exportEach(nodes, suffix, options);
        } else if (!path.isEmpty()) {
            files_.exportTo(path, nodes, options);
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

void FileDialogs::saveView(Canvas& canvas) {
    const QString path = askForTarget(tr("Save the View"), "png", "export");
    if (path.isEmpty()) {
        return;
    }
    editor_.jobs().run(tr("Saving the view"), [this, path, &canvas]() -> Jobs::Work {
        return [this, path, picture = canvas.grabFramebuffer()](Progress&) -> Jobs::Finish {
            if (QSaveFile file(path);
                !file.open(QIODevice::WriteOnly) || !picture.save(&file, "PNG") || !file.commit()) {
                throw Error(tr("Cannot write %1: %2").arg(path, file.errorString()));
            }
            return [this, path] {
                Q_EMIT editor_.message({Message::Note, tr("Saved the view as %1").arg(QFileInfo(path).fileName())});
            };
        };
    });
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
