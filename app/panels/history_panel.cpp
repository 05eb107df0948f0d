#include "app/panels/history_panel.h"

#include "app/widgets/theme.h"

namespace lariat {
namespace {

/// Row n is the state after n steps.
class Steps : public QAbstractListModel {
public:
    Steps(const Document& document, QObject* parent) : QAbstractListModel(parent), document_(document) {
        connect(&document, &Document::changed, this, [this] {
            beginResetModel();
            endResetModel();
        });
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(document_.stepCount()) + 1;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto steps = static_cast<std::size_t>(index.row());
        if (role == Qt::DisplayRole && steps <= document_.stepCount()) {
            return steps == 0 ? HistoryPanel::tr("Start") : document_.stepLabel(steps - 1);
        }
        return role == Qt::ForegroundRole && steps > document_.stepsDone() ? theme::dimText : QVariant();
    }

private:
    const Document& document_;
};

} // namespace

HistoryPanel::HistoryPanel(Editor& editor, QWidget* parent) : QListView(parent) {
    Document* document = &editor.document();
    setModel(new Steps(*document, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setToolTip(tr("Click a step, or press Enter, to go back or forward to it"));
    const auto showPresent = [this, document] {
        setCurrentIndex(model()->index(static_cast<int>(document->stepsDone()), 0));
    };
    connect(document, &Document::changed, this, showPresent);
    showPresent();
    const auto goTo = [&editor](const QModelIndex& index) { editor.goTo(index.row()); };
    connect(this, &QListView::clicked, this, goTo);
    connect(this, &QListView::activated, this, goTo);
}

} // namespace lariat
