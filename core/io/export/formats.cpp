#include "core/io/export/formats.h"

#include <algorithm>

namespace lariat {

std::span<const ExportFormat> exportFormats() {
    using enum ExportFormat::Feature;
    static const auto formats = std::to_array<ExportFormat>({
        {"glb", "glTF, binary", Gltf | Textures, writeGlb},
        {"gltf", "glTF, text", Gltf | Textures, writeGltf},
        {"obj", "OBJ, with materials", UnitAndAxis | Textures, writeObj, objSidecars},
        {"stl", "STL", UnitAndAxis | Printing, writeStl},
        {"ply", "PLY", UnitAndAxis, writePly},
    });
    return formats;
}

QStringList exportExtensions() {
    QStringList extensions;
    std::ranges::transform(exportFormats(), std::back_inserter(extensions), &ExportFormat::extension);
    return extensions;
}

const ExportFormat* exportFormatOf(const QString& extension) {
    const qsizetype place = exportExtensions().indexOf(extension.toLower());
    return place < 0 ? nullptr : &exportFormats()[place];
}

} // namespace lariat
