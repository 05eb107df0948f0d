#include "render/id_image.h"

namespace lariat {

FaceHit IdImage::faceAt(const glm::ivec2& pixel) const {
    constexpr std::uint32_t nearFaceBit = 1U << 31; // as in face_set.glsl
    const std::size_t place = (static_cast<std::size_t>(size_.y - 1 - pixel.y) * size_.x + pixel.x) * stride_;
    return {solid_.at(place) - 1, solid_.at(place + 1) & ~nearFaceBit};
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
