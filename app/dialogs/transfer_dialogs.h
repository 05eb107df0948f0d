#pragma once

#include "core/io/export/export.h"
#include "core/io/import/load.h"

#include <QCoreApplication>

class QWidget;

namespace lariat {

/// Asks how models are to be read or written. The answer is empty if the user cancels.
struct TransferDialogs {
    Q_DECLARE_TR_FUNCTIONS(lariat::TransferDialogs)

public:
    struct Export {
        enum Scope { WholeScene, Shown, Selection };

        Scope scope;
        QString format; ///< one of `exportFormats`
        ExportOptions options;
        bool fileForEachObject;
    };

    /// `sizeRead` is that of a model which is to be read again, if this is about one.
    [[nodiscard]] static std::optional<ImportOptions> importOptions(QWidget& window, const QStringList& paths,
                                                                    const ImportOptions& first = {},
                                                                    const QString& sizeRead = {});
    [[nodiscard]] static std::optional<Export> exportOptions(QWidget& window, const Scene& scene,
                                                             const NodeSet& selection);
};

} // namespace lariat
