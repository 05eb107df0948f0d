#include "app/options/table_flags.h"

#include "core/io/document/output_file.h"

namespace lariat::cli {

TableLayout tableLayoutOf(const QString& keys, const Arguments& arguments) {
    constexpr std::size_t mostColumns = 1000;
    const auto oneKey = [&](const char* option) {
        const std::vector<QueryKey> list = QueryKey::parseList(arguments.value(option));
        if (list.size() != 1) {
            throw Error(Text::tr("--%1 takes one key.").arg(option));
        }
        return list.front();
    };
    TableLayout layout;
    try {
        layout.groupBy = arguments.has("by") ? std::optional(oneKey("by")) : std::nullopt;
        layout.columns = keys.isEmpty() && layout.groupBy ? std::vector<QueryKey>() : QueryKey::parseList(keys);
        layout.sortedBy = arguments.has("sort") ? oneKey("sort").name() : QString();
    } catch (const Error& failure) {
        throw UsageError(messageOf(failure));
    }
    layout.descending = arguments.has("descending");
    if (layout.columns.size() > mostColumns) {
        throw UsageError(Text::tr("A table can have at most %1 columns.").arg(mostColumns));
    }
    if ((arguments.has("sort") || layout.descending) && !layout.sortedColumn()) {
        throw UsageError(Text::tr("--sort needs one of the table's columns: %1.").arg(layout.headings().join(", ")));
    }
    return layout;
}

QString wordsOf(const TableLayout& layout) {
    // Each is one word of the step, whose own quotes are needed only where a key has a comma or a quote.
    const auto listed = [](const QString& name) {
        const QStringList awkward{",", "\"", "'", "“"};
        const bool plain = name == name.simplified() && !name.isEmpty() && !name.startsWith('-') &&
                           std::ranges::none_of(awkward, [&](const QString& sign) { return name.contains(sign); });
        return plain ? name : '"' + QString(name).replace('"', "\"\"") + '"';
    };
    QStringList columns;
    for (const QueryKey& key : layout.columns) {
        columns << listed(key.name());
    }
    QStringList words = columns.empty() ? QStringList() : QStringList(columns.join(','));
    if (layout.groupBy) {
        words << "--by" << listed(layout.groupBy->name());
    }
    if (layout.sortedColumn()) {
        words << "--sort" << listed(layout.sortedBy)
              << (layout.descending ? QStringList("--descending") : QStringList());
    }
    return joinWords(words);
}

void writeTable(const QString& path, const ObjectTable& table, const Inputs& inputs, Progress& progress) {
    inputs.refuseToReplace(path);
    OutputFile file(path);
    file.write(table.csv(Csv::ForFile, progress));
    file.commit();
}

} // namespace lariat::cli
