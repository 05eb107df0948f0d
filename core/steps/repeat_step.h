#pragma once

#include "core/operations/operation.h"

namespace lariat {

class History;
class Runner;

/// Operations, one after the other, as one edit.
struct RepeatStep {
    std::vector<Operation> operations;

    /// What Repeat would do: the last move, turn or scaling; or, if only such steps have followed a duplicate, that and
    /// all of them. It is empty if the last edit was of another kind.
    [[nodiscard]] static RepeatStep after(const History& history);

    [[nodiscard]] QString text() const;
    [[nodiscard]] Edit run(Runner& runner) const;
};

} // namespace lariat
