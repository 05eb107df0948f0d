#include "core/steps/recipe.h"

#include "core/base/decoding.h"
#include "core/io/lariat/output_file.h"
#include "core/operations/properties.h"
#include "core/operations/words.h"
#include "core/steps/runner.h"

#include <QDir>
#include <QRegularExpression>

namespace lariat {

namespace {

/// Whatever `name` holds, it stays inside the word in which {name} stands.
QString withName(const QString& line, const QString& name) {
    static const QRegularExpression placeholder(R"(\{\{name\}\}|\{name\})");
    QString text;
    qsizetype from = 0;
    bool inQuotes = false;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(line)) {
        const QString before = line.mid(from, match.capturedStart() - from);
        from = match.capturedEnd();
        inQuotes ^= before.count('"') % 2 == 1;
        if (match.captured() != "{name}") {
            text += before + "{name}";
        } else {
            text += before + (inQuotes ? QString(name).replace('"', "\"\"") : quoteWord(name));
        }
    }
    return text + line.mid(from);
}

/// Throws `Error` if `name` would lead out of any folder.
void checkOutputName(const QString& name) {
    if (name.isEmpty()) {
        throw Error(Text::tr("The name to write under is missing."));
    }
    const bool namesDrive = QDir::separator() == '\\' && name.contains(':'); // or a stream of another file
    if (namesDrive || QDir::isAbsolutePath(name) || QDir::fromNativeSeparators(name).split('/').contains("..")) {
        throw Error(Text::tr("A recipe writes only in its output folder, and \"%1\" leads out of that.").arg(name));
    }
}

QString pathInside(const QString& folder, const QString& name) {
    checkOutputName(name);
    QString path = QDir::cleanPath(folder);
    for (const QString& part : QDir::fromNativeSeparators(name).split('/', Qt::SkipEmptyParts)) {
        path = QDir::cleanPath(path + '/' + part);
        if (const QFileInfo file(path); file.isSymLink() || file.isJunction()) {
            throwCannotWrite(path, Text::tr("it is a link, which a recipe does not follow"));
        }
    }
    return path;
}

} // namespace

Recipe::Recipe(const QString& text, QString path) : path_(std::move(path)) {
    qsizetype number = 0;
    for (const QStringView each : QStringView(text).tokenize(u'\n')) {
        const Line line{++number, each.trimmed().toString()};
        if (line.text.isEmpty() || line.text.startsWith('#')) {
            continue;
        }
        if (lines_.size() == mostSteps) {
            throw Error(Text::tr("%1 has more than %2 steps.").arg(path_, QString::number(mostSteps)));
        }
        try {
            const Step step = Step::parse(withName(line.text, "name"));
            if (const auto* const writing = step.as<WritingStep>()) {
                checkOutputName(writing->file);
                writes_ = true;
            }
        } catch (const Error& failure) {
            throw Error(prefixFor(line) + messageOf(failure));
        }
        lines_.push_back(line);
    }
    if (lines_.empty()) {
        throw Error(Text::tr("%1 has no steps.").arg(path_));
    }
}

Recipe Recipe::read(const QString& path) {
    return {QString::fromUtf8(readTextFile(path, 16)).replace("\r\n", "\n").replace('\r', '\n'), path};
}

QString Recipe::escaped(QString text) {
    return text.replace("{name}", "{{name}}");
}

QString Recipe::text() const {
    QString text = "select-all";
    for (const Line& line : lines_) {
        text += '\n' + line.text;
    }
    return text;
}

Step Recipe::stepAt(const Line& line, const QString& name, const QString& folder) const {
    Step step = Step::parse(withName(line.text, name));
    const QDir beside = QFileInfo(path_).dir();
    if (auto* const writing = step.as<WritingStep>()) {
        writing->file = pathInside(folder, writing->file);
    }
    if (auto* const comparing = step.as<CompareStep>()) {
        comparing->older = beside.filePath(comparing->older);
    }
    if (auto* const clashing = step.as<ClashStep>(); clashing != nullptr && !clashing->since.isEmpty()) {
        clashing->since = beside.filePath(clashing->since);
    }
    if (auto* const reviewing = step.as<ReviewStep>();
        reviewing != nullptr && reviewing->action == ReviewStep::ReadBcf) {
        reviewing->subject = beside.filePath(reviewing->subject);
    }
    if (auto* const linking = step.as<SourceStep>(); linking != nullptr && !linking->file.isEmpty()) {
        linking->file = beside.filePath(linking->file);
    }
    if (auto* const building = step.as<PieceStep>(); building != nullptr && namesAModel(building->piece)) {
        building->piece = beside.filePath(building->piece);
    }
    if (auto* const operating = step.as<OperationStep>()) {
        if (const auto* const reading = operating->operation.as<op::PropertiesFrom>()) {
            operating->operation = op::PropertiesFrom{beside.filePath(reading->file), reading->encoding};
        }
    }
    return step;
}

QString Recipe::prefixFor(const Line& line) const {
    constexpr qsizetype longest = 80;
    const QString step = line.text.size() > longest ? line.text.left(longest) + u'…' : line.text;
    return Text::tr("%1, line %2 (%3): ").arg(path_, QString::number(line.number), step);
}

QStringList Recipe::newFiles(const QString& name, const QString& folder) const {
    QStringList files;
    if (writes_) {
        for (const Line& line : lines_) {
            try {
                const Step step = stepAt(line, name, folder);
                const auto* const writing = step.as<WritingStep>();
                const auto* const exporting = step.as<ExportStep>();
                if (writing != nullptr && !writing->overwrite && (exporting == nullptr || !exporting->each)) {
                    files << writing->file;
                }
            } catch (const Error&) { // the run gets no further, and says why
                break;
            }
        }
    }
    return files;
}

void Recipe::run(Runner& runner, const QString& name, const QString& folder) const {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        runner.progress().report(i, lines_.size());
        try {
            runner.run(stepAt(lines_[i], name, folder), prefixFor(lines_[i]));
        } catch (const Error& failure) {
            throw Error(prefixFor(lines_[i]) + messageOf(failure));
        }
    }
}

Edit RecipeStep::run(Runner& runner) const {
    Runner batch = runner.branch(Runner::Batch);
    try {
        recipe.run(batch, name, folder);
    } catch (const Error& failure) { // what went before often explains it
        throw Error((runner.context().texts(true).mid(0, 3) << messageOf(failure)).join('\n'));
    }
    return runner.editTo(batch, Text::tr("Recipe %1").arg(QFileInfo(recipe.path()).fileName()));
}

} // namespace lariat
