#pragma once

#include "core/scene/face_set.h"
#include "core/select/outline.h"

namespace lariat {

/// Which object the picture shows at each pixel, and perhaps which of its faces.
class IdImage {
public:
    /// Both lists are as `Picture::read` gives them. `glass` may be empty.
    IdImage(const glm::ivec2& size, double pixelRatio, std::vector<std::uint32_t> solid,
            std::vector<std::uint32_t> glass)
        : size_(size), pixelRatio_(pixelRatio), solid_(std::move(solid)), glass_(std::move(glass)),
          stride_(solid_.size() / size.x / size.y) {}

    /// The nearest surfaces at the centres of the logical pixels in `outline`.
    [[nodiscard]] NodeSet objectsIn(const Outline& outline) const;
    /// The same for faces. There are none unless the picture tells them apart.
    [[nodiscard]] FaceSet facesIn(const Outline& outline) const;
    /// All that is seen, through glass too.
    [[nodiscard]] NodeSet objectsSeen() const;

private:
    /// Calls `visit(object, pixel)`, where `pixel` has the id and any face.
    template <class Visit>
    void forEachSurfaceIn(const Outline& outline, const Visit& visit) const;

    glm::ivec2 size_;
    double pixelRatio_;
    std::vector<std::uint32_t> solid_;
    std::vector<std::uint32_t> glass_;
    std::size_t stride_; ///< numbers to a pixel
};

} // namespace lariat
