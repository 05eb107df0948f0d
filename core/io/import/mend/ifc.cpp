#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/zip.h"
#include "core/io/import/text.h"

namespace lariat {

Mended mendIfc(const Source& source) {
    QByteArray text = decodeText(isZip(source.bytes) ? unzipFirst(source.bytes, ".ifc") : source.bytes).trimmed();
    if (!text.startsWith("ISO-10303-21")) {
        throw Error(Text::tr("It does not begin as an IFC file does, with ISO-10303-21."));
    }
    if (text.lastIndexOf("END-ISO-10303-21") < 0) {
        throw cutShort();
    }
    source.warnings.add(Text::tr("Assimp's IFC reader is incomplete: some elements may lack their materials, their "
                                 "openings or their shape, and some walls may have holes."));
    return {.format = Format::Ifc, .extension = "ifc", .bytes = text.append('\n')};
}

NodeNote describeIfcNode(std::string_view name) {
    // An element is called Class_Name_GUID. Both the name and the GUID may hold underscores.
    constexpr std::size_t guidLength = 22;
    const std::size_t classEnd = name.find('_');
    if (!name.starts_with("Ifc") || classEnd == std::string_view::npos || name.size() < classEnd + guidLength + 2) {
        return {.name = {}, .helper = true, .placeholder = true};
    }
    const std::string kind = toUtf8(name.substr(0, classEnd));
    const std::string_view given = trimmed(name.substr(classEnd + 1, name.size() - classEnd - guidLength - 2));
    const Properties properties{{"IFC class", kind}, {"IFC GUID", toUtf8(name.substr(name.size() - guidLength))}};
    return {.name = given.empty() || given == "Unnamed" ? kind.substr(3) : toUtf8(given),
            .properties = std::make_shared<const Properties>(properties),
            .placeholder = true};
}

} // namespace lariat
