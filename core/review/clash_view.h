#pragma once

#include "core/spatial/scene_index.h"

namespace lariat {

/// Those of the two sides of a clash, as 0xRRGGBB.
inline constexpr std::array<std::uint32_t, 2> clashColours{0xe8555f, 0x3fb88a};

/// How to show some clashes.
struct ClashView {
    Camera camera{};
    std::array<NodeSet, 2> sides{};
    NodeSet faint{};    ///< those of the sides that would hide their partners
    NodeSet nearby{};   ///< the other shown objects that tell where it is
    NodeSet inTheWay{}; ///< those that would hide the clash if they were opaque
    std::vector<Vec3> places{};
};

/// Looks at the first of `clashes` from where most is seen of the line along which its objects meet, and from far
/// enough to see what they are. With several, all their places are in view. The field of view is one that BCF allows.
[[nodiscard]] ClashView viewOfClashes(const SceneIndex& index, const ClashRun& run,
                                      std::span<const std::uint32_t> clashes);

} // namespace lariat
