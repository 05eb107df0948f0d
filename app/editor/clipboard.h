#pragma once

#include "app/editor/editor.h"

namespace lariat {

// The system's clipboard carries the selection in the document encoding, so it reaches other windows too.
void copySelection(Editor& editor);
void cutSelection(Editor& editor);
void paste(Editor& editor);
[[nodiscard]] bool canPaste();

} // namespace lariat
