#include "app/cli/command.h"

#include "app/cli/terminal.h"
#include "core/base/units.h"
#include "core/io/lariat/format.h"
#include "core/io/lariat/output_file.h"
#include "core/steps/federation.h"
#include "core/steps/runner.h"

#include <QDir>
#include <QScopeGuard>

namespace lariat::cli {

namespace {

std::optional<Quality> parseQuality(const QString& text) {
    if (const qsizetype level = QStringList{"coarse", "normal", "fine"}.indexOf(text.toLower()); level >= 0) {
        return Quality{static_cast<Quality::Level>(level)};
    }
    const std::optional<double> length = parseLength(text);
    return length > 0 ? std::optional(Quality{.deviation = length}) : std::nullopt;
}

/// Throws the `Error` that making `folder`, or a file in it, would end in.
void requireWritableFolder(const QString& folder) {
    QFileInfo nearest(folder);
    while (!nearest.exists() && !nearest.isRoot()) {
        nearest.setFile(QFileInfo(QDir::cleanPath(nearest.absoluteFilePath())).path());
    }
    if (!nearest.isDir() || !nearest.isWritable()) {
        throwCannotWrite(folder, Text::tr("the folder cannot be made, or written to"));
    }
}

} // namespace

std::vector<CommandKind> commandKinds() {
    return {
        {"info", "FILE...", Text::tr("Prints the tree, with each object's bounds"), makeInfo},
        {"select", "FILE...", Text::tr("Selects objects, and prints or exports them"), makeSelect},
        {"convert", "FILE... OUT", Text::tr("Writes .lariat, .%1").arg(exportExtensions().join(", .")), makeConvert},
        {"clashes", "FILE...", Text::tr("Lists the objects that overlap, as CSV, BCF or a report"), makeClashes},
        {"run", "RECIPE FILE...", Text::tr("Takes the steps of a recipe on each file"), makeRun},
        {"compare", "OLD NEW", Text::tr("Lists what differs between two revisions"), makeCompare},
        {"picture", "FILE... OUT.png", Text::tr("Draws the model"), makePicture},
    };
}

OptionGroup Command::readingOptions() {
    using namespace parameter;
    const auto unwritten = [](const auto&) { return QString(); };
    const auto allow = [this](const QString& folder) {
        reading_.allowedFolders << QFileInfo(folder).absoluteFilePath();
        return !folder.isEmpty() && QFileInfo(folder).isDir();
    };
    return {Text::tr("Reading a model"),
            {{"unit", unitIfGiven(reading_.unit), Text::tr("The model's unit, whatever the file says")},
             {"up", choiceIfGiven(reading_.up, "x|y|z"), Text::tr("The model's up axis, whatever the file says")},
             {"reader", choice(reading_.reader, {}, "auto|assimp"),
              Text::tr("With assimp, even a format that has a reader of its own goes through Assimp")},
             {"quality", ifGiven(quality_, "coarse|normal|fine|LENGTH", parseQuality, unwritten),
              Text::tr("How finely IFC, STEP and IGES are meshed, or the greatest deviation; normal if not given")},
             {"encoding", textIfGiven(encoding_, "NAME"),
              Text::tr("That of a model's or a table's text, such as windows-1251 or Shift_JIS; UTF-8 if not given")},
             {"allow-folder",
              {{}, "FOLDER", Text::tr("There is no such folder."), allow, [] { return QString(); }},
              Text::tr("Lets a model read its images in and below this folder too"),
              true},
             {"reload", flag(reloads_), Text::tr("First reads again each source of a document that has changed")}}};
}

OptionGroup Command::jsonOption() {
    return {Text::tr("Printing"), {{"json", parameter::flag(json), Text::tr("Prints JSON")}}};
}

void Command::expectFiles(const Arguments& arguments, qsizetype count, const QString& complaint) {
    arguments.allowFiles(count);
    expectAtLeast(arguments, count, complaint);
}

void Command::expectAtLeast(const Arguments& arguments, qsizetype least, const QString& complaint) {
    if (arguments.files.size() < least) {
        throw UsageError(complaint);
    }
}

void Command::protect(const QStringList& paths) {
    for (const QString& path : paths) {
        if (!isDocumentPath(path)) {
            inputs.add({path});
        }
    }
}

void Command::checkOutput(const WritingStep& step, bool isFolder) const {
    if (isFolder) {
        requireWritableFolder(step.file);
        return;
    }
    inputs.refuseToReplace(step.file);
    if (!step.overwrite) {
        OutputGuard::requireAbsent({step.file});
    }
    const OutputFile trial(step.file);
}

void Command::checkOutput(const ExportStep& step) const {
    checkOutput(step, step.each);
    // If the input is an OBJ too, the library may turn out to be its own, and ours then gets another name.
    const auto isObj = [](const QString& path) { return path.endsWith(".obj", Qt::CaseInsensitive); };
    if (!step.each && !step.overwrite && isObj(step.file) && std::ranges::none_of(inputs.paths(), isObj)) {
        OutputGuard::requireAbsent({objLibraryOf(step.file)});
    }
}

void Command::checkReadingOptions(const QStringList& paths) const {
    if (reloads_ && std::ranges::none_of(paths, isDocumentPath)) {
        throw UsageError(Text::tr("--reload is for a .lariat file. A model is always read as it is now."));
    }
    if (!std::ranges::all_of(paths, isDocumentPath)) {
        return;
    }
    if (quality_) {
        throw UsageError(Text::tr("A .lariat file is meshed already. --quality is for IFC, STEP and IGES."));
    }
    if (reading_.reader == ReaderChoice::Assimp) {
        throw UsageError(Text::tr("Assimp cannot read a .lariat file. --reader is for models."));
    }
    if (reading_.unit || reading_.up) {
        throw UsageError(Text::tr("A .lariat file is always in metres with Y up. --unit and --up are for models."));
    }
}

std::vector<Contents> Command::readEach(const QStringList& paths, const QString& prefix) {
    checkReadingOptions(paths);
    reading_.quality = quality_.value_or(Quality());
    reading_.encoding = encoding_.value_or(QString());
    std::vector<Contents> files = [&] {
        ProgressLine line(Text::tr("Reading"));
        return loadEach(paths, reading_, line.progress);
    }();
    for (qsizetype i = 0; i < paths.size(); ++i) {
        for (const QString& warning : files[i].warnings) {
            warn({prefix + warning});
        }
        inputs.add(files[i].inputs);
        if (reloads_ && isDocumentPath(paths[i])) {
            reload(files[i], prefix);
        }
    }
    return files;
}

void Command::reload(Contents& contents, const QString& prefix) {
    const auto steps = [&](StepContext& context) {
        Runner runner(contents, context, Runner::Interactive);
        runner.run(SourceStep());
        contents = runner.contents();
        contents.warnings = context.texts(true);
        inputs = context.inputs;
    };
    work(Text::tr("Reloading"), steps, prefix);
}

Contents Command::read(const QStringList& paths, const QString& prefix) {
    std::vector<Contents> files = readEach(paths, prefix);
    QStringList printed;
    for (Contents& file : files) {
        printed += std::exchange(file.warnings, {});
    }
    Contents all = together(std::move(files));
    warn(all.warnings);
    std::ranges::for_each(all.notes, tell);
    all.warnings = printed + all.warnings;
    return all;
}

void Command::work(const QString& label, const std::function<void(StepContext&)>& steps, const QString& prefix) {
    std::optional<ProgressLine> line(std::in_place, label);
    StepContext context{line->progress, inputs, draw};
    context.allowedFolders = reading_.allowedFolders;
    context.encoding = reading_.encoding;
    context.deliver = [&](const Output& output) {
        guard_.claim(output.files, context.inputs);
        if (!overwrite && !output.target.overwrite) {
            OutputGuard::requireAbsent(output.files);
        }
        for (const QString& warning : writeOutput(output, context.progress)) {
            context.warn(warning);
        }
        if (!prefix.isEmpty()) {
            context.tell(Text::tr("Wrote %1.").arg(output.target.file));
        }
    };
    const auto report = qScopeGuard([&] {
        line.reset();
        for (const auto& [text, warns] : context.remarks) {
            if (warns) {
                warn({prefix + text});
            } else {
                tell(prefix + text);
            }
        }
    });
    steps(context);
    exitStatus = context.hasNewClashes ? newClashesStatus : exitStatus;
}

} // namespace lariat::cli
