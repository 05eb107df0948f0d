#pragma once

#include "core/base/units.h"
#include "core/math/measurement.h"
#include "core/math/scene_frame.h"

#include <QString>

#include <span>

namespace lariat {

/// To a millimetre in metres, and to a hundredth in millimetres, where `formatLength` would round to three digits.
/// `reference` lets several lengths share the unit that suits it. `unit` takes the place of that, and is as exact.
[[nodiscard]] QString formatMeasured(double metres, std::optional<double> reference = {},
                                     const std::optional<Unit>& unit = {});

/// "2.500 m", "Gap 12.00 mm", "90.00°" or "Ø 25.40 mm".
[[nodiscard]] QString readingOf(const Measurement& measurement, const std::optional<Unit>& unit = {});

/// How far a distance or a gap reaches along the frame's X, Y and Z. Nothing for the other kinds.
[[nodiscard]] std::optional<Vec3> partsOf(const Measurement& measurement, const SceneFrame& frame = {});

/// A row for each, in degrees and in the frame's unit or metres, to paste into a spreadsheet.
[[nodiscard]] QString measurementsAsRows(std::span<const Measurement> measurements, const SceneFrame& frame = {});

} // namespace lariat
