#include "app/editor/looks.h"

namespace lariat {

Look lookOf(Editor& editor, double pixelRatio) {
    const Settings& settings = editor.settings();
    return {editor.stage().view(),
            pixelRatio,
            settings.shading,
            editor.stage().section(),
            settings.level == Level::Face,
            {settings.backdrop, settings.edges, settings.occlusion}};
}

NodeSet ghostsOf(Editor& editor) {
    const NodeSet& ofLens = editor.feedback().appearance().ghosted;
    if (!editor.settings().ghostsOthers || !ofLens.empty()) {
        return ofLens;
    }
    const NodeSet chosen = editor.selection() | editor.faces().objects();
    return chosen.empty() ? NodeSet() : editor.scene().objects() - chosen;
}

Appearance appearanceOf(Editor& editor) {
    Appearance appearance = editor.feedback().appearance();
    appearance.ghosted = ghostsOf(editor);
    return appearance;
}

bool picksCaps(Editor& editor) {
    return editor.stage().section() && hasCaps(editor.settings().shading);
}

} // namespace lariat
