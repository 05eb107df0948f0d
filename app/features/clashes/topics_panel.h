#pragma once

#include "app/ui/panel.h"
#include "core/operations/sets_and_views.h"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lariat {

/// Lists the BCF topics that have come from outside, and shows the chosen one's viewpoint without changing the
/// document.
class TopicsPanel : public Panel {
    Q_OBJECT

public:
    explicit TopicsPanel(Editor& editor);

    [[nodiscard]] bool showsTopic() const { return inFront() && topic() != nullptr; }
    void showAll() { list_->setCurrentRow(-1); }

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override { showView(); }

private:
    /// Null if none is chosen.
    [[nodiscard]] std::shared_ptr<const Topic> topic() const;
    void showTopic();
    void showView();

    QListWidget* list_;
    QLabel* empty_;
    QComboBox* views_;
    QLabel* snapshot_;
    QLabel* remarks_;
    QPlainTextEdit* text_;
    QPushButton* select_;
    QPushButton* remove_;

    std::vector<std::shared_ptr<const Topic>> topics_;
    bool cuts_ = false;
    AppearanceOverride override_{editor_.highlights()};
    LatestTask placing_;
};

} // namespace lariat
