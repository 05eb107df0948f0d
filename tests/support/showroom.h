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

/// The showroom, with all that is only carried along for glTF: on its sign are tangents, an extension, WebP and KTX2,
/// and extras in every place.
[[nodiscard]] SceneData dressedShowroom();

/// Two pixels: (200, 100, 50, 255) and (10, 20, 30, 64).
[[nodiscard]] QByteArray webpFile();

} // namespace lariat::test
