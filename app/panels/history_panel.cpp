#include "app/panels/history_panel.h"

#include "app/widgets/theme.h"

namespace lariat {
namespace {

/// Row n is the state after n steps.
class Steps : public QAbstractListModel {
public:
    Steps(const Editor& editor, QObject* parent) : QAbstractListModel(parent), history_(editor.history()) {
        connect(&editor, &Editor::changed, this, [this] {
            beginResetModel();
            endResetModel();
        });
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(history_.size()) + 1;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto steps = static_cast<std::size_t>(index.row());
        if (role == Qt::DisplayRole && steps <= history_.size()) {
            return steps == 0 ? HistoryPanel::tr("Start") : history_[steps - 1].label;
        }
        return role == Qt::ForegroundRole && steps > history_.done() ? theme::dimText : QVariant();
    }

private:
    const History& history_;
};

} // namespace

HistoryPanel::HistoryPanel(Editor& editor, QWidget* parent) : QListView(parent) {
    setModel(new Steps(editor, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setToolTip(tr("Click a step, or press Enter, to go back or forward to it"));
    const auto showPresent = [this, &editor] {
        setCurrentIndex(model()->index(static_cast<int>(editor.history().done()), 0));
    };
    connect(&editor, &Editor::changed, this, showPresent);
    showPresent();
    const auto goTo = [&editor](const QModelIndex& index) { editor.goTo(index.row()); };
    connect(this, &QListView::clicked, this, goTo);
    connect(this, &QListView::activated, this, goTo);
}

} // namespace lariat
