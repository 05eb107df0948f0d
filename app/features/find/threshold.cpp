#include "app/features/find/threshold.h"

#include <QGridLayout>

namespace lariat {
namespace {

constexpr int sliderPositions = 400;

} // namespace

Threshold::Threshold(const QString& below, const QString& above, const QString& unit)
    : side_(new QComboBox), slider_(new QSlider(Qt::Horizontal)) {
    const auto commit = [this](double value) {
        setLimit(value);
        Q_EMIT changed();
    };
    field_ = unit == "m" ? lengthField(
                               tr("The limit"), [] { return units.front(); }, commit)
                         : numberField(tr("The limit"), commit);
    side_->addItems({below, above});
    side_->setToolTip(tr("Which side of the limit to take"));
    slider_->setRange(0, sliderPositions);
    slider_->setToolTip(tr("The limit (arrow keys)"));
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(side_, 0, 0);
    layout->addWidget(field_, 0, 1);
    layout->addWidget(new QLabel(unit), 0, 2);
    layout->addWidget(slider_, 1, 0, 1, 3);
    layout->setRowStretch(2, 1);
    connect(side_, &QComboBox::activated, this, &Threshold::changed);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        limit_ =
            QString::number(lowest_ * std::pow(highest_ / lowest_, static_cast<double>(step) / sliderPositions), 'g', 3)
                .toDouble();
        field_->showValue(numberText(limit_));
        Q_EMIT changed();
    });
}

void Threshold::focusInEvent(QFocusEvent* /*event*/) {
    slider_->setFocus();
}

void Threshold::setScores(Scores scores, std::optional<double> initial) {
    scores_ = std::move(scores);
    lowest_ = initial.value_or(infinity);
    highest_ = 0;
    for (const double score : scores_) {
        lowest_ = score > 0 ? std::min(lowest_, score) : lowest_;
        highest_ = std::max(highest_, score);
    }
    lowest_ = highest_ > 0 ? lowest_ / 1.1 : 1;
    highest_ = std::max(highest_, lowest_) * 1.1;
    setLimit(limit_.value_or(initial.value_or(QString::number(std::sqrt(lowest_ * highest_), 'g', 2).toDouble())));
}

void Threshold::setLimit(double limit) {
    limit_ = limit;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(static_cast<int>(sliderPositions * std::log(std::clamp(limit, lowest_, highest_) / lowest_) /
                                       std::log(highest_ / lowest_)));
    field_->showValue(numberText(limit));
}

NodeSet Threshold::objects(const Scene& scene) const {
    return takesBelow() ? selectByScore(scene, scores_, limit())
                        : selectByScore(scene, scores_, limit(), std::greater());
}

bool Threshold::takesBelow() const {
    return side_->currentIndex() == 0;
}

} // namespace lariat
