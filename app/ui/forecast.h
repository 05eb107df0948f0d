#pragma once

#include "app/editor/background.h"

#include <QLabel>
#include <QTimer>

namespace lariat {

class FormDialog;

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
