#pragma once

#include "app/editor/exports.h"

class QWidget;

namespace lariat {

/// What the user wants written.
struct ExportRequest {
    enum Scope { WholeScene, Shown, Selection };
    enum Files { One, PerObject, PerGroup };

    Scope scope;
    Files files;
    QString format; ///< one of `exportFormats`
    ExportOptions options;

    [[nodiscard]] ExportContent contentOf(const Document& document) const;
    /// For any `files` but one.
    [[nodiscard]] ExportPlan planFor(const Document& document, const QString& folder) const;
};

/// Tells the size as the user chooses. Empty if they cancel.
[[nodiscard]] std::optional<ExportRequest> askToExport(QWidget& window, const Document& document);

} // namespace lariat
