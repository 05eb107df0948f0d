#pragma once

#include "app/ui/form_dialog.h"
#include "core/io/import/load.h"

namespace lariat {

/// Asks how models are to be read. The answer is empty if the user cancels.
struct ImportDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::ImportDialog)

public:
    /// `sizeRead` is that of a model which is to be read again, if this is about one.
    [[nodiscard]] static std::optional<ImportOptions> importOptions(QWidget& window, const QStringList& paths,
                                                                    const ImportOptions& first = {},
                                                                    const QString& sizeRead = {});
    /// Adds the choice of a text's encoding to any dialog.
    [[nodiscard]] static std::function<QString()> addEncoding(FormDialog& dialog, const QString& first = {});
    /// In the order of `units`.
    [[nodiscard]] static QStringList unitNames();
};

} // namespace lariat
