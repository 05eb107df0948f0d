#pragma once

#include "core/operations/operation.h"

namespace lariat {

enum class Falling { Together, Each };

namespace op {

/// Lowers the topmost of `nodes` until they touch a shown object, or stands them on the ground if none is below.
/// Those that fall on their own do so from the lowest up, and may land on each other.
struct Land {
    Falling falling = Falling::Together;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(falling, {}, "together|each").orLeftOut()}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
