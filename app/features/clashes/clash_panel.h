#pragma once

#include "app/editor/files.h"
#include "app/features/clashes/clash_list.h"
#include "app/ui/panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace lariat {

/// Lists the clashes between two queries or within one, and shows the current row's in the view. While it is in front
/// it searches again after each edit, so that a clash that is mended leaves the list.
class ClashPanel : public Panel {
    Q_OBJECT

public:
    ClashPanel(Editor& editor, const Files& files);
    [[nodiscard]] bool searching() const { return search_.busy(); }
    /// Whether the view shows one row, with the rest as ghosts.
    [[nodiscard]] bool showsRow() const { return inFront() && focus().object != none; }
    void showAll();

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What was asked when Find was pressed.
    struct Question {
        ClashTest test;
        NodeSet selection; ///< what `selected` means
    };

    void layOut();
    void ask();
    void search();
    /// Ends the search and empties the list. The next edit asks again, unless the question is dropped too.
    void fail(const QString& why);
    void dropQuestion(const QString& why);
    void list(const std::shared_ptr<const PairGroups>& found);
    void say(const QString& text, bool isComplaint = false);
    void updateButtons();

    /// Of the selected row, without the objects that an edit has deleted since the search.
    [[nodiscard]] ClashList::Focus focus() const;
    void showRow(bool frame);
    void selectRow();
    void saveCsv();

    const Files& files_;
    QLineEdit* first_;
    QLineEdit* second_;
    QComboBox* test_;
    QLineEdit* length_;
    QPushButton* find_;
    QLabel* status_;
    ClashList* list_;
    QTreeView* rows_;
    QPushButton* closeUp_;
    QPushButton* select_;
    QPushButton* save_;

    std::optional<Question> question_;
    bool outdated_ = false; ///< the rows are not yet those of the scene as it is
    bool listing_ = false;
    AppearanceOverride override_{editor_.highlights()};
    QTimer poll_;
    LatestTask search_;
};

} // namespace lariat
