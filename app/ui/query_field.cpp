#include "app/ui/query_field.h"

#include "app/ui/fields.h"
#include "app/ui/key_map.h"
#include "app/ui/theme.h"
#include "core/query/evaluate.h"

#include <QKeyEvent>
#include <QPainter>

namespace lariat {

QueryField::QueryField(Editor& editor, QWidget* parent) : QLineEdit(parent), editor_(editor) {
    setMaxLength(Query::mostCharacters);
    setClearButtonEnabled(true);
    connect(this, &QLineEdit::textChanged, this, [this] {
        marked_.reset();
        if (isModified() && !text().isEmpty()) {
            lookForOffers();
        } else {
            closeOffers();
        }
    });
}

QueryField::~QueryField() {
    delete offers_;
}

QLabel* QueryField::makeNote() {
    note_ = plainLabel();
    note_->hide();
    return note_;
}

void QueryField::offerBelow(QWidget& widget) {
    anchor_ = &widget;
    widget.installEventFilter(this);
}

void QueryField::showOutcome(const LiveSearch& search) {
    if (search.pending()) {
        showRemark(tr("Searching…"), false);
    } else if (search.result().mistake) {
        showMistake(search.result().mistake);
    } else {
        showRemark(search.misses(), true);
    }
}

void QueryField::showMistake(const std::optional<QueryError>& mistake) {
    const bool unfinished = mistake && mistake->range().length == 0;
    showRemark(mistake ? mistake->reason() : QString(), !unfinished);
    if (mistake && !unfinished) {
        const qsizetype trimmed = std::max<qsizetype>(text().indexOf(mistake->text()), 0);
        marked_ = {trimmed + mistake->range().start, mistake->range().length};
    }
}

void QueryField::showRemark(const QString& text, bool warns) {
    marked_.reset();
    setAccessibleDescription(text);
    if (note_ != nullptr) {
        QPalette colours = note_->palette();
        colours.setColor(QPalette::WindowText, warns ? theme::selected.lighter(120) : theme::dimText);
        note_->setPalette(colours);
        note_->setText(text);
        note_->setVisible(!text.isEmpty());
    }
    update();
}

void QueryField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (!marked_) {
        return;
    }
    const auto widthTo = [this](qsizetype place) { return fontMetrics().horizontalAdvance(text().left(place)); };
    const int origin = cursorRect().center().x() - widthTo(cursorPosition()); // the text may be scrolled
    const int end = std::min(origin + widthTo(marked_->end()) + 2, width() - 4);
    QPolygon wave;
    for (int x = std::max(origin + widthTo(marked_->start), 4); x <= end; x += 2) {
        wave << QPoint(x, height() - 3 - static_cast<int>(wave.size() % 2) * 2);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::leaving, 1.3));
    painter.drawPolyline(wave);
}

bool QueryField::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide ||
        event->type() == QEvent::MouseButtonPress) {
        closeOffers();
    } else if (event->type() == QEvent::ShortcutOverride && offering() &&
               static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    } else if (event->type() == QEvent::KeyPress && steer(*static_cast<QKeyEvent*>(event))) {
        return true;
    }
    return QLineEdit::event(event);
}

bool QueryField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (offering() && (event->type() == QEvent::Resize || event->type() == QEvent::Move)) {
        placeOffers();
    }
    return false;
}

bool QueryField::offering() const {
    return offers_ != nullptr && offers_->isVisible();
}

bool QueryField::steer(const QKeyEvent& key) {
    const bool enter = isEnter(key.key());
    const int row = offering() ? offers_->currentRow() : -1;
    if (key.key() == Qt::Key_Down && !offering()) {
        lookForOffers();
    } else if (offering() && (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up)) {
        offers_->setCurrentRow(std::clamp(row + (key.key() == Qt::Key_Down ? 1 : -1), 0, offers_->count() - 1));
    } else if (offering() && (key.key() == Qt::Key_Tab || (enter && row >= 0))) {
        accept(std::max(row, 0));
    } else if (offering() && key.key() == Qt::Key_Escape) {
        closeOffers();
    } else {
        if (enter || key.key() == Qt::Key_Left || key.key() == Qt::Key_Right || key.key() == Qt::Key_Home) {
            closeOffers();
        }
        return false;
    }
    return true;
}

void QueryField::lookForOffers() {
    task_.start([this, typed = text(), cursor = cursorPosition(), scene = editor_.scene()](Progress& progress) {
        return [this, completions = completeQuery(typed, cursor, scene, progress)] { offer(completions); };
    });
}

void QueryField::offer(const Completions& completions) {
    const QString typed = text().mid(completions.range.start, completions.range.length);
    if (!hasFocus() || completions.words.empty() ||
        (completions.words.size() == 1 && completions.words.front().compare(typed, Qt::CaseInsensitive) == 0)) {
        closeOffers();
        return;
    }
    if (offers_ == nullptr) {
        offers_ = new QListWidget(window());
        offers_->setObjectName("offers");
        offers_->setAccessibleName(tr("Words that fit"));
        offers_->setFocusPolicy(Qt::NoFocus);
        offers_->setAttribute(Qt::WA_NoMousePropagation);
        offers_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        offers_->setTextElideMode(Qt::ElideMiddle);
        connect(offers_, &QListWidget::clicked, this, [this](const QModelIndex& index) { accept(index.row()); });
    }
    completions_ = completions;
    offers_->clear();
    offers_->addItems(completions.words);
    placeOffers();
    offers_->show();
    offers_->raise();
}

void QueryField::placeOffers() {
    constexpr int mostRows = 8;
    constexpr int widest = 480;
    QRect place(mapTo(window(), QPoint()).x(), anchor_->mapTo(window(), QPoint(0, anchor_->height())).y(),
                std::max(width(), std::min(offers_->sizeHintForColumn(0) + 16, widest)),
                std::min(offers_->count(), mostRows) * offers_->sizeHintForRow(0) + 2 * offers_->frameWidth());
    place.moveRight(std::min(place.right(), window()->width() - 4));
    if (place.bottom() >= window()->height()) {
        place.moveBottom(mapTo(window(), QPoint()).y() - 1);
    }
    offers_->setGeometry(place);
}

void QueryField::closeOffers() {
    task_.cancel();
    if (offers_ != nullptr) {
        offers_->hide();
    }
}

void QueryField::accept(int row) {
    const Completions taken = completions_;
    // The list may be a keystroke behind, so the word reaches at least to the cursor.
    const auto end = static_cast<int>(std::max<qsizetype>(taken.range.end(), cursorPosition()));
    const bool goesOn = !taken.endsTerm && end >= text().size();
    const auto start = static_cast<int>(std::min(taken.range.start, text().size()));
    setSelection(start, end - start);
    insert(taken.words.at(row) + (goesOn ? " " : ""));
    if (goesOn) {
        lookForOffers();
    } else {
        closeOffers();
    }
}

} // namespace lariat
