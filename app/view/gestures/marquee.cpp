#include "app/view/gestures/marquee.h"

#include "app/editor/looks.h"
#include "app/ui/key_map.h"
#include "app/ui/theme.h"
#include "core/scene/measure.h"
#include "core/select/select.h"

#include <QPainterPath>

namespace lariat {
namespace {

constexpr double closingDistance = 6; ///< a click this near a polygon's first point closes it

QString signOf(Combine how) {
    if (how == Combine::Add) {
        return "+ ";
    }
    return how == Combine::Remove ? QStringLiteral("− ") : QString();
}

/// What would be selected if the drag ended now.
struct Prospect {
    NodeSet nodes;
    FaceSet faces;
    QString label;
};

Prospect prospectOf(const SceneIndex& index, const NodeSet& nodes, const FaceSet& faces, const RegionQuery& query,
                    Combine how, Progress& progress) {
    const Scene& scene = index.scene();
    if (query.options.level == Level::Face) {
        const FaceSet before =
            how == Combine::Replace ? FaceSet() : combineFaces(scene, nodes, faces, {}, Combine::Add);
        const FaceSet after = combineFaces(scene, {}, before, selectFaces(index, query, progress), how);
        const std::size_t count = how == Combine::Remove ? before.size() - after.size()
                                                         : after.size() - (how == Combine::Add ? before.size() : 0);
        return {{}, after, signOf(how) + formatFaces(count)};
    }
    const NodeSet before = nodes & scene.objectsAndMarkers();
    const NodeSet after = combine(scene, before, selectInRegion(index, query, progress), how);
    const NodeSet counted = how == Combine::Add ? after - before : (how == Combine::Remove ? before - after : after);
    return {after, {}, signOf(how) + describeContent(scene, counted)};
}

} // namespace

Marquee::Marquee(Editor& editor, const Vec2& start, LatestTask& task, std::function<void()> repaint)
    : editor_(editor), task_(task), repaint_(std::move(repaint)), tool_(editor.settings().region), points_{start},
      pointer_{start, {}} {}

Region Marquee::region() const {
    if (tool_ == RegionTool::Rectangle) {
        return Rectangle{points_.front(), pointer_.position};
    }
    if (tool_ == RegionTool::Brush) {
        return Stroke{points_, static_cast<double>(editor_.settings().brushRadius)};
    }
    Polygon polygon{points_};
    if (pointer_.position != points_.back()) {
        polygon.points.push_back(pointer_.position);
    }
    return polygon;
}

// Sweeping a long stroke takes too long for a frame, so only what is newer than the preview is swept here.
std::vector<Loop> Marquee::band() const {
    const Rect screen = editor_.viewState().view().screen();
    Region newer = region();
    if (auto* stroke = std::get_if<Stroke>(&newer); stroke != nullptr && !swept_.empty()) {
        if (sweptPoints_ == points_.size()) {
            return swept_;
        }
        stroke->path.erase(stroke->path.begin(), stroke->path.begin() + static_cast<std::ptrdiff_t>(sweptPoints_) - 1);
    }
    std::vector<Loop> loops = boundaryOf(newer, screen);
    loops.insert(loops.end(), swept_.begin(), swept_.end());
    return loops;
}

Rule Marquee::rule() const {
    if (editor_.settings().rule != RuleChoice::ByDirection) {
        return editor_.settings().rule == RuleChoice::Touch ? Rule::Touch : Rule::Enclose;
    }
    // A freehand shape comes back to its start, so the way that it set out counts.
    const double start = points_.front().x;
    const auto away = std::ranges::find_if(points_, [&](const Vec2& point) { return std::abs(point.x - start) > 8; });
    return (away != points_.end() ? away->x : pointer_.position.x) > start ? Rule::Enclose : Rule::Touch;
}

RegionQuery Marquee::query() const {
    const Settings& settings = editor_.settings();
    return {editor_.viewState().view(),
            region(),
            {settings.mode, rule(), settings.test, settings.anchor, settings.level, editor_.viewState().section(),
             picksCaps(editor_), settings.markers, editor_.entered()}};
}

void Marquee::pass(const Vec2& position) {
    if (freehand() && position != points_.back()) {
        points_.push_back(position);
    }
}

void Marquee::update(const Pointer& pointer) {
    pointer_ = pointer;
    if (editor_.highlights().appearance().dots) {
        return;
    }
    task_.ask([this, index = editor_.viewState().index(), nodes = editor_.selection(), faces = editor_.faces(),
               asked = query(), how = combineFor(pointer.modifiers, false),
               count = points_.size()](Progress& progress) -> LatestTask::Finish {
        const bool brushed = std::holds_alternative<Stroke>(asked.region);
        return [this, count, prospect = prospectOf(index, nodes, faces, asked, how, progress),
                swept = brushed ? boundaryOf(asked.region, asked.view.screen()) : std::vector<Loop>()] {
            label_ = prospect.label;
            swept_ = swept;
            sweptPoints_ = count;
            preview_->show(prospect.nodes, prospect.faces);
            repaint_();
        };
    });
}

Gesture::State Marquee::release() {
    return tool_ == RegionTool::Polygon ? State::Going : finish();
}

Gesture::State Marquee::press(bool doubleClick) {
    if (points_.size() >= 3 && (doubleClick || glm::distance(pointer_.position, points_.front()) <= closingDistance)) {
        return key(Qt::Key_Enter);
    }
    if (pointer_.position != points_.back()) {
        points_.push_back(pointer_.position);
    }
    return State::Going;
}

Gesture::State Marquee::key(int key) {
    if (tool_ != RegionTool::Polygon) {
        return State::Going;
    }
    if (isEnter(key)) {
        pointer_.position = points_.back(); // only what was clicked is a corner
        return points_.size() >= 3 ? finish() : State::Going;
    }
    if (key == Qt::Key_Backspace) {
        points_.pop_back();
    }
    return points_.empty() ? State::Done : State::Going;
}

Gesture::State Marquee::finish() {
    const RegionQuery asked = query();
    const Combine how = combineFor(pointer_.modifiers, false);
    if (editor_.highlights().appearance().dots) {
        Q_EMIT editor_.highlights().dotsPicked(asked, how);
        return State::Done;
    }
    const QString name =
        std::array{tr("Rectangle selection"), tr("Lasso selection"), tr("Polygon selection"), tr("Brush selection")}.at(
            static_cast<std::size_t>(tool_));
    editor_.highlights().setLastMarquee(asked);
    editor_.take(SelectStep::of(asked, how, editor_.scene()), name);
    if (editor_.jobs().busy()) { // the preview stays until the answer takes its place
        QObject::connect(
            &editor_.jobs(), &Jobs::busyChanged, &editor_, [preview = preview_] { preview->hide(); },
            Qt::SingleShotConnection);
    }
    return State::Done;
}

void Marquee::paint(QPainter& painter) const {
    const QColor colour = combineFor(pointer_.modifiers, false) == Combine::Remove ? theme::leaving : theme::adding;
    const bool dashed = rule() == Rule::Touch && editor_.settings().mode != Mode::Projected;
    QPainterPath area;
    area.setFillRule(Qt::WindingFill);
    for (const Loop& loop : band()) {
        area.addPolygon(toPolygon(loop).translated(0.5, 0.5));
        area.closeSubpath();
    }
    painter.fillPath(area, theme::faded(colour, 26));
    painter.strokePath(area, QPen(theme::faded(theme::well, 140), 3));
    painter.strokePath(area, QPen(Qt::white, 1, dashed ? Qt::DashLine : Qt::SolidLine));
    if (tool_ == RegionTool::Polygon) {
        painter.setPen(QPen(colour, 1, dashed ? Qt::DashLine : Qt::SolidLine));
        if (area.isEmpty()) {
            painter.drawLine(toPoint(points_.front()), toPoint(pointer_.position));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        for (const Vec2& point : points_) {
            painter.drawEllipse(toPoint(point), 3, 3);
        }
    }
}

QString Marquee::hint() const {
    return tool_ == RegionTool::Polygon
               ? tr("Click: add a point   Backspace: remove it   Enter or double click: close   Esc: cancel")
               : tr("Shift: add   Ctrl: remove   Both: intersect   M: next mode   Esc: cancel");
}

} // namespace lariat
