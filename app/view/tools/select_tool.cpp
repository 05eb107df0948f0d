#include "app/view/tools/select_tool.h"

#include "app/editor/looks.h"
#include "app/ui/theme.h"

#include "app/view/gestures/marquee.h"
#include "app/view/marker_painting.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/select/levels.h"
#include <QGuiApplication>

namespace lariat {

SelectTool::SelectTool(Editor& editor) : Tool(editor) {
    connect(&pointing_, &LatestTask::failed, &editor, &Editor::fail);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        pointing_.cancel();
        hoveredName_.clear();
        if (changes.everything || changes.renumbering) {
            last_.reset();
        }
    });
}

Jobs::Work SelectTool::lookUnder(const Vec2& pixel, bool forFace, std::function<void(const Found&)> then) const {
    const PointQuery query{editor_.viewState().view(), pixel, clickTolerance, editor_.viewState().section(),
                           picksCaps(editor_)};
    return [query, forFace, finish = std::move(then), index = editor_.viewState().index(), ghosted = ghostsOf(editor_),
            markers = editor_.settings().markers](Progress& progress) -> Jobs::Finish {
        Found found{query};
        if (forFace) {
            found.face = pickFace(index, query, index.scene().selectable());
        } else {
            found.hits = pick(index, query);
            std::ranges::stable_partition(found.hits, [&](const Hit& hit) { return !ghosted.contains(hit.object); });
            PointQuery wide = query;
            wide.tolerance = markerRadius;
            const std::vector<Hit> onTop = markers ? pickMarkers(index.scene(), wide) : std::vector<Hit>();
            found.hits.insert(found.hits.begin(), onTop.begin(), onTop.end());
        }
        progress.report(1.0);
        return [finish, found] { finish(found); };
    };
}

void SelectTool::aim(const std::optional<Vec2>& pixel) {
    if (pixel && !editor_.highlights().appearance().dots) {
        pointing_.ask(
            lookUnder(*pixel, editor_.settings().level == Level::Face, std::bind_front(&SelectTool::hover, this)));
    } else {
        pointing_.cancel();
        hover({});
    }
}

void SelectTool::hover(const Found& found) {
    if (found.hits.empty()) {
        editor_.highlights().setHovered({}, found.face);
        hoveredName_ = found.face ? editor_.nameOf(found.face->object) : QString();
    } else {
        editor_.highlights().setHovered(editor_.atLevel({found.hits.front().object}));
        hoveredName_ = editor_.nameOf(wholeOf(found.hits.front().object));
    }
    Q_EMIT changed();
}

std::unique_ptr<Gesture> SelectTool::drag(const Vec2& start) {
    return std::make_unique<Marquee>(editor_, start, pointing_, [this] { Q_EMIT changed(); });
}

bool SelectTool::dragsAtOnce() const {
    return editor_.settings().selectsWith(RegionTool::Polygon) || editor_.settings().selectsWith(RegionTool::Brush);
}

QString SelectTool::hint() const {
    const Settings& settings = editor_.settings();
    if (settings.level == Level::Assembly && settings.selectsWith(RegionTool::Rectangle)) {
        const QString clicks = tr("Click: select an assembly   Double click: step into it   Drag: rectangle");
        return editor_.entered() == none
                   ? clicks
                   : tr("In %1   Esc: leave it   ").arg(editor_.nameOf(editor_.entered())) + clicks;
    }
    const std::array takes{tr("covered things too"),
                           settings.anchor == Anchor::Origin ? tr("what has its origin in it")
                                                             : tr("what has its centre in it"),
                           tr("only what you can see")};
    const std::array drags{settings.level == Level::Face
                               ? tr("Click: select a face   Drag: a rectangle takes %1")
                               : tr("Click: select, again for what is behind   Drag: a rectangle takes %1"),
                           tr("Click: select   Drag: a lasso takes %1"), tr("Click: start a polygon, which takes %1"),
                           tr("Drag: the brush takes %1")};
    return (settings.hasGizmo() ? tr("Click: select   Drag a handle: transform")
                                : drags.at(static_cast<std::size_t>(settings.region))
                                      .arg(takes.at(static_cast<std::size_t>(settings.mode)))) +
           tr("   Right drag: orbit, with Shift pan");
}

void SelectTool::paint(QPainter& painter, const Vec2& cursor) const {
    if (const Settings& settings = editor_.settings(); settings.selectsWith(RegionTool::Brush)) {
        painter.setPen(settings.backdrop == Backdrop::Dark ? theme::text : theme::well);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(toPoint(cursor), settings.brushRadius, settings.brushRadius);
    }
}

