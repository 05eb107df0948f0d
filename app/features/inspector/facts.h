#pragma once

#include "app/editor/background.h"
#include "app/features/inspector/summary.h"
#include "core/base/units.h"

#include <QGridLayout>
#include <QLabel>
#include <QWidget>

namespace lariat {

/// What can be read of the selection, but not edited: its bounds, triangles, area and volume.
class Facts : public QWidget {
    Q_OBJECT

public:
    Facts();

    void display(const Summary& summary, const Unit& unit);
    /// Works out the area and the volume in another thread, and shows them then.
    void measure(const Scene& scene, const NodeSet& selection);

private:
    std::array<std::array<QLabel*, 3>, 3> bounds_{}; ///< [size, lowest or highest][axis]
    std::array<QLabel*, 3> axes_{};
    QLabel* heading_;
    QLabel* triangles_;
    QLabel* area_;
    QLabel* volume_;
    QLabel* components_;
    LatestTask measuring_;
};

/// What is selected of faces, and what can be done with them.
class FacePanel : public QWidget {
    Q_OBJECT

public:
    FacePanel();

    /// They stand in rows of two.
    void addButton(const QString& text, QAction* action);
    void display(const Summary& summary);

private:
    QLabel* count_;
    QLabel* area_;
    QLabel* size_;
    QGridLayout* buttons_;
};

} // namespace lariat
