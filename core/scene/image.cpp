#include "core/scene/image.h"

#include "core/base/error.h"

#include <QtEndian>

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>
#include <zlib.h>

#include <algorithm>

namespace lariat {
namespace {

const stbi_uc* dataOf(const QByteArray& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.constData());
}

/// Whether the chunks of a PNG file have their checksums, up to the last.
bool isWholePng(const QByteArray& bytes) {
    constexpr qsizetype signature = 8;
    constexpr qsizetype frame = 12; // a length and a tag before the data, and a checksum after it
    for (qsizetype at = signature; at + frame <= bytes.size();) {
        const stbi_uc* const chunk = dataOf(bytes) + at;
        const qsizetype length = qFromBigEndian<quint32>(chunk);
        at += frame + length;
        if (at > bytes.size() || crc32_z(0, chunk + 4, length + 4) != qFromBigEndian<quint32>(chunk + 8 + length)) {
            return false;
        }
        if (QByteArrayView(chunk + 4, 4) == QByteArrayView("IEND")) {
            return true;
        }
    }
    return false;
}

/// Whether a WebP file is as long as it says. It has no checksum.
bool isWholeWebp(const QByteArray& bytes) {
    constexpr qsizetype header = 8; // a tag, and the length of what follows
    return bytes.size() >= header + qFromLittleEndian<quint32>(dataOf(bytes) + 4);
}

} // namespace

Image::Image(std::string name, QByteArray bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
    int channels = 0;
    const auto length = static_cast<int>(bytes_.size());
    if (length != bytes_.size() ||
        (isWebp() ? WebPGetInfo(dataOf(bytes_), length, &size_.x, &size_.y)
                  : stbi_info_from_memory(dataOf(bytes_), length, &size_.x, &size_.y, &channels)) == 0) {
        throw Error(Text::tr("it is not a PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM image"));
    }
    size_ = glm::abs(size_); // a top-down BMP has a negative height
    if (std::min(size_.x, size_.y) < 1 || std::max(size_.x, size_.y) > largestSide) {
        throw Error(
            Text::tr("it is %1 × %2 pixels, and the limit is %3 a side").arg(size_.x).arg(size_.y).arg(largestSide));
    }
    if (!looksWhole()) {
        std::ignore = pixels(); // only decoding can tell
    }
}

bool Image::looksWhole() const {
    if (isJpeg()) {
        return bytes_.lastIndexOf("\xff\xd9") > bytes_.lastIndexOf("\xff\xda"); // an end after the last scan
    }
    if (isWebp()) {
        return isWholeWebp(bytes_);
    }
    return !bytes_.startsWith("\x89PNG") || isWholePng(bytes_); // the others have nothing but their header to go by
}

std::vector<std::uint8_t> Image::decodeAlpha() const {
    try {
        const std::vector<std::uint8_t> rgba = isJpeg() ? std::vector<std::uint8_t>() : pixels();
        std::vector<std::uint8_t> alpha(rgba.size() / 4);
        for (std::size_t i = 0; i < alpha.size(); ++i) {
            alpha[i] = rgba[i * 4 + 3];
        }
        if (std::ranges::any_of(alpha, [](std::uint8_t value) { return value < 255; })) {
            return alpha;
        }
        return {};
    } catch (const Error&) {
        return {}; // it is drawn without its texture, and so without holes
    }
}

QByteArray Image::encodePng(const glm::ivec2& size, const std::vector<std::uint8_t>& rgba) {
    QByteArray bytes;
    const auto write = [](void* out, void* data, int count) {
        static_cast<QByteArray*>(out)->append(static_cast<const char*>(data), count);
    };
    stbi_write_png_to_func(write, &bytes, size.x, size.y, 4, rgba.data(), size.x * 4);
    return bytes;
}

QByteArray Image::portableBytes() const {
    return isJpeg() || bytes_.startsWith("\x89PNG") ? bytes_ : encodePng(size_, pixels());
}

std::vector<std::uint8_t> Image::pixels() const {
    if (isWebp()) {
        std::vector<std::uint8_t> rgba(static_cast<std::size_t>(size_.x) * size_.y * 4);
        if (WebPDecodeRGBAInto(dataOf(bytes_), bytes_.size(), rgba.data(), rgba.size(), size_.x * 4) == nullptr) {
            throw Error(Text::tr("the image is damaged"));
        }
        return rgba;
    }
    glm::ivec2 size(0);
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(dataOf(bytes_), static_cast<int>(bytes_.size()), &size.x, &size.y, &channels, 4),
        stbi_image_free);
    if (!decoded && qstrcmp(stbi_failure_reason(), "outofmem") == 0) {
        throw std::bad_alloc();
    }
    if (!decoded || size != size_) {
        throw Error(Text::tr("the image is damaged"));
    }
    return {decoded.get(), decoded.get() + static_cast<std::size_t>(size.x) * size.y * 4};
}

} // namespace lariat
