#include "app/view/tools/measure_tool.h"

#include "app/ui/theme.h"
#include "app/view/mark_painter.h"
#include "app/view/tools/select_tool.h"
#include "core/document/measurements.h"
#include "core/operations/measuring.h"

namespace lariat {
namespace {

constexpr QColor keptColour{0xff, 0xe6, 0x6e};

/// With its line across the view, where that is longest.
Measurement diameterOf(const Round& round, NodeId object, const View& view) {
    const Vec3 across = glm::cross(round.axis, view.axes()[2]);
    const Vec3 out = glm::length(across) > 0.1
                         ? glm::normalize(across)
                         : glm::normalize(view.axes()[0] - round.axis * glm::dot(view.axes()[0], round.axis));
    return {
        Measurement::Diameter,
        {round.centre, round.centre + out * round.radius, round.centre + glm::cross(round.axis, out) * round.radius},
        {object, object, object}};
}

/// As they stand during a drag. A gap is measured again only when that ends.
std::vector<Measurement> moved(std::vector<Measurement> measurements, const std::optional<Motion>& motion) {
    for (Measurement& each : measurements) {
        for (std::size_t i = 0; motion && i < each.pointCount(); ++i) {
            if (motion->objects.contains(each.objects[i])) {
                each.points[i] = motion->change(each.objects[i]) * each.points[i];
                each.kind = each.kind == Measurement::Gap ? Measurement::Distance : each.kind;
            }
        }
    }
    return measurements;
}

} // namespace

MeasureTool::MeasureTool(Editor& editor) : Tool(editor) {
    connect(&editor, &Editor::settingsChanged, this, [this] { snapper_.reset(); });
    connect(&editor, &Editor::changed, this, &MeasureTool::followDocument);
    connect(&editor.highlights(), &Highlights::appearanceChanged, this, [this] { snapper_.reset(); });
    connect(&editor.viewState(), &ViewState::standInChanged, this, [this] { followDocument({.picture = true}); });
}

void MeasureTool::restart() {
    startAfresh();
    if (!editor_.settings().measures()) {
        return;
    }
    kind_ = static_cast<Measurement::Kind>(static_cast<int>(editor_.settings().tool) -
                                           static_cast<int>(ToolKind::Distance));
    const NodeSet selected = editor_.selection() & editor_.scene().objects();
    if (kind_ == Measurement::Gap && selected.size() == 2) {
        measureGap(*selected.begin(), *std::next(selected.begin()));
    }
}

// Points that were taken stay, so that what is in the way can be hidden between two clicks.
void MeasureTool::followDocument(const Changes& changes) {
    if (changes.tree || changes.picture) {
        snapper_.reset();
        aimed_.reset();
        aimedRound_.reset();
    }
    if (changes.everything || changes.renumbering || kind_ == Measurement::Gap) {
        startAfresh();
    }
    const Scene& shown = editor_.viewState().scene();
    for (std::size_t i = 0; i < taken_.size(); ++i) {
        const NodeId id = taken_[i].object;
        if (!editor_.scene().objects().contains(id) || !shown.objects().contains(id) ||
            shown.world(id).linear != takenUnder_.at(i).linear) {
            startAfresh();
        } else {
            taken_[i].point = carriedPoint(taken_[i].point, takenUnder_.at(i), shown.world(id));
            takenUnder_.at(i) = shown.world(id);
        }
    }
}

void MeasureTool::take(const Snap& snap) {
    takenUnder_.at(taken_.size()) = editor_.viewState().scene().world(snap.object);
    taken_.push_back(snap);
}

void MeasureTool::startAfresh() {
    taken_.clear();
    firstOfGap_.hide();
}

void MeasureTool::aim(const std::optional<Vec2>& pixel) {
    aimed_.reset();
    aimedRound_.reset();
    if (pixel) {
        if (!snapper_) {
            snapper_.emplace(snapperFor(editor_, editor_.scene().shown()));
        }
        const PointQuery query = snapQuery(editor_, *pixel, kind_ == Measurement::Gap ? clickTolerance : snapPixels);
        if (kind_ == Measurement::Diameter) {
            aimedRound_ = snapper_->roundAt(query);
        } else {
            aimed_ = snapper_->snap(query);
        }
    }
    editor_.highlights().setHovered(kind_ == Measurement::Gap && aimed_ ? NodeSet{aimed_->object} : NodeSet());
}

void MeasureTool::click(const Pointer& pointer) {
    aim(pointer.position);
    if (aimedRound_) {
        Measurement diameter = *draft();
        for (Vec3& point : diameter.points) {
            point = atHome(point, aimedRound_->object);
        }
        keep(diameter);
    } else if (kind_ == Measurement::Diameter) {
        Q_EMIT editor_.message(
            {Message::Note, tr("Nothing round is there. Click the rim or the wall of a hole or a shaft.")});
    } else if (aimed_ && kind_ == Measurement::Gap) {
        if (taken_.empty()) {
            take(*aimed_);
            firstOfGap_.show(editor_.selection() | NodeSet{aimed_->object});
        } else if (taken_.front().object != aimed_->object) {
            measureGap(taken_.front().object, aimed_->object);
        }
    } else if (aimed_ && (taken_.empty() || taken_.back().point != aimed_->point)) {
        std::vector<Snap> all = ends();
        if (all.size() < Measurement{kind_}.pointCount()) {
            take(*aimed_);
            return;
        }
        for (Snap& end : all) { // first, so that a square distance is square once the parts are together
            end.point = atHome(end.point, end.object);
        }
        keep(between(all));
    }
}

std::optional<Measurement> MeasureTool::draft() const {
    if (aimedRound_) {
        return diameterOf(*aimedRound_, aimedRound_->object, editor_.viewState().view());
    }
    if (kind_ == Measurement::Gap || taken_.empty()) {
        return std::nullopt;
    }
    const std::vector<Snap> all = ends();
    return all.size() > 1 ? std::optional(between(all)) : std::nullopt;
}

std::vector<Snap> MeasureTool::ends() const {
    std::vector<Snap> all = taken_;
    if (aimed_ && (all.empty() || aimed_->point != all.back().point)) {
        all.push_back(*aimed_);
    }
    return all;
}

Measurement MeasureTool::between(const std::vector<Snap>& ends) const {
    Measurement measurement{ends.size() == 3 ? Measurement::Angle : Measurement::Distance};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        measurement.points.at(i) = ends[i].point;
        measurement.objects.at(i) = ends[i].object;
    }
    const std::optional<Vec3> across = drawingDirection();
    if (kind_ == Measurement::Distance && ends.size() == 2) {
        measurement.points[1] = endOfDistance(ends[0], ends[1], across);
    }
    for (std::size_t i = 1; across && i < ends.size(); ++i) {
        measurement.points.at(i) -= *across * glm::dot(measurement.points.at(i) - ends[0].point, *across);
    }
    return measurement;
}

