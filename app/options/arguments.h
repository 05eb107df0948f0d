#pragma once

#include "core/base/error.h"
#include "core/operations/words.h"

#include <QMap>
#include <QStringList>

#include <span>

namespace lariat::cli {

/// A command line that makes no sense, whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Options that belong together, and the commands that take them.
enum class Topic { Import, Output, Region, Cut, Camera, Picture, Filter, Table, Operation, Export, Clash, Recipe };

struct Option {
    Topic topic;
    const char* name;
    QString value; ///< what follows it: empty for a switch, in brackets if it may be left out
    QString help;
    const char* onlyFor = nullptr; ///< one of the commands that take its topic
};

[[nodiscard]] std::span<const Option> allOptions();
[[nodiscard]] bool takes(const QString& command, const Option& option);
[[nodiscard]] QString helpText();

/// A command with its files and options. Whatever is wrong with them throws `UsageError`.
class Arguments {
public:
    /// `words` starts with the command.
    explicit Arguments(const QStringList& words);

    [[nodiscard]] const QString& command() const { return command_; }
    [[nodiscard]] const QStringList& files() const { return files_; }
    [[nodiscard]] bool has(const QString& name) const { return values_.contains(name); }
    [[nodiscard]] bool has(Topic topic) const;
    /// Empty if the option is not there.
    [[nodiscard]] QString value(const QString& name) const { return values_.value(name); }

    /// The option's value as `parse` reads it, or nothing if it is not there.
    template <class Parse>
    [[nodiscard]] auto read(const QString& name, const Parse& parse) const -> decltype(parse(name)) {
        if (!has(name)) {
            return std::nullopt;
        }
        const auto result = parse(value(name));
        if (!result) {
            reject(name);
        }
        return result;
    }
    /// The place of the option's value among the choices that its help lists.
    [[nodiscard]] std::optional<int> choice(const QString& name) const;
    [[noreturn]] void reject(const QString& name) const;

private:
    QString command_;
    QStringList files_;
    QMap<QString, QString> values_;
};

/// `--up` with a direction is the camera's, and is kept under this name. With an axis it is the model's.
inline constexpr const char* cameraUpOption = "camera-up";

/// The steps of a recipe that take options, as commands.
inline constexpr const char* selectStep = "a select step";
inline constexpr const char* exportStep = "an export step";
inline constexpr const char* pictureStep = "a picture step";
inline constexpr const char* tableStep = "a table step";

/// " --name word" for the choice at `place`, or nothing for the first, which is the default.
[[nodiscard]] QString choiceFlag(const char* name, qsizetype place);
template <class Choice>
    requires std::is_enum_v<Choice>
[[nodiscard]] QString choiceFlag(const char* name, Choice choice) {
    return choiceFlag(name, static_cast<qsizetype>(choice));
}

} // namespace lariat::cli
