#include "app/cli/command.h"
#include "app/cli/terminal.h"

#include <QFileInfo>

namespace lariat::cli {

namespace {

QString nameOfInput(const QString& path) {
    return QFileInfo(path).completeBaseName();
}

class RunCommand : public Command {
public:
    void run(Arguments arguments) override {
        if (arguments.files.size() < 2) {
            throw UsageError(Text::tr("run needs a recipe, and one or more files to run it on."));
        }
        const Recipe recipe = Recipe::read(arguments.files.front());
        if (!recipe.writes()) {
            warn({Text::tr("The recipe has no step that writes, so its work is not kept.")});
        }
        const QStringList paths = arguments.files.mid(1);
        protect(arguments.files);
        if (!overwrite) {
            requireNewFiles(recipe, together_ ? paths.first(1) : paths);
        }
        if (together_) {
            runOn(paths, recipe, paths.mid(1));
            return;
        }
        QStringList failed;
        for (const QString& path : paths) {
            try {
                runOn({path}, recipe, paths);
            } catch (const std::exception& failure) {
                if (paths.size() == 1) {
                    throw;
                }
                tell(messageOf(failure));
                failed.append(path);
            }
        }
        if (!failed.empty()) {
            throw Error(Text::tr("The recipe failed on %1 of %2 files: %3")
                            .arg(QString::number(failed.size()), QString::number(paths.size()), failed.join(", ")));
        }
    }

private:
    Options ownOptions() override {
        return {
            {Text::tr("Running"),
             {{"into", parameter::text(folder_, {}, "FOLDER"),
               Text::tr("The only folder in which it writes; the current one if not given")},
              {"together", parameter::flag(together_), Text::tr("Takes the steps once, on all the files as one scene")},
              {"overwrite", parameter::flag(overwrite), WritingStep().overwriteOption().help}}}};
    }

    /// An input is passed over, since no option would help there, and only the file that meets it fails.
    void requireNewFiles(const Recipe& recipe, const QStringList& paths) const {
        QStringList files;
        for (const QString& path : paths) {
            files += recipe.newFiles(nameOfInput(path), folder_);
        }
        files.removeDuplicates();
        files.removeIf([&](const QString& file) { return inputs.contains(file); });
        OutputGuard::requireAbsent(files);
    }

    /// The first of `files` gives its name. `others` may not be replaced, but for that one.
    void runOn(const QStringList& files, const Recipe& recipe, QStringList others) {
        const QString& path = files.front();
        const Contents contents = read(files, files.size() == 1 ? path + ": " : QString());
        others.removeAll(path);
        const auto steps = [&](StepContext& context) {
            context.inputs.add(others); // documents too
            Runner runner(contents, context);
            recipe.run(runner, nameOfInput(path), folder_);
        };
        try {
            work(Text::tr("Working"), steps, path + ": ");
        } catch (const std::exception& failure) {
            throw Error(path + ": " + messageOf(failure));
        }
    }

    QString folder_ = ".";
    bool together_ = false;
};

} // namespace

std::unique_ptr<Command> makeRun() {
    return std::make_unique<RunCommand>();
}

} // namespace lariat::cli
