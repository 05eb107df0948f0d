#pragma once

#include "core/base/progress.h"

#include <QString>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lariat {

// All of these read UTF-8 in place, and ignore case.

/// A pattern for a whole text, in which `*` stands for any run of characters and `?` for one.
class TextPattern {
public:
    explicit TextPattern(std::string_view pattern);

    [[nodiscard]] bool matches(std::string_view text) const;

private:
    std::u32string folded_;
};

[[nodiscard]] inline bool hasWildcard(const QString& text) {
    return text.contains('*') || text.contains('?');
}

/// Text with a wildcard as it is, and any other as the pattern for all that holds it.
[[nodiscard]] inline QString asPattern(const QString& text) {
    return hasWildcard(text) ? text : '*' + text + '*';
}

[[nodiscard]] bool equalIgnoringCase(std::string_view a, std::string_view b);

/// Below, at or above 0, in the order that puts "Pipe 2" before "pipe 10".
[[nodiscard]] int compareNaturally(std::string_view a, std::string_view b);

/// The few of `known` that `typed` is most likely a slip for, or another wording of, the likeliest first.
[[nodiscard]] std::vector<std::string_view> nearestTexts(std::string_view typed,
                                                         std::span<const std::string_view> known, Progress& progress);

} // namespace lariat
