#pragma once

#include "core/query/key.h"

namespace lariat {

/// A test of what an object has for one key.
struct KeyCondition {
    enum Test { Has, Matches, Differs, Exactly, Less, AtMost, Greater, AtLeast };

    QueryKey key{};
    Test test = Has;
    std::string text{};             ///< the value to compare with
    std::optional<double> number{}; ///< the same, if it is one; in metres
    bool hasUnit = false;
};

/// Those of the objects and markers `among` that meet the condition.
[[nodiscard]] NodeSet objectsMeeting(const KeyCondition& condition, const Scene& scene, const NodeSet& among,
                                     Progress& progress);

/// The nodes, hidden and locked ones too, whose name matches `asPattern(text)`, or a property's value, or its
/// "key=value".
[[nodiscard]] NodeSet nodesMatching(const Scene& scene, const QString& text, Progress& progress);

} // namespace lariat
