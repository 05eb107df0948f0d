#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/zip.h"
#include "core/io/import/text.h"

#include <algorithm>

namespace lariat {
namespace {

constexpr std::size_t guidLength = 22;

bool isGuid(std::string_view text) {
    const auto isDigit = [](char c) { return QChar::fromLatin1(c).isLetterOrNumber() || c == '_' || c == '$'; };
    return text[0] >= '0' && text[0] <= '3' && std::ranges::all_of(text, isDigit);
}

/// Decodes the escape that `rest` starts with, if it does, and moves past it.
bool takeEscape(std::string_view& rest, QString& text) {
    const auto codeAt = [&](std::size_t at, std::size_t digits) {
        return toQString(rest.substr(at, digits)).toUInt(nullptr, 16);
    };
    std::size_t length = 0;
    if (rest.starts_with("''") || rest.starts_with("\\\\")) {
        text += rest[0];
        length = 2;
    } else if (rest.starts_with("\\S\\") && rest.size() > 3) {
        text += QChar((rest[3] & 0x7f) + 0x80);
        length = rest.starts_with("\\S\\''") ? 5 : 4;
    } else if (rest.starts_with("\\X\\") && rest.size() > 4) {
        text += QChar(codeAt(3, 2) & 0xff);
        length = 5;
    } else if (rest.starts_with("\\X2\\") || rest.starts_with("\\X4\\")) {
        const std::size_t digits = rest[2] == '2' ? 4 : 8;
        for (length = 4; length + digits <= rest.size() && codeAt(length, digits) != 0; length += digits) {
            const char32_t code = codeAt(length, digits);
            text += digits == 4 ? QString(QChar(code & 0xffff)) : QString::fromUcs4(&code, 1);
        }
        length += rest.substr(length).starts_with("\\X0\\") ? 4 : 0;
    }
    rest.remove_prefix(length);
    return length > 0;
}

/// Takes a string's text and its closing quote from `rest`. Assimp would drop its spaces, end it at an apostrophe
/// and garble its escapes, so it is returned percent-encoded, and short enough for one of Assimp's names.
QByteArray takeString(std::string_view& rest) {
    QString text;
    while (!rest.empty()) {
        if (takeEscape(rest, text)) {
            continue;
        }
        if (rest[0] == '\'') {
            rest.remove_prefix(1);
            break;
        }
        const std::string_view plain = rest.substr(0, rest.find_first_of("'\\", 1));
        text += toQString(plain).remove('\r').remove('\n');
        rest.remove_prefix(plain.size());
    }
    QByteArray encoded = text.left(300).toUtf8().toPercentEncoding("$");
    return encoded.size() <= 900 ? encoded : text.left(100).toUtf8().toPercentEncoding("$");
}

/// One statement a line, without comments or spaces.
QByteArray rewrite(std::string_view rest) {
    QByteArray out;
    out.reserve(std::ssize(rest));
    bool afterGuid = false;
    while (!rest.empty()) {
        const char c = rest[0];
        rest.remove_prefix(1);
        if (c == '\'') {
            const QByteArray text = takeString(rest);
            afterGuid = out.endsWith('(') && text.size() == guidLength && isGuid(viewOf(text));
            out.append('\'').append(text).append('\'');
        } else if (c == '/' && rest.starts_with('*')) {
            rest.remove_prefix(std::min(rest.find("*/"), rest.size()));
            rest.remove_prefix(std::min<std::size_t>(2, rest.size()));
        } else if (c == '$' && std::exchange(afterGuid, false)) {
            out += "#0"; // the owner is often left out; Assimp insists on a reference, and never follows it
        } else if (static_cast<unsigned char>(c) > ' ') {
            afterGuid = afterGuid && c == ',';
            out += c;
            if (c == ';') {
                out += '\n';
            }
        }
    }
    return out;
}

} // namespace

Mended mendIfc(const Source& source) {
    const QByteArray text =
        rewrite(viewOf(decodeText(isZip(source.bytes) ? unzipFirst(source.bytes, ".ifc") : source.bytes)));
    if (!text.startsWith("ISO-10303-21")) {
        throw Error(Text::tr("It does not begin as an IFC file does, with ISO-10303-21."));
    }
    if (text.lastIndexOf("END-ISO-10303-21") < 0) {
        throw cutShort();
    }
    source.warnings.add(Text::tr("Assimp's IFC reader is incomplete: some elements may lack their materials, their "
                                 "openings or their shape, and some walls may have holes."));
    if (text.left(8192).contains("'IFC4")) {
        source.warnings.add(Text::tr("It is IFC4, which is read as IFC2X3: the kinds of shape and element that IFC4 "
                                     "adds, such as meshes, are left out."));
    }
    return {.format = Format::Ifc, .extension = "ifc", .bytes = text};
}

std::string decodeIfcText(std::string_view text) {
    return toUtf8(trimmed(viewOf(QByteArray::fromPercentEncoding(QByteArrayView(text).toByteArray()))));
}

NodeNote describeIfcNode(std::string_view name) {
    // An element is called Class_Name_GUID. Both the name and the GUID may hold underscores.
    const std::size_t classEnd = name.find('_');
    if (!name.starts_with("Ifc") || classEnd == std::string_view::npos || name.size() < classEnd + guidLength + 2) {
        return {.name = {}, .helper = true, .placeholder = true};
    }
    const std::string kind = toUtf8(name.substr(0, classEnd));
    const std::string given = decodeIfcText(name.substr(classEnd + 1, name.size() - classEnd - guidLength - 2));
    const PropertiesPtr properties =
        makeProperties({{"IFC class", kind}, {"IFC GUID", toUtf8(name.substr(name.size() - guidLength))}});
    return {.name = given.empty() || given == "Unnamed" ? kind.substr(3) : given,
            .properties = properties,
            .placeholder = true};
}

} // namespace lariat
