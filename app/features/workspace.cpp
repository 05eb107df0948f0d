#include "app/features/workspace.h"

#include "app/ui/cards.h"

namespace lariat {

Workspace::Workspace() : viewport_(new Viewport(editor_)) {
    setCentralWidget(viewport_);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    onEscape(Escapable::Tool, [this] { return viewport_->engaged(); }, [this] { viewport_->escape(); });
}

// Our widgets refer to the editor, so they have to go before it does. Those that Qt made are left to it.
Workspace::~Workspace() {
    escapes_.clear();
    delete viewport_;
    for (const Panel* panel : panels_ | std::views::reverse) {
        delete panel;
    }
}

void Workspace::addPanel(Panel* panel) {
    constexpr std::array areas{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea,
                               Qt::BottomDockWidgetArea};
    const Panel::Tab& tab = panel->tab();
    QDockWidget* const dock = panel->makeDock(this);
    addDockWidget(areas.at(tab.place), dock);
    const auto first = std::ranges::find(panels_, tab.place, [](const Panel* each) { return each->tab().place; });
    if (first != panels_.end()) {
        tabifyDockWidget((*first)->dock(), dock);
        (*first)->dock()->raise();
    }
    if (tab.keys.isEmpty()) {
        dock->hide();
    }
    panels_ << panel;
    menu("panels").add(QStringLiteral("show-") + tab.id, tab.title, tab.keys, tr("Go to this panel")).does([panel] {
        panel->present();
    });
}

void Workspace::addBar(ViewBar* bar) {
    onEscape(Escapable::Bar, [bar] { return bar->isVisible(); }, [bar] { bar->dismiss(); });
}

void Workspace::onEscape(Escapable order, std::function<bool()> going, std::function<void()> end) {
    escapes_.insert({order, {std::move(going), std::move(end)}});
}

// Keys come here from whichever widget has the focus, unless that has a use for them.
bool Workspace::event(QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    if ((pressed || event->type() == QEvent::ShortcutOverride) &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        for (const auto& [order, escape] : escapes_) {
            if (const auto& [going, end] = escape; going()) {
                if (pressed) {
                    end();
                }
                event->accept();
                return true;
            }
        }
    }
    return (pressed && commands_.triggerDigit(*static_cast<QKeyEvent*>(event))) || QMainWindow::event(event);
}

} // namespace lariat
