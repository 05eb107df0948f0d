#include "core/spatial/region/volume.h"

namespace lariat {
namespace {

/// Whether `pass(number)` holds for each plane among `tests`.
template <class Pass>
bool allPlanes(Tests tests, const Pass& pass) {
    for (Tests rest = tests & planeTests; rest != 0; rest &= rest - 1) {
        if (!pass(std::countr_zero(rest))) {
            return false;
        }
    }
    return true;
}

} // namespace

Volume::Volume(const View& view, const Rect& rect, const std::optional<Section>& section)
    : projection_(view.projection()), tests_(frustumTests) {
    std::ranges::copy(view.frustum(rect), planes_.begin());
    if (section) {
        cutBy(*section);
    }
}

Volume::Volume(const View& view, const Outline& outline, const std::optional<Section>& section)
    : Volume(view, outline.bounds(), section) {
    outline_ = &outline;
    tests_ |= outline.isRectangle() ? 0 : customTest;
}

Volume::Volume(const Section& section) {
    cutBy(section);
}

void Volume::cutBy(const Section& section) {
    std::ranges::copy(section.sides(), planes_.begin() + 6);
    tests_ |= sectionTests;
}

Volume Volume::before(const Affine& transform, Tests tests) const {
    Volume local;
    local.tests_ = tests;
    allPlanes(tests, [&](int number) {
        local.planes_[number] = planes_[number].before(transform);
        return true;
    });
    if ((tests & customTest) != 0) {
        local.projection_ = projection_.before(transform);
        local.outline_ = outline_;
        local.outsideOutline_ = outsideOutline_;
    }
    return local;
}

Volume Volume::beyond(Tests test) const {
    Volume rest = *this;
    rest.tests_ = (tests_ & sectionTests) | test;
    if (test == customTest) {
        rest.outsideOutline_ = true;
    } else {
        // What lies exactly on the plane passes the test, so it is not beyond.
        Plane& plane = rest.planes_[std::countr_zero(test)];
        plane = {-plane.normal, -plane.offset - std::abs(plane.offset) * 1e-14 - 1e-100};
    }
    return rest;
}

bool Volume::contains(const Vec3& point) const {
    return allPlanes(tests_, [&](int number) { return planes_[number](point) >= 0; }) &&
           ((tests_ & customTest) == 0 || outline_->contains(projection_(point)) != outsideOutline_);
}

bool Volume::clip(ConvexPolygon& polygon, Tests tests) const {
    return allPlanes(tests, [&](int number) { return polygon.clip(planes_[number]); });
}

bool Volume::meets(ConvexPolygon& polygon, Tests tests) const {
    if (!clip(polygon, tests)) {
        return false;
    }
    if ((tests & customTest) == 0) {
        return true;
    }
    std::array<Vec2, ConvexPolygon::capacity> picture;
    std::ranges::transform(polygon.corners(), picture.begin(), std::cref(projection_));
    return sided(outline_->classify({picture.data(), polygon.corners().size()})) != Overlap::Outside;
}

bool Volume::narrowTo(const Box& box) {
    const Vec3 centre = box.centre();
    const Vec3 half = box.size() * 0.5;
    const bool withinReach = allPlanes(tests_, [&](int number) {
        const double height = planes_[number](centre);
        const double spread = planes_[number].spread(half) * (1 + 1e-12);
        tests_ &= height >= spread ? ~(1U << number) : tests_;
        return height >= -spread;
    });
    if (!withinReach || (tests_ & customTest) == 0) {
        return withinReach;
    }
    const std::optional<Rect> picture = projection_.around(box);
    if (!picture) {
        return true;
    }
    const auto [overlap, fence, exact] = outline_->closeUp(*picture, sided(Overlap::Inside));
    if (fence) {
        const auto& [x, y, w] = projection_;
        const Plane plane = x * fence->normal.x + y * fence->normal.y - w * fence->offset;
        planes_[fencePlane] = plane;
        tests_ = (exact ? tests_ & ~customTest : tests_) | 1U << fencePlane;
        return plane(centre) >= -plane.spread(half);
    }
    tests_ &= sided(overlap) == Overlap::Inside ? ~customTest : tests_;
    return sided(overlap) != Overlap::Outside;
}

void forEachPrimitiveIn(const SceneIndex& index, const Volume& volume, const std::function<bool(NodeId)>& wanted,
                        const std::function<void(NodeId, std::size_t, const ConvexPolygon&)>& visit) {
    const Scene& scene = index.scene();
    index.forEachInRegion(volume, scene.objects(), [&](NodeId id, Tests open) {
        if (!wanted(id)) {
            return;
        }
        const Geometry& geometry = scene.geometry(id);
        volume.before(scene.world(id), open).walk(geometry.tree(), [&](Bvh::Items items, Tests tests) {
            for (const std::uint32_t item : items) {
                if (ConvexPolygon polygon(scene.world(id) * geometry.data().asTriangle(item));
                    volume.clip(polygon, tests)) {
                    visit(id, geometry.data().partAt(item), polygon);
                }
            }
            return false;
        });
    });
}

} // namespace lariat
