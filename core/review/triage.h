#pragma once

#include "core/review/topics.h"

namespace lariat {

/// What is to be noted on some clashes. What is not given stays as it is.
struct Triage {
    std::optional<bool> approved{};
    std::optional<QString> assignee{};
    std::optional<QString> group{};
    std::vector<Comment> comments{}; ///< one that a clash has already is passed over
    /// What the approval is of, if not of the objects as they are now.
    std::optional<std::array<Stance, 2>> stances{};
};

/// Notes on each clash what `triageOf` gives for its id, in all tests. Null stands for nothing. A resolved clash is not
/// approved. Returns how many it has changed.
std::size_t triageClashes(Review& review, const Scene& scene,
                          const std::function<const Triage*(const QUuid&)>& triageOf);

struct MergedAnswers {
    std::size_t clashes = 0; ///< that have changed
    std::size_t topics = 0;  ///< that are about no clash, and are listed
};

/// Gives each clash the comments, the approval and the assignee of its topic, and keeps the other topics, in place of
/// any with the same GUID. A topic that is closed resolves nothing, since only a search can: its clash gets a comment.
MergedAnswers mergeAnswers(Review& review, const Scene& scene, std::span<const FiledTopic> topics);

} // namespace lariat
