#pragma once

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/math/affine.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace lariat {

class Warnings;

inline bool isVisibleAscii(char c) {
    return static_cast<signed char>(c) > ' ';
}

/// As UTF-8, with a warning if it has bad bytes.
[[nodiscard]] QByteArray decodeText(const QByteArray& bytes, const QString& encoding, Warnings& warnings);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string_view unquoted(std::string_view text);
[[nodiscard]] std::string lowered(std::string_view word);

/// Compares with a lower-case `keyword`, whatever the case of `word`.
[[nodiscard]] inline bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; });
}

/// A number as programs and people write it, in any locale. It may be infinite or NaN.
[[nodiscard]] std::optional<double> toNumber(std::string_view word);

/// The words of one line, taken from its front. A word that starts with # begins a comment.
class Words {
public:
    explicit Words(std::string_view line = {})
        : rest_(!line.empty() && isVisibleAscii(line.front()) && isVisibleAscii(line.back()) ? line : trimmed(line)) {}

    /// Empty at the end.
    std::string_view next() {
        const bool letterAndSpace = rest_.size() > 2 && rest_[1] == ' ' && rest_[0] != '#' && isVisibleAscii(rest_[0]);
        return take(letterAndSpace ? 1 : wordLength());
    }
    /// Takes the next word only if it is a number.
    std::optional<double> number();
    /// All that is left, less a comment. In a name, as in "Bolt #4", # begins one only if a space follows it.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    [[nodiscard]] std::size_t wordLength() const;
    /// Also moves past the blanks that follow, of which there is mostly one.
    std::string_view take(std::size_t length) {
        const std::string_view word = rest_.substr(0, length);
        rest_.remove_prefix(length);
        if (rest_.size() > 1 && rest_[0] == ' ' && isVisibleAscii(rest_[1])) {
            rest_.remove_prefix(1);
        } else if (!rest_.empty()) {
            rest_ = trimmed(rest_);
        }
        return word;
    }

    std::string_view rest_;
};

/// The lines of a text, with any line ends.
class Lines {
public:
    explicit Lines(std::string_view text) : text_(text), feed_(find('\n')), carriageReturn_(find('\r')) {}

    std::optional<std::string_view> next() {
        if (at_ >= text_.size()) {
            return std::nullopt;
        }
        feed_ = feed_ < at_ ? find('\n') : feed_;
        carriageReturn_ = carriageReturn_ < at_ ? find('\r') : carriageReturn_;
        const std::string_view line = text_.substr(at_, std::min(feed_, carriageReturn_) - at_);
        at_ += line.size() + (feed_ == carriageReturn_ + 1 ? 2 : 1);
        ++number_;
        return line;
    }
    [[nodiscard]] std::string_view rest() const { return text_.substr(std::min(at_, text_.size())); }
    /// Of the line last taken, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }
    /// An error about the line last taken.
    [[nodiscard]] Error error(const QString& cause) const;

private:
    [[nodiscard]] std::size_t find(char end) const { return std::min(text_.find(end, at_), text_.size()); }

    std::string_view text_;
    std::size_t at_ = 0;
    // Where each kind of line end was last found, so that no byte is searched twice.
    std::size_t feed_;
    std::size_t carriageReturn_;
    std::size_t number_ = 0;
};

} // namespace lariat
