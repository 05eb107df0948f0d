#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace lariat {

inline std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}
inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// A name or a line as it is, if that is UTF-8, and otherwise read as Windows-1252.
[[nodiscard]] std::string toUtf8(std::string_view text);

/// A text file in Unicode or Windows-1252 as UTF-8, without its byte-order mark or the padding after it.
[[nodiscard]] QByteArray decodeText(const QByteArray& bytes);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string_view unquoted(std::string_view text);
[[nodiscard]] std::string lowered(std::string_view word);

/// Compares with a lower-case `keyword`, whatever the case of `word`.
[[nodiscard]] inline bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; });
}

/// A number as programs and people write it, in any locale. It may be infinite or NaN.
[[nodiscard]] std::optional<double> toNumber(std::string_view word);

/// `value` as a float, or NaN if no float holds it.
[[nodiscard]] float toFloat(double value);

/// The words of one line, taken from its front. A word that starts with # begins a comment.
class Words {
public:
    explicit Words(std::string_view line = {}) : rest_(trimmed(line)) {}

    /// Empty at the end.
    std::string_view next();
    /// Takes the next word only if it is a number.
    std::optional<double> number();
    /// All that is left, less a comment. In a name, as in "Bolt #4", # begins one only if a space follows it.
    [[nodiscard]] std::string_view name() const;

private:
    void skip(std::size_t length);

    std::string_view rest_;
};

/// The lines of a text, with any line ends.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next();
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// Of the line last taken, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }
    /// An error about the line last taken.
    [[nodiscard]] Error error(const QString& cause) const;

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

} // namespace lariat
