#pragma once

#include "core/base/lazy.h"

#include <QByteArray>

#include <glm/glm.hpp>

#include <memory>
#include <string>
#include <vector>

namespace lariat {

/// A texture's picture. It keeps the file's bytes, and decodes them only when pixels or alpha are asked for.
class Image {
public:
    static constexpr int largestSide = 16384;

    /// Throws `Error` if `bytes` is not a whole PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM image within `largestSide`.
    Image(std::string name, QByteArray bytes);
    /// Encodes rows of RGBA pixels, top first, as a PNG file.
    static QByteArray encodePng(const glm::ivec2& size, const std::vector<std::uint8_t>& rgba);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const QByteArray& bytes() const { return bytes_; }
    [[nodiscard]] const glm::ivec2& size() const { return size_; }
    [[nodiscard]] bool isJpeg() const { return bytes_.startsWith("\xff\xd8"); }
    [[nodiscard]] bool isWebp() const { return bytes_.startsWith("RIFF"); }
    /// The bytes if they are JPEG or PNG, which every program reads; otherwise the picture as a PNG.
    [[nodiscard]] QByteArray portableBytes() const;
    [[nodiscard]] const char* portableSuffix() const { return isJpeg() ? ".jpg" : ".png"; }
    /// Decodes rows of RGBA pixels, top first. Throws `Error` for damage that the constructor could not see.
    [[nodiscard]] std::vector<std::uint8_t> pixels() const;

    /// The first call decodes the alpha channel, which is then kept for picking. A damaged image is opaque.
    [[nodiscard]] bool opaque() const { return alpha().empty(); }
    [[nodiscard]] float alphaAt(const glm::ivec2& texel) const {
        return opaque() ? 1 : static_cast<float>(alpha()[static_cast<std::size_t>(texel.y) * size_.x + texel.x]) / 255;
    }

private:
    [[nodiscard]] bool looksWhole() const;
    [[nodiscard]] std::vector<std::uint8_t> decodeAlpha() const;
    [[nodiscard]] const std::vector<std::uint8_t>& alpha() const {
        return alpha_.get([this] { return decodeAlpha(); });
    }

    std::string name_;
    QByteArray bytes_;
    glm::ivec2 size_{0};
    Lazy<std::vector<std::uint8_t>> alpha_; ///< empty if it is opaque
};

using ImagePtr = std::shared_ptr<const Image>;

} // namespace lariat
