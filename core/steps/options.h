#pragma once

// Options are bound to the members that hold them, so one list serves for parsing, printing and the help.
#include "core/operations/parameter.h"

#include <QStringList>

namespace lariat {

struct OperationStep;

/// Words that make no sense, whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

/// `--name VALUE`. A switch has an empty form. While an option is not given, its value writes a null string.
struct Option {
    const char* name;
    Parameter value;
    QString help;
    bool repeats = false;
};

struct OptionGroup {
    QString heading;
    std::vector<Option> options{};
    /// If there is one, each operation is an option too, and joins this list in the order typed.
    std::vector<OperationStep>* operations = nullptr;
};

/// Several may have one name. Each of them then takes the value if it suits, and one must.
using Options = std::vector<OptionGroup>;

[[nodiscard]] Options operator+(Options first, const Options& second);

/// What is left of some words once their options are read.
struct Arguments {
    QStringList files;
    QStringList given; ///< the names of the options

    [[nodiscard]] bool has(const char* name) const { return given.contains(QLatin1String(name)); }
    [[nodiscard]] bool hasAny(const Options& options) const;

    // Each throws `UsageError` if it does not hold.
    void allowOneOf(std::initializer_list<const char*> names) const;
    void allowFiles(qsizetype most) const;
};

/// Gives the options their values. `owner` names the command or step in the `UsageError` for one that is unknown.
Arguments readOptions(const Options& options, QStringList words, const QString& owner);
/// The words for the options that differ from `usual`, which are the same ones bound to a blank value.
[[nodiscard]] QStringList writeOptions(const Options& options, const Options& usual);

/// Numbers with commas between, each from `low` to `high`. Empty if one is not.
[[nodiscard]] std::vector<double> parseNumbers(const QString& text, double low, double high);
[[nodiscard]] QString writeNumbers(const std::vector<double>& numbers);

namespace parameter {

/// A switch that gives `value` the value `given`.
template <class T>
[[nodiscard]] Parameter flag(T& value, T given) {
    const auto read = [&value, given](const QString&) {
        value = given;
        return true;
    };
    return {{}, {}, {}, read, [&value, given] { return value == given ? QString("") : QString(); }};
}

[[nodiscard]] inline Parameter flag(bool& value) {
    return flag(value, true);
}

/// A value that is there only if its option is given. `parse` gives nothing for text that does not suit.
template <class T, class Parse, class Print>
[[nodiscard]] Parameter ifGiven(std::optional<T>& value, const QString& form, Parse parse, Print print,
                                const QString& expected = {}) {
    const auto read = [&value, parse](const QString& text) {
        const std::optional<T> parsed = parse(text);
        value = parsed ? parsed : value;
        return parsed.has_value();
    };
    return {{}, form, expected, read, [&value, print] { return value ? QString(print(*value)) : QString(); }};
}

/// `form` has a word for each value of `Choice`, in their order, with | between.
template <class Choice>
[[nodiscard]] Parameter choiceIfGiven(std::optional<Choice>& value, const QString& form) {
    Parameter result = choice(
        {}, form, [&value] { return static_cast<int>(*value); },
        [&value](int place) { value = static_cast<Choice>(place); });
    result.write = [&value, word = result.write] { return value ? word() : QString(); };
    return result;
}

[[nodiscard]] Parameter textIfGiven(std::optional<QString>& value, const QString& form);
/// Not negative.
[[nodiscard]] Parameter lengthIfGiven(std::optional<double>& value);
[[nodiscard]] Parameter numberIfGiven(std::optional<double>& value, const QString& form, double low, double high);
/// By its symbol, as its length in metres.
[[nodiscard]] Parameter unitIfGiven(std::optional<double>& metres);

} // namespace parameter

} // namespace lariat
