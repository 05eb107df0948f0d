#include "core/io/import/text.h"

#include "core/base/decoding.h"
#include "core/io/import/warnings.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <limits>

namespace lariat {
namespace {

bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

/// The length of the blank that `text` starts with: a control character, a space, a no-break space or a stray
/// byte-order mark.
std::size_t blankLength(std::string_view text) {
    if (isBlank(text[0])) {
        return 1;
    }
    if (static_cast<unsigned char>(text[0]) < 0x80) {
        return 0;
    }
    if (text.starts_with("\xc2\xa0")) {
        return 2;
    }
    return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

/// The number that `text` starts with, and its length, which is zero if there is none.
std::pair<double, std::size_t> leadingNumber(std::string_view text) {
    double value = std::numeric_limits<double>::quiet_NaN(); // stays so if the number is out of range
    const char* const end =
        fast_float::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value).ptr;
    return {value, end - text.data()};
}

} // namespace

QByteArray decodeText(const QByteArray& bytes, const QString& encoding, Warnings& warnings) {
    const DecodedText text = decodeText(bytes, encoding);
    if (!text.valid) {
        warnings.addBadText(text.encoding);
    }
    return text.utf8;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && !isVisibleAscii(text[0]) && blankLength(text) > 0) {
        text.remove_prefix(blankLength(text));
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view unquoted(std::string_view text) {
    const bool quoted =
        text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.find(text[0], 1) == text.size() - 1;
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string lowered(std::string_view word) {
    return toQString(word).toLower().toStdString();
}

std::optional<double> toNumber(std::string_view word) {
    if (word.starts_with('+')) {
        word.remove_prefix(1);
    }
    if (word.empty()) {
        return std::nullopt;
    }
    if (const auto [value, length] = leadingNumber(word); length == word.size()) {
        return value;
    }
    if (word.find(".#") != std::string_view::npos) { // 1.#QNAN and its kin, from Windows
        return std::numeric_limits<double>::quiet_NaN();
    }
    constexpr std::string_view typographicMinus = "\xe2\x88\x92";
    const bool negative = word.starts_with(typographicMinus);
    word.remove_prefix(negative ? typographicMinus.size() : 0);
    std::string plain(negative ? 1 : 0, '-');
    plain += word.substr(0, word.find('#'));
    std::ranges::replace(plain, ',', '.');
    std::ranges::replace(plain, 'D', 'e'); // Fortran's exponent
    const auto [value, length] = leadingNumber(plain);
    return length > 0 && length == plain.size() ? std::optional(value) : std::nullopt;
}

std::size_t Words::wordLength() const {
    if (rest_.starts_with('#')) {
        return 0;
    }
    std::size_t length = 0;
    while (length < rest_.size() && (isVisibleAscii(rest_[length]) || blankLength(rest_.substr(length)) == 0)) {
        ++length;
    }
    return length;
}

std::optional<double> Words::number() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    if (const auto [value, length] = leadingNumber(rest_);
        length > 0 && (length == rest_.size() || isBlank(rest_[length]))) {
        take(length);
        return value;
    }
    const std::string_view before = rest_;
    const std::optional<double> value = toNumber(next());
    if (!value) {
        rest_ = before;
    }
    return value;
}

std::string_view Words::name() const {
    std::size_t end = rest_.find('#');
    while (end != std::string_view::npos &&
           !((end == 0 || isBlank(rest_[end - 1])) && (end + 1 == rest_.size() || isBlank(rest_[end + 1])))) {
        end = rest_.find('#', end + 1);
    }
    return unquoted(trimmed(rest_.substr(0, end)));
}

Error Lines::error(const QString& cause) const {
    return Error(Text::tr("Line %1: %2").arg(number_).arg(cause));
}

} // namespace lariat
