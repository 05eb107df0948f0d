#pragma once

#include "app/editor/editor.h"

namespace lariat {

// How the editor's state is to be drawn, for the canvas, for pictures, and for the tools that point at what is drawn.

[[nodiscard]] Look lookOf(Editor& editor, double pixelRatio);
/// That of the override in use. Unless it has ghosts of its own, the unselected are ghosts if the user wants that.
[[nodiscard]] Appearance appearanceOf(Editor& editor);
[[nodiscard]] NodeSet ghostsOf(Editor& editor);
/// Whether clicks and marquees meet caps, which they do in the shadings that have them, drawn yet or not.
[[nodiscard]] bool picksCaps(Editor& editor);

} // namespace lariat
