#include "app/cli/command.h"

namespace lariat::cli {

namespace {

class PictureCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectFiles(arguments, 2, Text::tr("picture needs an input and an output file."));
        const QString input = arguments.files.takeFirst();
        step_.check(arguments);
        protect(input);
        checkOutput(step_);

        const Contents contents = read(input);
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
