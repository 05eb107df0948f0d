#pragma once

#include "core/scene/scene_data.h"

namespace lariat::test {

/// A small scene with one of everything that a file can hold:
///
///     Room        a turned group, with properties
///       Bolt      a box
///       Bolt      the same mesh, mirrored and locked
///       Schild ä  a quad with every attribute, and a masked material with every texture
///       Wire      a triangle, a line and a point; hidden
///       Shelf     a sheared group
///         Crate   the bolt's geometry, in glass
///       Spare     an empty group
[[nodiscard]] SceneData showroom();

} // namespace lariat::test
