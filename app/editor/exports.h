#pragma once

#include "app/editor/editor.h"
#include "core/io/export/export.h"

class QImage;

namespace lariat {

// Each is a job, and tells how it went.

void startExport(Editor& editor, const QString& path, const NodeSet& nodes, const ExportOptions& options);
void startExport(Editor& editor, const ExportPlan& plan, const ExportOptions& options);
void savePicture(Editor& editor, const QString& path, const QImage& picture, const Inputs& inputs);

} // namespace lariat
