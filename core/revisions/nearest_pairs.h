#pragma once

#include "core/base/progress.h"
#include "core/math/affine.h"

#include <functional>
#include <span>

namespace lariat {

/// Pairs points of `from` with points of `to`, the nearest pairs first. `offer(i, j)` says whether it takes one.
/// So that the time stays within n log n, a point gets only a few offers, and where very many are about equally far, a
/// near one has to do.
void pairNearest(std::span<const Vec3> from, std::span<const Vec3> to,
                 const std::function<bool(std::size_t, std::size_t)>& offer, Progress& progress);

} // namespace lariat
