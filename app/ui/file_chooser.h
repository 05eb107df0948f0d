#pragma once

#include <QStringList>
#include <QWidget>

namespace lariat {

/// Asks for paths, starting in the folder that was last used for the same purpose, or else beside the latest file.
/// An answer is empty if the user cancels.
class FileChooser {
public:
    FileChooser(QWidget& window, QString purpose, QString title)
        : window_(window), purpose_(std::move(purpose)), title_(std::move(title)) {}

    enum Count { One, Several };

    [[nodiscard]] QStringList existing(const QString& filters, Count count = Several) const;
    /// For a step, which asks about all the files that it would replace. It adds the first of `suffixes` to a name that
    /// has none of them.
    [[nodiscard]] QString output(const QString& name, const QString& kind, const QStringList& suffixes) const;
    /// The same, and it asks before the file is replaced.
    [[nodiscard]] QString target(const QString& name, const QString& kind, const QStringList& suffixes) const;
    [[nodiscard]] QString folder() const;

private:
    QWidget& window_;
    QString purpose_;
    QString title_;
};

} // namespace lariat
