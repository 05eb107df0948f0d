#pragma once

#include "core/math/affine.h"

#include <QCoreApplication>
#include <QPainter>

namespace lariat {

struct Pointer {
    Vec2 position{0.0};
    Qt::KeyboardModifiers modifiers;
    bool doubleClick = false;
};

/// One drag, from press to release. It changes the document only when it finishes, and `cancel` puts back what it
/// showed on the way.
class Gesture {
public:
    enum class State { Going, Done };

    Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    /// Each place that the pointer reports, of which there may be hundreds to a frame.
    virtual void pass(const Vec2& /*position*/) {}
    /// The pointer has moved since the last frame, or the modifiers or the settings changed.
    virtual void update(const Pointer& pointer) = 0;
    /// Its button was let go.
    virtual State release() = 0;
    /// Only a gesture that outlasts its first release gets further presses.
    virtual State press(bool /*doubleClick*/) { return State::Going; }
    virtual State key(int /*key*/) { return State::Going; }
    /// Puts back what it has changed along the way.
    virtual void cancel() {}

    virtual void paint(QPainter& /*painter*/) const {}
    /// What stands by the cursor.
    [[nodiscard]] virtual QString label() const { return {}; }
    /// What the status bar says that the mouse and the keys do.
    [[nodiscard]] virtual QString hint() const = 0;
};

inline QPointF toPoint(const Vec2& point) {
    return {point.x, point.y};
}

inline QPolygonF toPolygon(const std::vector<Vec2>& points) {
    QPolygonF polygon;
    for (const Vec2& point : points) {
        polygon << toPoint(point);
    }
    return polygon;
}

} // namespace lariat
