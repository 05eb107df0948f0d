#pragma once

#include "render/frame.h"
#include "render/gl/gl.h"

// Places stay on the card while the eye moves, and keep their digits at survey coordinates, as two floats each
// (Cozzi and Ring, "3D Engine Design for Virtual Globes", 2011). The other half is eye_space.glsl.

namespace lariat {

struct SplitPoint {
    SplitPoint() = default;
    explicit SplitPoint(const Vec3& point) : high(point), low(point - roundedToFloats(point)) {}

    glm::vec3 high{0};
    glm::vec3 low{0};
};

/// `change` moves all that is drawn, and must have an inverse. `zeroToOne` says how clip space runs in depth.
inline void setEye(Program& program, const Look& look, bool zeroToOne, const Affine& change = {}) {
    const SplitPoint eye(*change.inverse() * look.view.camera().eye);
    program.set("eyeHigh", eye.high);
    program.set("eyeLow", eye.low);
    program.set("toView", glm::mat3(look.toView().linear * change.linear));
    program.set("projection", look.projection(zeroToOne));
}

} // namespace lariat
