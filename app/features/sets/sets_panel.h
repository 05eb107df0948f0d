#pragma once

#include "app/ui/query_field.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace lariat {

/// Selections and queries kept under names in the document.
class SetsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SetsPanel(Editor& editor, QWidget* parent = nullptr);

    /// Fills in the query, so that only its name is left to type.
    void offerToKeep(const QString& query);
    /// Queries are counted only while it is.
    void setInFront(bool inFront);

private:
    void listSets();
    void countQueries();
    void editCurrent();
    void updateButtons();
    void keep();
    void selectCurrent();
    /// Says what is out of reach. If all is, the selection stays as it was.
    void selectMembers(const NodeSet& members, Combine how, const QString& label, const std::optional<Step>& same);

    Editor& editor_;
    QLineEdit* name_;
    QueryField* query_;
    QPushButton* keep_;
    QPushButton* remove_;
    QListWidget* list_;
    QLabel* empty_;
    QAction* edit_;
    bool inFront_ = false;
    LatestTask counting_;
};

} // namespace lariat
