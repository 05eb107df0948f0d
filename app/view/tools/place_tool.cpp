#include "app/view/tools/place_tool.h"

#include "app/ui/theme.h"
#include "app/view/mark_painter.h"
#include "core/operations/pivots.h"
#include "core/operations/sections.h"
#include "core/operations/transforms.h"

namespace lariat {

PlaceTool::PlaceTool(Editor& editor) : Tool(editor) {
    connect(&editor, &Editor::settingsChanged, this, [this] { snapper_.reset(); });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        startAfresh();
        const bool lacksSelection = kind() != ToolKind::SectionFace && editor_.selection().empty();
        if (editor_.settings().places() && (changes.everything || lacksSelection)) {
            Tool::escape();
        }
    });
    connect(&editor.viewState(), &ViewState::standInChanged, this, [this] { startAfresh(); });
    connect(&editor.highlights(), &Highlights::appearanceChanged, this, [this] { snapper_.reset(); });
}

void PlaceTool::startAfresh(bool performed) {
    if (std::exchange(from_, {})) {
        endMotion(editor_, performed);
    }
    snapper_.reset();
    aimed_.reset();
}

void PlaceTool::aim(const std::optional<Vec2>& pixel) {
    aimed_.reset();
    if (!pixel) {
        return;
    }
    const NodeSet& selection = editor_.selection();
    if (!snapper_) {
        const NodeSet& shown = editor_.scene().shown();
        snapper_.emplace(snapperFor(editor_, !moves() ? shown : (from_ ? shown - selection : selection)));
    }
    aimed_ = snapper_->snap(snapQuery(editor_, *pixel));
    if (aimed_ && needsFaces() && aimed_->normal == Vec3(0.0)) {
        aimed_.reset();
    }
    if (from_) {
        const Snap to = aimed_.value_or(Snap{Snap::Face, from_->point, none, -from_->normal});
        const Affine change = kind() == ToolKind::FaceOnFace ? laying(from_->point, from_->normal, to.point, to.normal)
                                                             : Affine::translate(to.point - from_->point);
        editor_.highlights().setMotion(
            Motion{selection & editor_.scene().objects(), [change](NodeId) { return change; }, {}, true});
    }
}

std::optional<Operation> PlaceTool::operationAt(const Snap& snap) const {
    if (kind() == ToolKind::Pivot) {
        return op::SetPivot{snap.point};
    }
    if (kind() == ToolKind::SectionFace) {
        return op::SetSection{*sectionBehind(editor_.scene(), snap.point, snap.normal)};
    }
    if (!from_) {
        return std::nullopt;
    }
    return kind() == ToolKind::FaceOnFace ? Operation(op::Lay{from_->point, from_->normal, snap.point, snap.normal})
                                          : Operation(op::Move{snap.point - from_->point});
}

void PlaceTool::click(const Pointer& pointer) {
    aim(pointer.position);
    if (!aimed_) {
        return;
    }
    if (const std::optional<Operation> operation = operationAt(*aimed_)) {
        editor_.perform(*operation,
                        kind() == ToolKind::SectionFace ? std::nullopt : std::optional(editor_.selection()));
        startAfresh(true);
        Tool::escape();
    } else {
        from_ = std::exchange(aimed_, {});
        snapper_.reset();
    }
}

void PlaceTool::escape() {
    if (from_) {
        startAfresh();
    } else {
        Tool::escape();
    }
}

void PlaceTool::paint(QPainter& painter, const Vec2& /*cursor*/) const {
    MarkPainter marks(painter, editor_.viewState().view());
    if (snapper_) {
        for (const Snap& centre : snapper_->centres()) {
            marks.snap(centre, theme::dimText);
        }
    }
    for (const std::optional<Snap>& snap : {from_, aimed_}) {
        if (snap) {
            marks.snap(*snap, theme::adding);
        }
    }
}

QString PlaceTool::label() const {
    return aimed_ ? tr("%1: %2").arg(nameOf(aimed_->kind), editor_.nameOf(aimed_->object)) : QString();
}

QString PlaceTool::hint() const {
    const std::array<QStringList, 4> clicks{
        {{tr("Click: a point on the selection"), tr("Click: the point to bring it to")},
         {tr("Click: a face of the selection"), tr("Click: the face to lay it on")},
         {tr("Click: where the pivot goes. Point at a rim to be offered its centre")},
         {tr("Click: the face to cut along")}}};
    return clicks.at(static_cast<int>(kind()) - static_cast<int>(ToolKind::PointToPoint)).value(from_ ? 1 : 0) +
           (from_ ? tr("   Esc: start again") : tr("   Esc: back to selecting")) + tr("   Drag: orbit");
}

} // namespace lariat
