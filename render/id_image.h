#pragma once

#include "core/select/faces/pick_faces.h"

namespace lariat {

/// Which object the picture shows at each pixel, and perhaps which of its faces.
class IdImage {
public:
    /// Both lists are as `GBuffer::read` gives them. `glass` may be empty.
    IdImage(const glm::ivec2& size, std::vector<std::uint32_t> solid, std::vector<std::uint32_t> glass)
        : size_(size), solid_(std::move(solid)), glass_(std::move(glass)), stride_(solid_.size() / size.x / size.y) {}

    /// The opaque face at a pixel of the device, from the top left. The picture must tell faces apart.
    [[nodiscard]] FaceHit faceAt(const glm::ivec2& pixel) const;
    /// All that is seen, through glass too.
    [[nodiscard]] NodeSet objectsSeen() const;

private:
    glm::ivec2 size_;
    std::vector<std::uint32_t> solid_;
    std::vector<std::uint32_t> glass_;
    std::size_t stride_; ///< numbers to a pixel
};

} // namespace lariat
