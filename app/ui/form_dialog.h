#pragma once

#include "app/editor/background.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>

#include <functional>
#include <optional>

namespace lariat {

/// A dialog of a few labelled fields. Adding one gives a function that reads it.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    using Parse = std::function<std::optional<double>(const QString&)>;

    FormDialog(QWidget& parent, const QString& title, const QString& acceptLabel);

    void note(const QString& text);
    std::function<int()> choice(const QString& label, const QStringList& options, const QString& tip, int first = 0);
    std::function<bool()> flag(const QString& label, const QString& tip);
    /// `expected` says what to type, under a text that is not `valid`. The field may be left empty only if `whenEmpty`
    /// says what that means.
    std::function<QString()> text(const QString& label, const QString& first,
                                  const std::function<bool(const QString&)>& valid, const QString& expected,
                                  const QString& whenEmpty = {});
    /// Three such fields in a row, for X, Y and Z.
    std::function<QStringList()> triple(const QString& label, const QStringList& first, bool zUp,
                                        const std::function<bool(const QString&)>& valid, const QString& expected);
    /// What `parse` makes of such a text.
    std::function<std::optional<double>()> number(const QString& label, const QString& first, const Parse& parse,
                                                  const QString& expected, const QString& whenEmpty = {});
    /// The field that was added last can be used only while `condition` holds.
    void enableLastWhen(std::function<bool()> condition);
    [[nodiscard]] QWidget* lastField() const { return last_; }
    /// Puts `widget` under the fields.
    void add(QWidget* widget);
    /// Puts it in a corner of the window, where it hides the least of a preview.
    void standAside();
    /// Whether it could be accepted.
    [[nodiscard]] bool valid() const;

Q_SIGNALS:
    void choiceChanged();
    /// Any field has changed.
    void edited();

private:
    void addRow(const QString& label, QWidget* field, const QString& tip);

    QLineEdit* checkedField(const QString& first, const std::function<bool(const QString&)>& valid,
                            const QString& expected, const QString& whenEmpty);
    void validate();

    QFormLayout* form_;
    QLabel* complaint_;
    QPushButton* accept_;
    QWidget* last_ = nullptr;
    std::vector<std::function<QString()>> checks_; ///< each gives a complaint, or nothing
};

/// A few lines in a dialog that tell what accepting it would give. They are worked out on another thread, again
/// whenever a field changes.
class Forecast : public QLabel {
    Q_OBJECT

public:
    struct Outcome {
        QString text;
        std::function<void()> show{}; ///< called on the UI thread, to show more of it
    };
    /// It must hold copies of all that it needs, since it may outlast the dialog.
    using Work = std::function<Outcome(Progress&)>;

    /// Adds itself to `dialog`, `lines` high. `prepare` reads the fields, and is called only while they are valid.
    Forecast(FormDialog& dialog, int lines, std::function<Work()> prepare);
    ~Forecast() override;

private:
    void start();
    void showWaiting();
    void conclude(const QString& text);

    FormDialog& dialog_;
    std::function<Work()> prepare_;
    LatestTask* task_;
    QTimer pause_; ///< lets the user finish typing
    QTimer ticks_;
};

} // namespace lariat
