#pragma once

#include <QDialog>

#include <functional>
#include <optional>

class QFormLayout;

namespace lariat {

/// A dialog of a few labelled fields. Adding one gives a function that reads it.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget& parent, const QString& title, const QString& acceptLabel);

    void note(const QString& text);
    /// `onChange` is told the first value too.
    std::function<int()> choice(const QString& label, const QStringList& options, const QString& tip, int first = 0,
                                const std::function<void(int)>& onChange = {});
    std::function<bool()> flag(const QString& label, const QString& tip);
    /// A number or a length, not negative. It may be left empty only if `whenEmpty` says what that means.
    std::function<std::optional<double>()> number(const QString& label, const QString& first, const QString& tip,
                                                  const QString& whenEmpty = {});
    /// The field that was added last.
    [[nodiscard]] QWidget* lastField() const { return last_; }

private:
    void addRow(const QString& label, QWidget* field, const QString& tip);

    QFormLayout* form_;
    QPushButton* accept_;
    QWidget* last_ = nullptr;
};

} // namespace lariat
