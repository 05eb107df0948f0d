#pragma once

#include "app/proximity/clash_list.h"
#include "render/appearance.h"

namespace lariat {

/// The focus's object in one colour and the others in another, with the places marked and the rest ghosted.
[[nodiscard]] Appearance appearanceOf(const ClashList::Focus& focus, const Scene& scene);

/// What to frame: both sides whole, unless one is so much the larger that the other would be lost to sight.
[[nodiscard]] Box boxToFrame(const ClashList::Focus& focus, const Scene& scene);

} // namespace lariat
