#include "core/math/section.h"

#include "core/math/decompose.h"

namespace lariat {

Affine Section::place() const {
    return turned() ? Affine::about(box.centre(), rotationFromEuler(turn)) : Affine();
}

std::array<Plane, 6> Section::sides() const {
    std::array<Plane, 6> planes = planesOf(box);
    if (turned()) {
        const Affine back = Affine::about(box.centre(), glm::transpose(rotationFromEuler(turn)));
        std::ranges::transform(planes, planes.begin(), [&](const Plane& side) { return side.before(back); });
    }
    return planes;
}

double Section::distanceTo(const Vec3& point) const {
    const Vec3 own = turned() ? box.centre() + (point - box.centre()) * rotationFromEuler(turn) : point;
    return glm::distance(glm::clamp(own, box.min, box.max), own);
}

bool Section::holds(const Sphere& sphere) const {
    return std::ranges::all_of(sides(), [&](const Plane& side) { return side(sphere.centre) >= sphere.radius; });
}

Section Section::withBox(const Box& other) const {
    const Vec3 shift = place() * other.centre() - other.centre();
    return {{other.min + shift, other.max + shift}, turn};
}

} // namespace lariat
