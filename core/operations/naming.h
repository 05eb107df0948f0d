#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// How to make a new name from an old one.
struct RenamePattern {
    /// * stands for the old name, and # for a number, with as many digits at least as there are signs. After \ either
    /// stands for itself.
    QString text = "*";
    int first = 1;
    QString find{}; ///< in the old name
    QString replacement{};

    /// For the node at `place` among those that are renamed.
    [[nodiscard]] QString operator()(QString old, std::size_t place) const;
};

/// For a group of `members`: "Pipe × 12" if their names start with the same words, or else "Pump and 3 more".
[[nodiscard]] QString nameForGroup(const Scene& scene, std::span<const NodeId> members);

namespace op {

struct Rename {
    QString name;

    [[nodiscard]] Parameters parameters() { return {parameter::text(name, Text::tr("Name"))}; }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

/// Renames the topmost of `nodes`, and numbers them in the tree's order. A name that would be empty stays as it was.
struct RenameEach {
    RenamePattern pattern;

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

} // namespace op

} // namespace lariat
