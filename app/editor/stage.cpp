#include "app/editor/stage.h"

#include "core/geometry/navigation.h"
#include "core/scene/measure.h"

namespace lariat {

Stage::Stage(const Document& document) : document_(document), camera_(lookingFrom(Camera(), Vec3(1, 0.7, 1.3))) {}

View Stage::view() const {
    return {withDepthRange(camera_, document_.index().bounds()), size_};
}

void Stage::setCamera(const Camera& camera) {
    if (camera.valid()) {
        camera_ = camera;
        framed_.reset();
        Q_EMIT viewChanged();
    }
}

void Stage::setSize(const Vec2& size) {
    size_ = glm::max(size, 1.0);
    if (framed_) {
        camera_ = framing(camera_, *framed_, size_.x / size_.y);
    }
    Q_EMIT viewChanged();
}

void Stage::setSection(const std::optional<Box>& section) {
    section_ = section;
    Q_EMIT viewChanged();
}

void Stage::setMeasurements(std::vector<Measurement> measurements) {
    measurements_ = std::move(measurements);
    Q_EMIT measurementsChanged();
}

void Stage::frame(const NodeSet& nodes) {
    Box bounds = tightBounds(document_.scene(), nodes & document_.scene().shown());
    if (section_ && section_->meets(bounds)) {
        bounds = bounds.intersected(*section_);
    }
    frameBox(bounds);
}

void Stage::frameBox(const Box& box) {
    if (const Camera camera = framing(camera_, box, size_.x / size_.y); camera.valid()) {
        setCamera(camera);
        framed_ = box;
    }
}

} // namespace lariat
