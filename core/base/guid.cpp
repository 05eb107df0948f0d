#include "core/base/guid.h"

#include <QUuid>

namespace lariat {
namespace {

constexpr std::string_view ifcDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";

QUuid namedUuid(std::string_view seed) {
    constexpr QUuid ours(0x7c1d52e4, 0x9b0a, 0x4f63, 0xa8, 0x35, 0x2e, 0xd1, 0x60, 0xc7, 0x4b, 0x9f);
    return QUuid::createUuidV5(ours, QByteArrayView(seed).toByteArray());
}

} // namespace

std::string uuidFrom(std::string_view seed) {
    return namedUuid(seed).toByteArray(QUuid::WithoutBraces).toStdString();
}

std::string ifcGuidFrom(std::string_view seed) {
    // With two zeros in front, the 16 bytes make 24 digits of base 64, of which the first two are zeros too.
    const QByteArray bytes = QByteArray(2, 0) + namedUuid(seed).toRfc4122();
    std::string guid;
    for (qsizetype at = 0; at < bytes.size(); at += 3) {
        const auto byte = [&](qsizetype place) { return std::uint32_t{static_cast<std::uint8_t>(bytes[at + place])}; };
        const std::uint32_t bits = byte(0) << 16 | byte(1) << 8 | byte(2);
        for (const int shift : {18, 12, 6, 0}) {
            guid += ifcDigits[bits >> shift & 63];
        }
    }
    return guid.substr(2);
}

bool isIfcGuid(std::string_view text) {
    return text.size() == 22 && text.find_first_not_of(ifcDigits) == std::string_view::npos;
}

} // namespace lariat
