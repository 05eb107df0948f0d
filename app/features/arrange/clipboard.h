#pragma once

#include "app/editor/editor.h"

namespace lariat {

// The system's clipboard carries the selection in the document encoding, so it reaches other windows too.
void copySelection(Editor& editor);
void cutSelection(Editor& editor);
/// Nothing else asks what the clipboard holds: on X11 the answer can take five seconds, if its owner is suspended.
void paste(Editor& editor);

} // namespace lariat
