#pragma once

#include "app/inspector/summary.h"

#include <QWidget>

class QLabel;

namespace lariat {

/// What can be read of the selection, but not edited: its bounds and its triangles.
class Facts : public QWidget {
    Q_OBJECT

public:
    Facts();

    void display(const Summary& summary);

private:
    std::array<std::array<QLabel*, 3>, 3> bounds_{}; ///< [size, lowest or highest][axis]
    QLabel* triangles_;
};

} // namespace lariat
