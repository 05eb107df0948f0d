#pragma once

#include "app/editor/editor.h"
#include "render/renderer.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace lariat {

/// Keeps the renderer in step with the editor, and lets it finish its picture while input rests.
/// It replaces a context that the driver has lost. When drawing fails otherwise it says so, and starts afresh in a way
/// that needs less, until none is left.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    [[nodiscard]] static QSurfaceFormat surfaceFormat();
    /// Whether this machine can make the context. Showing the widget where it cannot may crash.
    [[nodiscard]] static bool available();
    /// What to tell the user where it cannot.
    [[nodiscard]] static QString needs();

    Canvas(Editor& editor, QWidget* parent);
    ~Canvas() override;

    /// While a drag goes on, frames are hurried. The full picture waits until it pauses.
    void setDragging(bool dragging);
    /// Whether the screen shows the present state with its real geometry.
    [[nodiscard]] bool complete() const { return renderer_ && renderer_->complete(); }
    /// Whether that picture is also as fine as it gets.
    [[nodiscard]] bool settled() const { return settled_; }
    /// Whether nothing is left to prepare for later frames either.
    [[nodiscard]] bool idle() const { return settled_ && !idle_.isActive(); }

    /// The objects in that picture. It is read back only while something is selected.
    [[nodiscard]] const std::optional<NodeSet>& seen() const { return seen_; }

    /// Goes back to drawing in full, as it does by itself for another document.
    void restart();
    /// Starts afresh with other functions for OpenGL's, such as ones that count or fail.
    void setResolver(Gl::Resolver resolve);
    /// Of the last frame in which the scene was drawn.
    [[nodiscard]] Fidelity fidelity() const { return renderer_ ? renderer_->fidelity() : Fidelity(); }

Q_SIGNALS:
    void seenChanged();
    /// There is no picture until `restarted`.
    void failed(const QString& reason);
    void restarted();

protected:
    void initializeGL() override;
    void paintGL() override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Passes a change to the renderer, if there is one yet, and asks for a frame.
    void tell(const std::function<void(Renderer&)>& change);
    void sceneChanged(Renderer::Change change);
    void appearanceChanged();
    void lookChanged();
    void guidesChanged();
    void syncLook();
    void workWhileIdle();
    void guarded(const std::function<void()>& drawing);
    void startRenderer();
    void follow(Renderer::Refinement outcome);
    void followDisplay();
    void replaceContext();
    void fallBack(const QString& reason);
    void tellLater(const Message& message);
    void setSeen(std::optional<NodeSet> seen);
    void release();

    Editor& editor_;
    Gl::Resolver resolve_ = resolveWithQt;
    std::unique_ptr<Renderer> renderer_;
    QString speedKey_; ///< under which the card's speed is remembered, if it is a card
    double refreshRate_ = 0;
    QElapsedTimer sinceLoss_;
    bool contextLost_ = false;
    std::size_t failures_ = 0; ///< since the last restart
    std::optional<NodeSet> seen_;
    QTimer idle_;
    NodeSet ghosts_; ///< as the renderer has them
    Shading shading_ = Shading::Solid;
    bool guidesStale_ = true;
    bool dragging_ = false;
    bool moving_ = false; ///< the camera changed since input last rested
    bool settled_ = false;
};

} // namespace lariat
