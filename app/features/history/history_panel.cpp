#include "app/features/history/history_panel.h"

#include "app/ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QListView>
#include <QPushButton>

namespace lariat {
namespace {

/// Row n is the state after n steps.
class Steps : public QAbstractListModel {
public:
    Steps(const Editor& editor, QObject* parent) : QAbstractListModel(parent), history_(editor.history()) {
        const auto reset = [this] {
            beginResetModel();
            endResetModel();
        };
        connect(&editor, &Editor::changed, this, reset);
        connect(&editor, &Editor::outputNoted, this, reset);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(history_.size()) + 1;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto steps = static_cast<std::size_t>(index.row());
        if (role == Qt::DisplayRole && steps <= history_.size()) {
            QString text = steps == 0 ? HistoryPanel::tr("Start") : history_[steps - 1].label;
            for (const QString& output : steps == 0 ? history_.firstOutputs() : history_[steps - 1].outputs) {
                text += QStringLiteral(" → ") + output.section(' ', 0, 0);
            }
            return text;
        }
        return role == Qt::ForegroundRole && steps > history_.done() ? theme::dimText : QVariant();
    }

private:
    const History& history_;
};

} // namespace

HistoryPanel::HistoryPanel(Editor& editor, QWidget* parent) : QWidget(parent), buttons_(new QHBoxLayout) {
    auto* list = new QListView;
    list->setModel(new Steps(editor, this));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setToolTip(tr("Click a step, or press Enter, to go back or forward to it"));
    const auto showPresent = [list, &editor] {
        list->setCurrentIndex(list->model()->index(static_cast<int>(editor.history().done()), 0));
    };
    connect(&editor, &Editor::changed, this, showPresent);
    connect(&editor, &Editor::outputNoted, this, showPresent);
    showPresent();
    const auto goTo = [&editor](const QModelIndex& index) { editor.goTo(index.row()); };
    connect(list, &QListView::clicked, this, goTo);
    connect(list, &QListView::activated, this, goTo);
    setFocusProxy(list);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(list);
    layout->addLayout(buttons_);
    buttons_->setContentsMargins(6, 4, 6, 4);
    buttons_->setSpacing(4);
}

void HistoryPanel::addButton(const QString& text, QAction* action) {
    auto* button = new QPushButton(text);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons_->addWidget(button);
}

} // namespace lariat
