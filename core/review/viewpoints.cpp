#include "core/review/viewpoints.h"

#include "core/base/units.h"
#include "core/operations/sections.h"
#include "core/review/elements.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/spatial/rays/ray_caster.h"

namespace lariat {
namespace {

/// A box along the first plane, and the first that stands square to it. Counts the planes that are none of its sides.
std::optional<Section> sectionOfPlanes(std::span<const Plane> planes, const Scene& scene, int& leftOut) {
    const Vec3 first = planes.front().normal;
    const auto square =
        std::ranges::find_if(planes, [&](const Plane& p) { return std::abs(glm::dot(p.normal, first)) < 1e-3; });
    const Vec3 second = unitOr(unitCross(first, square != planes.end() ? square->normal : unitAxis(1)), unitAxis(0));
    std::optional<Section> section =
        sectionAround(scene, scene.objects(), eulerAngles(Mat3(first, second, glm::cross(first, second))));
    if (section) {
        for (const Plane& plane : planes) {
            const std::array<Plane, 6> sides = section->sides();
            const int side = std::ranges::max({0, 1, 2, 3, 4, 5}, {},
                                              [&](int i) { return glm::dot(sides.at(i).normal, plane.normal); });
            if (glm::dot(sides.at(side).normal, plane.normal) < 0.9999) {
                ++leftOut;
                continue;
            }
            Box box = section->box;
            const double cut =
                std::clamp(sides.at(side)(box.centre()) - plane(box.centre()), 0.0, box.size()[side / 2]);
            if (side % 2 == 0) {
                box.min[side / 2] += cut;
            } else {
                box.max[side / 2] -= cut;
            }
            section = section->withBox(box);
        }
    }
    return section;
}

} // namespace

Affine toBcf(const Scene& scene) {
    return Affine{glm::transpose(zUpToYUp)} * toFirstModel(scene);
}

Camera movedBy(const Affine& change, Camera camera) {
    camera.eye = change * camera.eye;
    camera.target = change * camera.target;
    camera.up = change.linear * camera.up;
    camera.height *= change.largestScale();
    return camera;
}

PlacedView placeView(const TopicView& view, const SceneIndex& index) {
    const Scene& scene = index.scene();
    const Affine toFile = toBcf(scene);
    ClashElements elements(scene);
    PlacedView placed{.selected = elements.withGuids(view.selected)};
    const NodeSet exceptions = elements.withGuids(view.exceptions);
    placed.hidden = (view.showsAll ? exceptions : scene.objects() - exceptions) - placed.selected;
    for (const auto& [rgb, guids] : view.paints) {
        placed.paints.emplace_back(rgb, elements.withGuids(guids));
        placed.hidden -= placed.paints.back().second;
    }
    if (const qsizetype missing = elements.countMissing(view.selected); missing > 0) {
        placed.remarks << Text::tr("Elements that are not in the scene: %1 of %2.")
                              .arg(formatCount(missing), formatCount(view.selected.size()));
    }

    std::vector<Plane> planes;
    for (const Plane& plane : view.clipping) {
        const Plane inWorld = plane.before(toFile);
        planes.push_back(inWorld * (1 / glm::length(inWorld.normal)));
    }
    int leftOut = 0;
    placed.section = planes.empty() ? std::nullopt : sectionOfPlanes(planes, scene, leftOut);
    if (leftOut > 0) {
        placed.remarks << Text::tr("Clipping planes that are not square to the first were left out: %1.").arg(leftOut);
    }

    if (view.camera) { // BCF has no target, and orbiting needs one
        Camera camera = movedBy(toFile.inverse().value_or(Affine()), *view.camera);
        const Vec3 ahead = -camera.axes()[2];
        const NodeSet seen = scene.shown() - placed.hidden;
        const RayHit hit = RayCaster(index, seen, placed.section).nearest({camera.eye, ahead, 0, infinity});
        const Box subject = placed.selected.empty() ? index.bounds() : tightBounds(scene, placed.selected);
        const double depth = hit ? hit.t : glm::dot(subject.centre() - camera.eye, ahead);
        camera.target = camera.eye + ahead * (depth > 1e-3 ? depth : 1);
        placed.camera = camera.valid() ? std::optional(camera) : std::nullopt;
    }
    return placed;
}

} // namespace lariat
