#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/units.h"
#include "core/io/document/format.h"
#include "core/io/import/load.h"

namespace lariat::cli {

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
    const QString& path = arguments.files().front();
    ImportOptions options;
    options.unit = arguments.read("unit", parseUnit);
    if (const auto axis = arguments.choice("up")) {
        options.up = static_cast<UpAxis>(*axis);
    }
    options.reader = static_cast<ReaderChoice>(arguments.choice("reader").value_or(0));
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
