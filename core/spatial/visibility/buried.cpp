#include "core/spatial/visibility/visibility.h"

#include "core/base/parallel.h"
#include "core/spatial/visibility/obstacles.h"
#include "core/spatial/visibility/twins.h"

namespace lariat {
namespace {

/// Looks over one object for a spot in plain sight. One that stands in the open takes a handful of rays.
class SpotSearch {
public:
    SpotSearch(const Scene& scene, NodeId object, Obstacles& obstacles)
        : scene_(scene), object_(object), mesh_(scene.geometry(object).data()), obstacles_(obstacles), random_(object) {
    }

    /// Each way finds what the others may miss: a small detail, a large face of few triangles, a tip that sticks out.
    bool succeeds() { return onAnyPrimitive() || byArea() || atTheTips(); }

private:
    static constexpr std::size_t leastSpots = 256;
    static constexpr std::size_t mostSpots = 4096;

    bool onAnyPrimitive() {
        const std::size_t spots = std::clamp(2 * scene_.geometry(object_).primitiveCount(), leastSpots, mostSpots);
        for (std::size_t i = 0; i < spots; ++i) {
            if (isOpenSomewhere(inWorld(static_cast<std::uint32_t>(random_.below(mesh_.indices.size()))))) {
                return true;
            }
        }
        return false;
    }

    bool byArea() {
        const std::vector<std::uint32_t> items = mesh_.primitives();
        double total = 0;
        for (const std::uint32_t item : items) {
            total += inWorld(item).area();
        }
        double passed = 0;
        std::size_t spots = 0;
        for (const std::uint32_t item : items) {
            const Triangle triangle = inWorld(item);
            passed += triangle.area();
            for (; static_cast<double>(spots) * total < passed * leastSpots; ++spots) {
                if (isOpenSomewhere(triangle)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Beside the corners that lie furthest towards the sides and the corners of the mesh's box.
    bool atTheTips() {
        constexpr int raysPerTip = 8;
        constexpr std::array<Vec3, 7> axes{
            {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}};
        for (const Vec3& axis : axes) {
            const auto [low, high] = std::ranges::minmax_element(
                mesh_.indices, {}, [&](std::uint32_t vertex) { return glm::dot(axis, Vec3(mesh_.positions[vertex])); });
            for (const auto& tip : {low, high}) {
                const auto index = static_cast<std::uint32_t>(tip - mesh_.indices.begin());
                const Triangle triangle = inWorld(index);
                const Vec3 spot = glm::mix(scene_.world(object_) * mesh_.corner(index), triangle.centroid(), 1e-3);
                for (int ray = 0; ray < raysPerTip; ++ray) {
                    if (isOpen(spot, triangle.normal())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /// The primitive that `index` belongs to.
    [[nodiscard]] Triangle inWorld(std::uint32_t index) const {
        return scene_.world(object_) * mesh_.asTriangle(mesh_.primitiveAt(index));
    }

    bool isOpenSomewhere(const Triangle& triangle) { return isOpen(random_.pointOn(triangle), triangle.normal()); }

    /// Sends one ray from each side. Only if it gets out is it worth measuring how much of the sky that side sees.
    bool isOpen(const Vec3& spot, const Vec3& normal) {
        const auto opensTo = [&](const Vec3& side) { return getsOut(spot, side) && seesEnoughSky(spot, side); };
        return opensTo(normal) || opensTo(-normal);
    }

    bool seesEnoughSky(const Vec3& spot, const Vec3& side) {
        constexpr int enough = 4;
        constexpr int rays = 100 * enough;
        int out = 0;
        for (int ray = 0; ray < rays && out < enough; ++ray) {
            out += getsOut(spot, side) ? 1 : 0;
        }
        return out == enough;
    }

    bool getsOut(const Vec3& spot, const Vec3& side) { return !obstacles_.block({spot, random_.directionAbove(side)}); }

    const Scene& scene_;
    NodeId object_;
    const MeshData& mesh_;
    Obstacles& obstacles_;
    Random random_;
};

} // namespace

NodeSet buriedAmong(const NodeSet& nodes, const SceneIndex& index, Progress& progress) {
    const Scene& scene = index.scene();
    const std::vector<NodeId> objects = inTwinOrder(scene, nodes & scene.shown());
    const auto repeats = [&](std::size_t i) { return i > 0 && areTwins(scene, objects[i - 1], objects[i]); };

    const NodeSet inTheWay = withoutTwins(scene, scene.shown());
    std::vector<std::uint8_t> open(objects.size());
    parallelFor(objects.size(), 4, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, objects.size());
        Obstacles obstacles(index, inTheWay, Obstacles::Backs::Hide);
        for (std::size_t i = begin; i < end; ++i) {
            open[i] = !repeats(i) && SpotSearch(scene, objects[i], obstacles).succeeds();
        }
    });
    NodeSet buried;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        open[i] = open[repeats(i) ? i - 1 : i];
        if (!open[i]) {
            buried.insert(objects[i]);
        }
    }
    return buried;
}

} // namespace lariat
