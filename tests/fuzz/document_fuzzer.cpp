#include "core/base/error.h"
#include "core/io/lariat/format.h"
#include "core/spatial/scene_index.h"

#include <QtEndian>

#include <zlib.h>

/// Whatever opens must be fit to index, and must save and open again unchanged.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    if (size >= 24) { // the length and the checksum would stop nearly every input at the door
        qToLittleEndian<quint64>(size, bytes.data() + 12);
        const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.constData()), size - 4);
        qToLittleEndian<quint32>(checksum, bytes.data() + size - 4);
    }
    Contents contents;
    try {
        contents = decode(bytes);
    } catch (const Error&) {
        return 0;
    }
    const SceneIndex index{Scene(contents.scene)};
    const QByteArray saved = encode(contents);
    if (index.scene().order().size() != contents.scene.size() || encode(decode(saved)) != saved) {
        std::abort();
    }
    return 0;
}
