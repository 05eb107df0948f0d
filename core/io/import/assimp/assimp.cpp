#include "core/io/import/readers.h"

#include "core/io/import/archive.h"
#include "core/io/import/assimp/collada.h"
#include "core/io/import/assimp/conversion.h"
#include "core/io/import/assimp/fbx.h"

#include <QXmlStreamReader>

namespace lariat::assimp {
namespace {

/// Whether the file is text that Assimp would take for UTF-8.
bool needsDecoding(const Source& source) {
    static const QStringList text{"amf", "dae", "gltf", "ifc", "obj", "off"};
    return source.extension == "fbx" ? !isBinaryFbx(source.bytes)
                                     : text.contains(source.extension) && !source.bytes.startsWith("glTF");
}

/// Assimp knows no limit on what it unpacks.
QByteArray unpacked(const Source& source) {
    if (source.extension == "amf") {
        return unpackedModel(source.bytes, {"amf"}, source.warnings);
    }
    if (source.bytes.startsWith("PK\3\4")) {
        Archive(source.bytes).requireAllToFit();
    }
    return gunzipped(source.bytes);
}

/// Assimp ignores the unit that AMF and 3MF state on their first element.
double printingUnitOf(const QByteArray& text, const Source& source) {
    QXmlStreamReader xml(toQString(trimmed(viewOf(text)))); // as bytes, they would be decoded again as declared
    if (!xml.readNextStartElement()) {
        throw Error(Text::tr("It does not begin as an %1 file does, with XML.").arg(source.extension.toUpper()));
    }
    return printingUnit(xml.attributes().value("unit").toString());
}

/// Assimp holds a unit in a float, in which 0.001 is 0.00100000005.
double rounded(double unit) {
    return QByteArray::number(unit, 'g', 7).toDouble();
}

void stateFbxFrame(const aiMetadata* settings, SceneBuilder& scene) {
    const double centimetres =
        metadata(settings, "UnitScaleFactor", double{metadata(settings, "UnitScaleFactor", 1.0F)});
    scene.setUnit(centimetres > 0 ? rounded(centimetres) / 100 : 0.01);
    Mat3 turn(0.0);
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        turn[std::clamp(metadata(settings, keys[row], row), 0, 2)][row] =
            metadata(settings, keys[row] + "Sign", 1) < 0 ? -1 : 1;
    }
    scene.setAxes(glm::determinant(turn) == 0 ? Mat3(1.0) : turn);
}

/// Most of Assimp's readers put the file's unit and axes into the root. Returns what else the root holds.
Affine takeFrame(const Affine& root, SceneBuilder& scene) {
    if (!root.inverse()) {
        return root;
    }
    scene.setUnit(rounded(root.largestScale()));
    scene.setAxes(root.linear / root.largestScale());
    return Affine::translate(glm::inverse(root.linear) * root.translation);
}

void read(const Source& original, SceneBuilder& scene) {
    Source source = original;
    source.bytes = unpacked(original);
    if (needsDecoding(source)) {
        source.bytes = original.decode(source.bytes);
        source.options.encoding.clear(); // its names are not to be decoded twice
    }
    const QString& format = source.extension;
    const QByteArray& bytes = source.bytes;
    const bool forPrinting = format == "amf" || format == "3mf";
    if (forPrinting) {
        Warnings ignored; // a 3MF has other models than its first
        scene.setUnit(printingUnitOf(source.decode(unpackedModel(bytes, {"model"}, ignored)), source));
    } else if (format == "fbx") {
        requireReadableFbx(bytes);
    } else if (format == "dae") {
        source.bytes = plainCollada(bytes, source.warnings);
    } else if (format.startsWith("ifc")) {
        source.warnings.add(Text::tr("Assimp's IFC reader is incomplete: some elements may lack their materials, "
                                     "their openings or their shape."));
    }

    auto importer = std::make_unique<Assimp::Importer>();
    const aiScene& from = runImporter(*importer, bytes, original);
    Affine root = affineOf(from.mRootNode->mTransformation);
    Facts facts;
    if (forPrinting || format == "blend") {
        scene.setUp(UpAxis::Z);
        facts = format == "amf" ? amfFacts(bytes, from) : Facts();
    } else if (format == "fbx") {
        stateFbxFrame(from.mMetaData, scene);
        root = {}; // Assimp 6 puts the frame here as well
        facts = fbxFacts(source, from, scene.properties());
    } else if (!readerOf(from).starts_with("glTF")) {
        root = takeFrame(root, scene);
        facts = format == "dae" ? colladaFacts(bytes, from) : Facts();
    }
    source.progress.report(0.8);
    addNodes(from, root, facts, source, scene);
    if (source.cleanup == Cleanup::LeaveToExit) {
        [[maybe_unused]] static Assimp::Importer* volatile kept = nullptr;
        kept = importer.release();
    }
}

} // namespace

} // namespace lariat::assimp

namespace lariat {

void readWithAssimp(const Source& source, SceneBuilder& scene) {
    assimp::read(source, scene);
}

QStringList assimpExtensions() {
    static const QStringList extensions = [] {
        std::string list;
        Assimp::Importer().GetExtensionList(list);
        return toQString(list).toLower().remove("*.").split(';', Qt::SkipEmptyParts);
    }();
    return extensions;
}

} // namespace lariat
