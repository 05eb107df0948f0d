#pragma once

#include "app/editor/editor.h"

#include <QDockWidget>

namespace lariat {

/// A widget beside the 3D view, in a dock of its own. It knows the `Editor`, and no other panel.
class Panel : public QWidget {
public:
    /// Panels in one place are tabs.
    enum Place { UpperLeft, LowerLeft, Right, Bottom };

    struct Tab {
        const char* id;
        QString title;
        Place place;
        QString keys{}; ///< that go to it. Without any it is hidden at first, and a command of its own opens it
    };

    Panel(Editor& editor, Tab tab) : editor_(editor), tab_(std::move(tab)) {}

    /// From then on it follows the editor.
    QDockWidget* makeDock(QWidget* window);
    /// Brings it to the front, and gives it the keyboard.
    void present();
    void dismiss() { dock_->close(); }

    [[nodiscard]] const Tab& tab() const { return tab_; }
    [[nodiscard]] QDockWidget* dock() const { return dock_; }
    /// To Qt, a panel behind another's tab counts as visible.
    [[nodiscard]] bool inFront() const { return inFront_; }

protected:
    /// The document has changed. With a renumbering, the ids that the panel holds mean nothing until they follow it.
    virtual void follow(const Changes& /*changes*/) {}
    /// It has come to the front, or left it.
    virtual void frontChanged() {}
    /// For a panel that is just one widget.
    void fillWith(QWidget* widget);

    Editor& editor_;

private:
    void setInFront(bool inFront);

    Tab tab_;
    QDockWidget* dock_ = nullptr;
    bool inFront_ = false;
};

} // namespace lariat
