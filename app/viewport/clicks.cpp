#include "app/viewport/clicks.h"

#include "app/editor/looks.h"
#include "app/options/place_words.h"
#include "app/widgets/theme.h"

#include <QGuiApplication>
#include <QMenu>

namespace lariat {

PointQuery Clicks::queryAt(const Vec2& pixel) const {
    return {editor_.stage().view(), pixel, clickTolerance, editor_.stage().section(), picksCaps(editor_)};
}

std::vector<Hit> Clicks::hitsAt(const Vec2& pixel) const {
    std::vector<Hit> hits = pick(editor_.stage().index(), queryAt(pixel));
    const NodeSet ghosted = ghostsOf(editor_);
    std::ranges::stable_partition(hits, [&](const Hit& hit) { return !ghosted.contains(hit.object); });
    return hits;
}

QString Clicks::hover(const Vec2& pixel) {
    if (editor_.settings().level == Level::Face) {
        const std::optional<FaceHit> hit =
            pickFace(editor_.stage().index(), queryAt(pixel), editor_.stage().scene().selectable());
        editor_.feedback().setHovered({}, hit);
        return hit ? editor_.nameOf(hit->object) : QString();
    }
    const std::vector<Hit> hits = hitsAt(pixel);
    editor_.feedback().setHovered(hits.empty() ? NodeSet() : editor_.atLevel({hits.front().object}));
    return hits.empty() ? QString() : editor_.nameOf(hits.front().object);
}

void Clicks::click(const Pointer& pointer) {
    const View view = editor_.stage().view();
    const Combine how = combineFor(pointer.modifiers, true);
    if (editor_.settings().level == Level::Face) {
        takeFace(queryAt(pointer.position), how);
        return;
    }
    const bool again = last_ && last_->view == view &&
                       glm::distance(last_->position, pointer.position) <= clickTolerance &&
                       editor_.selection().contains(last_->object);
    const std::vector<Hit> hits = hitsAt(pointer.position);
    if (hits.empty()) {
        last_.reset();
        editor_.select({}, how, tr("Select none"));
        return;
    }
    auto hit = again ? std::ranges::find(hits, last_->object, &Hit::object) : hits.end();
    if (hit != hits.end() && (how == Combine::Replace || how == Combine::Add)) {
        ++hit;
    }
    last_ = {view, pointer.position, (hit != hits.end() ? *hit : hits.front()).object};
    take(last_->object, how);
}

void Clicks::take(NodeId object, Combine how) {
    editor_.select(
        editor_.atLevel({object}), how,
        (how == Combine::Toggle && editor_.selection().contains(object) ? tr("Deselect %1") : tr("Select %1"))
            .arg(editor_.nameOf(object)));
    Q_EMIT editor_.revealed(object);
}

void Clicks::takeFace(const PointQuery& query, Combine how) {
    const std::optional<FaceHit> hit = pickFace(editor_.stage().index(), query, editor_.stage().scene().selectable());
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
    const auto standIn = editor_.stage().standIn();
    const auto find = [query, standIn](const SceneIndex& index, Progress&) {
        const std::optional<FaceHit> found = pickFace(standIn ? *standIn : index, query, index.scene().selectable());
        return found ? found->alone() : FaceSet();
    };
    const QString label = how == Combine::Remove ? tr("Deselect a face of %1") : tr("Select a face of %1");
    editor_.selectFaces(label.arg(editor_.nameOf(hit->object)), how, find,
                        standIn ? QString() : cli::wordsOfFaceAt(query, how));
}

void Clicks::addHitsTo(QMenu& menu, const Vec2& pixel) {
    constexpr int perMenu = 12;
    constexpr std::size_t most = 240;
    const std::vector<Hit> hits = hitsAt(pixel);
    QMenu* list = &menu;
    for (const Hit& hit : std::span(hits).first(std::min(hits.size(), most))) {
        if (list->actions().size() == perMenu) {
            list = list->addMenu(tr("Further behind"));
        }
        const NodeId id = hit.object;
        QAction* action = list->addAction(theme::icon(editor_.selection().contains(id) ? "object-selected" : "object"),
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
