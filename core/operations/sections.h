#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// With a little room, so that faces on its sides are not cut. It is turned by `turn`. Nothing if there is no object.
[[nodiscard]] std::optional<Section> sectionAround(const Scene& scene, const NodeSet& nodes,
                                                   const Vec3& turn = Vec3(0.0));

/// Around the shown objects, less all that lies in front of the plane through `point` that faces along `normal`.
[[nodiscard]] std::optional<Section> sectionBehind(const Scene& scene, const Vec3& point, const Vec3& normal);

/// The storeys of buildings that have something in them, from the lowest up.
[[nodiscard]] std::vector<NodeId> storeysOf(const Scene& scene);

/// Around the shown objects, from under the floor of `storey` to `height` above it. That may be any group.
/// Throws `Error` if it is empty.
[[nodiscard]] Section sectionAtStorey(const Scene& scene, NodeId storey, double height);

namespace op {

struct SetSection {
    Section section{Box::around(Vec3(0.0), Vec3(1.0))};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SectionAtStorey {
    QString storey;      ///< its name or its address
    double height = 1.2; ///< of the cut, over the storey's floor

    [[nodiscard]] Parameters parameters() {
        return {parameter::text(storey, {}, "STOREY"), parameter::length(height, Text::tr("Cut at")).orLeftOut()};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct EndSection {
    [[nodiscard]] static Edit run(const Subject& subject);
};

} // namespace op

} // namespace lariat
