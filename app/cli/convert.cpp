#include "app/cli/command.h"
#include "core/io/lariat/format.h"

namespace lariat::cli {

namespace {

class ConvertCommand : public Command {
public:
    void run(Arguments arguments) override {
        arguments.allowOneOf({"scope", "skip-hidden"});
        expectAtLeast(arguments, folder_ ? 1 : 2, Text::tr("convert needs an input and an output file."));
        step_.each = folder_.has_value();
        step_.file = folder_ ? *folder_ : arguments.files.takeLast();
        step_.scope = wholeScene_.value_or(!step_.each && isDocumentPath(step_.file)) ? Scope::Scene : Scope::Shown;
        step_.checkFile(arguments);
        step_.shareMeshesWithin(shapeTolerance_);
        protect(arguments.files);
        checkOutput(step_);

        const Contents contents = read(arguments.files);
        work(Text::tr("Writing"), [&](StepContext& context) { context.deliver(step_.output(contents, context)); });
    }

private:
    Options ownOptions() override {
        using namespace parameter;
        const OptionGroup own{
            Text::tr("What to convert"),
            {{"scope", choiceIfGiven(wholeScene_, "shown|scene"),
              Text::tr("With scene, what is hidden goes along. That is the default for a document alone")},
             {"skip-hidden", flag(wholeScene_, std::optional(false)), Text::tr("The same as --scope shown")},
             {"export-each", textIfGiven(folder_, "FOLDER"), Text::tr("One file for each object, in place of OUT")},
             {"shape-tolerance", lengthIfGiven(shapeTolerance_), Text::tr("The LENGTH of --share-meshes")}}};
        return Options{own} + step_.fileOptions();
    }

    ExportStep step_;
    std::optional<QString> folder_;
    std::optional<bool> wholeScene_;
    std::optional<double> shapeTolerance_;
};

} // namespace

std::unique_ptr<Command> makeConvert() {
    return std::make_unique<ConvertCommand>();
}

} // namespace lariat::cli
