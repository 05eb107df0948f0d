#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/ifc/shapes/pieces.h"

namespace lariat::ifc {

/// Takes `cutters` out of each piece. A cutter that fails is passed over, with a remark.
void cutOut(Pieces& pieces, const Pieces& cutters, ShapeContext& shaping);

/// Calls `read`, which gives cutters. If it throws `Error` there are none, and a remark says why.
template <class Read>
Pieces cuttersOrNone(ShapeContext& shaping, const Read& read) {
    try {
        return read();
    } catch (const ShapeContext::TooLarge&) {
        throw;
    } catch (const Error& error) {
        shaping.remark(leftUncut(error));
        return {};
    }
}

/// An IfcBooleanResult or an IfcBooleanClippingResult.
[[nodiscard]] Pieces booleanResult(const Entity& item, ShapeContext& shaping);

} // namespace lariat::ifc
