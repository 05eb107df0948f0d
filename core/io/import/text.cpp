#include "core/io/import/text.h"

#include <QStringDecoder>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace lariat {
namespace {

bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

bool isVisibleAscii(char c) {
    return static_cast<signed char>(c) > ' ';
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

bool isUtf8(std::string_view text) {
    return QByteArrayView(text).isValidUtf8();
}

std::optional<QStringConverter::Encoding> wideEncodingOf(const QByteArray& bytes) {
    const auto marked = QStringConverter::encodingForData(bytes);
    if (marked && *marked != QStringConverter::Utf8) {
        return marked;
    }
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
        (bytes[1] == 0) == (bytes[3] == 0)) {
        return bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    }
    return std::nullopt;
}

} // namespace

std::string toUtf8(std::string_view text) {
    static constexpr std::u16string_view from0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    if (isUtf8(text)) {
        return std::string(text);
    }
    std::string result;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text[0]);
        const std::string_view sequence = text.substr(0, std::max(std::countl_one(byte), 1));
        if (byte < 0x80 || isUtf8(sequence)) {
            result += sequence;
            text.remove_prefix(sequence.size());
        } else {
            result += QString(QChar(byte < 0xa0 ? from0x80[byte - 0x80] : char16_t{byte})).toStdString();
            text.remove_prefix(1);
        }
    }
    return result;
}

QByteArray decodeText(const QByteArray& bytes) {
    QByteArray text = bytes;
    if (const auto encoding = wideEncodingOf(bytes)) {
        text = QString(QStringDecoder(*encoding)(bytes)).toUtf8();
    } else if (!bytes.isValidUtf8()) {
        text = QByteArray::fromStdString(toUtf8(viewOf(bytes)));
    }
    while (text.startsWith("\xef\xbb\xbf")) {
        text.remove(0, 3);
    }
    const std::size_t length = viewOf(text).find_last_not_of(std::string_view("\0\x1a", 2)) + 1;
    text.truncate(static_cast<qsizetype>(length));
    return text;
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

bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; });
}

std::optional<double> toNumber(std::string_view word) {
    if (word.starts_with('+')) {
        word.remove_prefix(1);
    }
    if (word.empty()) {
        return std::nullopt;
    }
    double value = std::numeric_limits<double>::quiet_NaN(); // stays so if the number is out of range
    const char* const end = std::to_address(word.end());
    if (std::from_chars(std::to_address(word.begin()), end, value).ptr == end) {
        return value;
    }
    if (word.find(".#") != std::string_view::npos) { // 1.#QNAN and its kin, from Windows
        return std::numeric_limits<double>::quiet_NaN();
    }
    std::string plain(word.substr(0, word.find('#')));
    if (plain.starts_with("\xe2\x88\x92")) { // the typographic minus
        plain.replace(0, 3, "-");
    }
    std::ranges::replace(plain, ',', '.');
    std::ranges::replace(plain, 'D', 'e'); // Fortran's exponent
    const char* const plainEnd = plain.data() + plain.size();
    const bool whole = !plain.empty() && std::from_chars(plain.data(), plainEnd, value).ptr == plainEnd;
    return whole ? std::optional(value) : std::nullopt;
}

float toFloat(double value) {
    using Float = std::numeric_limits<float>;
    return std::abs(value) <= Float::max() ? static_cast<float>(value) : Float::quiet_NaN();
}

void appendNumber(QByteArray& text, float value) {
    std::array<char, 32> buffer{' '};
    // Assimp counts a line's numbers by their first characters, and reads "nan" but not "-nan".
    const float plain = std::isfinite(value) ? value : std::numeric_limits<float>::quiet_NaN();
    text.append(buffer.data(),
                std::to_chars(buffer.data() + 1, buffer.data() + buffer.size(), plain).ptr - buffer.data());
}

std::string_view Words::next() {
    if (rest_.starts_with('#')) {
        return {};
    }
    std::size_t length = 0;
    while (length < rest_.size() && (isVisibleAscii(rest_[length]) || blankLength(rest_.substr(length)) == 0)) {
        ++length;
    }
    const std::string_view word = rest_.substr(0, length);
    rest_ = trimmed(rest_.substr(length));
    return word;
}

std::optional<double> Words::number() {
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

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(rest_.begin(), end);
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
    ++number_;
    return line;
}

Error Lines::error(const QString& cause) const {
    return Error(Text::tr("Line %1: %2").arg(number_).arg(cause));
}

} // namespace lariat