std::optional<Vec3> MeasureTool::drawingDirection() const {
    const ViewState& viewState = editor_.viewState();
    const Vec3 direction = viewState.view().axes()[2];
    const auto facesIt = [&](const Snap& snap) { return std::abs(glm::dot(snap.normal, direction)) > 1 - 1e-6; };
    const bool isSquare = std::abs(direction.y) < 1e-6 || maxComponent(magnitudes(direction)) > 1 - 1e-6 ||
                          isSectionDrawing(viewState) || std::ranges::any_of(taken_, facesIt);
    return viewState.camera().orthographic() && isSquare ? std::optional(direction) : std::nullopt;
}

void MeasureTool::measureGap(NodeId from, NodeId to) {
    keep({Measurement::Gap, {}, {from, to, none}});
}

Vec3 MeasureTool::atHome(const Vec3& point, NodeId object) const {
    return carriedPoint(point, editor_.viewState().scene().world(object), editor_.scene().world(object));
}

void MeasureTool::keep(const Measurement& measurement) {
    startAfresh();
    aimedRound_.reset();
    editor_.perform(op::Measure::of(editor_.scene(), measurement));
}

void MeasureTool::escape() {
    if (taken_.empty()) {
        Tool::escape();
    } else {
        startAfresh();
    }
}

