#include "core/scene/image.h"

#include "core/base/error.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>

namespace lariat {
namespace {

const stbi_uc* dataOf(const QByteArray& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.constData());
}

} // namespace

Image::Image(std::string name, QByteArray bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
    int channels = 0;
    if (bytes_.size() > std::numeric_limits<int>::max() ||
        stbi_info_from_memory(dataOf(bytes_), static_cast<int>(bytes_.size()), &size_.x, &size_.y, &channels) == 0) {
        throw Error(Text::tr("it is not a PNG, JPEG, TGA, BMP, GIF, PSD or PNM image"));
    }
    size_ = glm::abs(size_); // a top-down BMP has a negative height
    if (std::min(size_.x, size_.y) < 1 || std::max(size_.x, size_.y) > largestSide) {
        throw Error(
            Text::tr("it is %1 × %2 pixels, and the limit is %3 a side").arg(size_.x).arg(size_.y).arg(largestSide));
    }
    const std::vector<std::uint8_t> rgba = pixels();
    alpha_.resize(rgba.size() / 4);
    for (std::size_t i = 0; i < alpha_.size(); ++i) {
        alpha_[i] = rgba[i * 4 + 3];
    }
    if (std::ranges::min(alpha_) == 255) {
        alpha_ = std::vector<std::uint8_t>();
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
    glm::ivec2 size(0);
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(dataOf(bytes_), static_cast<int>(bytes_.size()), &size.x, &size.y, &channels, 4),
        stbi_image_free);
    if (!decoded || size != size_) {
        throw Error(Text::tr("the image is damaged"));
    }
    return {decoded.get(), decoded.get() + static_cast<std::size_t>(size.x) * size.y * 4};
}

} // namespace lariat
