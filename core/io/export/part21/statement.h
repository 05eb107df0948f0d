#pragma once

#include "core/io/import/part21/tokens.h"
#include "core/io/import/part21/value.h"
#include "core/math/affine.h"

#include <charconv>
#include <functional>
#include <span>

// The text of statements, which here is what stands between the equals sign and the semicolon.
namespace lariat::part21 {

inline constexpr std::string_view unset = "$";

[[nodiscard]] inline bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<signed char>(c) >= 0; });
}

/// With apostrophes, and with escapes for all that is not ASCII.
[[nodiscard]] std::string stringLiteral(std::string_view utf8);
/// In 15 digits at most.
[[nodiscard]] std::string realLiteral(double number);
/// A list of three. What is below `noise` is 0.
[[nodiscard]] std::string tripleLiteral(const Vec3& numbers, double noise);
[[nodiscard]] std::string listLiteral(std::span<const std::string> members);

/// A statement of one type, as the texts of its attributes.
struct Statement {
    std::string type;
    std::vector<std::string> attributes;

    [[nodiscard]] static Statement parse(std::string_view text);
    [[nodiscard]] std::string text() const { return type + listLiteral(attributes); }

    /// One past the last is added.
    std::string& operator[](std::size_t place);
    std::string& operator[](Attribute auto attribute) { return (*this)[placeOf(attribute)]; }
};

/// Calls `visit` with the number of each reference.
template <class Visit>
void forEachNumberIn(std::string_view text, const Visit& visit) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); (at = findOutsideText<'#'>(at, end)) != end;) {
        std::uint64_t number = 0;
        const auto [after, failure] = std::from_chars(at + 1, end, number);
        if (failure == std::errc()) {
            visit(number);
        }
        at = after;
    }
}

/// Adds to its second argument the numbers that are to stand for the first.
using Substitute = std::function<void(std::uint64_t, std::vector<std::uint64_t>&)>;

/// `text` with other references, without comments, and in ASCII. A reference that nothing stands for leaves its list,
/// or becomes unset.
[[nodiscard]] std::string withReferences(std::string_view text, const Substitute& substitute);

} // namespace lariat::part21
