#pragma once

#include "app/editor/files.h"
#include "app/features/table/table_view.h"
#include "app/ui/panel.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace lariat {

/// Lists the selection or the scene. The table is made in another thread, and only while the panel is in front.
class TablePanel : public Panel {
    Q_OBJECT

public:
    TablePanel(Editor& editor, const Files& files);
    void setScope(Scope scope);
    void setTableLayout(const TableLayout& layout);

    [[nodiscard]] TableView& view() const { return *view_; }
    /// Whether the rows are yet to follow a change.
    [[nodiscard]] bool busy() const { return task_.busy(); }
    [[nodiscard]] QSize sizeHint() const override { return {640, 240}; }

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;

private:
    [[nodiscard]] Scope scope() const;
    void buildBar();
    void relist();
    void rebuild();
    void display(std::shared_ptr<const ObjectTable> table);
    void pickKeys(QPushButton& button, std::vector<QueryKey> TableLayout::* keys);
    void sortBy(int column);
    void copyRows();
    void exportCsv();

    const Files& files_;
    TableModel* rows_;
    TableView* view_;
    QComboBox* scope_;
    QPushButton* columns_;
    QPushButton* grouping_;
    QPushButton* copy_;
    QPushButton* export_;
    QLabel* totals_;
    QLabel* empty_;
    TableLayout layout_;
    bool layoutChosen_ = false; ///< until then it follows the keys that there are
    NodeSet listed_;            ///< choosing rows leaves it alone, even where it was the selection
    NodeSet selection_;         ///< as it was when they were listed
    bool isOutdated_ = false;
    QStringList keys_; ///< that the listed objects have
    LatestTask task_;
};

} // namespace lariat
