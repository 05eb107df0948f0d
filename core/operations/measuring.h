#pragma once

#include "core/operations/operation.h"

namespace lariat {

namespace op {

/// A distance, an angle or a diameter.
struct Measure {
    Measurement::Kind kind = Measurement::Distance;
    QString points{}; ///< words of the form X,Y,Z, each perhaps with @ and the address of the object that it follows

    /// The operation that adds `measurement`, of any kind, to `scene`.
    [[nodiscard]] static Operation of(const Scene& scene, const Measurement& measurement);

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct MeasureGap {
    QString from; ///< an object's address
    QString to;

    [[nodiscard]] Parameters parameters() {
        return {parameter::text(from, {}, "ADDRESS"), parameter::text(to, {}, "ADDRESS")};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveMeasurements {
    enum Which { All, Last };
    Which which = All;

    [[nodiscard]] Parameters parameters() { return {parameter::choice(which, {}, "all|last").orLeftOut()}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
