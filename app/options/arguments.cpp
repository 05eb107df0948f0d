#include "app/options/arguments.h"

#include "core/base/units.h"

#include <algorithm>

namespace lariat::cli {
namespace {

const Option& optionNamed(const QString& name) {
    const auto options = allOptions();
    const auto found = std::ranges::find_if(options, [&](const Option& option) { return name == option.name; });
    if (found == options.end()) {
        throw UsageError(Text::tr("Unknown option --%1.").arg(name));
    }
    return *found;
}

QStringList choicesOf(const Option& option) {
    return QString(option.value).remove('[').remove(']').split('|');
}

/// The value of the option at `words[at]`. If that is the next word, `at` moves on to it. One that may be left out is
/// the next word only if that is a number, a length, a point or one of its choices.
QString takeValue(const Option& option, const QStringList& words, qsizetype& at) {
    const QString& form = option.value;
    if (words[at].contains('=')) {
        if (form.isEmpty()) {
            throw UsageError(Text::tr("--%1 takes no value.").arg(option.name));
        }
        return words[at].section('=', 1);
    }
    const QString next = words.value(at + 1).toLower();
    if (form.isEmpty() || (form.startsWith('[') && !parseLength(next.section(',', 0, 0).remove('%')) &&
                           !choicesOf(option).contains(next))) {
        return {};
    }
    if (at + 1 == words.size() || words[at + 1].startsWith("--")) {
        throw UsageError(Text::tr("--%1 needs a value: %2.").arg(option.name, form));
    }
    return words[++at];
}

} // namespace

Arguments::Arguments(const QStringList& words) : command_(words.front()) {
    for (qsizetype at = 1; at < words.size(); ++at) {
        const QString& word = words[at];
        if (word == "--") {
            files_ += words.mid(at + 1);
            break;
        }
        if (!word.startsWith('-')) {
            files_.append(word);
            continue;
        }
        if (!word.startsWith("--")) {
            throw UsageError(Text::tr("Unknown option %1.").arg(word));
        }
        QString name = word.mid(2).section('=', 0, 0);
        const QString given = takeValue(optionNamed(name), words, at);
        if (name == "up" && given.contains(',')) {
            name = cameraUpOption;
        }
        if (!takes(command_, optionNamed(name))) {
            throw UsageError(Text::tr("%1 does not take --%2.").arg(command_, name));
        }
        if (has(name)) {
            throw UsageError(Text::tr("--%1 is given twice.").arg(name));
        }
        values_.insert(name, given);
    }
}

bool Arguments::has(Topic topic) const {
    return std::ranges::any_of(allOptions(),
                               [&](const Option& option) { return option.topic == topic && has(option.name); });
}

std::optional<int> Arguments::choice(const QString& name) const {
    return read(name, [&](const QString& text) {
        const auto place = choicesOf(optionNamed(name)).indexOf(text.toLower());
        return place < 0 ? std::nullopt : std::optional(static_cast<int>(place));
    });
}

void Arguments::reject(const QString& name) const {
    const Option& option = optionNamed(name);
    throw UsageError(Text::tr("\"%1\" does not suit --%2 %3: %4.").arg(value(name), name, option.value, option.help));
}

QString choiceFlag(const char* name, qsizetype place) {
    return place == 0 ? QString() : QString(" --%1 %2").arg(name, choicesOf(optionNamed(name)).at(place));
}

} // namespace lariat::cli
