#include "app/view/gestures/section_drag.h"

#include "app/ui/theme.h"
#include "core/math/decompose.h"
#include "core/operations/sections.h"
#include "core/spatial/snap/readings.h"

namespace lariat {
namespace {

Vec3 middleOf(const Section& section, int side) {
    Vec3 middle = section.box.centre();
    middle[side / 2] = (side % 2 == 0 ? section.box.min : section.box.max)[side / 2];
    return section.place() * middle;
}

/// The middle of the edge along `axis` that is nearest to the eye.
Vec3 hingeOf(const Section& section, int axis, const View& view) {
    std::array<Vec3, 8> middles{};
    for (int corner = 0; corner < 8; ++corner) {
        middles.at(corner) =
            section.place() * ((section.box.corner(corner) + section.box.corner(corner ^ 1 << axis)) / 2.0);
    }
    return std::ranges::min(middles, {}, [&](const Vec3& middle) { return view.depth(middle); });
}

} // namespace

std::vector<Handle> sectionHandles(const Section& section, const View& view, const SceneFrame& frame) {
    const auto inFront = [&](const Vec3& point) {
        return view.camera().orthographic() || view.depth(point) > view.camera().nearDepth;
    };
    const auto facing = [&](const Vec3& point, const Vec3& direction) {
        return std::abs(glm::dot(direction, glm::normalize(view.ray(view.project(point)).direction)));
    };
    std::vector<Handle> handles;
    for (int side = 0; side < 6; ++side) {
        const Vec3 middle = middleOf(section, side);
        const Vec3 outward = -section.sides()[side].normal;
        if (inFront(middle) && facing(middle, outward) < 0.97) {
            const Vec2 knob = view.project(middle + outward * (22 * view.pixelSize(view.depth(middle))));
            handles.push_back({Handle::Side,
                               side,
                               theme::axes.at(frame.axisAlong(side / 2)),
                               {view.project(middle), knob},
                               disc(knob, 6)});
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 hinge = hingeOf(section, axis, view);
        const Vec3 along = section.place().linear[axis];
        if (inFront(hinge) && facing(hinge, along) > 0.15) {
            const Vec3 arm = hinge - section.box.centre();
            const double reach = 16 * view.pixelSize(view.depth(hinge)) / std::max(glm::length(arm), 1e-30);
            Handle handle{
                Handle::Hinge, axis, theme::axes.at(frame.axisAlong(axis)), {}, disc(view.project(hinge), 5.5, 4)};
            for (int step = -3; step <= 3; ++step) {
                const Vec3 swung = rotationAbout(along, std::min(reach, 0.5) * step / 3) * arm;
                handle.line.push_back(view.project(section.box.centre() + swung));
            }
            handles.push_back(std::move(handle));
        }
    }
    return handles;
}

void SectionDrag::update(const Pointer& pointer) {
    if (handle_.kind == Handle::Side) {
        slide(pointer);
    } else {
        turn(pointer);
    }
    editor_.viewState().trySection(now_);
}

void SectionDrag::slide(const Pointer& pointer) {
    const int axis = handle_.axis / 2;
    const bool low = handle_.axis % 2 == 0;
    if (const auto distance = dragAlong(editor_.viewState().view(), start_, pointer.position,
                                        middleOf(before_, handle_.axis), before_.place().linear[axis])) {
        const double thinnest = before_.box.diagonal() * 1e-4;
        Box box = before_.box;
        double& place = (low ? box.min : box.max)[axis];
        place = low ? std::min(place + *distance, box.max[axis] - thinnest)
                    : std::max(place + *distance, box.min[axis] + thinnest);
        const SceneFrame& frame = editor_.viewState().sceneFrame();
        const int shown = frame.axisAlong(axis);
        label_ = before_.turned()
                     ? editor_.viewState().lengthText(*distance)
                     : QChar('X' + shown) + (' ' + formatMeasured(frame.fromWorld(Vec3(place))[shown], {}, frame.unit));
        now_ = before_.withBox(box);
    }
}

void SectionDrag::turn(const Pointer& pointer) {
    const View view = editor_.viewState().view();
    const Vec3 centre = before_.box.centre();
    const Vec3 axis = before_.place().linear[handle_.axis];
    const auto from = pointOnPlane(view, start_, centre, axis);
    const auto to = pointOnPlane(view, pointer.position, centre, axis);
    if (from && to) {
        const double step = pointer.modifiers.testFlag(Qt::ControlModifier) != editor_.settings().snap ? 15 : 0.1;
        const double radians = std::atan2(glm::dot(glm::cross(*from - centre, *to - centre), axis),
                                          glm::dot(*from - centre, *to - centre));
        const double degrees = std::round(glm::degrees(radians) / step) * step;
        const Vec3 angles = eulerAngles(rotationAbout(axis, glm::radians(degrees)) * before_.place().linear);
        now_.turn = glm::round(angles * 1e9) / 1e9;
        label_ = QString::number(degrees + 0.0) + u'°';
    }
}

Gesture::State SectionDrag::release() {
    cancel();
    editor_.perform(op::SetSection{now_});
    return State::Done;
}

void SectionDrag::paint(QPainter& painter) const {
    for (const Handle& handle : sectionHandles(now_, editor_.viewState().view(), editor_.viewState().sceneFrame())) {
        handle.paint(painter, handle.kind == handle_.kind && handle.axis == handle_.axis);
    }
}

QString SectionDrag::hint() const {
    return handle_.kind == Handle::Side ? tr("Drag: move this side of the section box   Esc: roll back")
                                        : tr("Drag: turn the section box   Ctrl: in steps of 15°   Esc: roll back");
}

} // namespace lariat
