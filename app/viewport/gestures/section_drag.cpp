#include "app/viewport/gestures/section_drag.h"

#include "app/widgets/theme.h"
#include "core/base/units.h"

namespace lariat {
namespace {

Vec3 middleOf(const Box& box, int side) {
    Vec3 middle = box.centre();
    middle[side / 2] = (side % 2 == 0 ? box.min : box.max)[side / 2];
    return middle;
}

} // namespace

std::vector<Handle> sectionHandles(const Box& section, const View& view) {
    std::vector<Handle> handles;
    for (int side = 0; side < 6; ++side) {
        const Vec3 middle = middleOf(section, side);
        const Vec3 outward = -planesOf(section)[side].normal;
        const bool inFront = view.camera().orthographic() || view.depth(middle) > view.camera().nearDepth;
        if (inFront && std::abs(glm::dot(outward, glm::normalize(view.ray(view.project(middle)).direction))) < 0.97) {
            const Vec2 knob = view.project(middle + outward * (22 * view.pixelSize(view.depth(middle))));
            handles.push_back(
                {Handle::Side, side, theme::axes.at(side / 2), {view.project(middle), knob}, disc(knob, 6)});
        }
    }
    return handles;
}

void SectionDrag::update(const Pointer& pointer) {
    const int axis = side_ / 2;
    if (const auto distance =
            dragAlong(stage_.view(), start_, pointer.position, middleOf(before_, side_), unitAxis(axis))) {
        const double thinnest = before_.diagonal() * 1e-4;
        Box box = before_;
        double& place = (side_ % 2 == 0 ? box.min : box.max)[axis];
        place = side_ % 2 == 0 ? std::min(place + *distance, box.max[axis] - thinnest)
                               : std::max(place + *distance, box.min[axis] + thinnest);
        label_ = QChar('X' + axis) + (' ' + formatLength(place));
        stage_.setSection(box);
    }
}

void SectionDrag::paint(QPainter& painter) const {
    for (const Handle& handle : sectionHandles(stage_.section().value_or(before_), stage_.view())) {
        handle.paint(painter, handle.axis == side_);
    }
}

} // namespace lariat
