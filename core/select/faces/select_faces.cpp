#include "core/select/faces/select_faces.h"

#include "core/base/parallel.h"
#include "core/select/faces/face_frustum.h"
#include "core/select/pick.h"
#include "core/select/visible.h"

#include <mutex>
#include <unordered_map>

namespace lariat {
namespace {

/// Makes a `FaceSet` of faces that come one by one, in any order and any number of times.
class FaceGatherer {
public:
    void add(NodeId object, FaceId face) {
        if (object != lastObject_) {
            last_ = &byObject_[object];
            lastObject_ = object;
        }
        last_->insert(face);
    }

    [[nodiscard]] FaceSet finish() && {
        std::vector<FaceSet::Entry> entries;
        entries.reserve(byObject_.size());
        for (auto& [object, faces] : byObject_) {
            entries.push_back({object, MeshFaces(std::move(faces))});
        }
        return FaceSet(std::move(entries));
    }

private:
    std::unordered_map<NodeId, IdSet> byObject_;
    NodeId lastObject_ = none;
    IdSet* last_ = nullptr;
};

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

std::optional<FaceHit> faceNearestTo(const SceneIndex& index, const PointQuery& query, const NodeSet& objects) {
    const Scene& scene = index.scene();
    const Outline around(Rectangle{query.point - query.tolerance, query.point + query.tolerance}, query.view.screen());
    const Volume volume(query.view, around, query.section);
    const FaceSet nearby = facesInFrustum(index, query.view, around, {.section = query.section}).within(objects);
    std::optional<FaceHit> best;
    Approach least{query.tolerance};
    for (const auto& [object, faces] : nearby.entries()) {
        const MeshData& mesh = scene.geometry(object).data();
        const Affine& world = scene.world(object);
        for (const FaceId face : faces.ids()) {
            ConvexPolygon triangle(world * mesh.triangle(firstIndexOf(mesh, face)));
            volume.clip(triangle, volume.tests());
            const Approach own = approachOutline(query.view, triangle, query.point);
            const bool asNear = std::abs(own.pixels - least.pixels) <= 1e-6;
            if (asNear ? own.depth < least.depth : own.pixels < least.pixels) {
                least = own;
                best = {object, face};
            }
        }
    }
    return best;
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

std::optional<FaceHit> pickFace(const SceneIndex& index, const PointQuery& query, const NodeSet& objects) {
    if (!query.view.screen().contains(query.point) ||
        CapCaster::under(index, objects, query).seen(query.view.ray(query.point))) {
        return std::nullopt;
    }
    if (const RayHit hit = RayCaster(index, objects, query.section).nearest(query.view.ray(query.point))) {
        return FaceHit{hit.object, faceAt(hit.item)};
    }
    return query.tolerance > 0 ? faceNearestTo(index, query, objects) : std::nullopt;
}

FaceSet selectFaces(const SceneIndex& index, const RegionQuery& query, Progress& progress) {
    const Outline outline(query.region, query.view.screen());
    if (outline.empty()) {
        return {};
    }
    SelectOptions options = query.options;
    if (options.mode == Mode::Frustum) {
        return facesInFrustum(index, query.view, outline, options);
    }
    if (options.mode == Mode::Projected) {
        return facesByCentre(index, query.view, outline, options.section);
    }
    options.test = TestShape::Triangles;
    const FaceSet seen =
        facesInSight(index, query.view, outline, query.options, progress).within(index.scene().selectable());
    return options.rule == Rule::Touch ? seen : seen & facesInFrustum(index, query.view, outline, options);
}

FaceSet combineFaces(const Scene& scene, const NodeSet& nodes, const FaceSet& faces, const FaceSet& picked,
                     Combine how) {
    if (how == Combine::Replace) {
        return picked;
    }
    const FaceSet before = faces.empty() ? FaceSet::allOf(scene, nodes) : faces;
    if (how == Combine::Intersect) {
        return before & picked;
    }
    const bool removes = how == Combine::Remove || (how == Combine::Toggle && (picked - before).empty());
    return removes ? before - picked : before | picked;
}

FaceSet otherFaces(const Scene& scene, const FaceSet& faces) {
    return FaceSet::allOf(scene, scene.selectable()) - faces;
}

FaceSet withSameInCopies(const Scene& scene, const FaceSet& faces) {
    std::unordered_map<const Geometry*, MeshFaces> united;
    for (const auto& [object, own] : faces.entries()) {
        MeshFaces& all = united.try_emplace(&scene.geometry(object), own).first->second;
        all = all == own ? all : MeshFaces(all.ids() | own.ids());
    }
    std::vector<FaceSet::Entry> entries;
    for (const NodeId id : scene.objects() & scene.selectable()) {
        if (const auto found = united.find(&scene.geometry(id)); found != united.end()) {
            entries.push_back({id, found->second});
        }
    }
    return FaceSet(std::move(entries));
}

} // namespace lariat
