#include "app/view/handles.h"

#include "app/view/gestures/gizmo_drag.h"
#include "app/view/gestures/section_drag.h"

namespace lariat {

Handles::Handles(Editor& editor) : editor_(editor) {
    const auto forgetPose = [this] { pivots_.reset(); };
    connect(&editor, &Editor::changed, this, forgetPose);
    connect(&editor, &Editor::settingsChanged, this, forgetPose);
    connect(&editor.viewState(), &ViewState::standInChanged, this, forgetPose);
}

const SelectedPivots& Handles::pivots() {
    return pivots_ ? *pivots_ : pivots_.emplace(editor_.viewState().scene(), editor_.selection(), editor_.settings());
}

std::vector<Handle> Handles::all() {
    const View view = editor_.viewState().view();
    const std::optional<GizmoPose> pose = pivots().gizmoPose(view);
    std::vector<Handle> handles = pose ? gizmoHandles(editor_.settings().tool, *pose, view) : std::vector<Handle>();
    if (const auto& section = editor_.viewState().section()) {
        std::ranges::copy(sectionHandles(*section, view), std::back_inserter(handles));
    }
    return handles;
}

std::optional<Handle> Handles::at(const Vec2& pixel) {
    const std::vector<Handle> handles = all();
    const Handle* handle = handleAt(handles, pixel);
    return handle != nullptr ? std::optional(*handle) : std::nullopt;
}

std::unique_ptr<Gesture> Handles::drag(const Handle& handle, const Vec2& start) {
    if (handle.kind == Handle::Side || handle.kind == Handle::Hinge) {
        return std::make_unique<SectionDrag>(editor_, handle, start);
    }
    return editor_.jobs().busy()
               ? nullptr
               : std::make_unique<GizmoDrag>(editor_, *pivots().gizmoPose(editor_.viewState().view()), handle, start);
}

} // namespace lariat
