#pragma once

#include "core/scene/scene_data.h"
#include "core/select/outline.h"

namespace lariat {

/// Which object the picture shows at each pixel.
class IdImage {
public:
    /// Both lists are rows of id + 1, bottom first. `glass` may be empty.
    IdImage(const glm::ivec2& size, double pixelRatio, std::vector<std::uint32_t> solid,
            std::vector<std::uint32_t> glass)
        : size_(size), pixelRatio_(pixelRatio), solid_(std::move(solid)), glass_(std::move(glass)) {}

    /// The nearest surfaces at the centres of the logical pixels in `outline`.
    [[nodiscard]] NodeSet objectsIn(const Outline& outline) const;
    /// All that is seen, through glass too.
    [[nodiscard]] NodeSet objectsSeen() const;

private:
    glm::ivec2 size_;
    double pixelRatio_;
    std::vector<std::uint32_t> solid_;
    std::vector<std::uint32_t> glass_;
};

} // namespace lariat
