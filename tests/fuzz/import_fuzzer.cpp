#include "core/io/document/format.h"
#include "core/io/import/convert/convert.h"
#include "core/io/import/convert/reader.h"
#include "core/io/import/mend/mtl.h"
#include "core/io/import/mend/zip.h"
#include "core/io/import/text.h"

namespace lariat {
namespace {

/// The checksums of a ZIP archive would stop every change to a model inside it.
QByteArray packageOf(const QByteArray& model) {
    return zip({{"_rels/.rels", R"(<Relationships><Relationship Target="/a.model" Type="/3dmodel"/></Relationships>)"},
                {"a.model", model},
                {"b.model", model}});
}

std::optional<SceneData> importAs(const std::string& extension, const Source& source) {
    try {
        const Mended mended = mend(extension, source);
        // Only these are written anew from end to end, so only with these is a crash in Assimp our fault.
        const bool rewritten =
            mended.format == Format::Obj || mended.format == Format::Stl || mended.format == Format::Ply;
        if (rewritten && qEnvironmentVariableIsSet("LARIAT_FUZZ_ASSIMP")) {
            Assimp::Importer importer;
            Progress progress;
            return convertScene(readWithAssimp(importer, mended, source, progress), mended, source, {});
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace
} // namespace lariat

/// Gives the input to the menders as each format in turn, so any model file can seed the corpus. They may refuse it
/// with an `Error`; anything else is a bug. The disk is not reached.
/// With LARIAT_FUZZ_ASSIMP set, what they write goes on through Assimp and must make a sound document. That is far
/// slower, since Assimp clears 16 MB for each OBJ.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    const QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    Warnings warnings;
    Companions companions({}, warnings);
    for (const char* extension : {"gltf", "obj", "stl", "ply", "ifc", "3mf", "amf"}) {
        if (const auto scene = importAs(extension, {bytes, companions, warnings, "model"})) {
            static_cast<void>(decode(encode({*scene})));
        }
    }
    if (bytes.startsWith("<model")) {
        static_cast<void>(importAs("3mf", {packageOf(bytes), companions, warnings}));
    }
    MaterialLibrary library(companions, warnings);
    library.read("newmtl m\n" + toUtf8(viewOf(bytes)), {});
    static_cast<void>(library.material("m"));
    static_cast<void>(describeIfcNode(viewOf(bytes)));
    return 0;
}
