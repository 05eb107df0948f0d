// Materials with their images.
#include "core/base/parallel.h"
#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

constexpr const char* badImage = QT_TRANSLATE_NOOP("lariat::Text", "a texture has no image");

/// The image, if the required chunk may hold it. The first release reads that chunk too, and knows no WebP.
const Image* basicImage(const Texture& texture) {
    return texture.image && !texture.image->isWebp() ? texture.image.get() : nullptr;
}

/// Numbers those of the required chunk.
PointerTable<Image> basicImages(const SceneData& scene) {
    PointerTable<Image> images;
    for (const Material& material : scene.materials) {
        for (const Texture& texture : material.textures) {
            images.numberOf(basicImage(texture));
        }
    }
    return images;
}

void writeImages(ByteWriter& out, std::span<const Image* const> images) {
    out.count(images.size());
    for (const Image* image : images) {
        out.text(image->name());
        out.array(image->bytes());
    }
}

std::vector<ImagePtr> readImages(ByteReader& in) {
    std::vector<std::pair<std::string, QByteArray>> files(in.count(8));
    for (auto& [name, bytes] : files) {
        name = in.text();
        in.array(bytes);
    }
    std::vector<ImagePtr> images(files.size());
    parallelEach(files.size(), [&](std::size_t i) {
        try {
            images[i] = std::make_shared<const Image>(files[i].first, files[i].second);
        } catch (const Error&) {
            throwDamaged(QT_TRANSLATE_NOOP("lariat::Text", "an image cannot be decoded"));
        }
    });
    return images;
}

/// What `items` holds under the id that comes next, or nothing.
template <class T>
T readReference(ByteReader& in, const std::vector<T>& items) {
    const auto id = in.value<std::uint32_t>();
    require(id == none || id < items.size(), badImage);
    return id == none ? T() : items[id];
}

void writeTexture(ByteWriter& out, const Texture& texture, std::uint32_t image) {
    out.value(image);
    out.value(texture.uvSet);
    out.value(texture.wrap);
    out.value(texture.pixelated);
    out.value(texture.offset);
    out.value(texture.scale);
    out.value(texture.rotation);
    out.value(texture.strength);
}

Texture readTexture(ByteReader& in, const std::vector<ImagePtr>& images) {
    Texture texture;
    texture.image = readReference(in, images);
    texture.uvSet = in.choice<std::uint8_t>(1);
    texture.wrap = {in.choice(Wrap::Mirror), in.choice(Wrap::Mirror)};
    texture.pixelated = in.choice(true);
    texture.offset = readFinite<2>(in);
    texture.scale = readFinite<2>(in);
    texture.rotation = readFloat(in);
    texture.strength = readFloat(in);
    return texture;
}

void writeMaterials(ByteWriter& out, const Contents& contents) {
    PointerTable<Image> images = basicImages(contents.scene);
    writeImages(out, images.items());
    out.count(contents.scene.materials.size());
    for (const Material& material : contents.scene.materials) {
        out.text(material.name);
        out.value(material.colour);
        out.value(material.emissive);
        out.value(material.metallic);
        out.value(material.roughness);
        out.value(material.alphaCutoff);
        out.value(material.alphaMode);
        out.value(material.sides == Sides::Two);
        for (const Texture& texture : material.textures) {
            writeTexture(out, texture, images.numberOf(basicImage(texture)));
        }
    }
}

void readMaterials(ByteReader& in, Contents& contents) {
    const std::vector<ImagePtr> images = readImages(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Material material;
        material.name = in.text();
        material.colour = readFinite<4>(in);
        material.emissive = readFinite<3>(in);
        material.metallic = readFloat(in);
        material.roughness = readFloat(in);
        material.alphaCutoff = readFloat(in);
        material.alphaMode = in.choice(AlphaMode::Blend);
        material.sides = in.choice(true) ? Sides::Two : Sides::Unstated;
        for (Texture& texture : material.textures) {
            texture = readTexture(in, images);
        }
        contents.scene.add(std::move(material));
    }
}

void writeMaterialDetails(ByteWriter& out, const Contents& contents) {
    PointerTable<Image> images = basicImages(contents.scene);
    const std::size_t basicCount = images.items().size();
    std::map<QByteArray, std::uint32_t> ktx2Numbers{{QByteArray(), none}};
    std::vector<QByteArray> ktx2Files;
    for (const Material& material : contents.scene.materials) {
        forEachTexture(material, [&](const Texture& texture) {
            images.numberOf(texture.image.get());
            if (ktx2Numbers.try_emplace(texture.ktx2, ktx2Files.size()).second) {
                ktx2Files.push_back(texture.ktx2);
            }
        });
    }
    writeImages(out, std::span(images.items()).subspan(basicCount));
    out.count(ktx2Files.size());
    for (const QByteArray& file : ktx2Files) {
        out.array(file);
    }
    for (const Material& material : contents.scene.materials) {
        out.value(material.sides);
        out.value(material.unlit);
        out.value(material.emissiveStrength);
        out.value(material.transmission);
        writeExtras(out, material.extras);
        out.count(material.extensions.size());
        for (const MaterialExtension& extension : material.extensions) {
            out.text(extension.name);
            out.text(extension.json);
            out.count(extension.textures.size());
            for (const auto& [key, texture] : extension.textures) {
                out.text(key);
                writeTexture(out, texture, none);
            }
        }
        forEachTexture(material, [&](const Texture& texture) {
            out.value(images.numberOf(texture.image.get()));
            out.value(ktx2Numbers.at(texture.ktx2));
            out.value(texture.minFilter);
        });
    }
}

MaterialExtension readExtension(ByteReader& in) {
    MaterialExtension extension{in.text(), in.text()};
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        std::string key = in.text();
        extension.textures[std::move(key)] = readTexture(in, {});
    }
    return extension;
}

void readMaterialDetails(ByteReader& in, Contents& contents) {
    std::vector<ImagePtr> images;
    PointerTable<Image> numbers;
    for (const Material& material : contents.scene.materials) {
        for (const Texture& texture : material.textures) {
            if (numbers.numberOf(texture.image.get()) == images.size()) {
                images.push_back(texture.image);
            }
        }
    }
    std::ranges::move(readImages(in), std::back_inserter(images));
    std::vector<QByteArray> ktx2Files(in.count(4));
    for (QByteArray& file : ktx2Files) {
        in.array(file);
    }
    for (Material& material : contents.scene.materials.writable()) {
        material.sides = in.choice(Sides::Two);
        material.unlit = in.choice(true);
        material.emissiveStrength = readFloat(in);
        material.transmission = readFloat(in);
        material.extras = readExtras(in);
        for (std::uint32_t left = in.count(12); left > 0; --left) {
            material.extensions.push_back(readExtension(in));
        }
        forEachTexture(material, [&](Texture& texture) {
            texture.image = readReference(in, images);
            texture.ktx2 = readReference(in, ktx2Files);
            texture.minFilter = in.value<std::uint16_t>();
        });
    }
}

} // namespace

const ChunkKind materialsChunk{"MATL", writeMaterials, readMaterials};
const ChunkKind materialDetailsChunk{"matx", writeMaterialDetails, readMaterialDetails};

} // namespace lariat
