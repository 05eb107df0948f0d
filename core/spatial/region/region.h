#pragma once

#include "core/math/box.h"

#include <variant>
#include <vector>

namespace lariat {

/// Two opposite corners, in any order. A side shorter than a pixel grows to one about its middle.
struct Rectangle {
    Vec2 from;
    Vec2 to;
};

/// Closes itself, may cross itself, and is filled by non-zero winding.
struct Polygon {
    std::vector<Vec2> points;
};

/// All that a circle sweeps along a path. With one point it is that circle.
struct Stroke {
    std::vector<Vec2> path;
    double radius;
};

/// A part of the screen, in logical pixels.
using Region = std::variant<Rectangle, Polygon, Stroke>;

using Loop = std::vector<Vec2>;

/// The part of `region` that lies on `screen`, as loops to be filled by non-zero winding. Arcs are true to 0.02 pixels.
[[nodiscard]] std::vector<Loop> boundaryOf(const Region& region, const Rect& screen);

} // namespace lariat
