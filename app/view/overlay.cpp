#include "app/view/overlay.h"

#include "app/ui/cards.h"
#include "app/ui/theme.h"
#include "app/view/mark_painter.h"
#include "app/view/marker_painting.h"
#include "app/view/viewport.h"

#include <algorithm>

namespace lariat {
namespace {

constexpr double endRadius = 9;

struct AxisEnd {
    int axis;
    double sign;
    Vec2 position;
    double nearness;
};

Vec2 widgetCentre(const View& view) {
    return {view.size().x - 52, 52};
}

/// Farthest first.
std::vector<AxisEnd> axisEnds(const View& view, const SceneFrame& frame) {
    std::vector<AxisEnd> ends;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {1.0, -1.0}) {
            const Vec3 seen = frame.axes()[axis] * sign * view.axes();
            ends.push_back({axis, sign, widgetCentre(view) + Vec2(seen.x, -seen.y) * 32.0, seen.z});
        }
    }
    std::ranges::sort(ends, {}, &AxisEnd::nearness);
    return ends;
}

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

std::optional<Vec3> axisWidgetEndAt(const View& view, const SceneFrame& frame, const Vec2& pixel) {
    std::optional<Vec3> direction;
    for (const AxisEnd& end : axisEnds(view, frame)) {
        if (glm::distance(end.position, pixel) <= endRadius) {
            direction = frame.axes()[end.axis] * end.sign;
        }
    }
    return direction;
}

void paintAxisWidget(QPainter& painter, const View& view, const SceneFrame& frame, const Vec2& pointer) {
    painter.save();
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    const std::optional<Vec3> lit = axisWidgetEndAt(view, frame, pointer);
    for (const AxisEnd& end : axisEnds(view, frame)) {
        const QColor colour =
            lit == frame.axes()[end.axis] * end.sign ? theme::selected.lighter(140) : theme::axes.at(end.axis);
        const QPointF centre = toPoint(end.position);
        painter.setPen(QPen(colour, end.sign > 0 ? 2 : 1));
        if (end.sign > 0) {
            painter.drawLine(toPoint(widgetCentre(view)), centre);
        }
        painter.setBrush(end.sign > 0 ? colour : theme::faded(colour, 60));
        painter.drawEllipse(centre, endRadius - 1.5, endRadius - 1.5);
        if (end.sign > 0) {
            painter.setPen(theme::well);
            painter.drawText(QRectF(centre - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter, QChar('X' + end.axis));
        }
    }
    painter.restore();
}

Overlay::Overlay(Editor& editor, Viewport& viewport) : QWidget(&viewport), editor_(editor), viewport_(viewport) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&editor.viewState(), &ViewState::viewChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.highlights(), &Highlights::appearanceChanged, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Highlights::previewChanged, &Highlights::marksChanged, &Highlights::motionChanged}) {
        connect(&editor.highlights(), signal, this, [this] {
            if (!editor_.scene().markers().empty()) {
                update();
            }
        });
    }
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
    paintMarkers(painter, editor_);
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
    paintAxisWidget(painter, editor_.viewState().view(), editor_.viewState().sceneFrame(), cursor);
    if (const QString label = viewport_.label(); !label.isEmpty()) {
        paintLabel(painter, label, cursor, rect());
    }
}

} // namespace lariat
