#include "app/ui/import_dialog.h"

#include "app/editor/files.h"
#include "app/ui/fields.h"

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

} // namespace lariat
