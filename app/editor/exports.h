#pragma once

#include "app/editor/editor.h"
#include "core/io/export/export.h"

namespace lariat {

/// The nodes to write. An object that has any of `faces` is written with those alone.
struct ExportContent {
    NodeSet nodes;
    FaceSet faces{};
};

// Each is a job, and tells how it went.

void startExport(Editor& editor, const QString& path, const ExportContent& content, const ExportOptions& options);
void startExport(Editor& editor, const ExportPlan& plan, const FaceSet& faces, const ExportOptions& options);

} // namespace lariat
