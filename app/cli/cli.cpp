#include "app/cli/cli.h"

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/io/import/load.h"
#include "core/query/query.h"

#include <clocale>

namespace lariat {
namespace {

struct Command {
    const char* name;
    void (*run)(const cli::Arguments&, const cli::TakePicture&);
};

template <auto Run>
void withoutDrawing(const cli::Arguments& arguments, const cli::TakePicture& /*take*/) {
    Run(arguments);
}

constexpr auto commands = std::to_array<Command>({
    {"info", withoutDrawing<cli::runInfo>},
    {"select", withoutDrawing<cli::runSelect>},
    {"convert", withoutDrawing<cli::runConvert>},
    {"clashes", withoutDrawing<cli::runClashes>},
    {"run", cli::runRecipe},
    {"compare", withoutDrawing<cli::runCompare>},
    {"picture", cli::runPicture},
});

const Command* commandNamed(const QString& name) {
    const auto found = std::ranges::find_if(commands, [&](const Command& command) { return name == command.name; });
    return found == commands.end() ? nullptr : &*found;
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

void run(const QStringList& arguments, const cli::TakePicture& take) {
    const QStringList options = beforeDoubleDash(arguments);
    cli::Printer out;
    if (options.contains("--help") || options.contains("-h")) {
        out << cli::helpText().toStdString();
    } else if (options.contains("--version")) {
        out << "lariat " LARIAT_VERSION "\n";
    } else if (const Command* command = commandNamed(arguments.value(0))) {
        command->run(cli::Arguments(arguments), take);
    } else if (const QString option = firstOwnOption(arguments); !option.isEmpty()) {
        throw cli::UsageError(
            Text::tr("%1 is not an option of the editor. A command comes first, such as info, select or convert.")
                .arg(option));
    } else {
        throw cli::UsageError(Text::tr("A command comes first, such as info, select or convert."));
    }
    out.flush();
}

} // namespace

bool isCommandLine(const QStringList& arguments) {
    const QString first = arguments.value(0);
    return commandNamed(first) != nullptr || first == importHelperCommand || !firstOwnOption(arguments).isEmpty();
}

int runCommandLine(const QStringList& arguments, const cli::TakePicture& take) {
    std::setlocale(LC_NUMERIC, "C"); // Qt has adopted the user's, and files have decimal points everywhere
    if (arguments.value(0) == importHelperCommand) {
        return runImportHelper(arguments.mid(1));
    }
    try {
        run(arguments, take);
        return 0;
    } catch (const cli::UsageError& failure) {
        cli::tell(messageOf(failure) + ' ' + Text::tr("See lariat --help."));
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
