#include "core/io/import/part21/file.h"
#include "core/io/import/readers.h"
#include "core/io/lariat/format.h"

namespace lariat {
namespace {

void readAll(const part21::Value& value, int levelsLeft) {
    try {
        static_cast<void>(value.text() + value.word());
        static_cast<void>(value.target());
        static_cast<void>(value.kind() == part21::Value::Kind::Number ? value.number() : 0);
    } catch (const Error&) {
        return;
    }
    for (const part21::Value& member :
         levelsLeft > 0 && value.kind() == part21::Value::Kind::List ? value : part21::Value()) {
        readAll(member, levelsLeft - 1);
    }
}

} // namespace
} // namespace lariat

/// Parses every value of the input, and then reads it as a building, which must make a sound document. Either may
/// refuse it with an `Error`; anything else is a bug. The input need not end as a file does.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    const QByteArray bytes =
        QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)) + ";END-ISO-10303-21;";
    Progress progress;
    Warnings warnings;
    SidecarFiles sidecars({}, {}, warnings);
    Contents contents;
    try {
        const part21::File file(bytes, progress);
        for (std::uint32_t index = 0; index < file.size(); ++index) {
            readAll(part21::Entity(file, index).attributes(), 8);
        }
        contents.scene = readModel({bytes, "model.ifc", sidecars, warnings, progress});
    } catch (const Error&) {
        return 0;
    }
    static_cast<void>(decode(encode(contents)));
    return 0;
}
