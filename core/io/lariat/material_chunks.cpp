// Materials with their images.
//
// MATL         list<image>, list<list<u8>> KTX2 files, list<material>. Images are in the order of their first use, and
//              all has glTF's meaning
// image        text name, list<u8> the bytes of a PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM file
// material     text name, f32[4] linear base colour, f32[3] emission, f32 metalness, roughness and alpha cutoff, u8
//              alpha mode (0 opaque, 1 mask, 2 blend), u8 sides (0 not stated, 1 one, 2 two), bool unlit, f32 emissive
//              strength, f32 transmission, extras, five textures (base colour, metallic-roughness, normal, occlusion,
//              emissive), list<extension>, list<variant>
// variant      text name, and material? without a list of variants. With none, it is the material itself
// texture      id image or none, u8 UV set (0 or 1), u8[2] wrap (0 repeat, 1 clamp, 2 mirror), bool pixelated, f32[2]
//              offset, f32[2] scale, f32 rotation in radians, f32 strength, id KTX2 file or none, u16 glTF's minFilter
//              or 0
// extension    text name, text its JSON less its textures, a list of text key and texture, in the order of the keys
// extras       A list of text place and text JSON

#include "core/base/parallel.h"
#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

/// The images and the KTX2 files of a scene, numbered in the order of their first use.
class TextureFiles {
public:
    explicit TextureFiles(const SceneData& scene) {
        for (const Material& material : scene.materials) {
            forEachTexture(material, [&](const Texture& texture) {
                images_.numberOf(texture.image.get());
                if (ktx2Numbers_.try_emplace(texture.ktx2, ktx2Files_.size()).second) {
                    ktx2Files_.push_back(texture.ktx2);
                }
            });
        }
    }

    void write(ByteWriter& out) const {
        out.count(images_.items().size());
        for (const Image* image : images_.items()) {
            out.text(image->name());
            out.array(image->bytes());
        }
        out.count(ktx2Files_.size());
        for (const QByteArray& file : ktx2Files_) {
            out.array(file);
        }
    }

    void write(ByteWriter& out, const Texture& texture) {
        out.value(images_.numberOf(texture.image.get()));
        out.value(texture.uvSet);
        out.value(texture.wrap);
        out.value(texture.pixelated);
        out.value(texture.offset);
        out.value(texture.scale);
        out.value(texture.rotation);
        out.value(texture.strength);
        out.value(ktx2Numbers_.at(texture.ktx2));
        out.value(texture.minFilter);
    }

private:
    PointerTable<Image> images_;
    std::map<QByteArray, std::uint32_t> ktx2Numbers_{{QByteArray(), none}};
    std::vector<QByteArray> ktx2Files_;
};

/// Without its variants.
void writeMaterial(ByteWriter& out, TextureFiles& files, const Material& material) {
    out.text(material.name);
    out.value(material.colour);
    out.value(material.emissive);
    out.value(material.metallic);
    out.value(material.roughness);
    out.value(material.alphaCutoff);
    out.value(material.alphaMode);
    out.value(material.sides);
    out.value(material.unlit);
    out.value(material.emissiveStrength);
    out.value(material.transmission);
    writeExtras(out, material.extras);
    for (const Texture& texture : material.textures) {
        files.write(out, texture);
    }
    out.count(material.extensions.size());
    for (const MaterialExtension& extension : material.extensions) {
        out.text(extension.name);
        out.text(extension.json);
        out.count(extension.textures.size());
        for (const auto& [key, texture] : extension.textures) {
            out.text(key);
            files.write(out, texture);
        }
    }
}

void writeMaterials(ByteWriter& out, const Contents& contents) {
    TextureFiles files(contents.scene);
    files.write(out);
    out.count(contents.scene.materials.size());
    for (const Material& material : contents.scene.materials) {
        writeMaterial(out, files, material);
        out.count(material.variants.size());
        for (const auto& [name, other] : material.variants) {
            out.text(name);
            out.value(other.has_value());
            if (other) {
                writeMaterial(out, files, *other);
            }
        }
    }
}

Material readMaterial(ByteReader& in, const std::vector<ImagePtr>& images, const std::vector<QByteArray>& ktx2Files) {
    const auto nextTexture = [&] {
        Texture texture = readTexture(in, images);
        readTextureDetails(in, ktx2Files, texture);
        return texture;
    };
    Material material = readFactors(in);
    readMaterialDetails(in, material);
    std::ranges::generate(material.textures, nextTexture);
    for (std::uint32_t extensions = in.count(12); extensions > 0; --extensions) {
        MaterialExtension& extension = material.extensions.emplace_back(MaterialExtension{in.text(), in.text()});
        for (std::uint32_t textures = in.count(4); textures > 0; --textures) {
            std::string key = in.text();
            extension.textures[std::move(key)] = nextTexture();
        }
    }
    return material;
}

void readMaterials(ByteReader& in, Contents& contents) {
    const std::vector<ImagePtr> images = readImages(in);
    const std::vector<QByteArray> ktx2Files = readFiles(in);
    for (std::uint32_t left = in.count(4); left > 0; --left) {
        Material material = readMaterial(in, images, ktx2Files);
        for (std::uint32_t variants = in.count(5); variants > 0; --variants) {
            MaterialVariant& variant = material.variants.emplace_back(MaterialVariant{in.text(), {}});
            if (in.choice(true)) {
                variant.material = readMaterial(in, images, ktx2Files);
            }
        }
        contents.scene.add(std::move(material));
    }
}

} // namespace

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

std::vector<QByteArray> readFiles(ByteReader& in) {
    std::vector<QByteArray> files(in.count(4));
    for (QByteArray& file : files) {
        in.array(file);
    }
    return files;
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

void readTextureDetails(ByteReader& in, const std::vector<QByteArray>& ktx2Files, Texture& texture) {
    texture.ktx2 = readReference(in, ktx2Files);
    texture.minFilter = in.value<std::uint16_t>();
}

Material readFactors(ByteReader& in) {
    Material material;
    material.name = in.text();
    material.colour = readFinite<4>(in);
    material.emissive = readFinite<3>(in);
    material.metallic = readFloat(in);
    material.roughness = readFloat(in);
    material.alphaCutoff = readFloat(in);
    material.alphaMode = in.choice(AlphaMode::Blend);
    return material;
}

void readMaterialDetails(ByteReader& in, Material& material) {
    material.sides = in.choice(Sides::Two);
    material.unlit = in.choice(true);
    material.emissiveStrength = readFloat(in);
    material.transmission = readFloat(in);
    material.extras = readExtras(in);
}

const ChunkKind materialsChunk{"MATL", writeMaterials, readMaterials};

} // namespace lariat
