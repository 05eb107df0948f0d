#pragma once

#include "core/base/units.h"
#include "core/math/box.h"
#include "core/math/decompose.h"

namespace lariat {

/// The axes and the unit in which the window shows and takes coordinates. The world itself is in metres with Y up.
struct SceneFrame {
    bool zUp = false;
    std::optional<Unit> unit{}; ///< without one, lengths are shown in a unit that suits them

    /// Its X, Y and Z, in the world.
    [[nodiscard]] Mat3 axes() const { return zUp ? zUpToYUp : Mat3(1.0); }
    /// Its axis that runs along this one of the world, in either direction; and the other way round.
    [[nodiscard]] int axisAlong(int axis) const { return zUp && axis != 0 ? 3 - axis : axis; }
    [[nodiscard]] Vec3 fromWorld(const Vec3& point) const { return point * axes() + 0.0; }
    [[nodiscard]] Box fromWorld(const Box& box) const {
        Box shown;
        if (!box.empty()) {
            shown.add(fromWorld(box.min));
            shown.add(fromWorld(box.max));
        }
        return shown;
    }

    bool operator==(const SceneFrame&) const = default;
};

} // namespace lariat
