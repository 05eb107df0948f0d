#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/mtl.h"
#include "core/io/import/text.h"

// Gives the input, as each format in turn, to the code that mends models. So any model file can seed the corpus.
// That code may refuse it with an `Error`; anything else is a bug. Neither Assimp nor the disk is reached.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    Warnings warnings;
    Companions companions({}, warnings);
    const Source source{QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)), companions,
                        warnings};
    for (const char* extension : {"gltf", "obj", "stl", "ply", "ifc", "3mf", "amf"}) {
        try {
            static_cast<void>(mend(extension, source));
        } catch (const Error&) {
            continue;
        }
    }
    MaterialLibrary library(companions, warnings);
    library.read("newmtl m\n" + toUtf8(viewOf(source.bytes)), {});
    static_cast<void>(library.material("m"));
    static_cast<void>(describeIfcNode(viewOf(source.bytes)));
    return 0;
}
