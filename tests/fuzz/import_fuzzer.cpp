#include "core/io/import/assimp/fbx.h"
#include "core/io/import/obj/mtl.h"
#include "core/io/import/readers.h"
#include "core/io/import/text.h"
#include "core/io/lariat/format.h"
#include "tests/support/zip.h"

namespace lariat {
namespace {

/// The checksums of a ZIP archive would stop every change to a model inside it.
QByteArray packageOf(const QByteArray& model) {
    return test::zipOf(
        {{"_rels/.rels", R"(<Relationships><Relationship Target="/a.model" Type="/3dmodel"/></Relationships>)"},
         {"a.model", model},
         {"b.model", model}});
}

/// Those go on to Assimp.
bool isGltf1(const QByteArray& bytes) {
    Warnings ignored;
    return bytes.startsWith("glTF\x01") ||
           decodeText(bytes, {}, ignored).simplified().replace(" ", "").contains(R"("meshes":{)");
}

/// What a reader accepts must make a sound document.
void importAs(const QString& extension, const QByteArray& bytes) {
    Warnings warnings;
    SidecarFiles sidecars({}, {}, warnings);
    Progress progress;
    Contents contents;
    try {
        contents.scene = readModel({bytes, "model." + extension, sidecars, warnings, progress});
    } catch (const Error&) {
        return;
    }
    static_cast<void>(decode(encode(contents)));
}

void readAsMaterials(const Source& source) {
    obj::MaterialLibrary library(source);
    library.read("newmtl m\n" + source.decodeName(viewOf(source.bytes)), {});
    static_cast<void>(library.material("m"));
}

/// Without Assimp, whose faults only the helper process can contain.
void readAsFbxModels(const Source& source) {
    const assimp::FbxRecord file = assimp::readFbxRecords(source.bytes);
    PropertyPool pool;
    assimp::FbxPlace place;
    for (const assimp::FbxRecord& record : file.section("Objects")) {
        const assimp::FbxProperties model(record, file.children);
        place = model.placeUnder(place);
        static_cast<void>(model.userProperties(pool, source));
    }
}

} // namespace
} // namespace lariat

/// Gives the input to each parser of our own in turn, so any model file can seed the corpus. They may refuse it with
/// an `Error`; anything else is a bug. The disk is not reached.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    const QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    if (isGltf1(bytes)) {
        return -1;
    }
    for (const QString& extension : ownExtensions()) {
        importAs(extension, bytes);
    }
    if (bytes.startsWith("<model")) {
        importAs("3mf", packageOf(bytes));
    }
    Warnings warnings;
    SidecarFiles sidecars({}, {}, warnings);
    Progress progress;
    const Source source{bytes, "model", sidecars, warnings, progress};
    readAsMaterials(source);
    readAsFbxModels(source);
    return 0;
}
