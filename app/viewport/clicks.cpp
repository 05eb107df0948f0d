#include "app/viewport/clicks.h"

#include "app/widgets/theme.h"

#include <QGuiApplication>
#include <QMenu>

namespace lariat {

std::vector<Hit> Clicks::hitsAt(const Vec2& pixel) const {
    return pick(editor_.index(), {editor_.stage().view(), pixel, clickTolerance, editor_.stage().section()});
}

void Clicks::click(const Pointer& pointer) {
    const View view = editor_.stage().view();
    const Combine how = combineFor(pointer.modifiers, true);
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
