#include "app/features/clashes/clash_view.h"

#include "core/scene/measure.h"

namespace lariat {
namespace {

constexpr std::size_t mostMarks = 200;

bool encloses(const Box& outer, const Box& inner) {
    const Box roomy{outer.min - touchingGap, outer.max + touchingGap};
    return roomy.contains(inner.min) && roomy.contains(inner.max);
}

} // namespace

Appearance appearanceOf(const ClashList::Focus& focus, const Scene& scene) {
    const NodeSet object{focus.object};
    Appearance look{.paints = {{focus.others, {0x3f, 0xb8, 0x8a}}, {object, {0xe8, 0x55, 0x5f}}},
                    .ghosted = scene.objects() - focus.others - object};
    for (const NodeId other : focus.others) {
        if (encloses(scene.looseBounds(focus.object), scene.looseBounds(other))) {
            look.ghosted.insert(focus.object);
        } else if (encloses(scene.looseBounds(other), scene.looseBounds(focus.object))) {
            look.ghosted.insert(other);
        }
    }
    look.marks = focus.places;
    look.marks.resize(std::min(look.marks.size(), mostMarks));
    return look;
}

Box boxToFrame(const ClashList::Focus& focus, const Scene& scene) {
    const Box object = tightBounds(scene, {focus.object});
    const Box others = tightBounds(scene, focus.others);
    Box both = object;
    both.add(others);
    Box smaller = object.diagonal() < others.diagonal() ? object : others;
    for (const Vec3& place : focus.places) {
        smaller.add(place);
    }
    const double room = 1.5 * smaller.diagonal();
    return room > 0 ? both.intersected({smaller.min - room, smaller.max + room}) : both;
}

Box boxOfPlaces(const ClashList::Focus& focus, const Scene& scene) {
    const double room = boxToFrame(focus, scene).diagonal() / 60;
    Box box;
    for (const Vec3& place : focus.places) {
        box.add(Box::around(place, Vec3(room)));
    }
    return box;
}

} // namespace lariat
