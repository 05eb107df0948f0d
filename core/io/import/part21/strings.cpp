#include "core/io/import/part21/strings.h"

#include <QString>
#include <QStringDecoder>

#include <charconv>
#include <memory>
#include <optional>

namespace lariat::part21 {
namespace {

/// Takes a number of exactly `digits` hexadecimal digits from the front of `rest`.
std::optional<char32_t> takeHex(std::string_view& rest, std::size_t digits) {
    std::uint32_t code = 0;
    const char* const first = std::to_address(rest.begin());
    if (rest.size() < digits || std::from_chars(first, first + digits, code, 16).ptr != first + digits) {
        return std::nullopt;
    }
    rest.remove_prefix(digits);
    return code;
}

bool take(std::string_view& rest, std::string_view prefix) {
    const bool found = rest.starts_with(prefix);
    rest.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// The characters up to \X0\. UTF-16's pairs are joined, though the standard wants \X4\ for them.
std::string takeWide(std::string_view& rest, std::size_t digits) {
    QString text;
    while (const std::optional<char32_t> code = takeHex(rest, digits)) {
        text += QChar::fromUcs4(*code <= QChar::LastValidCodePoint ? *code : char32_t{QChar::ReplacementCharacter});
    }
    take(rest, "\\X0\\");
    return text.toStdString();
}

/// A character of ISO 8859-`part`.
std::string fromCodePage(int part, char byte) {
    if (part == 1) {
        return QString(QChar::fromLatin1(byte)).toStdString();
    }
    QStringDecoder decoder(("ISO-8859-" + std::to_string(part)).c_str());
    const QString text = decoder.isValid() ? QString(decoder(QByteArrayView(&byte, 1))) : QString();
    return (text.isEmpty() ? QString(QChar::ReplacementCharacter) : text).toStdString();
}

} // namespace

std::string unescaped(std::string_view written) {
    if (written.find_first_of("\\'\r\n") == std::string_view::npos) {
        return std::string(written);
    }
    std::string unbroken(written); // a line may end anywhere, also within an escape
    std::erase_if(unbroken, [](char c) { return c == '\r' || c == '\n'; });

    std::string text;
    int codePage = 1;
    for (std::string_view rest = unbroken; !rest.empty();) {
        std::string_view afterX = rest;
        if (take(rest, "''")) {
            text += '\'';
        } else if (take(rest, "\\\\")) {
            text += '\\';
        } else if (rest.size() > 3 && static_cast<unsigned char>(rest[3]) < 0x80 && take(rest, "\\S\\")) {
            text += fromCodePage(codePage, static_cast<char>(rest[0] | 0x80));
            rest.remove_prefix(rest.starts_with("''") ? 2 : 1);
        } else if (rest.starts_with("\\P") && rest.size() > 3 && rest[2] >= 'A' && rest[2] <= 'I' && rest[3] == '\\') {
            codePage = rest[2] - 'A' + 1;
            rest.remove_prefix(4);
        } else if (take(rest, "\\X2\\")) {
            text += takeWide(rest, 4);
        } else if (take(rest, "\\X4\\")) {
            text += takeWide(rest, 8);
        } else if (const auto code = take(afterX, "\\X\\") ? takeHex(afterX, 2) : std::nullopt) {
            text += fromCodePage(1, static_cast<char>(*code));
            rest = afterX;
        } else if (!take(rest, "\\N\\") && !take(rest, "\\F\\")) {
            text += rest[0];
            rest.remove_prefix(1);
        }
    }
    return text;
}

} // namespace lariat::part21
