#pragma once

#include <QCoreApplication>
#include <QMessageBox>

namespace lariat {

/// What is asked before work could be lost.
struct Questions {
    Q_DECLARE_TR_FUNCTIONS(lariat::Questions)

public:
    /// Save, Discard or Cancel.
    [[nodiscard]] static QMessageBox::StandardButton saveChanges(QWidget& window, const QString& title);
    /// `Save` under the name `beside`, `Yes` to replace the file, or `Cancel`.
    [[nodiscard]] static QMessageBox::StandardButton changedElsewhere(QWidget& window, const QString& name,
                                                                      const QString& beside);
    /// Open, Discard or Cancel.
    [[nodiscard]] static QMessageBox::StandardButton recover(QWidget& window, const QString& title,
                                                             const QDateTime& time);
    [[nodiscard]] static bool mayReplace(QWidget& window, const QStringList& paths);
    /// Whether the model `title` may read files in `folders`.
    [[nodiscard]] static bool mayReadFrom(QWidget& window, const QString& title, const QStringList& folders);
    /// `Yes` if the objects that share a mesh with those whose faces are edited are to follow, `No` or `Cancel`.
    [[nodiscard]] static QMessageBox::StandardButton copiesFollow(QWidget& window, std::size_t count);
};

} // namespace lariat
