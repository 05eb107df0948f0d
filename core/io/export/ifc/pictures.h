#pragma once

#include "core/io/export/ifc/source.h"

#include <map>

namespace lariat::ifc {

/// Files to be written beside an IFC file, by name.
using Pictures = std::map<QString, QByteArray>;

/// The pictures that the kept textures name would stay behind. Embeds them, or where the schema cannot, has the
/// textures name files that it returns. Outside an archive, those are among `ifcSidecars`.
[[nodiscard]] Pictures takePicturesAlong(IfcSource& source, Extract& extract, ExportTask& task, bool inArchive);

} // namespace lariat::ifc
