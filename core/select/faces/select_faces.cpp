#include "core/select/faces/select_faces.h"

#include "core/select/faces/face_frustum.h"
#include "core/select/faces/faces_in_sight.h"

#include <unordered_map>

namespace lariat {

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
