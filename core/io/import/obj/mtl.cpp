#include "core/io/import/obj/mtl.h"

#include "core/io/import/surface.h"

#include <QRegularExpression>

namespace lariat::obj {
namespace {

/// The same for names that differ only in case, or in the kind and number of their spaces.
QString looseName(std::string_view name) {
    return toQString(name).simplified().toCaseFolded();
}

float numberOr(Words& words, float fallback) {
    return finiteOr(toFloat(words.number().value_or(fallback)), fallback);
}

/// One number stands for a grey.
glm::vec3 readColour(Words& words, const glm::vec3& fallback) {
    Words ahead = words;
    if (!ahead.number()) {
        return fallback;
    }
    const float red = numberOr(words, 0);
    const float green = numberOr(words, red);
    return {red, green, numberOr(words, red)};
}

/// Reads a map's options, and returns the file's name that follows them.
QString readMap(Words words, Texture& texture) {
    glm::vec2 offset(0);
    for (Words before = words;; before = words) {
        const std::string_view option = words.next();
        if (!option.starts_with('-') || words.name().empty()) {
            texture.offset = {offset.x, 1 - texture.scale.y - offset.y}; // MTL's v runs upward
            return toQString(before.name());
        }
        if (isKeyword(option, "-o") || isKeyword(option, "-s")) {
            glm::vec2& value = isKeyword(option, "-o") ? offset : texture.scale;
            value.x = numberOr(words, value.x);
            value.y = numberOr(words, value.y);
        } else if (isKeyword(option, "-bm")) {
            texture.strength = numberOr(words, 1);
        } else if (isKeyword(words.next(), "on") && isKeyword(option, "-clamp")) {
            texture.wrap = {Wrap::Clamp, Wrap::Clamp};
        }
        while (words.number()) {
        }
    }
}

} // namespace

void MaterialLibrary::load(std::string_view references) {
    const QString whole = toQString(references);
    if (whole.isEmpty() || loadFile(whole)) {
        return;
    }
    static const QRegularExpression each(R"re("[^"]+"|\S.*?(?:\.mtl(?=\s|$)|$))re",
                                         QRegularExpression::CaseInsensitiveOption);
    for (auto matches = each.globalMatch(whole); matches.hasNext();) {
        const QString reference = matches.next().captured();
        if (!loadFile(reference)) {
            source_.warnings.add(source_.sidecars.whyMissing(
                reference, Text::tr("The material library “%1” was not found.").arg(reference)));
            incomplete_ = true;
        }
    }
}

bool MaterialLibrary::loadFile(const QString& reference) {
    const QString path = source_.sidecars.find(reference, SidecarFiles::Kind::Data);
    if (!path.isEmpty() && !loaded_.contains(path)) {
        loaded_.append(path);
        try {
            read(viewOf(source_.decode(source_.sidecars.read(path))), QFileInfo(path).path());
        } catch (const Error& error) {
            source_.warnings.add(
                Text::tr("The material library “%1” cannot be read: %2").arg(reference, messageOf(error)));
            incomplete_ = true;
        }
    }
    return !path.isEmpty();
}

void MaterialLibrary::read(std::string_view text, const QString& folder) {
    Definition* current = nullptr;
    for (Lines lines(text); const auto line = lines.next();) {
        Words words(*line);
        if (isKeyword(words.next(), "newmtl")) {
            const auto [entry, fresh] = definitions_.try_emplace(std::string(words.name()), Definition{{}, folder});
            current = fresh ? &entry->second : nullptr; // the first definition holds
            byLooseName_.try_emplace(looseName(entry->first), entry->first);
        } else if (current != nullptr) {
            current->lines.emplace_back(*line);
        }
    }
}

Material MaterialLibrary::material(std::string_view name) {
    Material material;
    material.name = name;
    auto found = definitions_.find(name);
    if (const auto alike = byLooseName_.find(looseName(name));
        found == definitions_.end() && alike != byLooseName_.end()) {
        found = definitions_.find(alike->second);
    }
    if (found == definitions_.end()) {
        if (!incomplete_) {
            source_.warnings.add(Text::tr("The material “%1” is not defined.").arg(toQString(name)));
        }
        return material;
    }

    std::map<std::string, Words> statements;
    for (const std::string& line : found->second.lines) {
        Words words(line);
        const std::string key = lowered(words.next());
        statements[key] = words;
    }
    const auto loadMap = [&](const char* key) {
        Texture texture;
        if (statements.contains(key)) {
            const QString file = readMap(statements[key], texture);
            texture.image = source_.sidecars.image(file, found->second.folder);
        }
        return texture.image ? texture : Texture();
    };
    material.textures[Material::BaseColour] = loadMap("map_kd");
    material.textures[Material::Emissive] = loadMap("map_ke");
    material.textures[Material::Normal] = loadMap("norm");
    for (const char* key : {"map_bump", "bump"}) { // meant for heights, and much used for normals
        if (!material.textures[Material::Normal].image) {
            useBumpMap(material, loadMap(key), source_.warnings);
        }
    }
    for (const char* key : {"map_ks", "map_ns", "map_pr", "map_pm", "disp"}) {
        if (statements.contains(key)) {
            warnAboutOtherMaps(source_.warnings);
        }
    }
    const auto colourOf = [&](const char* key, Material::Slot slot, const glm::vec3& usual) {
        const bool isMapped = material.textures[slot].image != nullptr;
        const glm::vec3 stated = readColour(statements[key], isMapped ? glm::vec3(1) : usual);
        return isMapped && stated == glm::vec3(0) ? glm::vec3(1)
                                                  : stated; // programs write black where a map takes over
    };
    if (Words halo = statements["d"]; isKeyword(halo.next(), "-halo")) {
        statements["d"] = halo;
    }
    material.colour = {colourOf("kd", Material::BaseColour, material.colour),
                       plausibleOpacity(numberOr(statements["d"], 1 - numberOr(statements["tr"], 0)))};
    material.emissive = colourOf("ke", Material::Emissive, material.emissive);
    if (const std::optional<double> shininess = statements["ns"].number()) {
        material.roughness = roughnessOf(toFloat(*shininess));
    }
    material.roughness = numberOr(statements["pr"], material.roughness);
    material.metallic = numberOr(statements["pm"], 0);
    useOpacity(material, loadMap("map_d"));
    return material;
}

} // namespace lariat::obj
