#include "app/view/overlay.h"

#include "app/ui/notice.h"
#include "app/ui/theme.h"
#include "app/view/axis_widget.h"
#include "app/view/mark_painter.h"
#include "app/view/viewport.h"

namespace lariat {
namespace {

/// A line of plain text beside the cursor, kept within `bounds`.
void paintLabel(QPainter& painter, const QString& text, const Vec2& cursor, const QRect& bounds) {
    const QString line = painter.fontMetrics().elidedText(text, Qt::ElideMiddle, bounds.width() / 2);
    QRectF box(toPoint(cursor + Vec2(14, 18)), painter.fontMetrics().size(Qt::TextSingleLine, line) + QSize(16, 8));
    box.moveTo(std::max(4.0, std::min(box.left(), bounds.width() - box.width() - 4)),
               std::max(4.0, std::min(box.top(), bounds.height() - box.height() - 4)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::well, 225));
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::text);
    painter.drawText(box, Qt::AlignCenter, line);
}

void paintPivots(QPainter& painter, const SelectedPivots& pivots, const View& view) {
    MarkPainter marks(painter, view);
    const std::optional<GizmoPose> gizmo = pivots.gizmoPose(view);
    for (const Vec3& point : pivots.points) {
        const bool awayFromGizmo = gizmo && pivots.points.size() == 1 && gizmo->pivot != point;
        marks.pivot(point, awayFromGizmo ? std::optional(gizmo->pivot) : std::nullopt);
    }
}

} // namespace

Overlay::Overlay(Editor& editor, Viewport& viewport) : QWidget(&viewport), editor_(editor), viewport_(viewport) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&editor.viewState(), &ViewState::viewChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.highlights(), &Highlights::appearanceChanged, this, qOverload<>(&QWidget::update));
}

void Overlay::showFailure(const QString& reason, QAction* retry) {
    hideFailure();
    auto* notice = new Notice(*parentWidget(), tr("No 3D view"),
                              reason + ' ' + tr("The outliner, the menus and the command line still work."));
    if (retry != nullptr) {
        notice->addButton(retry);
    }
    notice->show();
    failure_ = notice;
}

void Overlay::hideFailure() {
    if (QWidget* notice = std::exchange(failure_, nullptr)) {
        notice->hide();
        notice->deleteLater();
    }
    update();
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (failure_ != nullptr) {
        painter.fillRect(rect(), theme::well);
        return;
    }
    const Vec2 cursor = viewport_.cursorPosition().value_or(Vec2(-1000));
    paintMarks(painter, editor_);
    viewport_.tool().paint(painter, cursor);
    if (const Gesture* gesture = viewport_.gesture()) {
        gesture->paint(painter);
    } else {
        const std::vector<Handle> handles = viewport_.handles();
        for (const Handle& handle : handles) {
            handle.paint(painter, &handle == handleAt(handles, cursor));
        }
        if (!editor_.highlights().motion()) {
            paintPivots(painter, viewport_.pivots(), editor_.viewState().view());
        }
    }
    paintAxisWidget(painter, editor_.viewState().view(), cursor);
    if (const QString label = viewport_.label(); !label.isEmpty()) {
        paintLabel(painter, label, cursor, rect());
    }
}

} // namespace lariat
