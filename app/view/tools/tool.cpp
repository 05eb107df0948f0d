#include "app/view/tools/tool.h"

#include "app/editor/looks.h"
#include "app/view/gestures/camera_drag.h"

namespace lariat {

std::unique_ptr<Gesture> Tool::navigate(const Vec2& start) {
    return std::make_unique<CameraDrag>(editor_, start);
}

Snapper snapperFor(Editor& editor, const NodeSet& nodes) {
    const Shading shading = editor.settings().shading;
    const bool seeThrough = shading == Shading::XRay || shading == Shading::Wireframe;
    return {editor.viewState().index(), (nodes & editor.scene().shown()) - editor.highlights().appearance().ghosted,
            seeThrough ? Snapper::Sight::SeeThrough : Snapper::Sight::Covered};
}

bool isSectionDrawing(const ViewState& viewState) {
    const std::optional<Section>& section = viewState.section();
    return section && viewState.camera().orthographic() &&
           maxComponent(magnitudes(viewState.view().axes()[2] * section->place().linear)) > 1 - 1e-6;
}

PointQuery snapQuery(Editor& editor, const Vec2& pixel, double tolerance) {
    const ViewState& viewState = editor.viewState();
    // In a plan, the corners of a cut wall lie under its cap's, and are what the user means.
    const bool capsCover = picksCaps(editor) && !isSectionDrawing(viewState);
    return {viewState.view(), pixel, tolerance, viewState.section(), capsCover};
}

double gridStepAt(Editor& editor, const Vec3& point) {
    if (editor.settings().gridStep > 0) {
        return editor.settings().gridStep;
    }
    const View view = editor.viewState().view();
    const double unit = editor.viewState().unit().metres;
    return unit * std::pow(10.0, std::ceil(std::log10(5 * view.pixelSize(view.depth(point)) / unit)));
}

QString nameOf(Snap::Kind kind) {
    return std::array{Text::tr("Vertex"), Text::tr("Midpoint"), Text::tr("Centre"), Text::tr("Edge"), Text::tr("Face")}
        .at(kind);
}

} // namespace lariat
