#pragma once

#include "core/scene/image.h"

#include <QtEndian>

#include <zlib.h>

namespace lariat::test {

/// A PNG file that is whole by its lengths and checksums, so that only decoding it shows that it holds no pixels.
inline QByteArray undecodablePng() {
    QByteArray png = Image::encodePng({8, 8}, std::vector<std::uint8_t>(256, 7));
    auto* const chunk = reinterpret_cast<Bytef*>(png.data() + png.indexOf("IDAT"));
    const auto length = qFromBigEndian<quint32>(chunk - 4);
    std::fill_n(chunk + 4, length, 0xff);
    qToBigEndian(static_cast<quint32>(crc32(0, chunk, length + 4)), chunk + 4 + length);
    return png;
}

} // namespace lariat::test
