#include "core/io/export/gltf/json_writer.h"

#include <QString>

namespace lariat::gltf_export {

JsonWriter& JsonWriter::value(std::string_view text) {
    std::string mended;
    if (const QByteArrayView bytes(text); !bytes.isValidUtf8()) {
        text = mended = QString::fromUtf8(bytes).toStdString();
    }
    raw("\"");
    for (const char character : text) {
        if (character == '"' || character == '\\') {
            text_ += {'\\', character};
        } else if (character == '\n') {
            text_ += "\\n";
        } else if (static_cast<unsigned char>(character) < ' ') {
            text_ += "\\u" + QByteArray::number(character, 16).rightJustified(4, '0').toStdString();
        } else {
            text_ += character;
        }
    }
    return append("\"");
}

} // namespace lariat::gltf_export
