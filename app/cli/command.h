#pragma once

#include "core/io/import/load.h"
#include "core/steps/runner.h"

namespace lariat::cli {

/// One run of a command. Its options are bound to its members.
class Command {
public:
    virtual ~Command() = default;

    /// Its own, and those for reading a model.
    [[nodiscard]] Options options() { return ownOptions() + Options{readingOptions()}; }
    /// Throws `UsageError` or `Error`.
    virtual void run(Arguments arguments) = 0;

    static constexpr int newClashesStatus = 3;

    DrawPictures draw;
    int exitStatus = 0; ///< if it has done its work

protected:
    [[nodiscard]] virtual Options ownOptions() = 0;
    [[nodiscard]] OptionGroup jsonOption();
    /// Throws `UsageError` with `complaint` if there are fewer.
    static void expectFiles(const Arguments& arguments, qsizetype count, const QString& complaint);

    /// The same, for any number from `least` on.
    static void expectAtLeast(const Arguments& arguments, qsizetype least, const QString& complaint);
    /// Keeps the files from being replaced, but for documents, which may be saved over themselves.
    void protect(const QStringList& paths);
    /// Throws the `Error` that writing would end in, so that a slip costs no import.
    void checkOutput(const WritingStep& step, bool isFolder = false) const;
    /// The same, with what is known to go beside the file.
    void checkOutput(const ExportStep& step) const;
    /// The files as one scene. Prints its warnings, each after `prefix`, and protects all that it was read from.
    [[nodiscard]] Contents read(const QStringList& paths, const QString& prefix = {});
    /// The same, with a scene for each.
    [[nodiscard]] std::vector<Contents> readEach(const QStringList& paths, const QString& prefix = {});
    /// Shows its progress, writes the outputs of its steps, and prints their remarks, each after `prefix`.
    void work(const QString& label, const std::function<void(StepContext&)>& steps, const QString& prefix = {});

    Inputs inputs;
    bool json = false;
    bool overwrite = false; ///< whatever a step says

private:
    [[nodiscard]] OptionGroup readingOptions();
    void checkReadingOptions(const QStringList& paths) const;
    void reload(Contents& contents, const QString& prefix);

    ImportOptions reading_;
    std::optional<Quality> quality_;
    std::optional<QString> encoding_;
    bool reloads_ = false;
    OutputGuard guard_;
};

/// A row of the table of commands, from which the help, the man page and the reference are made.
struct CommandKind {
    const char* name;
    const char* arguments;
    QString help;
    std::unique_ptr<Command> (*make)();
};

[[nodiscard]] std::vector<CommandKind> commandKinds();

std::unique_ptr<Command> makeInfo();
std::unique_ptr<Command> makeSelect();
std::unique_ptr<Command> makeConvert();
std::unique_ptr<Command> makeClashes();
std::unique_ptr<Command> makeRun();
std::unique_ptr<Command> makeCompare();
std::unique_ptr<Command> makePicture();

// All of these are made from the tables of commands, steps, options and operations.

/// The list of commands.
[[nodiscard]] QString overviewHelp();
[[nodiscard]] QString commandHelp(const CommandKind& command);

/// docs/reference/options.md.
[[nodiscard]] QString markdownReference();
[[nodiscard]] QString manPage();

} // namespace lariat::cli
