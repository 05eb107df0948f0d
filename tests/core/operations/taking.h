#pragma once

#include "core/document/document.h"
#include "core/operations/operation.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"

namespace lariat::test {

/// Takes a recipe's step on `nodes` and all in them, locked or not, and returns its report.
inline QString take(Document& document, const QString& step, const NodeSet& nodes = {}) {
    QStringView words(step);
    const OperationKind& kind = *operationNamed(takeWord(words));
    Progress progress;
    Edit edit = Operation(kind, words).run({document.index(), withDescendants(document.scene(), nodes), progress});
    QString report = edit.report;
    document.apply(std::move(edit));
    return report;
}

} // namespace lariat::test
