#include "app/viewport/gestures/marquee.h"

#include "app/editor/looks.h"
#include "app/options/place_words.h"
#include "app/viewport/canvas.h"
#include "app/widgets/theme.h"
#include "core/base/units.h"
#include "core/select/faces/select_faces.h"
#include "core/select/select.h"

#include <QPainterPath>

namespace lariat {
namespace {

constexpr double closingDistance = 6; ///< a click this near a polygon's first point closes it

/// At the level of models their groups are selected too, so that an edit acts on each model as one.
NodeSet withModels(const Scene& scene, const NodeSet& objects, Level level) {
    return level == Level::Model ? withFullGroups(scene, objects) : objects;
}

/// What a marquee does to a selection of `before` things that has `after` things then.
QString countedChange(Combine how, std::size_t before, std::size_t after, QString (*format)(std::size_t)) {
    if (how == Combine::Add) {
        return "+ " + format(after - before);
    }
    return how == Combine::Remove ? QStringLiteral("− ") + format(before - after) : format(after);
}

} // namespace

Marquee::Marquee(Editor& editor, const Vec2& start, Canvas* canvas)
    : editor_(editor), canvas_(canvas), tool_(editor.settings().region), points_{start}, pointer_{start, {}} {}

Region Marquee::region() const {
    if (tool_ == RegionTool::Rectangle) {
        return Rectangle{points_.front(), pointer_.position};
    }
    std::vector<Vec2> path = points_;
    path.push_back(pointer_.position);
    return tool_ == RegionTool::Brush ? Region(Stroke{path, static_cast<double>(editor_.settings().brushRadius)})
                                      : Polygon{path};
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
    return {editor_.stage().view(),
            region(),
            {settings.mode, rule(), settings.test, settings.anchor, settings.level, editor_.stage().section(),
             picksCaps(editor_)}};
}

void Marquee::update(const Pointer& pointer) {
    pointer_ = pointer;
    if ((tool_ == RegionTool::Lasso || tool_ == RegionTool::Brush) &&
        glm::distance(pointer.position, points_.back()) >= 2) {
        points_.push_back(pointer.position);
    }
    const Combine how = combineFor(pointer.modifiers, false);
    editor_.settings().level == Level::Face ? previewFaces(how) : previewObjects(how);
}

void Marquee::previewObjects(Combine how) {
    const auto inPicture = [this](const Outline& outline) {
        return canvas_ != nullptr ? canvas_->objectsIn(outline) : NodeSet();
    };
    const Scene& scene = editor_.scene();
    const NodeSet before = editor_.selection() & scene.objects();
    NodeSet after = combine(scene, before, selectInRegion(editor_.stage().index(), query(), inPicture), how);
    label_ = countedChange(how, before.size(), after.size(), formatObjects);
    preview_.show(std::move(after));
}

void Marquee::previewFaces(Combine how) {
    const auto inPicture = [this](const Outline& outline) {
        return canvas_ != nullptr ? canvas_->facesIn(outline) : FaceSet();
    };
    const Scene& scene = editor_.scene();
    const FaceSet before = how == Combine::Replace
                               ? FaceSet()
                               : combineFaces(scene, editor_.selection(), editor_.faces(), {}, Combine::Add);
    const FaceSet after =
        combineFaces(scene, {}, before, selectFaces(editor_.stage().index(), query(), inPicture), how);
    label_ = countedChange(how, before.size(), after.size(), formatFaces);
    if (editor_.settings().mode == Mode::Visible) { // the picture lacks those that fall between its pixels
        label_ = tr("%1 or more").arg(label_);
    }
    preview_.show({}, after);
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
    if (key == Qt::Key_Enter || key == Qt::Key_Return) {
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
    const QString name =
        std::array{tr("Rectangle selection"), tr("Lasso selection"), tr("Polygon selection"), tr("Brush selection")}.at(
            static_cast<std::size_t>(tool_));
    editor_.feedback().setLastMarquee(asked);
    // In a recipe, a region would find what stands there in the scene itself.
    const QString words = editor_.stage().standIn() ? QString() : cli::wordsOf(asked, how);
    const auto standIn = editor_.stage().standIn();
    if (asked.options.level == Level::Face) {
        const auto find = [asked, standIn](const SceneIndex& index, Progress& progress) {
            return selectFaces(standIn ? *standIn : index, asked, progress);
        };
        asked.options.mode == Mode::Visible ? editor_.selectFacesLong(name, how, find, words)
                                            : editor_.selectFaces(name, how, find, words);
    } else if (asked.options.mode == Mode::Visible) {
        editor_.selectLong(
            name, how,
            [asked, standIn](const SceneIndex& index, const NodeSet&, Progress& progress) {
                return withModels(index.scene(), selectInRegion(standIn ? *standIn : index, asked, progress),
                                  asked.options.level);
            },
            words);
    } else {
        editor_.select(withModels(editor_.scene(), selectInRegion(editor_.stage().index(), asked), asked.options.level),
                       how, name, words);
    }
    return State::Done;
}

void Marquee::paint(QPainter& painter) const {
    const QColor colour = combineFor(pointer_.modifiers, false) == Combine::Remove ? theme::leaving : theme::adding;
    const bool dashed = rule() == Rule::Touch && editor_.settings().mode != Mode::Projected;
    QPainterPath area;
    area.setFillRule(Qt::WindingFill);
    for (const Loop& loop : boundaryOf(region(), editor_.stage().view().screen())) {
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
