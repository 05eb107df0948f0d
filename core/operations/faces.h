#pragma once

#include "core/operations/operation.h"

namespace lariat::op {

/// The selected faces, or else all faces of the objects.
[[nodiscard]] FaceSet facesOf(const Subject& subject);

struct GrowFaces {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct ShrinkFaces {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct FloodToCrease {
    double degrees = 30;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct FloodOverPlane {
    double degrees = 1;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SelectInCopies {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectObjects {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Crop {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Separate {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Flip {
    [[nodiscard]] static Edit run(const Subject& subject);
};

} // namespace lariat::op
