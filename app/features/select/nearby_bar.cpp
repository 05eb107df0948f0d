#include "app/features/select/nearby_bar.h"

#include "core/operations/selection.h"
#include "core/operations/words.h"

#include <QGuiApplication>

namespace lariat {
namespace {

constexpr int sliderSteps = 200;

} // namespace

NearbyBar::NearbyBar(Editor& editor, QWidget* view)
    : ViewBar(view), editor_(editor), slider_(new QSlider(Qt::Horizontal)), field_(new QLineEdit) {
    setObjectName("nearby");
    slider_->setRange(0, sliderSteps);
    slider_->setToolTip(tr("The distance from the selection (arrow keys)"));
    field_->setToolTip(tr("The distance from the selection, such as 0.5 or 40 mm"));
    field_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 10);
    button().setToolTip(tr("Take what is lit up (Enter). With Shift, add it to the selection."));
    button().setMinimumWidth(fontMetrics().horizontalAdvance('0') * 20); // so that the slider stays under the cursor
    fill({new QLabel(tr("Within")), slider_, field_}, tr("Leave the selection as it is (Esc)"));

    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        const double metres = nearest_ * std::pow(farthest_ / nearest_, static_cast<double>(step) / sliderSteps);
        field_->setText(editor_.viewState().lengthText(QString::number(metres, 'g', 2).toDouble()));
    });
    connect(field_, &QLineEdit::textEdited, this, &NearbyBar::fitSlider);
    connect(field_, &QLineEdit::textChanged, this, &NearbyBar::preview);
    connect(&button(), &QPushButton::clicked, this, &NearbyBar::select);
    connect(this, &ViewBar::dismissed, this, &NearbyBar::preview);
    connect(&search_, &LatestTask::failed, &editor, &Editor::fail);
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
    takeOver();
    fitSlider();
    if (!distance()) {
        slider_->setValue(sliderSteps * 3 / 5);
    }
    slider_->setFocus();
    preview();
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
    const std::optional<double> metres = parseLengthIn(editor_.viewState().unit(), field_->text());
    return metres >= 0 ? metres : std::nullopt;
}

void NearbyBar::preview() {
    const bool ready = isVisible() && distance() && !editor_.selection().empty();
    button().setEnabled(ready);
    if (!ready) {
        button().setText(distance() ? tr("Nothing is selected") : tr("Type a length"));
        search_.cancel();
        preview_.hide();
        return;
    }
    search_.follow([this, index = editor_.index(), selection = editor_.selection(),
                    metres = *distance()](Progress& progress) -> LatestTask::Finish {
        return [this, found = objectsWithin(index, selection, metres, index.scene().selectable(), progress)] {
            preview_.show(editor_.selection() | found);
            button().setText(tr("Select %1").arg(formatObjects(found.size())));
        };
    });
}

void NearbyBar::select() {
    const bool adds = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    const QString query = QStringLiteral("within %1 of selected").arg(writeLength(*distance()));
    dismiss();
    editor_.take(OperationStep{op::Select{adds ? "selected or " + query : query}},
                 tr("Select within %1").arg(editor_.viewState().lengthText(*distance())));
}

} // namespace lariat
