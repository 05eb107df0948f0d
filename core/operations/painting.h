#pragma once

#include "core/operations/operation.h"

namespace lariat::op {

struct AssignMaterial {
    QString material; ///< its address

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct NewMaterial {
    QString name;
    QString like{}; ///< the address of the material to start from

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct EditMaterial {
    enum Aspect { Name, Colour, Opacity, Metallic, Roughness };

    QString material; ///< its address
    Aspect aspect = Name;
    QString value{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
