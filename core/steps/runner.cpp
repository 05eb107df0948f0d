#include "core/steps/runner.h"

#include "core/operations/selection.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"

#include <QScopeGuard>

namespace lariat {

namespace {

template <class Kind>
bool isOperation(const Step& step) {
    const auto* const held = step.as<OperationStep>();
    return held != nullptr && held->actsOnSelection() && held->operation.as<Kind>() != nullptr;
}

Document documentOf(const Contents& contents) {
    const Scene scene(contents.scene);
    Document document(SceneIndex(scene), withDescendants(scene, contents.selection), 0);
    document.startWith(contents.view ? contents.view->section : std::nullopt, contents.faces);
    return document;
}

} // namespace

Contents StepContext::read(const QString& path, ImportOptions options) {
    options.allowedFolders = allowedFolders;
    Contents contents = load(path, options, progress, &questions);
    inputs.add(contents.inputs);
    for (const QString& warning : contents.warnings) {
        warn(QFileInfo(path).fileName() + ": " + warning);
    }
    return contents;
}

void StepContext::tell(const QString& text) {
    if (!text.isEmpty()) {
        remarks.push_back({text, false});
    }
}

void StepContext::warn(const QString& text) {
    if (!text.isEmpty()) {
        remarks.push_back({text, true});
    }
}

QStringList StepContext::texts(bool warnings) const {
    QStringList result;
    for (const auto& [text, warns] : remarks) {
        if (warns == warnings) {
            result << text;
        }
    }
    return result;
}

Runner::Runner(Document document, const std::optional<Camera>& camera, Mode mode, StepContext& context)
    : document_(std::move(document)), camera_(camera), context_(context), mode_(mode), everything_(mode == Batch) {}

Runner::Runner(const Contents& contents, StepContext& context, Mode mode)
    : Runner(documentOf(contents), contents.view ? std::optional(contents.view->camera) : std::nullopt, mode, context) {
}

Edit Runner::editFor(const Step& step) {
    const auto take = [&]<class Kind>(const Kind& kind) {
        if constexpr (std::derived_from<Kind, WritingStep>) {
            context_.inputs.add(sourcePaths(scene().data()));
            context_.deliver(kind.output(*this));
            return Edit(scene(), {});
        } else {
            return kind.run(*this);
        }
    };
    Edit edit = std::visit(take, step.value);
    if (!edit.step) {
        edit.step = std::make_shared<const Step>(step);
    }
    return edit;
}

void Runner::run(const Step& step, const QString& prefix) {
    const auto prefixWarnings = qScopeGuard([&, earlier = context_.remarks.size()] {
        for (StepContext::Remark& remark : std::span(context_.remarks).subspan(earlier)) {
            if (remark.warns) {
                remark.text.prepend(prefix);
            }
        }
    });
    everything_ |= selectionDeleted_ && step.readsSelection() && !step.selects();
    Edit edit = editFor(step);
    const QString report = edit.report;
    const auto* const operation = step.as<OperationStep>();
    const bool reshapes = operation != nullptr && operation->operation.kind().effect == OperationKind::Reshapes;
    const bool wasOnEverything = everything_;
    if (step.as<SelectStep>() != nullptr || isOperation<op::Select>(step)) {
        select(step, std::move(edit));
    } else {
        apply(std::move(edit));
    }
    everything_ |= wasOnEverything && reshapes; // though it selects what it has made
    if (mode_ == Batch && isOperation<op::Delete>(step)) {
        everything_ = false;
        selectionDeleted_ = true;
    }

    if (!step.selects()) {
        context_.tell(report);
        return;
    }
    if (operation != nullptr && !isOperation<op::SelectNone>(step) && selection().empty() && faces().empty()) {
        warn(Text::tr("It finds nothing."));
    }
    warn(report);
}

void Runner::select(const Step& step, Edit edit) {
    NodeSet lockedOut;
    if (!scene().locked().empty() && !edit.faces) {
        StepContext quiet{progress()};
        Runner unlocked(document_.withoutHistory(), camera_, Interactive, quiet);
        Edit unlocking = clearFlag(scene(), scene().nodes(), lockedFlag);
        unlocking.selection = selectionWithLocked();
        unlocked.apply(std::move(unlocking));
        lockedOut = unlocked.editFor(step).selection.value_or(NodeSet()) & scene().locked();
    }
    apply(std::move(edit));
    lockedOut_ = std::move(lockedOut);
}

NodeSet Runner::selectionWithLocked() const {
    const NodeSet meant = everything_ ? scene().nodes() : withDescendants(scene(), selection()) | lockedOut_;
    return selection() | (meant & scene().locked() & scene().shown());
}

void Runner::apply(Edit edit) {
    if (edit.selection || edit.faces) {
        lockedOut_ = {};
        everything_ = selectionDeleted_ = false;
    }
    if (edit.camera) {
        camera_ = withDepthRange(*edit.camera, tightBounds(scene(), scene().objects()));
    }
    document_.apply(std::move(edit));
}

Runner Runner::branch(Mode mode) const {
    return {document_.withoutHistory(), camera_, mode, context_};
}

Edit Runner::editTo(const Runner& branch, const QString& label) const {
    Edit edit = editBetween(scene(), branch.scene(), label);
    edit.selection = branch.document_.selection();
    edit.faces = branch.document_.faces();
    edit.section.emplace(branch.document_.section());
    edit.camera = branch.camera_ != camera_ ? branch.camera_ : std::nullopt;
    return edit;
}

NodeSet Runner::selection() const {
    return everything_ ? selectAll(scene()) : document_.selection();
}

std::optional<SavedView> Runner::view() const {
    if (camera_ || !document_.section()) {
        return camera_ ? std::optional(SavedView{*camera_, document_.section()}) : std::nullopt;
    }
    const Camera camera = framing(lookingFrom(Camera(), standardViews.back()), bulkBounds(scene()), 16.0 / 9);
    return SavedView{withDepthRange(camera, index().bounds()), document_.section()};
}

Contents Runner::contents() const {
    return contentsOf(scene(), document_.selection(), view(), document_.faces());
}

} // namespace lariat
