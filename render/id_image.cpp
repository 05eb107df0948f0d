#include "render/id_image.h"

namespace lariat {

NodeSet IdImage::objectsIn(const Outline& outline) const {
    const auto device = [&](int pixel, int limit) {
        return std::min(static_cast<int>((pixel + 0.5) * pixelRatio_), limit - 1);
    };
    NodeSet objects;
    for (int y = static_cast<int>(outline.bounds().min.y); y < outline.bounds().max.y; ++y) {
        const std::size_t row = static_cast<std::size_t>(size_.y - 1 - device(y, size_.y)) * size_.x;
        for (const Outline::Span& span : outline.spans(y)) {
            for (int x = span.begin; x < span.end; ++x) {
                const std::size_t place = row + device(x, size_.x);
                if (const std::uint32_t id = !glass_.empty() && glass_[place] != 0 ? glass_[place] : solid_[place];
                    id != 0) {
                    objects.insert(id - 1);
                }
            }
        }
    }
    return objects;
}

NodeSet IdImage::objectsSeen() const {
    NodeSet objects;
    for (const auto* layer : {&solid_, &glass_}) {
        for (const std::uint32_t id : *layer) {
            if (id != 0) {
                objects.insert(id - 1);
            }
        }
    }
    return objects;
}

} // namespace lariat
