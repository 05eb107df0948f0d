#include "app/view/tools/insert_tool.h"

#include "app/editor/looks.h"
#include "app/ui/theme.h"
#include "app/view/gestures/camera_drag.h"
#include "app/view/gizmo.h"
#include "app/view/mark_painter.h"
#include "app/view/marker_painting.h"
#include "core/operations/layout.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"

namespace lariat {

InsertTool::InsertTool(Editor& editor) : Tool(editor) {
    connect(&editor, &Editor::inHandChanged, this, &InsertTool::restart);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything && editor_.settings().tool == ToolKind::Insert) {
            escape();
        }
    });
    connect(&reading_, &LatestTask::failed, this, [this](const QString& reason) {
        editor_.fail(reason);
        escape();
    });
}

void InsertTool::restart() {
    reading_.cancel();
    piece_.reset();
    showGhost();
    if (editor_.settings().tool != ToolKind::Insert || !editor_.inHand()) {
        degrees_ = 0;
        return;
    }
    reading_.start([this, step = *editor_.inHand(), scene = editor_.scene(),
                    folders = editor_.pieceFolders()](Progress& progress) -> LatestTask::Finish {
        StepContext context{.progress = progress, .allowedFolders = folders};
        const auto* const adding = step.as<OperationStep>();
        const auto piece =
            std::make_shared<const BuildingPiece>(adding != nullptr ? adding->operation.as<op::Add>()->piece(scene)
                                                                    : step.as<PieceStep>()->pieceIn(scene, context));
        return [this, piece, wanted = context.questions.folders] {
            if (!wanted.empty()) {
                Q_EMIT editor_.pieceFoldersWanted(wanted);
            }
            piece_ = piece;
            place_.reset();
            makeRoomForFirstPiece();
            aim(pixel_);
            Q_EMIT changed();
        };
    });
}

/// An empty scene has no size, so the view may be filled by one floor tile, or too wide to show a bolt.
void InsertTool::makeRoomForFirstPiece() {
    constexpr double piecesAcross = 4;
    if (!editor_.scene().nodes().empty()) {
        return;
    }
    if (const Scene alone = piece_->sceneAt({}); !alone.objects().empty()) {
        const double half = piecesAcross / 2 * maxComponent(tightBounds(alone, alone.objects()).size());
        editor_.viewState().frameBox(Box::around(Vec3(0.0), {half, 0, half}));
    }
}

const Components* InsertTool::markerInHand() const {
    return piece_ && piece_->data().size() == 1 && piece_->data().meshIds[0] == none
               ? piece_->data().components[0].get()
               : nullptr;
}

std::optional<Vec3> InsertTool::placeAt(const Vec2& pixel) const {
    const View view = editor_.viewState().view();
    std::optional<Vec3> point = pointUnder(editor_, pixel);
    if (const Components* const marker = markerInHand(); point && marker != nullptr && marker->light) {
        constexpr double clearance = 0.25; // in metres. In a wall, it would light nothing
        const Vec3 back = view.ray(pixel).at(view.camera().nearDepth) - *point;
        *point += back * std::min(clearance / glm::length(back), 0.05);
    } else if (!point) {
        point = pointOnPlane(view, pixel, Vec3(0.0), unitAxis(1));
        point = point && inRange(*point) ? std::optional(Vec3(point->x, 0, point->z)) : std::nullopt;
    }
    if (!point || editor_.settings().snap == overridesSnap_) {
        return point;
    }
    // It keeps the height of the surface, unless that is just above a level of the grid, as a floor tile's is.
    const double step = gridStepAt(editor_, *point);
    const Vec3 snapped = nearestOnGrid(*point, step);
    const double above = point->y - snapped.y;
    return Vec3(snapped.x, above > -step * 1e-6 && above < step / 10 ? snapped.y : point->y, snapped.z);
}

void InsertTool::aim(const std::optional<Vec2>& pixel) {
    pixel_ = pixel;
    if (const std::optional<Vec3> place = pixel ? placeAt(*pixel) : std::nullopt;
        std::exchange(place_, place) != place) {
        showGhost();
    }
}

void InsertTool::showGhost() {
    Q_EMIT changed();
    if (!piece_ || !place_ || markerInHand() != nullptr) {
        posing_.cancel();
        ghost_.hide();
        return;
    }
    posing_.ask([this, piece = piece_, place = standingAt(*place_, degrees_)](Progress&) -> LatestTask::Finish {
        const auto index = std::make_shared<const SceneIndex>(piece->sceneAt(place));
        return [this, index] {
            ghost_.show(
                {.phantoms = {{index, index->scene().objects() & index->scene().shown(), toPaint(theme::adding)}}});
        };
    });
}

void InsertTool::click(const Pointer& pointer) {
    overridesSnap_ = pointer.modifiers.testFlag(Qt::ControlModifier);
    aim(pointer.position);
    if (!place_ || !editor_.inHand() || pointer.doubleClick) {
        return;
    }
    if (const auto* const held = editor_.inHand()->as<PieceStep>()) {
        editor_.take(PieceStep{PieceStep::Insert, held->piece, *place_, degrees_});
    } else {
        editor_.perform(
            op::Add{editor_.inHand()->as<OperationStep>()->operation.as<op::Add>()->kind, *place_, {0, degrees_, 0}});
        escape();
    }
}

bool InsertTool::takes(const QKeyEvent& event) const {
    return event.key() == Qt::Key_Control ||
           (event.key() == Qt::Key_R && (event.modifiers() & ~Qt::ShiftModifier) == 0);
}

void InsertTool::key(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Control) {
        overridesSnap_ = event.type() == QEvent::KeyPress;
        aim(pixel_);
    } else if (event.type() == QEvent::KeyPress) {
        degrees_ = std::fmod(degrees_ + (event.modifiers().testFlag(Qt::ShiftModifier) ? 15 : 90), 360);
        showGhost();
    }
}

QString InsertTool::label() const {
    if (!piece_ || !place_) {
        return piece_ ? QString() : tr("Reading…");
    }
    return degrees_ == 0 ? displayName(piece_->name())
                         : tr("%1, %2°").arg(displayName(piece_->name()), QString::number(degrees_));
}

QString InsertTool::hint() const {
    return tr("Click: put it there   R: turn it, with Shift finely   ") +
           (editor_.settings().snap ? tr("Ctrl: do not snap") : tr("Ctrl: snap")) +
           tr("   Esc: back to selecting   Drag: orbit");
}

void InsertTool::paint(QPainter& painter, const Vec2& /*cursor*/) const {
    if (const Components* const marker = markerInHand(); marker != nullptr && place_) {
        paintMarker(painter, editor_.viewState().view(), *marker,
                    standingAt(*place_, degrees_) * piece_->data().locals[0], theme::adding);
    } else if (place_) {
        MarkPainter(painter, editor_.viewState().view()).pivot(*place_);
    }
}

} // namespace lariat
