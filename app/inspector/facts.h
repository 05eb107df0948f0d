#pragma once

#include "app/inspector/summary.h"

#include <QWidget>

class QLabel;

namespace lariat {

/// What can be read of the selection, but not edited: its bounds, its triangles, and the properties that its model
/// gave it.
class Facts : public QWidget {
    Q_OBJECT

public:
    Facts();

    void display(const Summary& summary, Properties::View properties);

private:
    std::array<std::array<QLabel*, 3>, 3> bounds_{}; ///< [size, lowest or highest][axis]
    QLabel* triangles_;
    QLabel* propertiesHeading_;
    QLabel* properties_;
};

} // namespace lariat
