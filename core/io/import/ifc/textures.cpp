#include "core/io/import/ifc/textures.h"

#include "core/io/import/ifc/model/placement.h"

#include <QDir>

namespace lariat::ifc {
namespace {

/// The first digit of a binary value only counts its unused bits.
QByteArray bytesOf(const Value& binary) {
    return QByteArray::fromHex(QByteArray::fromStdString(binary.text()).mid(1));
}

/// Its rows run from the bottom up, and each pixel is grey or RGB, with or without alpha.
QByteArray pngOfPixels(const Value& width, const Value& height, const Value& pixels) {
    const glm::ivec2 size(width.place(Image::largestSide) + 1, height.place(Image::largestSide) + 1);
    const auto row = static_cast<std::size_t>(size.x);
    if (pixels.size() != row * size.y) {
        throw Error(Text::tr("a texture has too few or too many pixels"));
    }
    std::vector<std::uint8_t> rgba(4 * row * size.y, 255);
    std::size_t number = 0;
    for (const Value& pixel : pixels) {
        const QByteArray bytes = bytesOf(pixel).left(4);
        const std::span target = std::span(rgba).subspan(4 * ((size.y - 1 - number / row) * row + number % row), 4);
        if (bytes.size() >= 3) {
            std::ranges::copy(bytes, target.begin());
        } else if (!bytes.isEmpty()) {
            std::ranges::fill(target.first(3), bytes.front());
            target[3] = bytes.size() == 2 ? bytes.back() : 255;
        }
        ++number;
    }
    return Image::encodePng(size, rgba);
}

Material::Slot slotOf(const Value& mode) {
    static const std::map<std::string, Material::Slot> byMode{{"emissive", Material::Emissive},
                                                              {"metallicroughness", Material::MetallicRoughness},
                                                              {"normal", Material::Normal},
                                                              {"occlusion", Material::Occlusion},
                                                              {"selfillumination", Material::Emissive},
                                                              {"bump", Material::SlotCount},
                                                              {"opacity", Material::SlotCount},
                                                              {"reflection", Material::SlotCount},
                                                              {"shininess", Material::SlotCount},
                                                              {"specular", Material::SlotCount},
                                                              {"transparencymap", Material::SlotCount}};
    const auto found = byMode.find(lowered(mode.text() + mode.word()));
    return found == byMode.end() ? Material::BaseColour : found->second;
}

} // namespace

std::optional<Affine> TextureReader::addTo(Material& look, const Entity& style) {
    using enum IfcSurfaceTexture;
    std::optional<Affine> transform;
    for (const Entity stated : style[IfcSurfaceStyleWithTextures::Textures]) {
        const Material::Slot slot = slotOf(stated[Mode]);
        const ImagePtr image = slot == Material::SlotCount ? nullptr : imageOf(stated);
        if (!image || look.textures[slot].image) {
            continue;
        }
        const auto wrapOf = [](const Value& repeats) { return repeats.isFalse() ? Wrap::Clamp : Wrap::Repeat; };
        look.textures[slot] = {.image = image, .wrap = {wrapOf(stated[RepeatS]), wrapOf(stated[RepeatT])}};
        look.emissive = slot == Material::Emissive ? glm::vec3(1) : look.emissive;
        if (slot == Material::BaseColour && !image->opaque()) {
            look.alphaMode = AlphaMode::Blend;
        }
        transform = transform.value_or(operatorOf(stated[TextureTransform]));
    }
    return transform;
}

ImagePtr TextureReader::imageOf(const Entity& texture) {
    const auto [entry, isNew] = images_.try_emplace(texture.index());
    if (isNew) {
        entry->second = read(texture);
    }
    return entry->second;
}

ImagePtr TextureReader::read(const Entity& texture) {
    // IFC4 put an attribute before those of each kind, so they are counted from the end.
    const Value all = texture.attributes();
    const auto fromEnd = [&, count = all.size()](std::size_t place) { return all[count - place]; };
    if (texture.is("IFCIMAGETEXTURE")) {
        return named(toQString(fromEnd(1).text()));
    }
    return source_.sidecars.embeddedImage("Texture", texture.is("IFCPIXELTEXTURE")
                                                         ? pngOfPixels(fromEnd(4), fromEnd(3), fromEnd(1))
                                                         : bytesOf(fromEnd(1)));
}

ImagePtr TextureReader::named(const QString& reference) {
    if (isZip(source_.bytes) && !archive_) {
        archive_.emplace(source_.bytes);
    }
    if (archive_) {
        const QString path = QString(reference).replace('\\', '/');
        const QString folder = QFileInfo(modelsIn(*archive_, {"ifc"}).value(0)).path();
        for (const QString& place : {QDir::cleanPath(folder + '/' + path), QDir::cleanPath(path)}) {
            if (archive_->contains(place)) {
                return source_.sidecars.embeddedImage(QFileInfo(place).fileName(), archive_->read(place));
            }
        }
    }
    return source_.sidecars.image(reference);
}

} // namespace lariat::ifc
