#pragma once

#include "core/operations/operation.h"

namespace lariat {

class Runner;

/// An operation, on the selection unless it names other nodes.
struct OperationStep {
    Operation operation;
    QStringList addresses{};        ///< as a recipe names them
    std::optional<NodeSet> nodes{}; ///< as the window does
    /// What was meant if `operation` fails: only the scene tells whether "Level 1" is a name, or one and a height.
    std::optional<Operation> alternative{};

    /// From what follows its word in a recipe. Throws `Error`.
    [[nodiscard]] static OperationStep fromLine(const OperationKind& kind, QStringView line);
    /// From an option, with the value `attached` by "=", or else those that it takes from the front of `words`.
    /// Throws `UsageError`.
    [[nodiscard]] static OperationStep fromOption(const OperationKind& kind, const std::optional<QString>& attached,
                                                  QStringList& words);

    [[nodiscard]] QString text() const;
    [[nodiscard]] QString asOption() const;
    [[nodiscard]] bool actsOnSelection() const { return addresses.empty() && !nodes; }

    [[nodiscard]] Edit run(Runner& runner) const;
};

class History;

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
