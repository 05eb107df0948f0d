#pragma once

#include "app/ui/panel.h"
#include "app/ui/query_field.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace lariat {

/// Selections and queries kept under names in the document.
class SetsPanel : public Panel {
    Q_OBJECT

public:
    explicit SetsPanel(Editor& editor);

    /// Fills in the query, so that only its name is left to type.
    void offerToKeep(const QString& query);

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;

private:
    void listSets();
    void countQueries();
    void editCurrent();
    void updateButtons();
    void keep();
    void selectCurrent();
    /// Says what is out of reach. If all is, the selection stays as it was.
    void selectMembers(const NodeSet& members, Combine how, const QString& label, const std::optional<Step>& same);

    QLineEdit* name_;
    QueryField* query_;
    QPushButton* keep_;
    QPushButton* remove_;
    QListWidget* list_;
    QLabel* empty_;
    QAction* edit_;
    LatestTask counting_;
};

} // namespace lariat
