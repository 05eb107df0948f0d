#pragma once

#include "core/operations/operation.h"

namespace lariat::op {

struct SetSection {
    Section section{Box::around(Vec3(0.0), Vec3(1.0))};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct SectionAtStorey {
    QString storey;      ///< its name or its address
    double height = 1.2; ///< of the cut, over the storey's floor

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct EndSection {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct KeepView {
    QString name;
    Camera camera{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct ShowView {
    QString name;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveView {
    QString name;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
