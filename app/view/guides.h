#pragma once

#include "app/editor/editor.h"
#include "render/frame.h"

namespace lariat {

/// The grid, the section box, the last marquee's volume, and the shapes that objects are tested by, as the settings
/// ask.
[[nodiscard]] Guides guidesFor(Editor& editor);

} // namespace lariat
