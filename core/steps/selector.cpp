#include "core/steps/selector.h"

#include "core/scene/measure.h"
#include "core/select/faces/face_frustum.h"
#include "core/select/faces/select_faces.h"
#include "core/select/levels.h"
#include "core/select/select.h"

#include <chrono>

namespace lariat {

Selector::Selector(const SceneIndex& index, const std::optional<SavedView>& saved, std::optional<NodeSet> allowed)
    : index_(index), saved_(saved), allowed_(std::move(allowed)) {}

Answer Selector::answer(const SelectStep& query, Progress& progress) const {
    const View view = query.region || query.point ? viewOf(query.viewpoint) : View();
    const auto start = std::chrono::steady_clock::now();
    Answer result =
        query.rules.level == Level::Face ? findFaces(query, view, progress) : findObjects(query, view, progress);
    result.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::optional<Section> Selector::sectionOf(const Viewpoint& viewpoint) const {
    return viewpoint.sectionBox || viewpoint.uncut || !usesSavedView(viewpoint) ? viewpoint.section() : saved_->section;
}

SelectOptions Selector::optionsOf(const SelectStep& query) const {
    SelectOptions options = query.rulesIn(index_.scene());
    options.section = sectionOf(query.viewpoint);
    return options;
}

std::vector<Hit> Selector::allowedOf(std::vector<Hit> hits) const {
    std::erase_if(hits, [&](const Hit& hit) { return allowed_ && !allowed_->contains(hit.object); });
    return hits;
}

Answer Selector::findObjects(const SelectStep& query, const View& view, Progress& progress) const {
    const Scene& scene = index_.scene();
    SelectOptions options = optionsOf(query);
    const auto all = [&] {
        return (options.markers ? scene.objectsAndMarkers() : scene.objects()) & scene.selectable();
    };
    Answer result;
    NodeSet found;
    if (query.region) {
        found = selectInRegion(index_, {view, *query.region, options}, progress);
    } else if (query.point) {
        const PointQuery click{view, *query.point, query.tolerance, options.section, options.caps};
        result.hits = allowedOf(pick(index_, click));
        for (const std::vector<Hit>& hits :
             {*result.hits, options.markers ? allowedOf(pickMarkers(scene, click)) : std::vector<Hit>()}) {
            if (!hits.empty()) {
                found.insert(hits.front().object);
            }
        }
    } else if (query.viewpoint.sectionBox) {
        found = (selectInBox(index_, *options.section) | markersIn(scene, Volume(*options.section))) & all();
    } else {
        found = all();
    }
    if (!query.region) {
        options.rule = Rule::Touch;
        found = atLevel(scene, std::move(found), options);
    }
    if (allowed_) {
        found &= *allowed_;
    }
    result.objects = query.invert ? all() - found : std::move(found);
    if (!scene.markers().empty()) {
        result.markers = scene.markers() & result.objects;
        result.objects -= scene.markers();
    }
    return result;
}

Answer Selector::findFaces(const SelectStep& query, const View& view, Progress& progress) const {
    const Scene& scene = index_.scene();
    const SelectOptions options = optionsOf(query);
    const NodeSet candidates = allowed_ ? *allowed_ & scene.selectable() : scene.selectable();
    Answer result;
    FaceSet faces;
    if (query.region) {
        faces = selectFaces(index_, {view, *query.region, options}, progress).within(candidates);
    } else if (query.point) {
        const PointQuery click{view, *query.point, query.tolerance, options.section, options.caps};
        result.hits = allowedOf(pick(index_, click));
        if (const std::optional<FaceHit> hit = pickFace(index_, click, candidates)) {
            faces = hit->alone();
        }
    } else if (query.viewpoint.sectionBox) {
        faces = facesInBox(index_, *options.section).within(candidates);
    } else {
        faces = FaceSet::allOf(scene, candidates);
    }
    result.faces = query.invert ? otherFaces(scene, faces) : faces;
    result.objects = result.faces->objects();
    return result;
}

bool Selector::usesSavedView(const Viewpoint& viewpoint) const {
    return saved_ && !viewpoint.eye && !viewpoint.side;
}

View Selector::viewOf(const Viewpoint& given) const {
    Camera camera = usesSavedView(given) ? saved_->camera : Camera();
    camera.fov = given.fov.value_or(camera.fov);
    if (given.eye) {
        camera.eye = *given.eye;
        camera.target =
            given.target || framedBounds().empty() ? given.target.value_or(Vec3(0.0)) : framedBounds().centre();
        camera.up = lookingFrom(camera, camera.eye - camera.target).up;
    } else if (!usesSavedView(given)) {
        camera = lookingFrom(camera, given.side ? standardViews.at(*given.side) : standardViews.back());
        camera.up = given.up.value_or(camera.up);
        camera = framing(camera, framedBounds(), given.size().x / given.size().y);
    }
    camera.target = given.target.value_or(camera.target);
    camera.up = given.up.value_or(camera.up);
    camera.height = given.height.value_or(given.fov ? 0 : camera.height);
    camera = withDepthRange(camera, index_.extent());
    camera.nearDepth = given.nearDepth.value_or(camera.nearDepth);
    camera.farDepth = given.farDepth.value_or(camera.farDepth);
    // A plane that is left open must give way to the one that is given.
    if (camera.nearDepth >= camera.farDepth && !given.farDepth) {
        camera.farDepth = camera.nearDepth + std::abs(camera.nearDepth) + 1;
    } else if (camera.nearDepth >= camera.farDepth && !given.nearDepth) {
        camera.nearDepth = camera.farDepth - std::abs(camera.farDepth) / 2;
    }
    if (!camera.valid()) {
        throw Error(Text::tr("the camera is impossible: \"eye\" must differ from \"target\", \"up\" must not lie along "
                             "the view, and \"near\" must be below \"far\" and, in perspective, above 0"));
    }
    return {camera, given.size()};
}

QString Selector::unframed(const Viewpoint& given) const {
    return given.eye || usesSavedView(given) ? QString() : describeOutliers(index_.scene());
}

const Box& Selector::framedBounds() const {
    if (!framedBounds_) {
        framedBounds_ = bulkBounds(index_.scene());
    }
    return *framedBounds_;
}

} // namespace lariat
