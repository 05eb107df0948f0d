#include "core/io/lariat/bytes.h"

#include <limits>

namespace lariat {

void ByteWriter::count(std::size_t number) {
    if (number > std::numeric_limits<std::uint32_t>::max()) {
        throw Error(Text::tr("The scene is too large for a document."));
    }
    value(static_cast<std::uint32_t>(number));
}

void ByteWriter::text(std::string_view utf8) {
    const QByteArrayView bytes(utf8);
    if (bytes.isValidUtf8()) {
        array(utf8);
    } else {
        array(QString::fromUtf8(bytes).toUtf8());
    }
}

void throwDamaged(const char* what) {
    throw Error(Text::tr("the document is damaged (%1)").arg(Text::tr(what)));
}

std::string ByteReader::text() {
    const QByteArrayView bytes = raw(count(1));
    require(bytes.isValidUtf8(), QT_TRANSLATE_NOOP("lariat::Text", "a text is not UTF-8"));
    return {bytes.begin(), bytes.end()};
}

} // namespace lariat
