#pragma once

#include "core/steps/runner.h"
#include "tests/support/scratch.h"

namespace lariat::test {

/// A folder, and a scene on which steps are taken. `runner` must be set before the first.
class Workbench : public Scratch {
public:
    Workbench() {
        context.deliver = [this](const Output& output) { notes += writeOutput(output, progress); };
    }

    [[nodiscard]] const Scene& scene() const { return runner->scene(); }

    /// Steps of a recipe, with "; " between. @ stands for the folder.
    void run(const QString& steps) {
        for (QString step : steps.split("; ", Qt::SkipEmptyParts)) {
            runner->run(Step::parse(step.replace("@", path(".") + '/')));
        }
    }

    Progress progress;
    StepContext context{progress};
    std::optional<Runner> runner;
    QStringList notes; ///< on the files that were written
};

} // namespace lariat::test
