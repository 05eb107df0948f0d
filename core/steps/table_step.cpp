#include "core/steps/table_step.h"

#include "core/base/units.h"
#include "core/operations/faces.h"
#include "core/query/scene_keys.h"
#include "core/scene/models.h"
#include "core/steps/runner.h"

namespace lariat {

namespace {

/// As an entry of a list of keys, which needs quotes only where it has a comma or a quote.
QString listed(const QString& name) {
    const QStringList awkward{",", "\"", "'", "“"};
    const bool plain = name == name.simplified() && !name.isEmpty() && !name.startsWith('-') &&
                       std::ranges::none_of(awkward, [&](const QString& sign) { return name.contains(sign); });
    return plain ? name : '"' + QString(name).replace('"', "\"\"") + '"';
}

QString listed(const std::vector<QueryKey>& keys) {
    QStringList names;
    for (const QueryKey& key : keys) {
        names << listed(key.name());
    }
    return names.join(',');
}

std::vector<QueryKey> parseKeys(const QString& text) try {
    return QueryKey::parseList(text);
} catch (const Error& failure) {
    throw UsageError(messageOf(failure));
}

std::optional<QueryKey> parseOneKey(const QString& text) {
    const std::vector<QueryKey> keys = parseKeys(text);
    return keys.size() == 1 ? std::optional(keys.front()) : std::nullopt;
}

NodeSet objectsInScope(const Runner& runner, Scope scope) {
    const Scene& scene = runner.scene();
    if (scope == Scope::Selection) {
        return (runner.selectionWithLocked() & scene.objects()) | runner.faces().objects();
    }
    return scope == Scope::Shown ? scene.objects() & scene.shown() : scene.objects();
}

} // namespace

OptionGroup TableStep::layoutOptions() {
    const QString expected = Text::tr("It takes one key.");
    const auto readSort = [this](const QString& text) {
        const std::optional<QueryKey> key = parseOneKey(text);
        layout.sortedBy = key ? key->name() : QString();
        return key.has_value();
    };
    const auto writeSort = [this] { return layout.sortedColumn() ? listed(layout.sortedBy) : QString(); };
    const auto readGroups = [this](const QString& text) {
        layout.groupBy = parseKeys(text);
        return true;
    };
    return {Text::tr("Tables"),
            {{"by",
              {{}, "KEY,KEY,...", {}, readGroups, [this] { return listed(layout.groupBy); }},
              Text::tr("A row for each value of those keys, with a count and sums")},
             {"sort",
              {{}, "KEY", expected, readSort, writeSort},
              Text::tr("Orders the rows by one of the columns, count too")},
             {"descending", parameter::flag(layout.descending), Text::tr("Puts the greatest first")}}};
}

Options TableStep::options() {
    const Option scopeOption{"scope", parameter::choice(scope, {}, "selection|shown|scene"), Text::tr("What to list")};
    return {layoutOptions(), {Text::tr("Output"), {scopeOption, overwriteOption()}}};
}

void TableStep::setColumns(const QString& keys) {
    constexpr std::size_t mostColumns = 1000;
    layout.columns = keys.isEmpty() && !layout.groupBy.empty() ? std::vector<QueryKey>() : parseKeys(keys);
    if (layout.keys().size() > mostColumns) {
        throw UsageError(Text::tr("A table can have at most %1 columns.").arg(mostColumns));
    }
    if ((!layout.sortedBy.isEmpty() || layout.descending) && !layout.sortedColumn()) {
        throw UsageError(Text::tr("--sort needs one of the table's columns: %1.").arg(layout.headings().join(", ")));
    }
}

void TableStep::check(Arguments& arguments) {
    takeFile(arguments, ".csv");
    setColumns(arguments.files.join(' '));
}

QStringList TableStep::arguments() const {
    return layout.columns.empty() ? QStringList() : QStringList(listed(layout.columns));
}

ObjectTable TableStep::table(Runner& runner) const {
    if (const std::size_t hidden = scope == Scope::Scene ? 0 : hiddenByUser(runner.scene()).size(); hidden > 0) {
        runner.context().tell(Text::tr("Hidden, and so in no table: %1.").arg(formatObjects(hidden)));
    }
    const FaceSet faces = scope == Scope::Selection ? runner.faces() : FaceSet();
    return {croppedScene(runner.scene(), faces, runner.progress()), objectsInScope(runner, scope), layout,
            runner.progress()};
}

Output TableStep::output(Runner& runner) const {
    const NodeSet objects = objectsInScope(runner, scope);
    if (objects.empty()) {
        throw Error(Text::tr("Nothing is selected, so nothing was written."));
    }
    for (const QueryKey& key : layout.keys()) {
        runner.warn(complaintAbout(key, runner.scene(), objects, runner.progress()).value_or(QString()));
    }
    return outputOf(*this, Text::tr("the table of %1").arg(formatObjects(objects.size())),
                    [rows = table(runner)](Progress& progress, QStringList&) {
                        return QByteArray::fromStdString(rows.csv(Csv::ForFile, progress));
                    });
}

} // namespace lariat
