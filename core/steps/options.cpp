#include "core/steps/options.h"

#include "core/base/units.h"
#include "core/operations/words.h"
#include "core/steps/operation_step.h"

namespace lariat {

namespace {

std::vector<const Option*> optionsNamed(const Options& options, const QString& name) {
    std::vector<const Option*> found;
    for (const OptionGroup& group : options) {
        for (const Option& option : group.options) {
            if (name == option.name) {
                found.push_back(&option);
            }
        }
    }
    return found;
}

/// Reads a command's words from the front.
class OptionReader {
public:
    OptionReader(const Options& options, QStringList words) : options_(options), words_(std::move(words)) {}

    Arguments read(const QString& owner) {
        while (!words_.empty()) {
            const QString word = words_.takeFirst();
            if (word == "--") {
                arguments_.files += std::exchange(words_, {});
            } else if (!word.startsWith('-')) {
                arguments_.files << word;
            } else if (!word.startsWith("--") || !take(word.mid(2))) {
                throw UsageError(Text::tr("%1 has no option %2.").arg(owner, word.section('=', 0, 0)));
            }
        }
        return arguments_;
    }

private:
    bool take(const QString& word) {
        const QString name = word.section('=', 0, 0);
        const std::optional<QString> attached = word.contains('=') ? std::optional(word.section('=', 1)) : std::nullopt;
        arguments_.given << name;
        if (const std::vector<const Option*> options = optionsNamed(options_, name); !options.empty()) {
            takeValue(options, attached);
            return true;
        }
        const OperationKind* const kind = operationNamed(name);
        for (const OptionGroup& group : options_) {
            if (kind != nullptr && group.operations != nullptr) {
                group.operations->push_back(OperationStep::fromOption(*kind, attached, words_));
                return true;
            }
        }
        return false;
    }

    void takeValue(const std::vector<const Option*>& options, const std::optional<QString>& attached) {
        const Option& first = *options.front();
        const bool isSwitch = first.value.form.isEmpty();
        const bool hasNext = !words_.empty() && !words_.front().startsWith("--");
        if (attached && isSwitch) {
            throw UsageError(Text::tr("--%1 takes no value.").arg(first.name));
        }
        if (attached) {
            require(options, *attached);
        } else if (first.value.optional && hasNext && offer(options, words_.front())) {
            words_.removeFirst();
        } else if (isSwitch || first.value.optional) {
            require(options, {});
        } else if (hasNext) {
            require(options, words_.takeFirst());
        } else {
            throw UsageError(Text::tr("--%1 needs a value: %2.").arg(first.name, first.value.form));
        }
    }

    /// Whether it suits any of them.
    bool offer(const std::vector<const Option*>& options, const QString& value) {
        bool suits = false;
        for (const Option* option : options) {
            if (!option->value.read(value)) {
                continue;
            }
            if (!taken_.insert(option).second && !option->repeats) {
                throw UsageError(Text::tr("--%1 is given twice.").arg(option->name));
            }
            suits = true;
        }
        return suits;
    }

    void require(const std::vector<const Option*>& options, const QString& value) {
        if (const Option& option = *options.front(); !offer(options, value)) {
            throw UsageError(Text::tr("\"%1\" does not suit --%2 %3. %4")
                                 .arg(value, option.name, option.value.form, option.value.expected)
                                 .trimmed());
        }
    }

    const Options& options_;
    QStringList words_;
    Arguments arguments_;
    std::unordered_set<const Option*> taken_;
};

} // namespace

Options operator+(Options first, const Options& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

bool Arguments::hasAny(const Options& options) const {
    const bool operates =
        std::ranges::any_of(options, [](const OptionGroup& group) { return group.operations != nullptr; });
    return std::ranges::any_of(given, [&](const QString& name) {
        return !optionsNamed(options, name).empty() || (operates && operationNamed(name) != nullptr);
    });
}

void Arguments::allowOneOf(std::initializer_list<const char*> names) const {
    QStringList present;
    std::ranges::copy_if(names, std::back_inserter(present), [&](const char* name) { return has(name); });
    if (present.size() > 1) {
        throw UsageError(Text::tr("Give only one of --%1 and --%2, not both.").arg(present[0], present[1]));
    }
}

void Arguments::allowFiles(qsizetype most) const {
    if (files.size() > most) {
        throw UsageError(Text::tr("Unexpected argument \"%1\".").arg(files[most]));
    }
}

Arguments readOptions(const Options& options, QStringList words, const QString& owner) {
    return OptionReader(options, std::move(words)).read(owner);
}

QStringList writeOptions(const Options& options, const Options& usual) {
    QStringList words;
    for (std::size_t group = 0; group < options.size(); ++group) {
        for (std::size_t i = 0; i < options[group].options.size(); ++i) {
            const Option& option = options[group].options[i];
            const QString value = option.value.write();
            const QString blank = usual[group].options[i].value.write();
            const QString name = QString("--") + option.name;
            if (value.isNull() || (value == blank && !blank.isNull())) {
                continue;
            }
            if (value.isEmpty() && (option.value.form.isEmpty() || option.value.optional)) {
                words << name;
            } else if (value.startsWith("--")) {
                words << name + '=' + value;
            } else {
                words << name << value;
            }
        }
        for (std::size_t i = 0; options[group].operations != nullptr && i < options[group].operations->size(); ++i) {
            words << (*options[group].operations)[i].asOption();
        }
    }
    return words;
}

std::vector<double> parseNumbers(const QString& text, double low, double high) {
    std::vector<double> numbers;
    for (const QString& part : text.split(',')) {
        const std::optional<double> number = parseNumber(part);
        if (!(number >= low && number <= high)) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

QString writeNumbers(const std::vector<double>& numbers) {
    QStringList parts;
    std::ranges::transform(numbers, std::back_inserter(parts), writeNumber);
    return parts.join(',');
}

namespace parameter {

Parameter textIfGiven(std::optional<QString>& value, const QString& form) {
    return ifGiven(value, form, std::identity(), std::identity());
}

Parameter lengthIfGiven(std::optional<double>& value) {
    return ifGiven(value, "LENGTH", parseSize, writeLength, Text::tr("Type a length, such as 0.5mm."));
}

Parameter numberIfGiven(std::optional<double>& value, const QString& form, double low, double high) {
    const auto parse = [low, high](const QString& text) {
        const std::optional<double> number = parseNumber(text);
        return number >= low && number <= high ? number : std::nullopt;
    };
    return ifGiven(value, form, parse, writeNumber, Text::tr("Type a number from %1 to %2.").arg(low).arg(high));
}

Parameter unitIfGiven(std::optional<double>& metres) {
    QStringList symbols;
    std::ranges::transform(units, std::back_inserter(symbols), &Unit::symbol);
    const auto print = [](double length) { return std::ranges::find(units, length, &Unit::metres)->symbol; };
    return ifGiven(metres, symbols.join('|'), parseUnit, print);
}

} // namespace parameter

} // namespace lariat
