#pragma once

#include "core/operations/operation.h"
#include "core/select/combine.h"

namespace lariat::op {

/// Its report tells of the terms that match nothing.
struct Select {
    QString query = "all";

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct KeepQuery {
    QString name;
    QString query = "all";

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
