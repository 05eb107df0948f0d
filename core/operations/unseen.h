#pragma once

#include "core/operations/operation.h"

namespace lariat {

namespace op {

/// Among the selected objects, or among all if none is.
struct SelectUnseen {
    std::vector<Vec3> viewpoints{}; ///< without any, it is seen from outside

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct RemoveUnseen {
    std::vector<Vec3> viewpoints{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
