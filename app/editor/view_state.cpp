#include "app/editor/view_state.h"

#include "core/scene/measure.h"

namespace lariat {

ViewState::ViewState(const Document& document)
    : document_(document), camera_(lookingFrom(Camera(), Vec3(1, 0.7, 1.3))) {}

View ViewState::view() const {
    return {withDepthRange(camera_, index().extent()), size_};
}

QString ViewState::lengthText(double metres) const {
    return sceneFrame().unit ? formatLengthIn(unit(), metres, metres != 0 ? std::min(std::abs(metres) / 100, 0.01) : 1)
                             : formatLength(metres);
}

void ViewState::suitUnit() {
    const Box bounds = document_.index().bounds();
    const bool isPart = !bounds.empty() && bounds.diagonal() < 2 && bounds.magnitude() < 100;
    suitedUnit_ = &*std::ranges::find(units, isPart ? 0.001 : 1, &Unit::metres);
    Q_EMIT unitSuited();
}

void ViewState::setCamera(const Camera& camera) {
    if (camera.valid()) {
        camera_ = camera;
        framed_.reset();
        Q_EMIT viewChanged();
    }
}

void ViewState::setSize(const Vec2& size) {
    size_ = glm::max(size, 1.0);
    if (framed_) {
        camera_ = framing(camera_, *framed_, size_.x / size_.y);
    }
    Q_EMIT viewChanged();
}

void ViewState::trySection(const std::optional<Section>& section) {
    trialSection_ = section;
    Q_EMIT viewChanged();
}

void ViewState::setStandIn(std::shared_ptr<const SceneIndex> index) {
    if (const auto old = std::exchange(standIn_, std::move(index)); old != standIn_) {
        Q_EMIT standInChanged();
    }
}

void ViewState::follow(const Changes& changes) {
    if (changes.everything) {
        suitUnit();
    }
    if (changes.picture) {
        setStandIn({});
    }
    if (changes.section) {
        trySection({});
    }
}

void ViewState::frame(const NodeSet& nodes) {
    Box bounds = tightBounds(scene(), nodes & scene().shown());
    if (const Box points = markerBounds(scene(), nodes & scene().shown()); bounds.empty() && !points.empty()) {
        constexpr double surroundings = 2; // in metres
        bounds = {points.min - surroundings, points.max + surroundings};
    }
    if (section() && section()->bounds().meets(bounds)) {
        bounds = bounds.intersected(section()->bounds());
    }
    frameBox(bounds);
}

void ViewState::frameAll() {
    frame(scene().objectsAndMarkers() - outliers(scene(), scene().shown()));
}

void ViewState::frameBox(const Box& box) {
    if (const Camera camera = framing(camera_, box, size_.x / size_.y); camera.valid()) {
        setCamera(camera);
        framed_ = box;
    }
}

} // namespace lariat
