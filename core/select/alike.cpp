#include "core/select/alike.h"

#include "core/base/parallel.h"
#include "core/mesh/copies.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// Equal for objects that are one geometry turned in different ways, so that their shape is measured once.
auto poseKey(const Scene& scene, NodeId id) {
    const Affine& world = scene.world(id);
    const Mat3 m = glm::transpose(world.linear) * world.linear;
    int exponent = 0;
    std::frexp(1.5 * (m[0][0] + m[1][1] + m[2][2]) + 1e-300, &exponent);
    const auto step = [&](double value) { return std::llround(std::ldexp(value, 19 - exponent)); };
    return std::tuple(
        &scene.geometry(id), world.mirrors(), exponent,
        std::array{step(m[0][0]), step(m[1][1]), step(m[2][2]), step(m[0][1]), step(m[0][2]), step(m[1][2])});
}

} // namespace

NodeSet copiesAmong(const NodeSet& among, const Scene& scene, const NodeSet& examples, std::optional<double> tolerance,
                    Progress& progress) {
    const NodeSet sought = examples & scene.objects();
    IdSet primitiveCounts;
    for (const NodeId id : sought) {
        primitiveCounts.insert(static_cast<std::uint32_t>(scene.geometry(id).primitiveCount()));
    }
    std::map<decltype(poseKey(scene, 0)), std::size_t> numbers;
    std::vector<std::vector<NodeId>> users;
    for (const NodeId id : (scene.objects() & among) | sought) {
        if (primitiveCounts.contains(static_cast<std::uint32_t>(scene.geometry(id).primitiveCount()))) {
            const std::size_t number = numbers.try_emplace(poseKey(scene, id), users.size()).first->second;
            users.resize(numbers.size());
            users[number].push_back(id);
        }
    }

    std::vector<Shape> shapes(users.size());
    parallelEach(users.size(), [&](std::size_t i) {
        const NodeId id = users[i].front();
        shapes[i] = Shape(scene.geometry(id), scene.world(id).linear);
        shapes[i].setTolerance(tolerance, coordinateMagnitude(scene, id));
    });
    std::vector<Shape> exampleShapes;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (std::ranges::any_of(users[i], [&](NodeId id) { return sought.contains(id); })) {
            exampleShapes.push_back(shapes[i]);
        }
    }
    NodeSet result = sought;
    for (const std::size_t copy : copiesOf(exampleShapes, shapes, progress)) {
        result.insert(users[copy]);
    }
    return result & among;
}

} // namespace lariat
