#include "app/cli/command.h"

#include <QRegularExpression>

namespace lariat::cli {

namespace {

struct HelpRow {
    QString form;
    QString help;
};

struct HelpTable {
    QString heading;
    std::vector<HelpRow> rows{};
};

/// A command, or a step.
struct HelpTopic {
    HelpRow usage;
    std::vector<HelpTable> tables;
    QStringList repeated{}; ///< the headings of the tables that an earlier topic has shown
};

std::vector<HelpTable> tablesOf(const Options& options) {
    std::vector<HelpTable> tables;
    for (const OptionGroup& group : options) {
        HelpTable& table = tables.emplace_back(HelpTable{group.heading});
        for (const auto& [name, value, help, repeats] : group.options) {
            const QString form = value.optional ? '[' + value.form + ']' : value.form;
            table.rows.push_back({QString("--%1 %2").arg(name, form).trimmed(), help});
        }
        for (const OperationKind& kind :
             operationKinds().first(group.operations != nullptr ? operationKinds().size() : 0)) {
            table.rows.push_back({QString("--%1 %2").arg(kind.word, kind.form()).trimmed(), Text::tr(kind.tip)});
        }
    }
    return tables;
}

HelpTopic topicOf(const CommandKind& command) {
    return {{QString("lariat %1 %2").arg(command.name, command.arguments), command.help},
            tablesOf(command.make()->options())};
}

std::vector<HelpTopic> stepTopics() {
    std::vector<HelpTopic> topics;
    for (StepKind& kind : stepKinds()) {
        topics.push_back(
            {{Text::tr("Step: %1 %2").arg(kind.word, kind.arguments), kind.help}, tablesOf(kind.options())});
    }
    return topics;
}

/// Leaves each table only in the first topic that has it.
std::vector<HelpTopic> withoutRepeats(std::vector<HelpTopic> topics) {
    QSet<QString> shown;
    for (HelpTopic& topic : topics) {
        std::erase_if(topic.tables, [&](const HelpTable& table) {
            QString key = table.heading;
            std::ranges::for_each(table.rows, [&](const HelpRow& row) { key += row.form; });
            if (table.rows.size() > 1 && shown.contains(key)) {
                topic.repeated << table.heading.section(',', 0, 0);
                return true;
            }
            shown.insert(key);
            return false;
        });
    }
    return topics;
}

std::vector<HelpTopic> allTopics() {
    std::vector<HelpTopic> topics;
    std::ranges::transform(commandKinds(), std::back_inserter(topics), topicOf);
    std::ranges::move(stepTopics(), std::back_inserter(topics));
    return withoutRepeats(topics);
}

QString alsoTakes(const HelpTopic& topic) {
    return topic.repeated.empty() ? QString() : Text::tr(" Also as above: %1.").arg(topic.repeated.join("; "));
}

QString conventions() {
    return Text::tr("Write an option as --name VALUE or --name=VALUE. Of each choice the first is the default. A "
                    "length is in metres unless it has a unit. Each operation is also a step of a recipe, without "
                    "its dashes.");
}

QString exitStatus() {
    return Text::tr("Exit status: 0, 1 for a file or query that cannot be used, 2 for wrong usage, 3 if --fail-on-new "
                    "found a new clash.");
}

/// With its words wrapped in a column beside the form.
QString terminalRow(const HelpRow& row) {
    constexpr int column = 34;
    static const QRegularExpression line(R"((.{1,66}|\S+)(?: |$))");
    const QString indent = '\n' + QString(column, ' ');
    QStringList lines;
    for (const QRegularExpressionMatch& match : line.globalMatch(row.help)) {
        lines << match.captured(1);
    }
    const QString form = "  " + row.form;
    return (form.size() < column ? form.leftJustified(column) : form + indent) + lines.join(indent) + '\n';
}

QString forRoff(QString text) {
    return "\\&" + text.replace('\\', "\\e").replace('-', "\\-");
}

} // namespace

QString overviewHelp() {
    QString text = Text::tr("Usage:\n") + terminalRow({"lariat [FILE...]", Text::tr("Opens the editor")});
    for (const CommandKind& command : commandKinds()) {
        text += terminalRow(topicOf(command).usage);
    }
    return text + terminalRow({"lariat COMMAND --help", Text::tr("Lists the command's options")}) +
           terminalRow({"lariat --manual [man]", Text::tr("Prints all options in Markdown, or as a man page")}) +
           terminalRow({"lariat --version", Text::tr("Prints the version")}) + '\n' + exitStatus() + '\n';
}

QString commandHelp(const CommandKind& command) {
    std::vector<HelpTopic> topics{topicOf(command)};
    if (command.make == makeRun) {
        std::ranges::move(stepTopics(), std::back_inserter(topics));
    }
    QString text;
    for (const HelpTopic& topic : withoutRepeats(topics)) {
        text += QString("%1 [OPTIONS]\n%2.%3\n\n")
                    .arg(topic.usage.form.section(" OPTIONS", 0, 0), topic.usage.help, alsoTakes(topic));
        for (const HelpTable& table : topic.tables) {
            text += table.heading + ":\n";
            std::ranges::for_each(table.rows, [&](const HelpRow& row) { text += terminalRow(row); });
            text += '\n';
        }
    }
    return text + conventions().replace(". ", ".\n") + '\n';
}

QString markdownReference() {
    const auto inCell = [](QString text) { return text.replace('|', "\\|").replace('*', "\\*"); };
    QString text = "# Options\n\n<!-- Written by `lariat --manual`. -->\n\n" + conventions() +
                   "\n[The command line](command-line.md) and [Recipes](recipes.md) explain them.\n";
    for (const HelpTopic& topic : allTopics()) {
        text += QString("\n## %1\n\n%2.%3\n").arg(topic.usage.form, topic.usage.help, alsoTakes(topic));
        for (const HelpTable& table : topic.tables) {
            text += QString("\n| %1 | |\n|---|---|\n").arg(table.heading);
            for (const HelpRow& row : table.rows) {
                text += QString("| `%1` | %2 |\n").arg(inCell(row.form), inCell(row.help));
            }
        }
    }
    return text;
}

QString manPage() {
    QString text =
        ".TH LARIAT 1 \"\" \"Lariat " LARIAT_VERSION "\"\n.SH NAME\nlariat \\- " LARIAT_DESCRIPTION
        "\n.SH SYNOPSIS\n.B lariat\n[FILE...]\n.br\n.B lariat\nCOMMAND FILE... [OPTIONS]\n.SH DESCRIPTION\n" +
        forRoff(Text::tr("Without a command, it opens the editor. A file is a model or a .lariat document.")) + '\n' +
        forRoff(conventions()) + '\n' + forRoff(exitStatus()) + '\n';
    for (const HelpTopic& topic : allTopics()) {
        text += ".SH " + forRoff(topic.usage.form) + '\n' + forRoff(topic.usage.help + '.' + alsoTakes(topic)) + '\n';
        for (const HelpTable& table : topic.tables) {
            text += ".SS " + forRoff(table.heading) + '\n';
            for (const HelpRow& row : table.rows) {
                text += ".TP\n.B " + forRoff(row.form) + '\n' + forRoff(row.help) + '\n';
            }
        }
    }
    return text;
}

} // namespace lariat::cli
