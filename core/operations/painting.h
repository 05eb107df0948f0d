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

/// Changes one aspect of the selection's materials.
struct Paint {
    enum Reach { Selection, Everywhere };

    EditMaterial::Aspect aspect = EditMaterial::Colour;
    QString value = "#ffffff";
    Reach reach = Selection;
    QString material{}; ///< the address of the only one to change, if not all

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
