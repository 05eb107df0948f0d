#include "core/io/export/preparing.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/scene/renumbering.h"

#include <QtEndian>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <webp/encode.h>

namespace lariat {
namespace {

using Pixels = std::vector<std::uint8_t>;

/// Each new pixel is the mean of what it covers. Colours are averaged as light, and count by their alpha, so that
/// the colour under a hole does not seep out.
Pixels averaged(const Image& image, const glm::ivec2& size, bool isColour) {
    Pixels result(std::size_t{4} * size.x * size.y);
    if (stbir_resize_uint8_generic(image.pixels().data(), image.size().x, image.size().y, 0, result.data(), size.x,
                                   size.y, 0, 4, isColour ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                                   STBIR_FILTER_BOX, isColour ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR,
                                   nullptr) == 0) {
        throw std::bad_alloc();
    }
    return result;
}

/// In the format of `model`, where glTF has that.
QByteArray encodedLike(const Image& model, const glm::ivec2& size, const Pixels& pixels) {
    constexpr int quality = 90;
    QByteArray bytes;
    const auto write = [](void* out, void* data, int count) {
        static_cast<QByteArray*>(out)->append(static_cast<const char*>(data), count);
    };
    if (model.isJpeg()) {
        stbi_write_jpg_to_func(write, &bytes, size.x, size.y, 4, pixels.data(), quality);
    } else if (model.isWebp()) {
        std::uint8_t* file = nullptr;
        const std::size_t length = WebPEncodeRGBA(pixels.data(), size.x, size.y, size.x * 4, quality, &file);
        const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(file, WebPFree);
        write(&bytes, file, static_cast<int>(length));
    }
    return bytes.isEmpty() ? Image::encodePng(size, pixels) : bytes;
}

ImagePtr scaledDown(const Image& image, int largestSide, bool isColour) {
    const double scale = static_cast<double>(largestSide) / std::max(image.size().x, image.size().y);
    const glm::ivec2 size = glm::max(glm::ivec2(glm::round(Vec2(image.size()) * scale)), 1);
    return std::make_shared<const Image>(image.name(), encodedLike(image, size, averaged(image, size, isColour)));
}

/// 0 if the file is too short to say.
std::uint32_t largestSideOfKtx2(const QByteArray& file) {
    constexpr qsizetype width = 20; // its place in the header; the height follows
    const auto at = [&](qsizetype place) { return qFromLittleEndian<quint32>(file.constData() + place); };
    return file.size() < width + 8 ? 0 : std::max(at(width), at(width + 4));
}

/// Calls `visit(texture, isColour)`. The others hold numbers, such as normals or roughness.
template <class Visit>
void forEachTextureByContent(Material& material, const Visit& visit) {
    for (std::size_t slot = 0; slot < material.textures.size(); ++slot) {
        visit(material.textures[slot], slot == Material::BaseColour || slot == Material::Emissive);
    }
    for (MaterialExtension& extension : material.extensions) {
        for (auto& [key, texture] : extension.textures) {
            visit(texture, key.ends_with("ColorTexture"));
        }
    }
}

} // namespace

Scene withTexturesWithin(const Scene& scene, const NodeSet& nodes, int largestSide, QStringList& notes,
                         Progress& progress) {
    SceneData data = scene.data();
    std::map<std::pair<const Image*, bool>, std::vector<Texture*>> users;
    for (const MaterialId id : materialsOf(scene, nodes)) {
        const auto look = [&](Texture& texture, bool isColour) {
            if (texture.image && std::max(texture.image->size().x, texture.image->size().y) > largestSide) {
                users[{texture.image.get(), isColour}].push_back(&texture);
            }
            if (std::cmp_greater(largestSideOfKtx2(texture.ktx2), largestSide)) {
                notes += texture.image ? Text::tr("KTX2 textures over the limit gave way to their fallback images.")
                                       : Text::tr("KTX2 textures cannot be scaled down, so some are over the limit.");
                texture.ktx2 = texture.image ? QByteArray() : texture.ktx2;
            }
        };
        forEachLook(data.materials.writable()[id],
                    [&](Material& material) { forEachTextureByContent(material, look); });
    }
    const std::vector work(users.begin(), users.end());
    std::vector<QString> failures(work.size());
    parallelEach(work.size(), [&](std::size_t i) {
        progress.report(0.0);
        const auto [image, isColour] = work[i].first;
        try {
            const ImagePtr smaller = scaledDown(*image, largestSide, isColour);
            std::ranges::for_each(work[i].second, [&](Texture* texture) { texture->image = smaller; });
        } catch (const Error& failure) {
            failures[i] = Text::tr("The texture \"%1\" keeps its size: %2.")
                              .arg(QString::fromStdString(image->name()), messageOf(failure));
        }
    });
    notes += QStringList(failures.begin(), failures.end());
    notes.removeAll(QString());
    notes.removeDuplicates();
    return Scene(std::move(data));
}

} // namespace lariat
