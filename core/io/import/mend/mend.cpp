#include "core/io/import/mend/mend.h"

#include "core/io/import/mend/zip.h"
#include "core/io/import/text.h"

#include <QXmlStreamReader>

#include <charconv>

namespace lariat {
namespace {

Mended mendAmf(const Source& source) {
    const QByteArray text = decodeText(isZip(source.bytes) ? unzipFirst(source.bytes, ".amf") : source.bytes);
    QXmlStreamReader xml(toQString(trimmed(viewOf(text)))); // as bytes, they would be decoded again as declared
    if (!xml.readNextStartElement()) {
        throw Error(Text::tr("It does not begin as an AMF file does, with XML."));
    }
    return {.extension = "amf",
            .bytes = text,
            .stated = {printingUnit(xml.attributes().value("unit").toString()), UpAxis::Z}};
}

} // namespace

const NodeNote* Mended::findNode(std::string_view name) const {
    std::size_t number = nodes.size();
    if (name.starts_with(nodePrefix)) {
        std::from_chars(name.data() + nodePrefix.size(), name.data() + name.size(), number);
    }
    return number < nodes.size() ? &nodes[number] : nullptr;
}

Mended mend(const std::string& extension, const Source& source) {
    if (trimmed(viewOf(source.bytes)).empty()) {
        throw Error(Text::tr("The file is empty."));
    }
    if (source.bytes.startsWith("version https://git-lfs")) {
        throw Error(Text::tr("It is a Git LFS pointer: the model itself has not been fetched."));
    }
    if (extension == "gltf" || extension == "glb" || source.bytes.startsWith("glTF")) {
        return mendGltf(source);
    }
    static const std::map<std::string, Mended (*)(const Source&)> menders{
        {"obj", mendObj}, {"stl", mendStl},    {"ply", mendPly},     {"ifc", mendIfc},
        {"amf", mendAmf}, {"ifczip", mendIfc}, {"3mf", mendThreeMf},
    };
    if (const auto mender = menders.find(extension); mender != menders.end()) {
        return mender->second(source);
    }
    Mended mended{.extension = extension, .bytes = source.bytes};
    if (extension == "fbx") {
        mended.format = Format::Fbx;
    } else if (extension == "blend") {
        mended.stated.up = UpAxis::Z;
    }
    if (extension == "dae" || extension == "off" || (extension == "fbx" && !source.bytes.startsWith("Kaydara"))) {
        mended.bytes = decodeText(source.bytes);
    }
    return mended;
}

double printingUnit(const QString& word) {
    static const std::map<QString, double> metres{
        {"", 0.001},      {"micron", 1e-6}, {"millimeter", 0.001}, {"centimeter", 0.01},
        {"inch", 0.0254}, {"foot", 0.3048}, {"feet", 0.3048},      {"meter", 1},
    };
    const auto found = metres.find(word.toLower());
    if (found == metres.end()) {
        throw Error(Text::tr("Its unit, “%1”, is unknown.").arg(word));
    }
    return found->second;
}

} // namespace lariat
