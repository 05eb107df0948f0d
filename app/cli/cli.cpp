#include "app/cli/cli.h"

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/os/streams.h"
#include "core/query/text_match.h"

#include <QDir>
#include <QOperatingSystemVersion>

#include <clocale>

namespace lariat {
namespace {

std::optional<cli::CommandKind> commandNamed(const QString& name) {
    for (const cli::CommandKind& command : cli::commandKinds()) {
        if (name == command.name) {
            return command;
        }
    }
    return std::nullopt;
}

QStringList beforeDoubleDash(const QStringList& arguments) {
    return arguments.mid(0, arguments.indexOf("--"));
}

/// The first option that is not one of those that Qt takes for a window, or nothing.
QString firstOwnOption(const QStringList& arguments) {
    static const QStringList qtSwitches{"reverse", "widgetcount", "nograb", "dograb"};
    static const QStringList qtOptions{"platform",      "platformpluginpath",
                                       "platformtheme", "plugin",
                                       "qmljsdebugger", "qwindowgeometry",
                                       "qwindowicon",   "qwindowtitle",
                                       "session",       "display",
                                       "geometry",      "title",
                                       "icon",          "style",
                                       "stylesheet",    "visual"};
    const QStringList words = beforeDoubleDash(arguments);
    for (qsizetype at = 0; at < words.size(); ++at) {
        const QString& word = words[at];
        if (!word.startsWith('-')) {
            continue;
        }
        const QString name = word.mid(word.startsWith("--") ? 2 : 1).section('=', 0, 0);
        if (qtOptions.contains(name)) {
            at += word.contains('=') ? 0 : 1;
        } else if (!qtSwitches.contains(name)) {
            return word;
        }
    }
    return {};
}

int run(const QStringList& arguments, const DrawPictures& draw) {
    const QStringList options = beforeDoubleDash(arguments);
    const std::optional<cli::CommandKind> kind = commandNamed(arguments.value(0));
    cli::Printer out;
    if (options.contains("--help") || options.contains("-h")) {
        out << (kind ? cli::commandHelp(*kind) : cli::overviewHelp()).toStdString();
    } else if (options.contains("--version")) {
        out << "lariat " LARIAT_VERSION "\n";
    } else if (options.value(0) == "--manual") {
        out << (options.value(1) == "man" ? cli::manPage() : cli::markdownReference()).toStdString();
    } else if (kind) {
        const std::unique_ptr<cli::Command> command = kind->make();
        command->draw = draw;
        Arguments rest = readOptions(command->options(), arguments.mid(1), kind->name);
        rest.files = withWildcardsExpanded(rest.files);
        command->run(rest);
        return command->exitStatus;
    } else if (const QString option = firstOwnOption(arguments); !option.isEmpty()) {
        throw UsageError(
            Text::tr("%1 is not an option of the editor. A command comes first, such as info, select or convert.")
                .arg(option));
    } else {
        throw UsageError(Text::tr("A command comes first, such as info, select or convert."));
    }
    out.flush();
    return 0;
}

} // namespace

bool isCommandLine(const QStringList& arguments) {
    const QString first = arguments.value(0);
    return commandNamed(first) || first == importHelperCommand || !firstOwnOption(arguments).isEmpty();
}

QStringList withWildcardsExpanded(const QStringList& paths) {
    if (QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows) {
        return paths;
    }
    QStringList expanded;
    for (const QString& path : paths) {
        const QString name = QFileInfo(path).fileName();
        QStringList matches;
        if (hasWildcard(name)) {
            const TextPattern pattern(name.toStdString());
            for (const QString& entry : QFileInfo(path).dir().entryList(QDir::Files)) {
                if (pattern.matches(entry.toStdString())) {
                    matches << path.chopped(name.size()) + entry;
                }
            }
        }
        expanded << (matches.isEmpty() ? QStringList(path) : matches);
    }
    return expanded;
}

int runCommandLine(const QStringList& arguments, const DrawPictures& draw) {
    std::setlocale(LC_NUMERIC, "C"); // Qt has adopted the user's, and files have decimal points everywhere
    if (arguments.value(0) == importHelperCommand) {
        return runImportHelper(arguments.mid(1));
    }
    os::useBinaryStreams();
    try {
        return run(arguments, draw);
    } catch (const UsageError& failure) {
        const QString command = commandNamed(arguments.value(0)) ? arguments.front() + ' ' : QString();
        cli::tell(messageOf(failure) + ' ' + Text::tr("See lariat %1--help.").arg(command));
        return 2;
    } catch (const QueryError& mistake) {
        std::ranges::for_each(QStringList{messageOf(mistake)} + mistake.pointer(), cli::tell);
        return 1;
    } catch (const std::exception& failure) {
        cli::tell(messageOf(failure));
        return 1;
    }
}

} // namespace lariat
