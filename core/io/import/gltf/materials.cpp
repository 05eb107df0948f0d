#include "core/io/import/gltf/materials.h"

#include <set>

namespace lariat::gltf {
namespace {

constexpr std::string_view specularGlossiness = "KHR_materials_pbrSpecularGlossiness";

float floatOf(const Json& json, float fallback) {
    return toFloat(json.number(fallback));
}

template <int N>
glm::vec<N, float> floatsOf(const Json& json, float fallback) {
    const glm::vec<N, double> numbers = json.vector(glm::vec<N, double>(fallback));
    glm::vec<N, float> floats;
    for (int i = 0; i < N; ++i) {
        floats[i] = toFloat(numbers[i]);
    }
    return floats;
}

void applySampler(const Json& sampler, Texture& texture) {
    const auto wrapOf = [](const Json& code) {
        constexpr std::size_t clampToEdge = 33071;
        constexpr std::size_t mirroredRepeat = 33648;
        if (code.index(0) == clampToEdge) {
            return Wrap::Clamp;
        }
        return code.index(0) == mirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
    };
    constexpr double nearest = 9728;
    texture.wrap = {wrapOf(sampler["wrapS"]), wrapOf(sampler["wrapT"])};
    texture.pixelated = sampler["magFilter"].number(0) == nearest;
    texture.minFilter = static_cast<std::uint16_t>(std::clamp(sampler["minFilter"].number(0), 0.0, 65535.0));
}

bool isKtx2(const QByteArray& bytes) {
    return bytes.startsWith("\xabKTX 20\xbb");
}

} // namespace

bool isMaterialExtension(std::string_view name) {
    // These two refer to other parts of the file by number, so their text cannot be carried to another.
    return name.starts_with("KHR_materials_") && name != "KHR_materials_variants" && name != "KHR_materials_common";
}

std::vector<std::string> variantNames(const File& file) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (std::size_t i = 0; i < file.variants.size(); ++i) {
        std::string name(file.variants[i]["name"].text());
        while (!taken.insert(name).second) {
            name += ' ' + std::to_string(i + 1);
        }
        names.push_back(std::move(name));
    }
    return names;
}

MaterialReader::Entry MaterialReader::materialOf(const Json& primitive) {
    const Json own = primitive["material"];
    const Json mappings = primitive["extensions"]["KHR_materials_variants"]["mappings"];
    const bool coloured = !own && primitive["attributes"]["COLOR_0"];
    const auto [entry, isNew] = materials_.try_emplace({own.index(none), coloured, mappings ? mappings.written() : ""});
    if (!isNew) {
        return entry->second;
    }
    Material material = materialAt(own, coloured);
    std::map<std::size_t, Json> byVariant;
    for (const Json& mapping : mappings.items()) {
        for (const Json& variant : mapping["variants"].items()) {
            byVariant.try_emplace(file_.variants.place(variant), mapping["material"]);
        }
    }
    for (const auto& [variant, other] : byVariant) {
        const bool stays = other.index(none) == own.index(none);
        material.variants.push_back(
            {variants_[variant], stays ? std::nullopt : std::optional(materialAt(other, coloured))});
    }
    entry->second.uvSources = chooseUvSets(material);
    entry->second.id = scene_.addMaterial(std::move(material));
    return entry->second;
}

Material MaterialReader::materialAt(const Json& reference, bool coloured) {
    Material material;
    if (!reference) { // glTF's default material has one side
        material.name = (coloured ? Text::tr("Vertex colours") : Text::tr("Default")).toStdString();
        material.colour = coloured ? glm::vec4(1) : material.colour;
        material.sides = Sides::One;
        return material;
    }
    material = read(file_.materials[reference]);
    if (material.name.empty()) {
        material.name = Text::tr("Material %1").arg(reference.index() + 1).toStdString();
    }
    return material;
}

Material MaterialReader::read(const Json& json) {
    const Json pbr = json["pbrMetallicRoughness"];
    Material material;
    material.name = json["name"].text();
    material.colour = floatsOf<4>(pbr["baseColorFactor"], 1);
    material.emissive = floatsOf<3>(json["emissiveFactor"], 0);
    material.metallic = floatOf(pbr["metallicFactor"], 1);
    material.roughness = floatOf(pbr["roughnessFactor"], 1);
    if (const std::string_view mode = json["alphaMode"].text(); mode == "BLEND" || mode == "MASK") {
        material.alphaMode = mode == "BLEND" ? AlphaMode::Blend : AlphaMode::Mask;
    }
    material.alphaCutoff = floatOf(json["alphaCutoff"], 0.5F);
    material.sides = json["doubleSided"].flag(false) ? Sides::Two : Sides::One;
    const std::array infos{pbr["baseColorTexture"], pbr["metallicRoughnessTexture"], json["normalTexture"],
                           json["occlusionTexture"], json["emissiveTexture"]};
    for (std::size_t slot = 0; slot < infos.size(); ++slot) {
        material.textures[slot] = readTexture(infos[slot], material.extras);
    }
    keepExtras(json, "material", material.extras);
    keepExtras(pbr, "pbr", material.extras);
    for (const Json& extension : json["extensions"].members()) {
        if (isMaterialExtension(extension.key())) {
            readExtension(extension, material);
        }
    }
    if (const float excess = toFloat(maxComponent(material.emissive)); excess > 1) { // as older exporters write it
        material.emissive /= excess;
        material.emissiveStrength *= excess;
    }
    return material;
}

