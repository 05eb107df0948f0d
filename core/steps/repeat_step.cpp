#include "core/steps/repeat_step.h"

#include "core/operations/structure.h"
#include "core/steps/runner.h"

namespace lariat {

RepeatStep RepeatStep::after(const History& history) {
    constexpr std::size_t longest = 50;
    std::size_t last = history.done();
    while (last > 0 && history[last - 1].patch.empty()) {
        --last;
    }
    std::vector<Operation> all;
    for (std::size_t i = last; i > 0 && history[i - 1].again && all.size() < longest; --i) {
        const std::vector<Operation>& earlier = history[i - 1].again->as<RepeatStep>()->operations;
        all.insert(all.begin(), earlier.begin(), earlier.end());
        if (all.front().as<op::Duplicate>() != nullptr) {
            return {all};
        }
    }
    return all.empty() ? RepeatStep() : *history[last - 1].again->as<RepeatStep>();
}

QString RepeatStep::text() const {
    QStringList lines;
    std::ranges::transform(operations, std::back_inserter(lines), &Operation::words);
    return lines.join('\n');
}

Edit RepeatStep::run(Runner& runner) const {
    if (operations.size() == 1) {
        return OperationStep{operations.front()}.run(runner);
    }
    Runner trial = runner.branch(Runner::Interactive);
    for (const Operation& operation : operations) {
        trial.run(OperationStep{operation});
    }
    Edit edit = runner.editTo(trial, Text::tr("Repeat"));
    edit.subject = runner.selection();
    edit.step = edit.again = std::make_shared<const Step>(*this);
    return edit;
}

} // namespace lariat
