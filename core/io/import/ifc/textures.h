#pragma once

#include "core/io/import/archive.h"
#include "core/io/import/ifc/schema.h"
#include "core/io/import/source.h"
#include "core/scene/material.h"

namespace lariat::ifc {

/// Reads the pictures of surface styles, each once: from the file itself, its archive, or beside it.
class TextureReader {
public:
    explicit TextureReader(const Source& source) : source_(source) {}

    /// Gives `look` those of an IfcSurfaceStyleWithTextures. Returns the transform of their coordinates, or nothing if
    /// none could be read, of which there is a warning.
    std::optional<Affine> addTo(Material& look, const Entity& style);
    /// Of an IfcSurfaceTexture. Null, with a warning, if it cannot be read.
    [[nodiscard]] ImagePtr imageOf(const Entity& texture);

private:
    [[nodiscard]] ImagePtr read(const Entity& texture);
    [[nodiscard]] ImagePtr named(const QString& reference);

    const Source& source_;
    std::optional<Archive> archive_;
    std::map<std::uint32_t, ImagePtr> images_;
};

} // namespace lariat::ifc
