#include "app/editor/looks.h"

namespace lariat {

Look lookOf(Editor& editor, double pixelRatio) {
    const Settings& settings = editor.settings();
    return {editor.viewState().view(),
            pixelRatio,
            settings.shading,
            editor.viewState().section(),
            settings.level == Level::Face,
            {settings.backdrop, settings.edges, settings.occlusion}};
}

NodeSet ghostsOf(Editor& editor) {
    const NodeSet& overridden = editor.highlights().appearance().ghosted;
    if (!editor.settings().ghostsOthers || !overridden.empty()) {
        return overridden;
    }
    const NodeSet chosen = editor.selection() | editor.faces().objects();
    return chosen.empty() ? NodeSet() : editor.scene().objects() - chosen;
}

Appearance appearanceOf(Editor& editor) {
    Appearance appearance = editor.highlights().appearance();
    appearance.ghosted = ghostsOf(editor);
    return appearance;
}

bool picksCaps(Editor& editor) {
    return editor.viewState().section() && hasCaps(editor.settings().shading);
}

} // namespace lariat
