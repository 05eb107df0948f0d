#pragma once

#include "app/features/clashes/clash_list.h"
#include "render/appearance.h"

namespace lariat {

/// The focus's object in one colour and the others in another, with the places marked and the rest ghosted. One that
/// might hide its partner wholly is a ghost too, in its colour.
[[nodiscard]] Appearance appearanceOf(const ClashList::Focus& focus, const Scene& scene);

/// What to frame: both sides whole, unless one is so much the larger that the other would be lost to sight.
[[nodiscard]] Box boxToFrame(const ClashList::Focus& focus, const Scene& scene);
/// The places, and a little around them.
[[nodiscard]] Box boxOfPlaces(const ClashList::Focus& focus, const Scene& scene);

} // namespace lariat
