#pragma once

#include "core/math/affine.h"

namespace lariat::bench {

inline const Vec2 viewport(1920, 1080);

// Each prints one table.
void marqueeRows();
void queryRows();
void rayRows();
/// With a table for the model that LARIAT_BUILDING names, if it is set.
void pairRows();
void largeMeshRows();
void faceRows();
void fileRows();
void ifcRows();
void documentRows();
void revisionRows();
void growthRows();
void awkwardRows();

} // namespace lariat::bench
