#include "core/io/import/ifc/styles.h"

#include "core/io/import/text.h"

#include <QRegularExpression>

namespace lariat::ifc {
namespace {

constexpr glm::vec4 glassColour(0.45F, 0.65F, 0.75F, 0.35F);
constexpr glm::vec4 spaceColour(0.25F, 0.5F, 0.8F, 0.25F);

bool namesGlass(const std::string& name) {
    static const QRegularExpression glass(
        R"(^(?!.*(wool|woll|fib|faser|foam|schaum)).*\b(glass?|glazing|verre|vetro|vidrio)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return glass.match(toQString(name)).hasMatch();
}

/// `first` is the place of red in the list.
Vec3 rgbOf(const Value& list, std::size_t first) {
    return {list[first].number(), list[first + 1].number(), list[first + 2].number()};
}

/// Its diffuse colour is one of its own, or a share of the surface colour.
Vec3 colourOf(const Entity& shading) {
    using enum IfcSurfaceStyleRendering;
    const Value diffuse = shading[DiffuseColour];
    const Vec3 rgb = rgbOf(diffuse.target().value_or(shading[SurfaceColour]).attributes(), placeOf(IfcColourRgb::Red));
    return diffuse.kind() == Value::Kind::Number && diffuse.number() > 0 ? rgb * diffuse.number() : rgb;
}

} // namespace

void paint(Material& material, const glm::vec4& colour) {
    material.colour = colour;
    if (colour.a < 1) {
        material.alphaMode = AlphaMode::Blend;
        material.roughness = 0.15F;
    }
}

Styles::Styles(const part21::File& file, const Source& source, Faults& faults)
    : textures_(source), styleOfEntity_(file.size(), noStyle) {
    for (const Entity& styled : file.allOf({"IFCSTYLEDITEM", "IFCANNOTATIONSURFACEOCCURRENCE"})) {
        faults.forEach(styled[IfcStyledItem::Item], [&](const Entity& item) {
            if (const Style style = among(styled[IfcStyledItem::Styles]); style != noStyle) {
                styleOfEntity_[item.index()] = style;
            }
        });
    }
    for (const Entity& layer : file.all("IFCPRESENTATIONLAYERWITHSTYLE")) {
        Style style = noStyle;
        faults.attempt([&] { style = among(layer[IfcPresentationLayerWithStyle::LayerStyles]); });
        faults.forEach(layer[IfcPresentationLayerWithStyle::AssignedItems], [&](const Entity& member) {
            styleOfEntity_[member.index()] = ofItem(member) == noStyle ? style : ofItem(member);
        });
    }
    for (const Entity& definition : file.all("IFCMATERIALDEFINITIONREPRESENTATION")) {
        faults.attempt([&] { addMaterialStyles(definition); });
    }
    for (const Entity& map : file.all("IFCINDEXEDCOLOURMAP")) {
        faults.attempt([&] { addColourMap(map); });
    }
    for (const Entity& map : file.allOf({"IFCINDEXEDTRIANGLETEXTUREMAP", "IFCINDEXEDPOLYGONALTEXTUREMAP"})) {
        faults.attempt([&] { textureMaps_.emplace(Entity(map[IfcIndexedTriangleTextureMap::MappedTo]).index(), map); });
    }
    addAspects(file, faults);
}

void Styles::addAspects(const part21::File& file, Faults& faults) {
    firstAspect_ = static_cast<Style>(materials_.size());
    std::map<std::string, Style> byName;
    for (const Entity& part : file.allOf({"IFCMATERIALCONSTITUENT", "IFCMATERIALPROFILE", "IFCMATERIALLAYER"})) {
        const Value name = part.is("IFCMATERIALLAYER") ? part[IfcMaterialLayer::Name] : part[IfcMaterialProfile::Name];
        if (name && byName.try_emplace(name.text(), materials_.size()).second) {
            materials_.emplace_back().name = name.text();
        }
    }
    for (const Entity& aspect : file.all("IFCSHAPEASPECT")) {
        const auto style = byName.find(aspect[IfcShapeAspect::Name].text());
        faults.forEach(style == byName.end() ? Value() : aspect[IfcShapeAspect::ShapeRepresentations],
                       [&](const Entity& part) {
                           for (const Entity item : part[IfcRepresentation::Items]) {
                               styleOfEntity_[item.index()] = ofItem(item) == noStyle ? style->second : ofItem(item);
                           }
                       });
    }
}

Style Styles::withTextures(Style plain, const Entity& textured) {
    Material look = materials_[plain];
    const std::optional<Affine> transform = textures_.addTo(look, textured);
    if (!transform) {
        return plain;
    }
    materials_.push_back(std::move(look));
    return textureTransforms_.emplace(materials_.size() - 1, *transform).first->first;
}

std::optional<Entity> Styles::textureMapOf(const Entity& faceSet) const {
    const auto found = textureMaps_.find(faceSet.index());
    return found == textureMaps_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Affine> Styles::textureTransformOf(Style style) const {
    const auto found = textureTransforms_.find(style);
    return found == textureTransforms_.end() ? std::nullopt : std::optional(found->second);
}

Style Styles::add(const std::string& name, const Vec3& rgb, double opacity) {
    constexpr double faintest = 0.1; // what is wholly clear could be neither seen nor found
    std::array<float, 4> colour{0, 0, 0, static_cast<float>(opacity > 0.995 ? 1 : std::max(opacity, faintest))};
    for (int channel = 0; channel < 3; ++channel) {
        colour[channel] = srgbToLinear(static_cast<float>(std::clamp(rgb[channel], 0.0, 1.0)));
    }
    const auto [entry, isNew] = byLook_.try_emplace({name, colour}, materials_.size());
    if (isNew) {
        materials_.emplace_back().name = name;
        paint(materials_.back(), {colour[0], colour[1], colour[2], colour[3]});
    }
    return entry->second;
}

Style Styles::among(const Value& styles, bool assigned) {
    Style back = noStyle;
    for (const Value& member : styles) {
        if (member.kind() != Value::Kind::Reference) { // IFCNULLSTYLE(.NULL.)
            continue;
        }
        const Entity entity = member;
        Style style = noStyle;
        if (entity.is("IFCSURFACESTYLE")) {
            style = surfaceStyle(entity);
        } else if (entity.is("IFCPRESENTATIONSTYLEASSIGNMENT") && !assigned) {
            style = among(entity[IfcPresentationStyleAssignment::Styles], true);
        }
        if (entity[IfcSurfaceStyle::Side].word() == "NEGATIVE") {
            back = back == noStyle ? style : back;
        } else if (style != noStyle) {
            return style;
        }
    }
    return back;
}

Style Styles::surfaceStyle(const Entity& style) {
    Style& known = styleOfEntity_[style.index()];
    if (known != noStyle) {
        return known;
    }
    const std::string name = style[IfcSurfaceStyle::Name].text();
    const std::vector<Entity> parts = style[IfcSurfaceStyle::Styles].entities();
    for (const Entity& part : parts) {
        if (part.isAnyOf({"IFCSURFACESTYLESHADING", "IFCSURFACESTYLERENDERING"})) {
            known = add(name, colourOf(part), 1 - part[IfcSurfaceStyleRendering::Transparency].numberOr(0));
        }
    }
    for (const Entity& part : parts) {
        if (part.is("IFCSURFACESTYLEWITHTEXTURES")) {
            known = withTextures(known == noStyle ? add(name, Vec3(1.0), 1) : known, part);
        }
    }
    return known;
}

void Styles::addMaterialStyles(const Entity& definition) {
    Style& style = styleOfEntity_[Entity(definition[IfcMaterialDefinitionRepresentation::RepresentedMaterial]).index()];
    for (const Entity representation : definition[IfcMaterialDefinitionRepresentation::Representations]) {
        for (const Entity styled : representation[IfcRepresentation::Items]) {
            style = style == noStyle ? among(styled[IfcStyledItem::Styles]) : style;
        }
    }
}

void Styles::addColourMap(const Entity& map) {
    using enum IfcIndexedColourMap;
    ColourMap colourMap{{}, map[ColourIndex]};
    const double opacity = map[Opacity].kind() == Value::Kind::Number ? map[Opacity].number() : 1;
    for (const Value& rgb : Entity(map[Colours])[IfcColourRgbList::ColourList]) {
        colourMap.colours.push_back(add({}, rgbOf(rgb, 0), opacity));
    }
    colourMaps_.emplace(Entity(map[MappedTo]).index(), std::move(colourMap));
}

Style Styles::ofMaterials(const std::vector<Entity>& materials) const {
    const auto styled =
        std::ranges::find_if(materials, [&](const Entity& material) { return ofItem(material) != noStyle; });
    return styled == materials.end() ? noStyle : ofItem(*styled);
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

Material MeshMaterials::unstyled(const Entity& product, const std::vector<Entity>& materials) const {
    const auto styled =
        std::ranges::find_if(materials, [&](const Entity& material) { return styles_.ofItem(material) != noStyle; });
    Material look;
    if (styled != materials.end()) {
        look = styles_.material(styles_.ofItem(*styled));
        look.name = (*styled)[IfcMaterial::Name].text();
        return look;
    }
    look.name = materials.empty() ? "Default" : materials.front()[IfcMaterial::Name].text();
    if (product.isAnyOf({"IFCSPACE", "IFCSPATIALZONE", "IFCEXTERNALSPATIALELEMENT", "IFCVIRTUALELEMENT"})) {
        look.name = "Space";
        paint(look, spaceColour);
    } else if (materials.empty() ? product.type().starts_with("IFCWINDOW") : namesGlass(look.name)) {
        look.name = materials.empty() ? "Window" : look.name;
        paint(look, glassColour);
    }
    return look;
}

MeshId MeshMaterials::dress(BuiltMesh mesh, Style inherited, const Entity& product) {
    for (MaterialId& slot : mesh.mesh.materials) {
        std::vector<Entity> materials = relations_.materialsOf(product);
        Style style = slot == noStyle || (styles_.isAspect(slot) && inherited != noStyle) ? inherited : slot;
        if (styles_.isAspect(style)) {
            const std::map<std::string, Entity> named = relations_.namedMaterialsOf(product);
            if (const auto own = named.find(styles_.material(style).name); own != named.end()) {
                materials = {own->second};
            }
            style = noStyle;
        }
        Material look = style == noStyle ? unstyled(product, materials) : styles_.material(style);
        if (mesh.mesh.geometry->data().uvs[0].empty()) { // as for the material of a shape aspect
            look.textures = {};
        }
        if (look.name.empty()) {
            look.name = materials.size() == 1 ? materials.front()[IfcMaterial::Name].text()
                                              : hexColour(look.colour).toStdString();
        }
        slot = scene_.addMaterial(std::move(look));
    }
    const std::array origin{mesh.origin.x, mesh.origin.y, mesh.origin.z};
    const auto [entry, isNew] = meshes_.try_emplace({mesh.mesh.geometry.get(), origin, mesh.mesh.materials});
    if (isNew) {
        entry->second = scene_.addMesh(std::move(mesh));
    }
    return entry->second;
}

} // namespace lariat::ifc
