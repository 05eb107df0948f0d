#include "app/features/table/key_picker.h"

#include "app/editor/editor.h"
#include "app/ui/key_map.h"
#include "app/ui/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScreen>

namespace lariat {
namespace {

QIcon tickIcon(bool ticked) {
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    return ticked ? theme::icon("check") : QIcon(blank);
}

} // namespace

KeyPicker::KeyPicker(QWidget& button, const QStringList& keys, const QStringList& ticked)
    : QFrame(&button, Qt::Popup), keys_(ticked + keys), ticked_(ticked), search_(new QLineEdit),
      list_(new QListWidget) {
    keys_.removeDuplicates();
    setObjectName("keyPicker");
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay); // or a click on the button would open it again
    search_->setPlaceholderText(tr("Search the keys"));
    search_->setToolTip(tr("Any words of a key. The arrow keys choose one, and Enter takes it."));
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    list_->setAccessibleName(tr("Keys"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setTextElideMode(Qt::ElideMiddle);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(search_);
    layout->addWidget(list_);
    connect(search_, &QLineEdit::textChanged, this, &KeyPicker::fill);
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { toggle(index.row()); });
    fill();

    // Upward, so that the table stays in sight as it changes.
    const QRect room = button.screen()->availableGeometry();
    QRect place(button.mapToGlobal(QPoint()), QSize(400, 340));
    place.moveTop(place.top() - place.height() >= room.top() ? place.top() - place.height()
                                                             : place.top() + button.height());
    place.moveRight(std::min(place.right(), room.right()));
    setGeometry(place);
    show();
    search_->setFocus();
}

void KeyPicker::fill() {
    constexpr int mostRows = 2000;
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const std::array icons{tickIcon(false), tickIcon(true)};
    list_->clear();
    for (const QString& key : std::as_const(keys_)) {
        if (list_->count() < mostRows &&
            std::ranges::all_of(words, [&](const QString& word) { return key.contains(word, Qt::CaseInsensitive); })) {
            auto* row =
                new QListWidgetItem(icons.at(ticked_.contains(key) ? 1 : 0), displayName(key.toStdString()), list_);
            row->setData(Qt::UserRole, key);
        }
    }
    list_->setCurrentRow(words.empty() ? -1 : 0);
}

void KeyPicker::toggle(int row) {
    const QString key = list_->item(row)->data(Qt::UserRole).toString();
    const bool ticks = ticked_.removeAll(key) == 0;
    if (ticks) {
        ticked_ << key;
    }
    list_->item(row)->setIcon(tickIcon(ticks));
    search_->selectAll();
    Q_EMIT toggled(key, ticks);
}

void KeyPicker::keyPressEvent(QKeyEvent* event) {
    if (list_->count() > 0 && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)) {
        list_->setCurrentRow(
            std::clamp(list_->currentRow() + (event->key() == Qt::Key_Down ? 1 : -1), 0, list_->count() - 1));
    } else if (list_->currentRow() >= 0 && isEnter(event->key())) {
        toggle(list_->currentRow());
    } else {
        QFrame::keyPressEvent(event);
    }
}

} // namespace lariat
