#include "app/options/answerer.h"

#include "core/scene/measure.h"
#include "core/select/faces/face_frustum.h"
#include "core/select/faces/pick_faces.h"
#include "core/select/faces/select_faces.h"
#include "core/select/frustum.h"
#include "core/select/select.h"

#include <chrono>

namespace lariat::cli {

Answerer::Answerer(const SceneIndex& index, const std::optional<SavedView>& saved, std::optional<NodeSet> allowed,
                   bool invert)
    : index_(index), saved_(saved), allowed_(std::move(allowed)), invert_(invert) {}

Answer Answerer::answer(const PlaceQuery& query, Progress& progress) const {
    const View view = query.region || query.point ? viewOf(query) : View();
    const auto start = std::chrono::steady_clock::now();
    Answer result =
        query.options.level == Level::Face ? findFaces(query, view, progress) : findObjects(query, view, progress);
    result.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return result;
}

SelectOptions Answerer::optionsOf(const PlaceQuery& query) const {
    SelectOptions options = query.options;
    if (!query.statesSection && usesSavedView(query)) {
        options.section = saved_->section;
    }
    return options;
}

std::vector<Hit> Answerer::hitsOf(const PointQuery& query) const {
    std::vector<Hit> hits = pick(index_, query);
    std::erase_if(hits, [&](const Hit& hit) { return allowed_ && !allowed_->contains(hit.object); });
    return hits;
}

Answer Answerer::findObjects(const PlaceQuery& query, const View& view, Progress& progress) const {
    const Scene& scene = index_.scene();
    const SelectOptions options = optionsOf(query);
    Answer result;
    if (query.region) {
        result.objects = selectInRegion(index_, {view, *query.region, options}, progress);
    } else if (query.point) {
        result.hits = hitsOf({view, *query.point, query.tolerance, options.section, options.caps});
        if (!result.hits->empty()) {
            result.objects = {result.hits->front().object};
        }
    } else if (query.options.section) {
        result.objects = selectInBox(index_, *query.options.section);
    } else {
        result.objects = scene.objects() & scene.selectable();
    }
    if (options.level == Level::Model && !query.region) {
        result.objects = wholeModels(scene, result.objects, Rule::Touch);
    }
    if (allowed_) {
        result.objects &= *allowed_;
    }
    if (invert_) {
        result.objects = (scene.objects() & scene.selectable()) - result.objects;
    }
    return result;
}

Answer Answerer::findFaces(const PlaceQuery& query, const View& view, Progress& progress) const {
    const Scene& scene = index_.scene();
    const SelectOptions options = optionsOf(query);
    const NodeSet candidates = allowed_ ? *allowed_ & scene.selectable() : scene.selectable();
    Answer result;
    FaceSet faces;
    if (query.region) {
        faces = selectFaces(index_, {view, *query.region, options}, progress).within(candidates);
    } else if (query.point) {
        const PointQuery click{view, *query.point, query.tolerance, options.section, options.caps};
        result.hits = hitsOf(click);
        if (const std::optional<FaceHit> hit = pickFace(index_, click, candidates)) {
            faces = hit->alone();
        }
    } else if (query.options.section) {
        faces = facesInBox(index_, *query.options.section).within(candidates);
    } else {
        faces = FaceSet::allOf(scene, candidates);
    }
    result.faces = invert_ ? otherFaces(scene, faces) : faces;
    result.objects = result.faces->objects();
    return result;
}

bool Answerer::usesSavedView(const PlaceQuery& query) const {
    return saved_ && !query.camera.eye && query.side == nullptr;
}

View Answerer::viewOf(const PlaceQuery& query) const {
    const CameraKeys& keys = query.camera;
    Camera camera = usesSavedView(query) ? saved_->camera : Camera();
    camera.fov = keys.fov.value_or(camera.fov);
    if (keys.eye) {
        camera.eye = *keys.eye;
        camera.target = keys.target || shownBounds().empty() ? keys.target.value_or(Vec3(0.0)) : shownBounds().centre();
        camera.up = lookingFrom(camera, camera.eye - camera.target).up;
    } else if (!usesSavedView(query)) {
        camera = lookingFrom(camera, query.side != nullptr ? *query.side : standardViews.back());
        camera.up = keys.up.value_or(camera.up);
        camera = framing(camera, shownBounds(), query.viewport.x / query.viewport.y);
    }
    camera.target = keys.target.value_or(camera.target);
    camera.up = keys.up.value_or(camera.up);
    camera.height = keys.height.value_or(keys.fov ? 0 : camera.height);
    camera = withDepthRange(camera, index_.bounds());
    camera.nearDepth = keys.nearDepth.value_or(camera.nearDepth);
    camera.farDepth = keys.farDepth.value_or(camera.farDepth);
    // A plane that the query leaves open must give way to the one that it states.
    if (camera.nearDepth >= camera.farDepth && !keys.farDepth) {
        camera.farDepth = camera.nearDepth + std::abs(camera.nearDepth) + 1;
    } else if (camera.nearDepth >= camera.farDepth && !keys.nearDepth) {
        camera.nearDepth = camera.farDepth - std::abs(camera.farDepth) / 2;
    }
    if (!camera.valid()) {
        throw Error(Text::tr("the camera is impossible: \"eye\" must differ from \"target\", \"up\" must not lie along "
                             "the view, and \"near\" must be below \"far\" and, in perspective, above 0"));
    }
    return {camera, query.viewport};
}

const Box& Answerer::shownBounds() const {
    if (!shownBounds_) {
        shownBounds_ = tightBounds(index_.scene(), index_.scene().shown());
    }
    return *shownBounds_;
}

} // namespace lariat::cli