void MaterialReader::readExtension(const Json& extension, Material& material) {
    const std::string_view name = extension.key();
    std::vector<std::string_view> taken{"extensions"};
    if (name == "KHR_materials_unlit") {
        material.unlit = true;
        return;
    }
    if (name == "KHR_materials_emissive_strength") {
        material.emissiveStrength = floatOf(extension["emissiveStrength"], 1);
        return;
    }
    // Where a texture confines transmission to parts of a surface, the whole is shown opaque.
    if (name == "KHR_materials_transmission" && !extension["transmissionTexture"] &&
        extension["transmissionFactor"].number(0) > 0) {
        material.transmission = floatOf(extension["transmissionFactor"], 0);
        return;
    }
    if (name == specularGlossiness) {
        readSpecularGlossiness(extension, material);
        taken.insert(taken.end(), {"diffuseFactor", "diffuseTexture", "glossinessFactor"});
    }
    MaterialExtension carried{std::string(name), {}};
    for (const Json& member : extension.members()) {
        if (member["index"] && std::ranges::count(taken, member.key()) == 0) {
            taken.push_back(member.key());
            if (Texture texture = readTexture(member, material.extras); texture.exists()) {
                carried.textures[std::string(member.key())] = std::move(texture);
            }
        }
    }
    carried.json = extension.writtenWithout(taken);
    material.extensions.push_back(std::move(carried));
}

/// Its colour and gloss become the material's own, where they can be seen and edited.
void MaterialReader::readSpecularGlossiness(const Json& extension, Material& material) {
    material.colour = floatsOf<4>(extension["diffuseFactor"], 1);
    material.metallic = 0;
    material.roughness = 1 - floatOf(extension["glossinessFactor"], 1);
    material.textures[Material::BaseColour] = readTexture(extension["diffuseTexture"], material.extras);
    material.textures[Material::MetallicRoughness] = {};
}

/// Its `uvSet` is still the file's.
Texture MaterialReader::readTexture(const Json& info, Extras& extras) {
    if (!info || info["index"].number(0) < 0) { // some exporters write -1 for none
        return {};
    }
    const Json& json = file_.textures[info["index"]];
    const std::string key(info.key());
    Texture texture;
    for (const Json& source : {json["source"], json["extensions"]["EXT_texture_webp"]["source"],
                               json["extensions"]["KHR_texture_basisu"]["source"]}) {
        if (source) {
            const Picture& picture = pictureOf(source);
            if (!texture.exists()) {
                keepExtras(file_.images[source], key + "/image", extras);
            }
            texture.image = texture.image ? texture.image : picture.image;
            texture.ktx2 = picture.ktx2.isEmpty() ? texture.ktx2 : picture.ktx2;
        }
    }
    if (!texture.exists()) {
        return {};
    }
    if (!texture.image) {
        file_.source.warnings.add(Text::tr("KTX2 textures are not shown. They are kept for export to glTF."));
    }
    if (json["sampler"] && json["sampler"].number(0) >= 0) {
        applySampler(file_.samplers[json["sampler"]], texture);
        keepExtras(file_.samplers[json["sampler"]], key + "/sampler", extras);
    }
    keepExtras(info, key, extras);
    keepExtras(json, key + "/texture", extras);
    const Json transform = info["extensions"]["KHR_texture_transform"];
    texture.uvSet =
        static_cast<std::uint8_t>(std::min<std::size_t>(transform["texCoord"].index(info["texCoord"].index(0)), 255));
    texture.offset = floatsOf<2>(transform["offset"], 0);
    texture.scale = floatsOf<2>(transform["scale"], 1);
    texture.rotation = floatOf(transform["rotation"], 0);
    texture.strength = floatOf(info["scale"], floatOf(info["strength"], 1));
    return texture;
}

const MaterialReader::Picture& MaterialReader::pictureOf(const Json& reference) {
    const auto [entry, isNew] = pictures_.try_emplace(file_.images.place(reference));
    if (isNew) {
        entry->second = readPicture(entry->first);
    }
    return entry->second;
}

MaterialReader::Picture MaterialReader::readPicture(std::size_t number) {
    SidecarFiles& sidecars = file_.source.sidecars;
    const Json& json = file_.images[number];
    std::optional<QByteArray> bytes = dataOfUri(json["uri"].text());
    if (json["bufferView"]) {
        bytes = QByteArrayView(file_.bytesOfView(json["bufferView"])).toByteArray();
    }
    if (bytes) {
        const QString name = toQString(json["name"].text());
        return isKtx2(*bytes) ? Picture{nullptr, *bytes}
                              : Picture{sidecars.embeddedImage(
                                            name.isEmpty() ? Text::tr("Image %1").arg(number + 1) : name, *bytes),
                                        {}};
    }
    const QString uri = toQString(json["uri"].text());
    const QString path = sidecars.find(uri, SidecarFiles::Kind::Image);
    if (path.endsWith(".ktx2", Qt::CaseInsensitive)) {
        if (const QByteArray contents = sidecars.read(path); isKtx2(contents)) {
            return {nullptr, contents};
        }
    }
    return {sidecars.image(uri), {}};
}

/// A mesh has two sets of texture coordinates. A later set of the file takes the place of one that no texture uses.
UvSources MaterialReader::chooseUvSets(Material& material) const {
    UvSources sources{0, 1};
    std::array<bool, 2> used{};
    forEachTexture(material, [&](Texture& texture) {
        if (!texture.exists()) {
            return;
        }
        auto slot = static_cast<std::size_t>(std::ranges::find(sources, texture.uvSet) - sources.begin());
        if (slot == sources.size() && (!used[0] || !used[1])) {
            slot = used[1] ? 0 : 1;
            sources[slot] = texture.uvSet;
        }
        if (slot == sources.size()) {
            file_.source.warnings.add(Text::tr("Textures on a material's third set of coordinates were left out."));
            texture = {};
        } else {
            used[slot] = true;
            texture.uvSet = static_cast<std::uint8_t>(slot);
        }
    });
    return sources;
}

} // namespace lariat::gltf
