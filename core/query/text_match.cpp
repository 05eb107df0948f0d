#include "core/query/text_match.h"

#include <QChar>

#include <algorithm>
#include <bit>
#include <numeric>

namespace lariat {
namespace {

[[gnu::noinline]] char32_t takeFoldedBeyondAscii(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    const std::size_t length =
        std::min({static_cast<std::size_t>(std::countl_one(first)), text.size(), std::size_t{4}});
    char32_t character = first & (0x7f >> length);
    for (const char next : text.substr(1, length - 1)) {
        character = character << 6 | (next & 0x3f);
    }
    text.remove_prefix(length);
    return QChar::toCaseFolded(std::min(character, char32_t{QChar::LastValidCodePoint}));
}

/// Takes the first character off `text`, which is not empty, and gives it without its case.
inline char32_t takeFolded(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first >= 0x80) {
        return takeFoldedBeyondAscii(text);
    }
    text.remove_prefix(1);
    return first >= 'A' && first <= 'Z' ? first + ('a' - 'A') : first;
}

/// Drops ASCII characters that cannot match `sought`, which is most of the work of a search.
void skipToward(char32_t sought, std::string_view& text) {
    constexpr char32_t caseBit = 'a' - 'A';
    const auto mayMatch = [&](unsigned char byte) {
        return sought == U'?' || byte >= 0x80 || (byte | caseBit) == (sought | caseBit);
    };
    text = {std::ranges::find_if(text, mayMatch), text.end()};
}

bool startsWithDigit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// Takes the digits off the start of `text`, and gives them without leading zeros.
std::string_view takeDigits(std::string_view& text) {
    const std::string_view whole = text;
    while (startsWithDigit(text)) {
        text.remove_prefix(1);
    }
    const std::string_view digits = whole.substr(0, whole.size() - text.size());
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

std::u32string foldedStart(std::string_view text) {
    constexpr std::size_t mostCharacters = 100;
    std::u32string folded;
    while (!text.empty() && folded.size() < mostCharacters) {
        folded += takeFolded(text);
    }
    return folded;
}

/// How many characters must be added, dropped, replaced or swapped to turn one into the other.
std::size_t typingDistance(std::u32string_view from, std::u32string_view to) {
    // Three rows of the table of distances between all starts of the two.
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> twoAbove = row;
    for (std::size_t i = 0; i < from.size(); ++i) {
        std::swap(twoAbove, above);
        std::swap(above, row);
        row[0] = i + 1;
        for (std::size_t j = 0; j < to.size(); ++j) {
            row[j + 1] = std::min({above[j + 1] + 1, row[j] + 1, above[j] + (from[i] == to[j] ? 0 : 1)});
            if (i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j]) {
                row[j + 1] = std::min(row[j + 1], twoAbove[j - 1] + 1);
            }
        }
    }
    return row.back();
}

/// From 0 for equal texts to 1. One that holds the other is nearer than their lengths would have it.
double unlikeness(std::u32string_view a, std::u32string_view b) {
    constexpr std::size_t shortestTelling = 3;
    const auto [shorter, longer] = a.size() < b.size() ? std::pair(a, b) : std::pair(b, a);
    const bool held = shorter.size() >= shortestTelling && longer.find(shorter) != std::u32string_view::npos;
    return static_cast<double>(typingDistance(a, b)) / static_cast<double>(longer.size() + 1) * (held ? 0.4 : 1);
}

std::u32string_view afterLastDot(std::u32string_view text) {
    return text.substr(text.rfind('.') + 1);
}

} // namespace

TextPattern::TextPattern(std::string_view pattern) {
    while (!pattern.empty()) {
        folded_ += takeFolded(pattern);
    }
}

// After a mismatch only the last run takes one more character: whatever an earlier one could take, this one can too.
bool TextPattern::matches(std::string_view text) const {
    std::size_t next = 0;
    std::size_t afterRun = 0; // in the pattern; 0 before the first run
    std::string_view leftByRun;
    while (!text.empty()) {
        if (next < folded_.size() && folded_[next] == U'*') {
            afterRun = ++next;
            leftByRun = text;
            if (next == folded_.size()) {
                return true;
            }
        } else if (const char32_t character = takeFolded(text);
                   next < folded_.size() && (folded_[next] == character || folded_[next] == U'?')) {
            ++next;
        } else if (afterRun > 0) {
            takeFolded(leftByRun);
            skipToward(folded_[afterRun], leftByRun);
            text = leftByRun;
            next = afterRun;
        } else {
            return false;
        }
    }
    return folded_.find_first_not_of(U'*', next) == std::u32string::npos;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (takeFolded(a) != takeFolded(b)) {
            return false;
        }
    }
    return a.empty() && b.empty();
}

int compareNaturally(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (startsWithDigit(a) && startsWithDigit(b)) {
            const std::string_view first = takeDigits(a);
            const std::string_view second = takeDigits(b);
            if (first.size() != second.size()) {
                return first.size() < second.size() ? -1 : 1;
            }
            if (const int order = first.compare(second); order != 0) {
                return order;
            }
        } else if (const char32_t first = takeFolded(a), second = takeFolded(b); first != second) {
            return first < second ? -1 : 1;
        }
    }
    return static_cast<int>(b.empty()) - static_cast<int>(a.empty());
}

std::vector<std::string_view> nearestTexts(std::string_view typed, std::span<const std::string_view> known,
                                           Progress& progress) {
    constexpr std::size_t mostOffered = 3;
    constexpr double widestSpread = 0.2;
    const std::u32string sought = foldedStart(typed);
    std::vector<std::pair<double, std::string_view>> ranked;
    for (const std::string_view text : known) {
        progress.report(ranked.size(), known.size());
        const std::u32string folded = foldedStart(text);
        // Keys are also compared without their sets, whose names would outweigh their own.
        const double ofEnds = unlikeness(afterLastDot(sought), afterLastDot(folded));
        ranked.emplace_back(0.3 * unlikeness(sought, folded) + 0.7 * ofEnds, text);
    }
    const std::size_t count = std::min(ranked.size(), mostOffered);
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<std::string_view> nearest;
    for (std::size_t i = 0; i < count && ranked[i].first <= ranked[0].first + widestSpread; ++i) {
        nearest.push_back(ranked[i].second);
    }
    return nearest;
}

} // namespace lariat
