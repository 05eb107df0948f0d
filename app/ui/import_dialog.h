#pragma once

#include "core/io/import/load.h"

#include <QCoreApplication>

class QWidget;

namespace lariat {

/// Asks how models are to be read. The answer is empty if the user cancels.
struct ImportDialog {
    Q_DECLARE_TR_FUNCTIONS(lariat::ImportDialog)

public:
    /// `sizeRead` is that of a model which is to be read again, if this is about one.
    [[nodiscard]] static std::optional<ImportOptions> importOptions(QWidget& window, const QStringList& paths,
                                                                    const ImportOptions& first = {},
                                                                    const QString& sizeRead = {});
    /// In the order of `units`.
    [[nodiscard]] static QStringList unitNames();
};

} // namespace lariat
