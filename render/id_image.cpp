#include "render/id_image.h"

#include "core/select/faces/face_gatherer.h"

namespace lariat {

template <class Visit>
void IdImage::forEachSurfaceIn(const Outline& outline, const Visit& visit) const {
    const auto device = [&](int pixel, int limit) {
        return std::min(static_cast<int>((pixel + 0.5) * pixelRatio_), limit - 1);
    };
    for (int y = static_cast<int>(outline.bounds().min.y); y < outline.bounds().max.y; ++y) {
        const std::size_t row = static_cast<std::size_t>(size_.y - 1 - device(y, size_.y)) * size_.x;
        for (const Outline::Span& span : outline.spans(y)) {
            for (int x = span.begin; x < span.end; ++x) {
                const std::size_t place = (row + device(x, size_.x)) * stride_;
                const auto& layer = !glass_.empty() && glass_[place] != 0 ? glass_ : solid_;
                if (layer[place] != 0) {
                    visit(layer[place] - 1, std::span(layer).subspan(place, stride_));
                }
            }
        }
    }
}

NodeSet IdImage::objectsIn(const Outline& outline) const {
    NodeSet objects;
    forEachSurfaceIn(outline, [&](NodeId id, std::span<const std::uint32_t>) { objects.insert(id); });
    return objects;
}

FaceSet IdImage::facesIn(const Outline& outline) const {
    constexpr std::uint32_t nearFaceBit = 1U << 31; // as in face_set.glsl
    FaceGatherer faces;
    forEachSurfaceIn(outline, [&](NodeId id, std::span<const std::uint32_t> pixel) {
        if (pixel.size() > 1 && pixel[1] != none) {
            faces.add(id, pixel[1] & ~nearFaceBit);
        }
    });
    return std::move(faces).finish();
}

NodeSet IdImage::objectsSeen() const {
    NodeSet objects;
    for (const auto* layer : {&solid_, &glass_}) {
        for (std::size_t place = 0; place < layer->size(); place += stride_) {
            if (const std::uint32_t id = (*layer)[place]; id != 0) {
                objects.insert(id - 1);
            }
        }
    }
    return objects;
}

} // namespace lariat
