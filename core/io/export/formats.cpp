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
        {"3mf", "3MF, for a slicer", UnitAndAxis | Printing | AlwaysPrinting, writeThreeMf},
        {"ifc", "IFC", 0, writeIfc, nullptr, SourceFormat::Ifc},
        {"ifczip", "IFC, zipped", 0, writeIfcZip, nullptr, SourceFormat::Ifc},
        {"step", "STEP", 0, writeStep, nullptr, SourceFormat::Step},
        {"stp", "STEP", 0, writeStep, nullptr, SourceFormat::Step},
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

const ExportFormat& exportFormatFor(SourceFormat source) {
    return *std::ranges::find(exportFormats(), source, &ExportFormat::source);
}

} // namespace lariat
