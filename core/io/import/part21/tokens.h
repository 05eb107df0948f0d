#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>

// Each `after...` takes the start of a piece of text, and gives the place after it, which is never past `end`.
namespace lariat::part21 {

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline bool isLetter(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

inline std::string upperCase(std::string_view word) {
    std::string upper(word);
    std::ranges::transform(upper, upper.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    return upper;
}

inline bool startsComment(const char* at, const char* end) {
    return *at == '/' && at + 1 < end && at[1] == '*';
}

inline const char* afterComment(const char* at, const char* end) {
    const std::size_t close = std::string_view(at, end).find("*/", 2);
    return close == std::string_view::npos ? end : at + close + 2;
}

/// White space and comments.
inline const char* afterBlanks(const char* at, const char* end) {
    while (at < end) {
        if (static_cast<unsigned char>(*at) <= ' ') {
            ++at;
        } else if (startsComment(at, end)) {
            at = afterComment(at, end);
        } else {
            break;
        }
    }
    return at;
}

inline const char* afterKeyword(const char* at, const char* end) {
    while (at < end && (isLetter(*at) || isDigit(*at) || *at == '_' || *at == '-' || *at == '!')) {
        ++at;
    }
    return at;
}

/// `at` is the opening apostrophe. One that is not doubled closes the string only where a value can end, because
/// the escape \S\ may take a single one, and some programs never double them.
inline const char* afterString(const char* at, const char* end) {
    const char* const opening = at;
    const auto closes = [&](const char* apostrophe) {
        const char* next = std::find_if(apostrophe + 1, end, [](unsigned char c) { return c > ' '; });
        return next == end || *next == ',' || *next == ')' || startsComment(next, end);
    };
    while ((at = static_cast<const char*>(std::memchr(at + 1, '\'', end - at - 1))) != nullptr) {
        if (at + 1 < end && at[1] == '\'') {
            const bool escaped = std::string_view(opening, at).ends_with("\\S\\");
            if (++at; escaped && closes(at)) {
                return at + 1;
            }
        } else if (closes(at)) {
            return at + 1;
        }
    }
    return end;
}

/// The first of the characters `Wanted` that is in no string or comment, or `end`.
template <char... Wanted>
const char* findOutsideText(const char* at, const char* end) {
    static constexpr std::array<bool, 256> stops = [] {
        std::array<bool, 256> table{};
        for (const char c : {'\'', '/', Wanted...}) {
            table[c] = true;
        }
        return table;
    }();
    while (true) {
        at = std::find_if(at, end, [](unsigned char c) { return stops[c]; });
        if (at == end || ((*at == Wanted) || ...)) {
            return at;
        }
        if (*at == '\'') {
            at = afterString(at, end);
        } else {
            at = startsComment(at, end) ? afterComment(at, end) : at + 1;
        }
    }
}

} // namespace lariat::part21
