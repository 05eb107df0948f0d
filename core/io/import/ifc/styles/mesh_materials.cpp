#include "core/io/import/ifc/styles/mesh_materials.h"

#include "core/io/import/text.h"

#include <QRegularExpression>

#include <algorithm>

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

std::string colourName(const glm::vec4& colour) {
    QString name = "#";
    for (int channel = 0; channel < 3; ++channel) {
        name += QString("%1").arg(std::lround(255 * linearToSrgb(colour[channel])), 2, 16, QChar('0'));
    }
    return name.toStdString();
}

} // namespace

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

MeshId MeshMaterials::dress(BuiltMesh mesh, Style inherited, const Entity& product,
                            const std::vector<Entity>& materials) {
    for (MaterialId& slot : mesh.mesh.materials) {
        const Style style = slot == noStyle ? inherited : slot;
        Material look = style == noStyle ? unstyled(product, materials) : styles_.material(style);
        if (look.name.empty()) {
            look.name = materials.size() == 1 ? materials.front()[IfcMaterial::Name].text() : colourName(look.colour);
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
