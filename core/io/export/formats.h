#pragma once

#include "core/scene/models.h"

#include <QStringList>
#include <span>

namespace lariat {

class ExportTask;

/// A row of the table of formats, from which the dialog, the options and the messages are made.
struct ExportFormat {
    enum Feature {
        UnitAndAxis = 1, ///< it fixes neither, so the user chooses
        Textures = 2,
        Gltf = 4,     ///< compression, instances, properties and hidden nodes
        Printing = 8, ///< slicers read it, and take it to be in millimetres with Z up
        AlwaysPrinting =
            16, ///< they are all that read it, so it is so whatever the source. Its objects are never scaled
    };

    const char* extension;
    const char* title; ///< given to `Text::tr` when shown
    int features;
    /// Throws `Error`, naming the file.
    void (*write)(ExportTask&);
    /// The files that it writes beside its own, if there are any.
    QStringList (*sidecars)(const ExportTask&) = nullptr;
    /// Unless it is `Other`, the file is made of the statements of a source of that format, and not of meshes.
    SourceFormat source = SourceFormat::Other;

    [[nodiscard]] bool isOfMeshes() const { return source == SourceFormat::Other; }
    [[nodiscard]] QString sourceName() const { return source == SourceFormat::Ifc ? "IFC" : "STEP"; }
    [[nodiscard]] bool has(Feature feature) const { return (features & feature) != 0; }
};

[[nodiscard]] std::span<const ExportFormat> exportFormats();
[[nodiscard]] QStringList exportExtensions();
/// Null if there is none.
[[nodiscard]] const ExportFormat* exportFormatOf(const QString& extension);

/// The first row for such a source, or for `Other` glb.
[[nodiscard]] const ExportFormat& exportFormatFor(SourceFormat source);

void writeGlb(ExportTask& task);
void writeGltf(ExportTask& task);
void writeObj(ExportTask& task);
[[nodiscard]] QStringList objSidecars(const ExportTask& task);
/// The one of those that is known before the scene is.
[[nodiscard]] QString objLibraryOf(const QString& path);
void writeStl(ExportTask& task);
void writePly(ExportTask& task);
void writeThreeMf(ExportTask& task);
void writeIfc(ExportTask& task);
void writeIfcZip(ExportTask& task);
void writeStep(ExportTask& task);

} // namespace lariat
