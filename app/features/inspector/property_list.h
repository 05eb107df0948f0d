#pragma once

#include "app/features/inspector/summary.h"
#include "core/select/combine.h"

#include <QLabel>
#include <QLineEdit>
#include <QSet>
#include <QTreeWidget>
#include <QWidget>

namespace lariat {

/// The properties that the selection's nodes share, by set, under a search field. Rows can be copied and edited.
class PropertyList : public QWidget {
    Q_OBJECT

public:
    PropertyList();

    void display(std::vector<SharedProperty> properties, std::size_t nodes);

Q_SIGNALS:
    /// The user wants the objects for which `term` holds, or wants it joined to their query.
    void termChosen(const QString& term, lariat::Combine how);
    /// The user wants another value for all the nodes, or none if it is empty. `key` is as in a query.
    void edited(const QString& key, const QString& value);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addQueryActions();
    void addEditActions();
    [[nodiscard]] QLayout* makeAdder();
    void enableActions();
    /// Null for the row of a set.
    [[nodiscard]] const SharedProperty* propertyAt(const QModelIndex& index) const;
    void change(const SharedProperty& property, const QString& value);
    [[nodiscard]] QTreeWidgetItem* makeRow(std::size_t number) const;
    /// The term that holds for the value in the current row. Empty if it has none.
    [[nodiscard]] QString currentTerm() const;
    void fill();
    /// The inspector scrolls, so the list itself never has to.
    void fitHeight();
    /// The selected rows and sets, or else all, a line each.
    void copyRows(bool withKeys) const;

    QLabel* heading_;
    QLineEdit* search_;
    QTreeWidget* tree_;
    QList<QAction*> queryActions_;
    QAction* edit_ = nullptr;
    QAction* remove_ = nullptr;
    QAction* revert_ = nullptr;
    std::vector<SharedProperty> properties_;
    QSet<QString> folded_; ///< sets stay folded from one selection to the next
};

} // namespace lariat
