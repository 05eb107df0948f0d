#pragma once

#include <string>
#include <string_view>

namespace lariat {

/// Appends `utf8` with its control characters, those from U+0080 to U+009F too, as JSON's \u escapes, so that no
/// terminal acts on them. `takesOver(rest)` sees the text from each byte on, and returns true if it has dealt with
/// that.
template <class TakesOver>
void appendEscaped(std::string& out, std::string_view utf8, const TakesOver& takesOver) {
    constexpr std::string_view hex = "0123456789abcdef";
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        if (takesOver(utf8.substr(i))) {
            continue;
        }
        const bool highControl = utf8[i] == '\xc2' && i + 1 < utf8.size() && (utf8[i + 1] & 0xe0) == 0x80;
        const auto code = static_cast<unsigned char>(utf8[highControl ? ++i : i]);
        if (highControl || code < 0x20 || code == 0x7f) {
            out.append("\\u00").append({hex[code >> 4], hex[code & 15]});
        } else {
            out += utf8[i];
        }
    }
}

} // namespace lariat
