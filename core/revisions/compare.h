#pragma once

#include "core/base/progress.h"
#include "core/revisions/revision.h"

#include <QStringList>

#include <array>

namespace lariat {

/// What became of an object. One that was reshaped may also have moved, and either may have changed.
enum class Fate : std::uint8_t { Added, Removed, Moved, Reshaped, Changed };

inline constexpr std::array fates{Fate::Added, Fate::Removed, Fate::Moved, Fate::Reshaped, Fate::Changed};

/// "added", "removed" and so on.
[[nodiscard]] const char* wordFor(Fate fate);

struct Difference {
    NodeId before = none;
    NodeId after = none;
    double distance = 0; ///< of a move: how far the centre went, which is 0 for a mere turn
    bool renamed = false;
    bool otherProperties = false;
    bool otherMaterial = false;
    bool regrouped = false; ///< it, or a group that it is in, has gone to another group
    /// The nearest element around it, such as a stair, whose own properties differ. Storeys and the like do not count.
    NodeId wholeBefore = none;
    NodeId wholeAfter = none;
};

struct Comparison {
    [[nodiscard]] const std::vector<Difference>& operator[](Fate fate) const {
        return lists[static_cast<std::size_t>(fate)];
    }
    [[nodiscard]] std::vector<Difference>& operator[](Fate fate) { return lists[static_cast<std::size_t>(fate)]; }

    std::array<std::vector<Difference>, fates.size()> lists; ///< in the order of the tree
    std::size_t unchanged = 0;
    std::vector<NodeId> successors; ///< by old id, of groups too: what it has become, or `none`
};

struct CompareOptions {
    /// How far a vertex may stray. Without it, 0.1 mm: less for a tiny object, and more where rounding explains more.
    std::optional<double> tolerance{};
};

/// Pairs the objects as `pairNodes` does, and holds each pair's geometry together in the world. Order, ids, the sharing
/// of vertices and meshes, and whether a transform is baked make no difference.
[[nodiscard]] Comparison compare(const Revision& before, const Revision& after, Progress& progress,
                                 const CompareOptions& options = {});

struct PropertyChange {
    std::string_view key;
    std::optional<std::string_view> before;
    std::optional<std::string_view> after;
};

/// By key. Numbers that agree to nine digits are the same, and texts only to the letter.
[[nodiscard]] std::vector<PropertyChange> propertyChanges(Properties::View before, Properties::View after);

/// "by 40 mm", "another material", "FireRating: 30 → 60" and so on.
[[nodiscard]] QStringList describe(const Difference& difference, Fate fate, const Scene& before, const Scene& after,
                                   std::size_t mostProperties = 3);
/// "2 added, 1 moved, 310 unchanged".
[[nodiscard]] QString summarize(const Comparison& comparison);

} // namespace lariat
