#include "app/viewport/overlay.h"

#include "app/viewport/axis_widget.h"
#include "app/viewport/viewport.h"
#include "app/widgets/theme.h"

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

/// A heading and a line or two in the middle of an empty viewport.
void paintNotice(QPainter& painter, const QRect& bounds, const QString& heading, const QString& text) {
    QRect card(0, 0, std::min(440, bounds.width() - 24), 220);
    card.moveCenter(bounds.center());
    painter.save();
    painter.setPen(QPen(theme::dimText, 1.2, Qt::DashLine));
    painter.setBrush(theme::faded(theme::well, 215));
    painter.drawRoundedRect(card, 14, 14);
    theme::icon("lariat").paint(&painter, QRect(card.center().x() - 28, card.top() + 24, 56, 56));
    painter.drawText(card.adjusted(24, 128, -24, -8), Qt::AlignHCenter | Qt::TextWordWrap, text);
    QFont large = painter.font();
    large.setPixelSize(19);
    painter.setFont(large);
    painter.setPen(theme::text);
    painter.drawText(card.adjusted(0, 92, 0, 0), Qt::AlignHCenter, heading);
    painter.restore();
}

} // namespace

Overlay::Overlay(Editor& editor, Viewport& viewport) : QWidget(&viewport), editor_(editor), viewport_(viewport) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&editor.stage(), &Stage::viewChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.jobs(), &Jobs::busyChanged, this, qOverload<>(&QWidget::update));
}

void Overlay::showFailure(const QString& reason) {
    failure_ = reason;
    update();
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!failure_.isEmpty()) {
        painter.fillRect(rect(), theme::well);
        paintNotice(painter, rect(), tr("No 3D view"),
                    failure_ + ' ' + tr("The outliner, the menus and the command line still work."));
        return;
    }
    if (editor_.scene().nodes().empty() && !editor_.jobs().busy()) {
        paintNotice(painter, rect(), tr("Drop a model here"),
                    tr("or open one with Ctrl+O.\nglTF, OBJ, FBX, IFC, STL, PLY, 3MF, Collada and more."));
    }
    const Vec2 cursor = viewport_.cursorPosition().value_or(Vec2(-1000));
    if (const Gesture* gesture = viewport_.gesture()) {
        gesture->paint(painter);
    } else {
        const std::vector<Handle> handles = viewport_.handles();
        for (const Handle& handle : handles) {
            handle.paint(painter, &handle == handleAt(handles, cursor));
        }
    }
    if (const Settings& settings = editor_.settings(); settings.selectsWith(RegionTool::Brush)) {
        painter.setPen(theme::text);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(toPoint(cursor), settings.brushRadius, settings.brushRadius);
    }
    paintAxisWidget(painter, editor_.stage().view(), cursor);
    if (const QString label = viewport_.label(); !label.isEmpty()) {
        paintLabel(painter, label, cursor, rect());
    }
}

} // namespace lariat
