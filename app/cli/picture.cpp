#include "app/cli/command.h"

namespace lariat::cli {

namespace {

class PictureCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectAtLeast(arguments, 2, Text::tr("picture needs an input and an output file."));
        const QStringList paths = arguments.files.first(arguments.files.size() - 1);
        arguments.files.remove(0, paths.size());
        step_.check(arguments);
        protect(paths);
        checkOutput(step_);

        const Contents contents = read(paths);
        work(Text::tr("Drawing"),
             [&](StepContext& context) { Runner(contents, context, Runner::Interactive).run(step_); });
    }

private:
    Options ownOptions() override { return step_.options(); }

    PictureStep step_;
};

} // namespace

std::unique_ptr<Command> makePicture() {
    return std::make_unique<PictureCommand>();
}

} // namespace lariat::cli
