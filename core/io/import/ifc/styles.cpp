#include "core/io/import/ifc/styles.h"

#include <algorithm>

namespace lariat::ifc {

void paint(Material& material, const glm::vec4& colour) {
    material.colour = colour;
    if (colour.a < 1) {
        material.alphaMode = AlphaMode::Blend;
        material.roughness = 0.15F;
    }
}

Styles::Styles(const step_text::File& file, Faults& faults, Warnings& warnings) : styleOfEntity_(file.size(), noStyle) {
    for (const char* type : {"IFCSTYLEDITEM", "IFCANNOTATIONSURFACEOCCURRENCE"}) {
        for (const Entity& styled : file.all(type)) {
            faults.forEach(styled[0], [&](const Entity& item) {
                if (const Style style = among(styled[1]); style != noStyle) {
                    styleOfEntity_[item.index()] = style;
                }
            });
        }
    }
    for (const Entity& layer : file.all("IFCPRESENTATIONLAYERWITHSTYLE")) {
        Style style = noStyle;
        faults.attempt([&] { style = among(layer[7]); });
        faults.forEach(layer[2], [&](const Entity& member) {
            styleOfEntity_[member.index()] = ofItem(member) == noStyle ? style : ofItem(member);
        });
    }
    for (const Entity& definition : file.all("IFCMATERIALDEFINITIONREPRESENTATION")) {
        faults.attempt([&] { addMaterialStyles(definition); });
    }
    for (const Entity& map : file.all("IFCINDEXEDCOLOURMAP")) {
        faults.attempt([&] { addColourMap(map); });
    }
    warnings.addCount(Text::tr("Textures were left out, and their styles keep a plain colour: %1."),
                      file.all("IFCSURFACESTYLEWITHTEXTURES").size());
}

Style Styles::add(const std::string& name, const Value& rgb, std::size_t first, double opacity) {
    constexpr double faintest = 0.1; // what is wholly clear could be neither seen nor found
    std::array<float, 4> colour{0, 0, 0, static_cast<float>(opacity > 0.995 ? 1 : std::max(opacity, faintest))};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        colour[channel] = srgbToLinear(static_cast<float>(std::clamp(rgb[first + channel].number(), 0.0, 1.0)));
    }
    const auto [entry, isNew] = byLook_.try_emplace({name, colour}, materials_.size());
    if (isNew) {
        materials_.emplace_back().name = name;
        paint(materials_.back(), {colour[0], colour[1], colour[2], colour[3]});
    }
    return entry->second;
}

Style Styles::among(const Value& styles, bool assigned) {
    for (const Value& member : styles) {
        if (member.kind() != Value::Kind::Reference) { // IFCNULLSTYLE(.NULL.)
            continue;
        }
        const Entity entity = member;
        Style style = noStyle;
        if (entity.is("IFCSURFACESTYLE")) {
            style = surfaceStyle(entity);
        } else if (entity.is("IFCPRESENTATIONSTYLEASSIGNMENT") && !assigned) {
            style = among(entity[0], true);
        }
        if (style != noStyle) {
            return style;
        }
    }
    return noStyle;
}

Style Styles::surfaceStyle(const Entity& style) {
    Style& known = styleOfEntity_[style.index()];
    for (const Entity part : known == noStyle ? style[2] : Value()) {
        if (part.is("IFCSURFACESTYLESHADING") || part.is("IFCSURFACESTYLERENDERING")) {
            known = add(style[0].text(), Entity(part[0]).attributes(), 1, 1 - part[1].numberOr(0));
        }
    }
    return known;
}

void Styles::addMaterialStyles(const Entity& definition) {
    Style& style = styleOfEntity_[Entity(definition[3]).index()];
    for (const Entity representation : definition[2]) {
        for (const Entity styled : representation[3]) {
            style = style == noStyle ? among(styled[1]) : style;
        }
    }
}

void Styles::addColourMap(const Entity& map) {
    ColourMap colourMap{{}, map[3]};
    const double opacity = map[1].kind() == Value::Kind::Number ? map[1].number() : 1;
    for (const Value& rgb : Entity(map[2])[0]) {
        colourMap.colours.push_back(add({}, rgb, 0, opacity));
    }
    colourMaps_.emplace(Entity(map[0]).index(), std::move(colourMap));
}

std::vector<Style> Styles::ofFaces(const Entity& faceSet) const {
    std::vector<Style> styles;
    if (const auto map = colourMaps_.find(faceSet.index()); map != colourMaps_.end()) {
        const auto& [colours, indices] = map->second;
        for (const Value& index : indices) {
            styles.push_back(colours[index.place(colours.size())]);
        }
    }
    return styles;
}

} // namespace lariat::ifc
