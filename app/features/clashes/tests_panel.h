#pragma once

#include "app/features/clashes/review_session.h"
#include "app/ui/panel.h"
#include "app/ui/query_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QTreeWidget>

namespace lariat {

/// Lists the document's clash tests, and edits the chosen one or makes another.
class ClashTestsPanel : public Panel {
    Q_OBJECT

public:
    ClashTestsPanel(Editor& editor, ReviewSession& session);

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override { session_.watch(inFront()); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut();
    /// The field, beside a button whose menu adds to it.
    [[nodiscard]] QLayout* withMenu(QueryField* field);
    void fillMenu(QMenu& menu, QueryField* field);
    void showTests();
    void showRules();
    /// Nothing, and a complaint, if a field makes no sense.
    [[nodiscard]] std::optional<ClashRules> typedRules();
    void find();
    void findByModel();
    void complain(const QString& text);

    ReviewSession& session_;
    QLineEdit* name_;
    QueryField* first_;
    QueryField* second_;
    QComboBox* kind_;
    QLineEdit* length_;
    QCheckBox* assembly_;
    QCheckBox* system_;
    QueryField* ignored_;
    QLabel* complaint_;
    QTreeWidget* tests_;
    QPushButton* runAll_;
    QPushButton* remove_;

    std::optional<std::pair<std::string, ClashRules>> shown_; ///< the test in the fields, as the document has it
    LatestTask listing_;
};

} // namespace lariat