void MeasureTool::key(const QKeyEvent& /*event*/) {
    if (taken_.empty()) {
        editor_.perform(op::RemoveMeasurements{op::RemoveMeasurements::Last});
    } else {
        taken_.pop_back();
        firstOfGap_.hide();
    }
}

void paintMarks(QPainter& painter, Editor& editor) {
    MarkPainter marks(painter, editor.viewState().view(), editor.viewState().sceneFrame());
    if (const auto& dots = editor.highlights().appearance().dots) {
        marks.dots(*dots, theme::leaving);
    }
    for (const Vec3& place : editor.highlights().appearance().marks) {
        marks.place(place);
    }
    marks.measurements(moved(editor.viewState().measurements(), editor.highlights().motion()), keptColour);
}

void MeasureTool::paint(QPainter& painter, const Vec2& /*cursor*/) const {
    MarkPainter marks(painter, editor_.viewState().view(), editor_.viewState().sceneFrame());
    if (const std::optional<Measurement> begun = draft()) {
        marks.measurements({&*begun, 1}, theme::adding);
    }
    if (kind_ != Measurement::Distance && kind_ != Measurement::Angle) {
        return;
    }
    if (snapper_) {
        for (const Snap& centre : snapper_->centres()) {
            marks.snap(centre, theme::dimText);
        }
    }
    for (const Snap& snap : taken_) {
        marks.snap(snap, theme::adding);
    }
    if (aimed_) {
        marks.snap(*aimed_, theme::adding);
    }
}

QString MeasureTool::label() const {
    if (!aimed_) {
        return {};
    }
    QString name = editor_.nameOf(aimed_->object);
    if (kind_ == Measurement::Gap) {
        return name;
    }
    // Short, where it would cover the reading.
    if (taken_.empty()) {
        return tr("%1: %2").arg(nameOf(aimed_->kind), name);
    }
    const std::optional<Measurement> begun = draft();
    const Vec3 end = begun ? begun->points.at(std::min<std::size_t>(taken_.size(), 2)) : aimed_->point;
    if (!begun || glm::distance(end, aimed_->point) < 1e-6 * glm::distance(begun->points[0], aimed_->point)) {
        return nameOf(aimed_->kind);
    }
    return (drawingDirection() ? tr("%1, in the view's plane") : tr("%1, square to it")).arg(nameOf(aimed_->kind));
}

QString MeasureTool::hint() const {
    const std::array<QStringList, 4> clicks{
        {{tr("Click: the first point"), tr("Click: the second point")},
         {tr("Click: the first object"), tr("Click: the second object")},
         {tr("Click: a point on one arm"), tr("Click: the corner"), tr("Click: a point on the other arm")},
         {tr("Click: the rim or the wall of a hole or a shaft")}}};
    return clicks.at(kind_).value(static_cast<qsizetype>(taken_.size())) +
           (taken_.empty() ? tr("   Backspace: remove the last   Esc: back to selecting")
                           : tr("   Backspace: one click back   Esc: start again")) +
           tr("   Drag: orbit");
}

std::function<void(QImage&)> measurementPainter(const ViewState& viewState, const View& view) {
    return [view, taken = viewState.measurements(), frame = viewState.sceneFrame()](QImage& picture) {
        picture.setDevicePixelRatio(picture.width() / view.size().x);
        QPainter painter(&picture);
        MarkPainter(painter, view, frame).measurements(taken, keptColour);
    };
}

} // namespace lariat
