#include "core/select/matter.h"

#include "core/geometry/bvh_cast.h"
#include "core/mesh/solid.h"

#include <map>
#include <numbers>

namespace lariat {
namespace {

struct KeptMatter {
    std::once_flag once;
    Matter matter;
};

class MatterStore {
public:
    std::shared_ptr<KeptMatter> placeFor(const GeometryPtr& geometry) {
        const std::scoped_lock lock(lock_);
        if (const auto found = kept_.find(geometry); found != kept_.end()) {
            return found->second;
        }
        // A sweep is paid for by the triangles that have come since the last.
        trianglesSinceSweep_ += geometry->triangleCount();
        if (trianglesSinceSweep_ > 16 * kept_.size()) {
            std::erase_if(kept_, [](const auto& entry) { return entry.first.expired(); });
            trianglesSinceSweep_ = 0;
        }
        return kept_.emplace(geometry, std::make_shared<KeptMatter>()).first->second;
    }

private:
    std::mutex lock_;
    std::map<std::weak_ptr<const Geometry>, std::shared_ptr<KeptMatter>, std::owner_less<>> kept_;
    std::size_t trianglesSinceSweep_ = 0;
};

/// What a line through one triangle finds.
struct Sounding {
    int crossings = 1;
    int winding = 1;
    double chord = 0; ///< its length within the mesh, from that triangle on
};

/// `line` starts on the triangle at `own`, and leaves by its front.
Sounding sound(const Geometry& geometry, std::uint32_t own, const Ray& line) {
    const MeshData& mesh = geometry.data();
    Sounding found;
    bool matterAhead = false;
    double ahead = infinity;
    double behind = infinity;
    cast(geometry.tree(), line, [&](Bvh::Items items) {
        for (const std::uint32_t item : items) {
            if (item == own || geometry.kindOf(item) != Primitive::Triangles) {
                continue;
            }
            if (const auto hit = intersect(line, mesh.corner(item), mesh.corner(item + 1), mesh.corner(item + 2))) {
                ++found.crossings;
                found.winding += glm::dot(mesh.faceNormal(item), line.direction) > 0 ? 1 : -1;
                matterAhead = matterAhead != (hit->t > 0);
                double& nearest = hit->t > 0 ? ahead : behind;
                nearest = std::min(nearest, std::abs(hit->t));
            }
        }
    });
    found.chord = found.crossings % 2 != 0 ? 0 : (matterAhead ? ahead : behind);
    return found;
}

/// The lines are spread evenly over the surface and over all that meet it, so that the volume is a quarter of the area
/// times their mean chord.
Matter crackedMatter(const Geometry& geometry) {
    constexpr int lines = 1000;
    constexpr int mostLeaks = 4;
    const MeshData& mesh = geometry.data();
    const double area = areaOf(mesh);
    const double reach = 2 * geometry.bounds().diagonal();
    Matter matter{std::vector<std::int8_t>(mesh.indices.size())};
    int sent = 0;
    int leaks = 0;
    int unbalanced = 0;
    double passed = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        matter.signs[first] = 1;
        const Vec3 normal = mesh.faceNormal(first);
        passed += glm::length(normal) / 2;
        for (; leaks <= mostLeaks && (sent + 0.5) * area < passed * lines; ++sent) {
            const glm::dvec4 draw = glm::fract(glm::sqrt(glm::dvec4(2, 3, 5, 7)) * (sent + 1.0));
            const Vec3 side = glm::mix(mesh.corner(first + 1), mesh.corner(first + 2), draw.x);
            const Vec3 across = perpendicularTo(normal);
            const Vec3 out = glm::normalize(normal);
            const double angle = 2 * std::numbers::pi * draw.z;
            const Vec3 aside = across * std::cos(angle) + glm::cross(out, across) * std::sin(angle);
            const Sounding found = sound(geometry, first,
                                         {glm::mix(mesh.corner(first), side, std::sqrt(draw.y)),
                                          aside * std::sqrt(draw.w) + out * std::sqrt(1 - draw.w), -reach, reach});
            leaks += found.crossings % 2;
            unbalanced += found.winding != 0 ? 1 : 0;
            matter.volume += found.chord * area / (4 * lines);
        }
    });
    matter.wound = unbalanced <= mostLeaks;
    const bool isSheet = matter.volume <= 1e-7 * area * reach; // with a front and a back, which close around nothing
    return leaks > mostLeaks || isSheet ? Matter() : matter;
}

Matter findMatter(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    Matter matter{outwardSigns(mesh)};
    if (!matter.exists()) {
        return crackedMatter(geometry);
    }
    const Vec3 centre = geometry.bounds().centre();
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        matter.volume += matter.signs[first] * glm::dot(mesh.corner(first) - centre, mesh.faceNormal(first)) / 6;
    });
    return matter;
}

} // namespace

std::shared_ptr<const Matter> matterOf(const GeometryPtr& geometry) {
    static MatterStore store;
    const std::shared_ptr<KeptMatter> kept = store.placeFor(geometry);
    std::call_once(kept->once, [&] { kept->matter = findMatter(*geometry); });
    return {kept, &kept->matter};
}

} // namespace lariat
