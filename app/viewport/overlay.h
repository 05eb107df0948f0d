#pragma once

#include <QWidget>

namespace lariat {

class Editor;
class Viewport;

/// What Qt paints over the canvas: the gesture, the handles, the axes and a label. Its raster engine gives them smooth
/// edges and text.
class Overlay : public QWidget {
    Q_OBJECT

public:
    Overlay(Editor& editor, Viewport& viewport);

    /// From now on it covers the canvas, and says why.
    void showFailure(const QString& reason);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Editor& editor_;
    Viewport& viewport_;
    bool failed_ = false;
};

} // namespace lariat
