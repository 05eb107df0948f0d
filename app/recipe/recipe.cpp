#include "app/recipe/recipe.h"

#include "app/recipe/steps.h"
#include "core/io/import/text.h"
#include "core/operations/words.h"
#include "core/select/combine.h"

#include <QFile>

namespace lariat {
namespace {

/// Whatever `name` holds, it stays inside the word in which {name} stands.
QString withName(const QString& line, const QString& name) {
    const QString inQuotes = QString(name).replace('"', "\"\"");
    const QStringList parts = line.split("{name}");
    QString text = parts.front();
    qsizetype quotes = text.count('"');
    for (const QString& part : parts.mid(1)) {
        text += (quotes % 2 == 1 ? inQuotes : quoteWord(name)) + part;
        quotes += part.count('"');
    }
    return text;
}

} // namespace

Recipe::Recipe(const QString& text, QString source) : source_(std::move(source)) {
    qsizetype number = 0;
    for (const QStringView each : QStringView(text).tokenize(u'\n')) {
        const Line line{++number, each.trimmed().toString()};
        if (line.text.isEmpty() || line.text.startsWith('#')) {
            continue;
        }
        if (lines_.size() == mostSteps) {
            throw Error(Text::tr("%1 has more than %2 steps.").arg(source_, QString::number(mostSteps)));
        }
        try {
            writes_ = readStep(withName(line.text, "name")).writes || writes_;
        } catch (const Error& failure) {
            throw Error(about(line, messageOf(failure)));
        }
        lines_.push_back(line);
    }
    if (lines_.empty()) {
        throw Error(Text::tr("%1 has no steps.").arg(source_));
    }
}

Recipe Recipe::read(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw Error(Text::tr("Cannot open %1: %2").arg(path, file.errorString()));
    }
    const QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes) {
        throw Error(Text::tr("%1 is too large for a recipe, which has at most 16 MiB.").arg(path));
    }
    return {QString::fromUtf8(decodeText(bytes)).replace("\r\n", "\n").replace('\r', '\n'), path};
}

QString Recipe::words() const {
    QString text = "select-all";
    for (const Line& line : lines_) {
        text += '\n' + line.text;
    }
    return text;
}

QString Recipe::about(const Line& line, const QString& text) const {
    constexpr qsizetype longest = 80;
    const QString step = line.text.size() > longest ? line.text.left(longest) + u'…' : line.text;
    return Text::tr("%1, line %2 (%3): %4").arg(source_, QString::number(line.number), step, text);
}

void Recipe::apply(RecipeRun& run) const {
    run.document.apply(selectionEdit(run.document.scene(), selectAll(run.document.scene()), {}));
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        run.progress.report(i, lines_.size());
        const auto earlier = std::ssize(run.remarks);
        std::optional<QString> failed;
        try {
            readStep(withName(lines_[i].text, run.name)).take(run);
        } catch (const Error& failure) {
            failed = messageOf(failure);
        }
        for (RecipeRun::Remark& remark : run.remarks | std::views::drop(earlier)) {
            remark.text = remark.warns ? about(lines_[i], remark.text) : remark.text;
        }
        if (failed) {
            throw Error(about(lines_[i], *failed));
        }
    }
}

} // namespace lariat
