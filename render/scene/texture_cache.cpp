#include "render/scene/texture_cache.h"

#include "core/base/error.h"

#include <unordered_set>

namespace lariat {
namespace {

QImage decode(const Image& image, int largestSide) {
    const std::vector<std::uint8_t> pixels = image.pixels();
    const QImage whole(pixels.data(), image.size().x, image.size().y, QImage::Format_RGBA8888);
    const glm::ivec2 size = glm::min(image.size(), largestSide);
    QImage own = size == image.size() ? whole.copy() : whole.scaled(size.x, size.y);
    if (own.isNull()) {
        throw std::bad_alloc();
    }
    return own;
}

/// Of a grid of samples.
glm::vec3 meanOf(const QImage& pixels, bool ofColours) {
    constexpr int steps = 24;
    const auto read = [&](float value) { return ofColours ? srgbToLinear(value) : value; };
    glm::vec3 sum(0);
    for (int i = 0; i < steps * steps; ++i) {
        const QColor texel = pixels.pixelColor(i % steps * pixels.width() / steps, i / steps * pixels.height() / steps);
        sum += glm::vec3(read(texel.redF()), read(texel.greenF()), read(texel.blueF()));
    }
    return sum / float{steps * steps};
}

/// With their mipmaps.
std::size_t bytesOnCard(const std::unordered_set<const Image*>& images, int largestSide) {
    std::size_t texels = 0;
    for (const Image* image : images) {
        const glm::ivec2 size = glm::min(image->size(), largestSide);
        texels += static_cast<std::size_t>(size.x) * size.y;
    }
    return texels * 16 / 3;
}

} // namespace

TextureCache::TextureCache(Gl& gl, int largestSide, std::size_t budget)
    : gl_(gl), largestSide_(std::min(largestSide, gl.integer(GL_MAX_TEXTURE_SIZE))), budget_(budget),
      side_(largestSide_) {}

void TextureCache::fitTo(const Scene& scene) {
    std::unordered_set<const Image*> images;
    for (const Material& material : scene.data().materials) {
        for (const Texture& map : material.textures) {
            if (map.image && !material.removed) {
                images.insert(map.image.get());
            }
        }
    }
    int side = largestSide_;
    while (side > 1 && bytesOnCard(images, side) > budget_) {
        side /= 2;
    }
    const bool resized = std::exchange(side_, side) != side;
    std::erase_if(entries_, [&](const auto& entry) { return resized || entry.second.source.expired(); });
}

const GpuTexture* TextureCache::texture(const Material& material, Material::Slot slot) {
    const ImagePtr& image = material.textures.at(slot).image;
    if (!image) {
        return nullptr;
    }
    const bool ofColours = slot == Material::BaseColour || slot == Material::Emissive;
    Entry& entry = entries_[{image.get(), ofColours}];
    if (entry.source.expired()) { // it is new, or was of another image at that address
        entry.uploaded.reset();
        entry.source = image;
        entry.prepared = startWork(image->size().x * image->size().y <= 256 * 256 ? Executor::Caller : Executor::Pool,
                                   [image, side = side_] { return decode(*image, side); });
    }
    if (isReady(entry.prepared)) {
        const QImage pixels = pixelsOf(*image, slot, entry.prepared);
        gl_.glBindTexture(GL_TEXTURE_2D, entry.uploaded.emplace(gl_).name);
        entry.uploaded->mean = meanOf(pixels, ofColours);
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, ofColours ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width(), pixels.height(), 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, pixels.constBits());
        gl_.glGenerateMipmap(GL_TEXTURE_2D);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        checkDriver(gl_);
        ++version_;
    }
    return entry.uploaded ? &*entry.uploaded : nullptr;
}

bool TextureCache::texturesAreReady(const Material& material) {
    bool ready = true;
    for (std::uint8_t slot = 0; slot < Material::SlotCount; ++slot) { // each is asked for, so that all are begun
        ready = (!material.textures.at(slot).image || texture(material, Material::Slot{slot}) != nullptr) && ready;
    }
    return ready;
}

glm::vec3 TextureCache::meanColour(const Material& material) const {
    const ImagePtr& image = material.textures[Material::BaseColour].image;
    if (!image) {
        return material.colour;
    }
    const auto found = entries_.find({image.get(), true});
    const bool known = found != entries_.end() && found->second.uploaded;
    return glm::vec3(material.colour) * (known ? found->second.uploaded->mean : glm::vec3(0.4F));
}

QImage TextureCache::pixelsOf(const Image& image, Material::Slot slot, std::future<QImage>& prepared) {
    try {
        return prepared.get();
    } catch (const Error& failure) {
        warnings_ << Text::tr("The texture “%1” is not shown: %2.")
                         .arg(QString::fromStdString(image.name()), messageOf(failure));
        QImage plain(1, 1, QImage::Format_RGBA8888);
        plain.fill(slot == Material::Normal ? QColor(128, 128, 255)
                                            : QColor(slot == Material::Emissive ? Qt::black : Qt::white));
        return plain;
    }
}

} // namespace lariat
