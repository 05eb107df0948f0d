#include "core/math/convex_polygon.h"

namespace lariat {

bool ConvexPolygon::clip(const Plane& half) {
    std::array<double, capacity> heights;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
        heights[i] = half(corners_[i]);
        kept += heights[i] >= 0 ? 1 : 0;
    }
    if (kept == 0 || kept == size_) {
        size_ = kept;
        return kept > 0;
    }

    std::array<Vec3, capacity> before;
    const std::size_t count = size_;
    std::copy_n(corners_.begin(), count, before.begin());
    size_ = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = i + 1 == count ? 0 : i + 1;
        const bool retracesLine = count == 2 && i == 1;
        if (heights[i] >= 0) {
            add(before[i]);
        }
        if ((heights[i] >= 0) != (heights[next] >= 0) && !retracesLine) {
            add(before[i] + (before[next] - before[i]) * (heights[i] / (heights[i] - heights[next])));
        }
    }
    return true;
}

ConvexPolygon faceOf(const Box& box, int side) {
    const int axis = side / 2;
    const int base = side % 2 << axis;
    const int u = 1 << (axis + 1) % 3;
    const int v = 1 << (axis + 2) % 3;
    return {box.corner(base), box.corner(base | u), box.corner(base | u | v), box.corner(base | v)};
}

} // namespace lariat
