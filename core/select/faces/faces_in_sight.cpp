#include "core/select/faces/faces_in_sight.h"

#include "core/base/parallel.h"
#include "core/select/faces/face_frustum.h"
#include "core/select/faces/face_gatherer.h"
#include "core/select/visible.h"

#include <mutex>

namespace lariat {
namespace {

bool centreIsSeen(const Scene& scene, const View& view, const RayCaster& caster, const CapCaster& caps, NodeId object,
                  FaceId face) {
    const Geometry& geometry = scene.geometry(object);
    const std::uint32_t first = firstIndexOf(geometry.data(), face);
    if (!caster.stopsAt(scene.mesh(object), first, Vec3(1.0 / 3))) {
        return false;
    }
    const Vec3 centre = scene.world(object) * centreOfFace(geometry.data(), first);
    const double depth = view.depth(centre);
    // For the rounding on the way to the screen and back.
    const double slack = 1e-7 * std::abs(depth) + 1e-13 * maxComponent(magnitudes(centre));
    Ray ray = view.ray(view.project(centre));
    if (caps.seen(ray)) {
        return false;
    }
    ray.end = std::min(ray.end, depth + slack);
    const RayHit hit = caster.nearest(ray); // it passes by a face that is seen edge on
    return !hit || (hit.t >= depth - slack ? hit.object >= object : hit.object == object && hit.item == first);
}

/// Those of `candidates` whose centre is uncovered.
FaceSet withCentreSeen(const SceneIndex& index, const View& view, const std::optional<Section>& section,
                       const CapCaster& caps, const FaceSet& candidates, Progress& progress) {
    struct Slice {
        const FaceSet::Entry& entry;
        FaceId begin;
        FaceId end;
    };
    constexpr FaceId sliceLength = 1 << 14;
    std::vector<Slice> slices;
    for (const FaceSet::Entry& entry : candidates.entries()) {
        const FaceId limit = faceLimit(index.scene().geometry(entry.object).data());
        for (FaceId begin = 0; begin < limit; begin += sliceLength) {
            slices.push_back({entry, begin, std::min(begin + sliceLength, limit)});
        }
    }
    const RayCaster caster(index, index.scene().shown(), section);
    FaceGatherer seen;
    std::mutex seenLock;
    parallelEach(slices.size(), [&](std::size_t number) {
        progress.report(number, slices.size());
        const Slice& slice = slices[number];
        std::vector<FaceId> found;
        for (FaceId face = slice.begin; face < slice.end; ++face) {
            if (slice.entry.faces.ids().contains(face) &&
                centreIsSeen(index.scene(), view, caster, caps, slice.entry.object, face)) {
                found.push_back(face);
            }
        }
        const std::scoped_lock lock(seenLock);
        for (const FaceId face : found) {
            seen.add(slice.entry.object, face);
        }
    });
    return std::move(seen).finish();
}

} // namespace

FaceSet facesInSight(const SceneIndex& index, const View& view, const Outline& outline, const SelectOptions& options,
                     Progress& progress) {
    const std::optional<Section>& section = options.section;
    const CapCaster caps = CapCaster::within(index, view, outline, options, progress);
    FaceGatherer gatherer;
    forEachHitInSight(index, view, outline, section, caps, progress, [&](std::span<const RayHit> hits) {
        for (const RayHit& hit : hits) {
            if (hit.item != none && index.scene().selectable().contains(hit.object)) {
                gatherer.add(hit.object, faceAt(hit.item));
            }
        }
    });
    const FaceSet atPixels = std::move(gatherer).finish();
    const FaceSet others = facesByCentre(index, view, outline, section) - atPixels;
    return atPixels | withCentreSeen(index, view, section, caps, others, progress);
}

} // namespace lariat
