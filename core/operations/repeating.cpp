#include "core/operations/repeating.h"

#include "core/base/error.h"
#include "core/edit/difference.h"
#include "core/edit/document.h"
#include "core/operations/arranging.h"
#include "core/operations/words.h"

namespace lariat {
namespace {

Operation operationOf(QStringView step) {
    const OperationKind& kind = *operationNamed(takeWord(step));
    return {kind, step};
}

} // namespace

QStringList stepsToRepeat(const History& history) {
    constexpr qsizetype longest = 50;
    std::size_t last = history.done();
    while (last > 0 && history[last - 1].patch.empty()) {
        --last;
    }
    QStringList steps;
    for (std::size_t i = last; i > 0 && !history[i - 1].again.isEmpty() && steps.size() < longest; --i) {
        steps = history[i - 1].again.split('\n') + steps;
        if (steps.front() == Operation(op::Duplicate()).words()) {
            return steps;
        }
    }
    return steps.empty() ? steps : history[last - 1].again.split('\n');
}

Edit repeat(const QStringList& steps, const Subject& subject) {
    if (steps.size() == 1) {
        return operationOf(steps.front()).run(subject);
    }
    Document trial(subject.index, subject.nodes, 0);
    for (const QString& step : steps) {
        trial.apply(operationOf(step).run({trial.index(), trial.selection(), subject.progress}));
    }
    Edit edit = editBetween(subject.scene(), trial.scene(), Text::tr("Repeat"));
    edit.selection = trial.selection();
    edit.subject = subject.nodes;
    edit.words = edit.again = steps.join('\n');
    return edit;
}

} // namespace lariat
