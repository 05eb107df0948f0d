#pragma once

#include "core/query/query.h"
#include "core/spatial/clash/relations.h"
#include "core/steps/output.h"

namespace lariat {

class Runner;

/// Which pairs of objects to look for. Hidden objects are left out, and places such as rooms unless a side asks
/// for their class. Locked ones are in the way like any other.
struct ClashTest {
    std::optional<Query> between{};
    std::optional<Query> against{};
    std::optional<double> depth{};
    std::optional<double> gap{}; ///< if there is one, the pairs that are so near count in place of clashes

    [[nodiscard]] OptionGroup options();
    /// Throws `UsageError`.
    static void check(const Arguments& arguments);
    [[nodiscard]] bool readsSelection() const;

    struct Result {
        NodeSet first;
        NodeSet second;
        std::vector<ObjectPair> pairs;
        double milliseconds = 0; ///< for the pairs alone
    };
    /// It warns of the terms that match nothing.
    [[nodiscard]] Result run(Runner& runner) const;
};

/// Writes the pairs as CSV.
struct ClashStep : WritingStep {
    static constexpr const char* word = "clashes";

    ClashTest test{};

    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    [[nodiscard]] Output output(Runner& runner) const;
};

} // namespace lariat
