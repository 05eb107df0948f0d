#pragma once

#include "app/features/compare/comparer.h"
#include "app/ui/panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTableView>

namespace lariat {

class LegendList;

/// Lists and colours what differs between the scene and another revision. Closing it ends the comparison.
class ComparePanel : public Panel {
    Q_OBJECT

public:
    explicit ComparePanel(Editor& editor);

    [[nodiscard]] Comparer& comparer() { return comparer_; }

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;
    void hideEvent(QHideEvent* event) override;

private:
    void display();
    void displayCurrent();
    [[nodiscard]] Appearance appearance() const;
    void pick(Fate fate, const NodeSet& objects, const QString& label);
    void pickRow(int row);
    void frameRow(int row);

    Comparer comparer_{editor_};
    AppearanceOverride override_{editor_.highlights()};
    NodeSet pickedGhosts_; ///< of the other revision, which no selection can hold
    QLabel* title_;
    QComboBox* age_;
    LegendList* legend_;
    QLabel* summary_;
    QCheckBox* fade_;
    DifferenceModel* model_;
    QTableView* list_;
    QPlainTextEdit* details_;
};

} // namespace lariat
