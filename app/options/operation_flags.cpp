#include "app/options/operation_flags.h"

#include "app/options/view_edits.h"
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
            const bool spreads =
                operations_.empty() && kind.needs == OperationKind::Faces && kind.effect == OperationKind::Selects;
            (spreads ? spreading_ : operations_).push_back(readFlag(arguments, kind));
        }
    }
    if (!spreading_.empty() && arguments.value("level") != "face") {
        throw UsageError(
            Text::tr("--%1 needs faces: use it with select and --level face.").arg(spreading_.front().kind().word));
    }
}

FaceSet OperationFlags::spread(const SceneIndex& index, FaceSet faces, Progress& progress) const {
    for (const Operation& operation : spreading_) {
        const Edit edit = operation.run({index, {}, progress, faces});
        faces = edit.faces ? *edit.faces : FaceSet::allOf(index.scene(), *edit.selection);
    }
    return faces;
}

Contents OperationFlags::apply(const Contents& contents, Progress& progress, QStringList& reports) const {
    if (operations_.empty()) {
        return contents;
    }
    const Scene first(contents.scene);
    Document document(SceneIndex(first), withDescendants(first, contents.selection), 0);
    std::optional<SavedView> view = contents.view;
    bool onSelection = false;
    for (const Operation& operation : operations_) {
        const OperationKind& kind = operation.kind();
        const NodeSet& nodes = onSelection ? document.selection() : document.scene().nodes();
        kind.requireFitting(document.faces());
        if (onSelection && nodes.empty() && document.faces().empty() && kind.needs != OperationKind::Nothing) {
            throw Error(Text::tr("Nothing is selected for --%1, so nothing was written.").arg(kind.word));
        }
        Edit edit =
            operation.run({document.index(), nodes, progress, document.faces(), view ? view->section : std::nullopt});
        followView(view, edit, document.scene());
        reports.append(kind.effect == OperationKind::Reshapes ? reportWeight(document.scene(), edit) : edit.report);
        document.apply(std::move(edit));
        onSelection = onSelection || kind.effect == OperationKind::Selects;
    }
    reports.removeAll(QString());
    return contentsOf(document.scene(), document.selection(), view);
}

} // namespace lariat::cli
