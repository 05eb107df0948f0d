#include "core/io/import/step/styles.h"

namespace lariat::step {
namespace {

std::optional<Vec3> colourOf(const Entity& colour) {
    using enum schema::ColourRgb;
    static const std::map<std::string, Vec3> named{{"black", {0, 0, 0}}, {"red", {1, 0, 0}},    {"green", {0, 1, 0}},
                                                   {"blue", {0, 0, 1}},  {"yellow", {1, 1, 0}}, {"magenta", {1, 0, 1}},
                                                   {"cyan", {0, 1, 1}},  {"white", {1, 1, 1}}};
    if (colour.is("COLOUR_RGB")) {
        return Vec3(colour[Red].number(), colour[Green].number(), colour[Blue].number());
    }
    const auto found = named.find(lowered(colour[Name].text()));
    return found == named.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Material> materialOfSide(const Entity& side) {
    std::optional<Entity> colour;
    double opacity = 1;
    for (const Entity style : side[schema::SurfaceSideStyle::Styles]) {
        if (style.is("SURFACE_STYLE_FILL_AREA")) {
            for (const Entity fill :
                 Entity(style[schema::SurfaceStyleFillArea::FillArea])[schema::SurfaceSideStyle::Styles]) {
                colour =
                    fill.is("FILL_AREA_STYLE_COLOUR") ? fill[schema::FillAreaStyleColour::FillColour].target() : colour;
            }
        } else if (style.type().starts_with("SURFACE_STYLE_RENDERING")) {
            colour = colour ? colour : style[schema::SurfaceStyleRendering::SurfaceColour].target();
            for (const Entity property : style[schema::SurfaceStyleRendering::Properties]) {
                opacity = property.is("SURFACE_STYLE_TRANSPARENT")
                              ? 1 - property[schema::SurfaceStyleTransparent::Transparency].number()
                              : opacity;
            }
        }
    }
    const std::optional<Vec3> srgb = colour ? colourOf(*colour) : std::nullopt;
    return srgb ? std::optional(materialOf(*srgb, opacity > 0 ? opacity : 1, (*colour)[schema::ColourRgb::Name].text()))
                : std::nullopt;
}

} // namespace

Styles::Styles(const File& file, SceneBuilder& scene, Warnings& warnings) : scene_(scene) {
    std::size_t damaged = 0;
    std::vector<Entity> entities = file.all("INVISIBILITY"); // first, since a styled item may be invisible
    std::ranges::copy(
        file.allOf({"STYLED_ITEM", "OVER_RIDING_STYLED_ITEM", "CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM"}),
        std::back_inserter(entities));
    for (const Entity& entity : entities) {
        try {
            if (entity.is("INVISIBILITY")) {
                hide(entity);
            } else {
                read(entity);
            }
        } catch (const Error&) {
            ++damaged;
        }
    }
    warnings.addCount(Text::tr("Colours that could not be read were left out: %1."), damaged);
}

MaterialId Styles::of(const Entity& item, MaterialId otherwise) const {
    const auto found = byItem_.find(item.index());
    return found == byItem_.end() ? otherwise : found->second;
}

void Styles::read(const Entity& styled) {
    using enum schema::StyledItem;
    const std::optional<Entity> item = styled[Item].target();
    for (const Entity assignment : styled[Styles]) {
        const MaterialId material = materialIn(assignment);
        if (!item || (material == none && !hides(styled))) {
            continue;
        }
        std::vector<Entity> contexts =
            (styled[StyleContext] ? styled[StyleContext] : assignment[schema::PresentationStyleByContext::StyleContext])
                .entities();
        if (!contexts.empty()) {
            overridden_.insert(item->index());
            overrides_.push_back({*item, std::move(contexts), material, hides(styled)});
        } else if (material != none) {
            byItem_[item->index()] = material;
        }
    }
}

void Styles::hide(const Entity& invisible) {
    for (const Entity entity : invisible[schema::Invisibility::InvisibleItems]) {
        hidden_.insert(entity.index());
        const bool isPlainStyle =
            entity.is("STYLED_ITEM") &&
            !Entity(entity[schema::StyledItem::Styles][0])[schema::PresentationStyleByContext::StyleContext];
        if (isPlainStyle || entity.is("PRESENTATION_LAYER_ASSIGNMENT")) {
            for (const Entity item : entity[schema::StyledItem::Item]) {
                hidden_.insert(item.index());
            }
        }
    }
}

MaterialId Styles::materialIn(const Entity& assignment) {
    std::optional<Material> material;
    for (const Value& style : assignment[schema::PresentationStyleByContext::Styles]) {
        const std::optional<Entity> usage = style.target();
        if (usage && usage->is("SURFACE_STYLE_USAGE") &&
            (!material || (*usage)[schema::SurfaceStyleUsage::Side].word() != "NEGATIVE")) {
            const std::optional<Material> side = materialOfSide((*usage)[schema::SurfaceStyleUsage::Style]);
            material = side ? side : material;
        }
    }
    return material ? scene_.addMaterial(*material) : none;
}

} // namespace lariat::step
