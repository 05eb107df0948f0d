#pragma once

#include "core/operations/operation.h"
#include "core/select/combine.h"

/// The operations. Each is a row of core/operations/table.cpp, and docs/recipes.md says what it does.
namespace lariat::op {

struct SelectAll {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectNone {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectInverse {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectParents {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectChildren {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectAlike {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct SelectDuplicates {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Pick {
    Combine how = Combine::Replace;
    QStringList addresses{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace lariat::op
