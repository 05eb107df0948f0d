#include "app/proximity/nearby_bar.h"

#include "app/proximity/select_by_place.h"
#include "app/widgets/theme.h"
#include "core/base/units.h"
#include "core/operations/words.h"
#include "core/relations/relations.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace lariat {
namespace {

constexpr int sliderSteps = 200;

} // namespace

NearbyBar::NearbyBar(Editor& editor, QWidget* view)
    : QFrame(view), editor_(editor), slider_(new QSlider(Qt::Horizontal)), field_(new QLineEdit),
      select_(new QPushButton) {
    setObjectName("nearby");
    setAttribute(Qt::WA_NoMousePropagation);
    slider_->setRange(0, sliderSteps);
    slider_->setToolTip(tr("The distance from the selection (arrow keys)"));
    field_->setToolTip(tr("The distance from the selection, such as 0.5 or 40 mm"));
    field_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 10);
    select_->setToolTip(tr("Take what is lit up (Enter). With Shift, add it to the selection."));
    select_->setProperty("primary", true);
    select_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 20); // so that the slider stays under the cursor
    auto* close = new QToolButton;
    close->setIcon(theme::icon("close"));
    close->setToolTip(tr("Leave the selection as it is (Esc)"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(new QLabel(tr("Within")));
    layout->addWidget(slider_, 1);
    layout->addWidget(field_);
    layout->addWidget(select_);
    layout->addWidget(close);
    hide();
    view->installEventFilter(this);

    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        const double metres = nearest_ * std::pow(farthest_ / nearest_, static_cast<double>(step) / sliderSteps);
        field_->setText(formatLength(QString::number(metres, 'g', 2).toDouble()));
    });
    connect(field_, &QLineEdit::textEdited, this, &NearbyBar::fitSlider);
    connect(field_, &QLineEdit::textChanged, this, &NearbyBar::preview);
    connect(select_, &QPushButton::clicked, this, &NearbyBar::select);
    connect(close, &QToolButton::clicked, this, &NearbyBar::dismiss);
    connect(&search_, &Errand::failed, this,
            [this](const QString& text) { Q_EMIT editor_.message({Message::Failure, text}); });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        search_.cancel();
        if (changes.everything) {
            dismiss();
            field_->clear();
        }
        preview();
    });
}

void NearbyBar::open() {
    place();
    show();
    raise();
    fitSlider();
    if (!distance()) {
        slider_->setValue(sliderSteps * 3 / 5);
    }
    slider_->setFocus();
    preview();
}

void NearbyBar::dismiss() {
    if (isAncestorOf(window()->focusWidget())) {
        parentWidget()->setFocus();
    }
    hide();
    search_.cancel();
    preview_.hide();
}

void NearbyBar::place() {
    constexpr int margin = 12;
    constexpr int roomForAxes = 130;
    const QSize room = parentWidget()->size();
    resize(std::min(560, std::max(room.width() - roomForAxes, minimumSizeHint().width())), sizeHint().height());
    move(margin, margin);
}

bool NearbyBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

bool NearbyBar::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QFrame::event(event);
}

void NearbyBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        select_->click();
    }
}

void NearbyBar::fitSlider() {
    const double size = editor_.index().bounds().diagonal();
    farthest_ = size > 0 ? size : 1;
    nearest_ = std::min(touchingGap, farthest_ / 1000);
    const double metres = std::clamp(distance().value_or(0), nearest_, farthest_);
    const QSignalBlocker quiet(slider_);
    slider_->setValue(
        static_cast<int>(std::round(sliderSteps * std::log(metres / nearest_) / std::log(farthest_ / nearest_))));
}

std::optional<double> NearbyBar::distance() const {
    return parseSize(field_->text());
}

void NearbyBar::preview() {
    const bool ready = isVisible() && distance() && !editor_.selection().empty();
    select_->setEnabled(ready);
    if (!ready) {
        select_->setText(distance() ? tr("Nothing is selected") : tr("Type a length"));
        search_.cancel();
        preview_.hide();
        return;
    }
    search_.follow([this, index = editor_.index(), selection = editor_.selection(),
                    metres = *distance()](Progress& progress) -> Errand::Finish {
        return [this, found = objectsWithin(index, selection, metres, index.scene().selectable(), progress)] {
            preview_.show(editor_.selection() | found);
            select_->setText(tr("Select %1").arg(formatObjects(found.size())));
        };
    });
}

void NearbyBar::select() {
    const bool adds = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    const QString query = QStringLiteral("within %1 of selected").arg(writeLength(*distance()));
    dismiss();
    selectByPlace(editor_, tr("Select within %1").arg(formatLength(*distance())),
                  adds ? "selected or " + query : query);
}

} // namespace lariat
