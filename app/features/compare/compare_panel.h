#pragma once

#include "app/editor/files.h"
#include "app/features/compare/comparer.h"
#include "app/features/compare/difference_model.h"
#include "app/ui/panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

namespace lariat {

class LegendList;

/// Lists and colours what differs between the scene and another revision. Closing it ends the comparison.
class ComparePanel : public Panel {
    Q_OBJECT

public:
    ComparePanel(Editor& editor, const Files& files);

    [[nodiscard]] Comparer& comparer() { return comparer_; }
    /// The file of the other revision, if it has one.
    void setOtherPath(const QString& path) { otherPath_ = path; }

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
    void exportCsv();

    const Files& files_;
    QString otherPath_;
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
    QPushButton* export_;
};

} // namespace lariat
