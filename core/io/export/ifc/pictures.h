#pragma once

#include "core/io/export/ifc/source.h"

#include <map>

namespace lariat::ifc {

/// Files to be written beside an IFC file, by names that come from their bytes.
using Pictures = std::map<QString, QByteArray>;

/// The pictures that the kept textures name would stay behind. Embeds them, or where the schema cannot, has the
/// textures name files that it returns.
[[nodiscard]] Pictures takePicturesAlong(IfcSource& source, Extract& extract, ExportTask& task);

} // namespace lariat::ifc