void SelectTool::click(const Pointer& pointer) {
    if (editor_.highlights().appearance().dots) {
        Q_EMIT editor_.highlights().dotsPicked({editor_.viewState().view(), Stroke{{pointer.position}, snapPixels}},
                                               combineFor(pointer.modifiers, false));
        return;
    }
    if (pointer.doubleClick && editor_.settings().level == Level::Assembly && last_) {
        editor_.inTurn([this, hit = last_->object] { // after the first click has had its turn
            if (editor_.scene().nodes().contains(hit) && wholeOf(hit) != hit) {
                editor_.enter(wholeOf(hit));
                take(hit, Combine::Replace);
            }
        });
        return;
    }
    const bool forFace = editor_.settings().level == Level::Face;
    const auto takeFound = std::bind_front(forFace ? &SelectTool::takeFace : &SelectTool::takeObject, this,
                                           combineFor(pointer.modifiers, true));
    const Jobs::Work work = lookUnder(pointer.position, forFace, takeFound);
    if (picksCaps(editor_)) {
        editor_.inTurn([this, work] { editor_.jobs().runWork(tr("Selecting"), work); });
    } else {
        Progress unwatched;
        work(unwatched)();
    }
}

void SelectTool::takeObject(Combine how, const Found& found) {
    const PointQuery& query = found.query;
    std::vector<Hit> hits = found.hits; // a job may have removed some since
    std::erase_if(hits, [&](const Hit& hit) { return !editor_.scene().selectable().contains(hit.object); });
    const bool again = last_ && last_->view == query.view &&
                       glm::distance(last_->position, query.point) <= clickTolerance &&
                       editor_.selection().contains(last_->object);
    if (hits.empty()) {
        last_.reset();
        editor_.select({}, how, tr("Select none"));
        return;
    }
    auto hit = again ? std::ranges::find(hits, last_->object, &Hit::object) : hits.end();
    if (hit != hits.end() && (how == Combine::Replace || how == Combine::Add)) {
        const NodeId whole = wholeOf(hit->object);
        hit = std::find_if(hit, hits.end(), [&](const Hit& behind) { return wholeOf(behind.object) != whole; });
    }
    last_ = {query.view, query.point, (hit != hits.end() ? *hit : hits.front()).object};
    take(last_->object, how);
}

NodeId SelectTool::wholeOf(NodeId hit) const {
    if (editor_.settings().level != Level::Assembly) {
        return hit;
    }
    const auto wholes = wholesOf(editor_.scene(), {hit}, {.level = Level::Assembly, .inside = editor_.entered()});
    return wholes.empty() ? hit : wholes.front(); // the marker that was stepped into is in none
}

void SelectTool::take(NodeId object, Combine how) {
    const NodeId whole = wholeOf(object);
    if (const Scene& scene = editor_.scene(); editor_.entered() != none && !isWithin(scene, whole, editor_.entered())) {
        const NodeId group = scene.parent(whole);
        editor_.enter(group != none && scene.parent(group) != none && !isSpatialStructure(scene, group) ? group : none);
    }
    editor_.select(
        editor_.atLevel({object}), how,
        (how == Combine::Toggle && editor_.selection().contains(object) ? tr("Deselect %1") : tr("Select %1"))
            .arg(editor_.nameOf(whole)));
    Q_EMIT editor_.revealed(whole);
}

void SelectTool::takeFace(Combine how, const Found& found) {
    const PointQuery& query = found.query;
    const std::optional<FaceHit>& hit = found.face;
    if (!hit) {
        if (how == Combine::Replace) {
            editor_.select({}, how, tr("Select none"));
        }
        return;
    }
    if (how == Combine::Toggle) {
        const bool selected =
            editor_.faces().of(hit->object).ids().contains(hit->face) || editor_.selection().contains(hit->object);
        how = selected ? Combine::Remove : Combine::Add;
    }
    const QString label = how == Combine::Remove ? tr("Deselect a face of %1") : tr("Select a face of %1");
    editor_.take(SelectStep::ofFaceAt(query, how), label.arg(editor_.nameOf(hit->object)));
}

void SelectTool::addHitsTo(QMenu& menu, const std::vector<Hit>& hits) {
    constexpr int perMenu = 12;
    constexpr std::size_t most = 240;
    QMenu* list = &menu;
    for (const Hit& hit : std::span(hits).first(std::min(hits.size(), most))) {
        if (list->actions().size() == perMenu) {
            list = list->addMenu(tr("Further behind"));
        }
        const NodeId id = hit.object;
        QAction* action = list->addAction(
            theme::icon(kindOfNode(editor_.scene(), id) + (editor_.selection().contains(id) ? "-selected" : "")),
            editor_.nameOf(id).replace('&', "&&"));
        QObject::connect(action, &QAction::hovered, &menu, [this, id] { preview_.show(editor_.atLevel({id})); });
        QObject::connect(action, &QAction::triggered, &editor_,
                         [this, id] { take(id, combineFor(QGuiApplication::keyboardModifiers(), true)); });
        action->setData(id);
    }
    const auto endPreview = [this] { preview_.hide(); };
    QObject::connect(&menu, &QMenu::aboutToHide, &menu, endPreview);
    QObject::connect(&menu, &QMenu::hovered, &editor_, [endPreview](const QAction* action) {
        if (!action->data().isValid()) {
            endPreview();
        }
    });
    QObject::connect(&editor_, &Editor::changed, &menu, &QMenu::close);
}

} // namespace lariat
