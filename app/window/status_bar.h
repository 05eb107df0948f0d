#pragma once

#include "app/editor/editor.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace lariat {

/// What the mouse does, what is selected, and how far the running job has got.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Editor& editor, QWidget* parent = nullptr);

    void setHint(const QString& hint);
    /// The objects in the finished picture, if it is finished.
    void setSeen(std::optional<NodeSet> seen);
    [[nodiscard]] QString counts() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void countSelection();
    void countUnseen();
    void followJob();

    Editor& editor_;
    std::optional<NodeSet> seen_;
    QString wholeHint_;
    QLabel* hint_;
    QLabel* selected_;
    QLabel* unseen_;
    QLabel* job_;
    QProgressBar* progress_;
    QPushButton* cancel_;
};

} // namespace lariat
