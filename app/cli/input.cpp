#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/units.h"
#include "core/io/document/format.h"
#include "core/io/import/load.h"

namespace lariat::cli {
namespace {

std::optional<Quality> parseQuality(const QString& text) {
    if (const qsizetype level = QStringList{"coarse", "normal", "fine"}.indexOf(text.toLower()); level >= 0) {
        return Quality{static_cast<Quality::Level>(level)};
    }
    const std::optional<double> length = parseLength(text);
    return length > 0 ? std::optional(Quality{.deviation = length}) : std::nullopt;
}

} // namespace

void expectFiles(const Arguments& arguments, qsizetype count) {
    if (arguments.files().size() > count) {
        throw UsageError(Text::tr("Unexpected argument \"%1\".").arg(arguments.files()[count]));
    }
    if (arguments.files().size() < count) {
        const QString form =
            count == 1 ? Text::tr("%1 needs a file.") : Text::tr("%1 needs an input and an output file.");
        throw UsageError(form.arg(arguments.command()));
    }
}

Contents loadInput(const Arguments& arguments) {
    return loadInput(arguments, arguments.files().front());
}

Contents loadInput(const Arguments& arguments, const QString& path) {
    ImportOptions options;
    options.unit = arguments.read("unit", parseUnit);
    if (const auto axis = arguments.choice("up")) {
        options.up = static_cast<UpAxis>(*axis);
    }
    options.reader = static_cast<ReaderChoice>(arguments.choice("reader").value_or(0));
    options.quality = arguments.read("quality", parseQuality).value_or(Quality());
    if (isDocumentPath(path) && arguments.has("quality")) {
        throw UsageError(Text::tr("A .lariat file is meshed already. --quality is for STEP and IGES."));
    }
    if (isDocumentPath(path) && options.reader == ReaderChoice::Assimp) {
        throw UsageError(Text::tr("Assimp cannot read a .lariat file. --reader is for models."));
    }
    if (isDocumentPath(path) && (options.unit || options.up)) {
        throw UsageError(Text::tr("A .lariat file is always in metres with Y up. --unit and --up are for models."));
    }
    Contents contents =
        withProgress(Text::tr("Reading"), [&](Progress& progress) { return load(path, options, progress); });
    warn(contents.warnings);
    return contents;
}

} // namespace lariat::cli
