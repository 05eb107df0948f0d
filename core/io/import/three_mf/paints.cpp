#include "core/io/import/three_mf/paints.h"

#include "core/io/import/surface.h"

#include <numeric>

namespace lariat::three_mf {
namespace {

glm::vec4 over(const glm::vec4& top, const glm::vec4& below) {
    return {glm::mix(glm::vec3(below), glm::vec3(top), top.a), top.a + below.a * (1 - top.a)};
}

/// "#RRGGBB" or "#RRGGBBAA" in sRGB, as linear RGBA. Anything else is the default grey, with a warning.
glm::vec4 colourFrom(std::string_view text, Warnings& warnings) {
    const QByteArray digits = QByteArrayView(trimmed(text)).toByteArray().replace('#', "");
    const QByteArray bytes = QByteArray::fromHex(digits) + '\xff';
    if ((digits.size() != 6 && digits.size() != 8) || bytes.size() != digits.size() / 2 + 1) {
        warnings.add(Text::tr("Colours that are not written as #RRGGBB were taken as grey."));
        return Material().colour;
    }
    const auto level = [&](int i) { return static_cast<float>(static_cast<std::uint8_t>(bytes[i])) / 255; };
    return {srgbToLinear(glm::vec3(level(0), level(1), level(2))), level(3)};
}

Material colouredMaterial(std::string name, const glm::vec4& colour) {
    Material material;
    material.name = std::move(name);
    material.colour = {glm::vec3(colour), plausibleOpacity(colour.a)};
    material.alphaMode = material.colour.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
    return material;
}

Wrap wrapFrom(std::string_view style) {
    if (style == "clamp" || style == "none") {
        return Wrap::Clamp;
    }
    return style == "mirror" ? Wrap::Mirror : Wrap::Repeat;
}

} // namespace

glm::vec4 blended(std::span<const Layer> layers) {
    const bool onMaterial = layers.size() > 1 && layers.front().isMaterial;
    const std::span<const Layer> coats = layers.subspan(onMaterial ? 1 : 0);
    glm::vec4 colour(glm::vec3(coats.front().colour), onMaterial ? coats.front().colour.a : 1);
    for (const Layer& layer : coats.subspan(1)) {
        colour = layer.multiplies ? layer.colour * colour : over(layer.colour, colour);
    }
    return {glm::vec3(onMaterial ? over(colour, layers.front().colour) : colour), 1};
}

ImagePtr baked(std::span<const Layer> layers) {
    const Layer& top = layers.back();
    if (top.image && (layers.size() == 1 || (!top.multiplies && top.image->opaque()))) {
        return top.image;
    }
    glm::u64vec2 size(0);
    std::string name;
    std::vector<std::vector<std::uint8_t>> pixels;
    for (const Layer& layer : layers) {
        pixels.push_back(layer.image ? layer.image->pixels() : std::vector<std::uint8_t>());
        if (layer.image) {
            size = glm::max(size, glm::u64vec2(layer.image->size()));
            name = layer.image->name();
        }
    }
    std::array<float, 256> linear{};
    for (std::size_t level = 0; level < linear.size(); ++level) {
        linear[level] = srgbToLinear(static_cast<float>(level) / 255);
    }

    std::vector<Layer> here(layers.begin(), layers.end());
    std::vector<std::uint8_t> result(size.x * size.y * 4, 255);
    for (std::size_t pixel = 0; pixel < size.x * size.y; ++pixel) {
        for (std::size_t i = 0; i < here.size(); ++i) {
            if (here[i].image) {
                const glm::u64vec2 own(here[i].image->size());
                const glm::u64vec2 texel = glm::u64vec2(pixel % size.x, pixel / size.x) * own / size;
                const std::uint8_t* const rgba = &pixels[i][(texel.y * own.x + texel.x) * 4];
                here[i].colour = {linear[rgba[0]], linear[rgba[1]], linear[rgba[2]], static_cast<float>(rgba[3]) / 255};
            }
        }
        const glm::vec4 colour = blended(here);
        for (int channel = 0; channel < 3; ++channel) {
            result[pixel * 4 + channel] = static_cast<std::uint8_t>(std::lround(255 * linearToSrgb(colour[channel])));
        }
    }
    return std::make_shared<const Image>(name, Image::encodePng(size, result));
}

const Paint* Paints::find(const ModelPart& part, std::uint32_t group, std::uint32_t index) {
    const std::vector<Paint>& paints = groupOf(part, group).paints;
    if (index >= paints.size()) {
        source_.warnings.add(
            Text::tr("Some faces name a colour or a material that is not in the file, and have none."));
        return nullptr;
    }
    return &paints[index];
}

MaterialId Paints::materialOf(const glm::vec4& colour) {
    return scene_.addMaterial(colouredMaterial(hexColour(colour).toUpper().toStdString(), {glm::vec3(colour), 1}));
}

MaterialId Paints::materialOf(const Texture& texture) {
    Material material = colouredMaterial(texture.image->name(), glm::vec4(1));
    material.textures[Material::BaseColour] = texture;
    return scene_.addMaterial(std::move(material));
}

const Paints::Group& Paints::groupOf(const ModelPart& part, std::uint32_t id) {
    const Xml element = part.resource(id);
    if (const auto known = groups_.find(element); known != groups_.end()) {
        return known->second;
    }
    return nameOf(element) == "multiproperties" ? groups_[element] = readMultis(part, element) : layerOf(part, id);
}

const Paints::Group& Paints::layerOf(const ModelPart& part, std::uint32_t id) {
    const std::string_view kind = nameOf(part.resource(id));
    const Xml element = kind == "multiproperties" ? Xml() : part.resource(id);
    const auto [entry, isNew] = groups_.try_emplace(element);
    Group& group = entry->second;
    if (!isNew) {
        return group;
    }
    if (kind == "basematerials") {
        group = readBases(part, element);
    } else if (kind == "compositematerials") {
        group = readComposites(part, element);
    } else if (kind == "texture2dgroup") {
        group = readCoordinates(part, element);
    } else if (kind == "colorgroup") {
        for (const Xml& colour : childrenOf(element, "color")) {
            group.paints.push_back({.colour = colourFrom(textOf(colour, "color"), source_.warnings)});
        }
    }
    const Xml finishes = part.resource(indexOf(element, "displaypropertiesid"));
    if (finishes && (kind != "basematerials" || nameOf(finishes) != "pbmetallicdisplayproperties")) {
        source_.warnings.add(Text::tr("Display properties other than a base material's metal were left out."));
    }
    return group;
}

Paints::Group Paints::readBases(const ModelPart& part, const Xml& element) {
    const std::vector<Xml> finishes = childrenOf(part.resource(indexOf(element, "displaypropertiesid")), "pbmetallic");
    Group group{.paints = {}, .ofMaterials = true};
    for (const Xml& base : childrenOf(element, "base")) {
        Material material = colouredMaterial(std::string(textOf(base, "name")),
                                             colourFrom(textOf(base, "displaycolor"), source_.warnings));
        if (group.paints.size() < finishes.size()) {
            const auto factor = [finish = finishes[group.paints.size()]](const char* name, float fallback) {
                return textOf(finish, name).empty() ? fallback : toFloat(numberIn(finish, textOf(finish, name)));
            };
            material.metallic = factor("metallicness", 0);
            material.roughness = factor("roughness", 1);
        }
        group.paints.push_back({scene_.addMaterial(material), material.colour});
    }
    return group;
}

Paints::Group Paints::readComposites(const ModelPart& part, const Xml& element) {
    const std::vector<Xml> bases = childrenOf(part.resource(indexOf(element, "matid")), "base");
    std::vector<glm::dvec4> colours;
    QStringList names;
    for (const double index : numbersOf(element, "matindices")) {
        if (indexFrom(index) >= bases.size()) {
            return {};
        }
        colours.emplace_back(colourFrom(textOf(bases[indexFrom(index)], "displaycolor"), source_.warnings));
        names.append(toQString(textOf(bases[indexFrom(index)], "name")));
    }
    const std::string name = names.join(" + ").left(200).toStdString();
    Group group{.paints = {}, .ofMaterials = true};
    if (!colours.empty()) {
        for (const Xml& composite : childrenOf(element, "composite")) {
            std::vector<double> shares = numbersOf(composite, "values");
            shares.resize(colours.size());
            std::ranges::replace_if(shares, [](double share) { return !(share > 0 && share < 1e9); }, 0);
            if (std::ranges::max(shares) == 0) {
                std::ranges::fill(shares, 1);
            }
            const glm::vec4 colour = std::inner_product(colours.begin(), colours.end(), shares.begin(), glm::dvec4(0)) /
                                     std::reduce(shares.begin(), shares.end());
            group.paints.push_back({scene_.addMaterial(colouredMaterial(name, colour)), colour});
        }
    }
    return group;
}

ImagePtr Paints::imageAt(std::string_view path) {
    const auto [entry, isNew] = images_.try_emplace(path);
    if (!isNew) {
        return entry->second;
    }
    const std::optional<QByteArray> bytes = package_.bytes(path);
    if (!bytes) {
        source_.warnings.add(Text::tr("The texture “%1” was not found.").arg(toQString(path).left(200)));
        return nullptr;
    }
    return entry->second = source_.sidecars.embeddedImage(toQString(path).section('/', -1), *bytes);
}

Paints::Group Paints::readCoordinates(const ModelPart& part, const Xml& element) {
    const Xml picture = part.resource(indexOf(element, "texid"));
    Group group{.paints = {},
                .texture = {.image = imageAt(textOf(picture, "path")),
                            .wrap = {wrapFrom(textOf(picture, "tilestyleu")), wrapFrom(textOf(picture, "tilestylev"))},
                            .pixelated = textOf(picture, "filter") == "nearest"}};
    const MaterialId material = group.texture.image ? materialOf(group.texture) : scene_.addMaterial({});
    for (const Xml& point : childrenOf(element, "tex2coord")) {
        const glm::vec2 uv(toFloat(numberIn(point, textOf(point, "u"))),
                           1 - toFloat(numberIn(point, textOf(point, "v"))));
        group.paints.push_back({material, glm::vec4(1, 1, 1, 0), uv}); // as a layer without its image, it is clear
    }
    return group;
}

/// A material has one texture, so layers that hold textures are baked into one image for each set of colours.
Paints::Group Paints::readMultis(const ModelPart& part, const Xml& element) {
    constexpr std::size_t mostImages = 16;
    std::vector<const Group*> groups;
    for (const double id : numbersOf(element, "pids")) {
        groups.push_back(&layerOf(part, indexFrom(id)));
    }
    const QStringList methods = toQString(textOf(element, "blendmethods")).simplified().split(' ');
    std::map<std::vector<std::size_t>, MaterialId> bakes; // by the entries that are no texture's
    Group result;
    if (!groups.empty()) {
        for (const Xml& multi : childrenOf(element, "multi")) {
            std::vector<double> indices = numbersOf(multi, "pindices");
            indices.resize(groups.size());
            std::vector<Layer> layers;
            std::vector<std::size_t> key;
            Texture texture;
            Paint paint;
            bool isExact = true;
            for (std::size_t i = 0; i < groups.size(); ++i) {
                const Group& group = *groups[i];
                const std::size_t index = indexFrom(indices[i]);
                if (index >= group.paints.size()) {
                    return result;
                }
                const Paint& own = group.paints[index];
                layers.push_back({own.colour, group.texture.image, methods.value(qsizetype(i) - 1) == "multiply",
                                  group.ofMaterials});
                key.push_back(own.uv ? 0 : index);
                if (group.texture.image) { // the topmost decides where all of them lie
                    isExact = isExact && (!paint.uv || paint.uv == own.uv);
                    paint.uv = own.uv;
                    texture = group.texture;
                }
            }
            if (!paint.uv) {
                paint.colour = blended(layers);
            } else {
                if (!bakes.contains(key) && bakes.size() < mostImages) {
                    source_.progress.report(source_.progress.fraction());
                    texture.image = baked(layers);
                    bakes[key] = materialOf(texture);
                }
                isExact = isExact && bakes.contains(key);
                paint.material = bakes.contains(key) ? bakes[key] : bakes.begin()->second;
            }
            if (!isExact) {
                source_.warnings.add(Text::tr("Layers of textures and colours are shown only roughly."));
            }
            result.paints.push_back(paint);
        }
    }
    return result;
}

} // namespace lariat::three_mf
