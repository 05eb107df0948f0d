#pragma once

#include "core/math/camera.h"
#include "core/math/section.h"
#include "core/spatial/region/region.h"

namespace lariat {

// docs/reference/selection.md gives the meaning of each value.
enum class Mode { Frustum, Projected, Visible };
enum class Rule { Touch, Enclose };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow" // GCC takes these scoped names to hide the types Box and Sphere
enum class TestShape { Triangles, Box, Sphere };
#pragma GCC diagnostic pop
enum class Anchor { Centre, Origin };
enum class Level { Object, Model, Face, Assembly };

struct SelectOptions {
    Mode mode = Mode::Frustum;
    Rule rule = Rule::Touch;
    TestShape test = TestShape::Triangles;
    Anchor anchor = Anchor::Centre;
    Level level = Level::Object;
    std::optional<Section> section{}; ///< a world box that cuts every shape first
    bool caps = false;                ///< the caps that it leaves on solids count as their triangles do
    bool markers = true;              ///< they count by their points, in every mode
    std::uint32_t inside = ~0U;       ///< a group that has been stepped into, whose children are the assemblies
};

struct RegionQuery {
    View view;
    Region region;
    SelectOptions options{};
};

struct PointQuery {
    View view;
    Vec2 point;
    double tolerance = 0; ///< in pixels
    std::optional<Section> section{};
    bool caps = false;
};

} // namespace lariat
