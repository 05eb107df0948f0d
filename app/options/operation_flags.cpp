#include "app/options/operation_flags.h"

#include "core/edit/document.h"
#include "core/operations/reshaping.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"

namespace lariat::cli {
namespace {

Operation readFlag(const Arguments& arguments, const OperationKind& kind) {
    const QString value = arguments.value(kind.word);
    if (value.isEmpty() && kind.blank.type() == typeid(op::ShareMeshes)) {
        return op::ShareMeshes{arguments.read("shape-tolerance", parseSize)};
    }
    std::any blank = kind.blank;
    try {
        // The shell has taken the quotes from a lone value already.
        const bool lone = kind.parameters(blank).size() == 1 && !value.isEmpty();
        return lone ? Operation(kind, QStringList{value}) : Operation(kind, QStringView(value));
    } catch (const Error& failure) {
        throw UsageError(Text::tr("In --%1: %2").arg(kind.word, messageOf(failure)));
    }
}

} // namespace

OperationFlags::OperationFlags(const Arguments& arguments) {
    for (const OperationKind& kind : operationKinds()) {
        if (arguments.has(kind.word)) {
            operations_.push_back(readFlag(arguments, kind));
        }
    }
}

Contents OperationFlags::apply(const Contents& contents, Progress& progress, QStringList& reports) const {
    if (operations_.empty()) {
        return contents;
    }
    const Scene first(contents.scene);
    Document document(SceneIndex(first), withDescendants(first, contents.selection), 0);
    bool onSelection = false;
    for (const Operation& operation : operations_) {
        const OperationKind& kind = operation.kind();
        const NodeSet& nodes = onSelection ? document.selection() : document.scene().nodes();
        if (onSelection && nodes.empty() && kind.needs != OperationKind::Nothing) {
            throw Error(Text::tr("Nothing is selected for --%1, so nothing was written.").arg(kind.word));
        }
        Edit edit = operation.run({document.index(), nodes, progress, document.faces()});
        reports.append(kind.effect == OperationKind::Reshapes ? reportWeight(document.scene(), edit) : edit.report);
        document.apply(std::move(edit));
        onSelection = onSelection || kind.effect == OperationKind::Selects;
    }
    reports.removeAll(QString());
    return contentsOf(document.scene(), document.selection(), contents.view);
}

} // namespace lariat::cli
