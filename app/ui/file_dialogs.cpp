#include "app/ui/file_dialogs.h"

#include "app/ui/fields.h"
#include "app/ui/form_dialog.h"
#include "app/ui/questions.h"
#include "core/io/bcf/bcf.h"
#include "core/io/lariat/format.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

std::function<Quality()> addQuality(FormDialog& dialog, const Quality& first) {
    constexpr int byDeviation = 3; // after the levels
    const auto level = dialog.choice(ImportDialog::tr("Mesh quality"),
                                     {ImportDialog::tr("Coarse"), ImportDialog::tr("Normal"), ImportDialog::tr("Fine"),
                                      ImportDialog::tr("By a greatest deviation")},
                                     ImportDialog::tr("How closely triangles follow curved faces"),
                                     first.deviation ? byDeviation : static_cast<int>(first.level));
    const auto positive = [](const QString& text) {
        return parseLength(text) > 0.0 ? parseLength(text) : std::nullopt;
    };
    const auto deviation =
        dialog.number(ImportDialog::tr("Deviation"), formatLength(first.deviation.value_or(1e-4)), positive,
                      ImportDialog::tr("Type how far triangles may be from the true surface, such as 0.05 mm."));
    dialog.enableLastWhen([level] { return level() == byDeviation; });
    return [=] {
        return level() == byDeviation ? Quality{.deviation = deviation()}
                                      : Quality{static_cast<Quality::Level>(level())};
    };
}

} // namespace

std::optional<ImportOptions> ImportDialog::importOptions(QWidget& window, const QStringList& paths,
                                                         const ImportOptions& first, const QString& sizeRead) {
    FormDialog dialog(window, tr("How to Read"), sizeRead.isEmpty() ? tr("Import") : tr("Read Again"));
    if (!sizeRead.isEmpty()) {
        dialog.note(tr("It was read as %1, along X, Y and Z.").arg(sizeRead));
    }
    const auto firstUnit = std::ranges::find(units, first.unit.value_or(0), &Unit::metres);
    const auto unit = dialog.choice(tr("One unit is"), QStringList{tr("As the file says")} + unitNames(),
                                    tr("The length that 1 stands for in the file"),
                                    firstUnit == units.end() ? 0 : static_cast<int>(firstUnit - units.begin()) + 1);
    const auto up = dialog.choice(tr("Up is"), {tr("As the file says"), "X", "Y", "Z"},
                                  tr("The file's axis that points up"), first.up ? static_cast<int>(*first.up) + 1 : 0);
    const auto reader = dialog.choice(tr("Reader"), {tr("Lariat's own, if there is one"), tr("Assimp, for any format")},
                                      tr("A second opinion, for a file that is refused or looks wrong"),
                                      static_cast<int>(first.reader));
    const auto encoding = addEncoding(dialog, first.encoding);
    const auto quality = std::ranges::any_of(paths, hasExactSurfaces) ? addQuality(dialog, first.quality) : nullptr;
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return ImportOptions{.unit = unit() > 0 ? std::optional(units.at(unit() - 1).metres) : std::nullopt,
                         .up = up() > 0 ? std::optional(static_cast<UpAxis>(up() - 1)) : std::nullopt,
                         .reader = static_cast<ReaderChoice>(reader()),
                         .quality = quality ? quality() : Quality(),
                         .encoding = encoding(),
                         .allowedFolders = first.allowedFolders};
}

std::function<QString()> ImportDialog::addEncoding(FormDialog& dialog, const QString& first) {
    const QStringList encodings{"UTF-8",        "windows-1252", "windows-1250", "windows-1251",
                                "windows-1253", "windows-1254", "windows-1255", "windows-1256",
                                "windows-1257", "windows-874",  "Shift_JIS",    "GB18030",
                                "Big5",         "EUC-KR",       "UTF-16LE",     "UTF-16BE"};
    const auto chosen = dialog.choice(tr("Text is in"), encodings,
                                      tr("For garbled names. 1252 is Western European, 1250 Central, 1251 Cyrillic"),
                                      std::max(0, static_cast<int>(encodings.indexOf(first))));
    return [encodings, chosen] { return encodings.at(chosen()); };
}

QStringList ImportDialog::unitNames() {
    QStringList names;
    for (const Unit& unit : units) {
        names << QString(unit.symbol).replace("um", QStringLiteral("µm"));
    }
    return names;
}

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
