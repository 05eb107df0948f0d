#pragma once

#include <QByteArray>

namespace lariat::test {

/// A .gltf file with one of everything that moves or shines. Its default scene, the second of two, is
///
///     Rig(Hinge(Door(Lamp)) Flag)  Hero(Hips(Arm(Sword)) Body)  Eye  Spawn  Crate  Packed(?)
///
/// The clip "Open" turns Hinge, morphs Flag and slides Crate, which takes longest. "Wave" moves the bones Hips and Arm,
/// which bend Body, and Packed. Door has the variants "oak" and "steel", and further attributes.
[[nodiscard]] QByteArray stageGltf();

} // namespace lariat::test
