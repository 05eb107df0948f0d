#include "core/select/filters.h"

#include "core/base/parallel.h"
#include "core/mesh/copies.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <map>

namespace lariat {
namespace {

template <class Wanted>
NodeSet selectWhere(const Scene& scene, const Wanted& wanted) {
    NodeSet result = NodeSet::withRoom(scene.idLimit());
    for (const NodeId id : scene.objects() & scene.selectable()) {
        if (wanted(id)) {
            result.insert(id);
        }
    }
    return result;
}

template <class Score>
Scores scoreEach(const Scene& scene, const Score& score) {
    Scores scores(scene.idLimit());
    for (const NodeId id : scene.objects()) {
        scores[id] = score(id);
    }
    return scores;
}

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

NamePattern::NamePattern(const QString& text) : text_(text) {
    if (text.contains('*') || text.contains('?')) {
        const QString pattern = QRegularExpression::escape(text).replace("\\*", ".*").replace("\\?", ".");
        wildcard_.emplace(QRegularExpression::anchoredPattern(pattern),
                          QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    }
}

bool NamePattern::matches(std::string_view name) const {
    const QString text = QString::fromUtf8(QByteArrayView(name));
    return wildcard_ ? wildcard_->match(text).hasMatch() : text.contains(text_, Qt::CaseInsensitive);
}

NodeSet nodesNamed(const Scene& scene, const QString& pattern) {
    const bool withKey = pattern.contains('=');
    NodeSet result = NodeSet::withRoom(scene.idLimit());
    // Slices are whole words of the set, so that threads never write to the same one.
    parallelFor(scene.idLimit(), 8192, [&](std::size_t begin, std::size_t end) {
        const NamePattern wanted(pattern);
        const auto matches = [&](const Property& property) {
            return wanted.matches(withKey ? std::string(property.key).append("=").append(property.value)
                                          : property.value);
        };
        for (auto id = static_cast<NodeId>(begin); id < end; ++id) {
            if (scene.nodes().contains(id) &&
                (wanted.matches(scene.name(id)) || std::ranges::any_of(scene.properties(id), matches))) {
                result.insert(id);
            }
        }
    });
    return result;
}

NodeSet selectByName(const Scene& scene, const QString& pattern) {
    return objectsIn(scene, nodesNamed(scene, pattern)) & scene.selectable();
}

NodeSet selectByMaterial(const Scene& scene, const IdSet& materials) {
    return selectWhere(scene, [&](NodeId id) {
        return std::ranges::any_of(scene.mesh(id).materials,
                                   [&](MaterialId material) { return materials.contains(material); });
    });
}

IdSet materialsNamed(const Scene& scene, const QString& pattern) {
    const NamePattern wanted(pattern);
    IdSet materials;
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        if (!scene.material(id).removed && wanted.matches(scene.material(id).name)) {
            materials.insert(id);
        }
    }
    return materials;
}

NodeSet selectAlike(const Scene& scene, const NodeSet& examples, std::optional<double> tolerance, Progress& progress) {
    return copiesAmong(scene.selectable(), scene, examples, tolerance, progress);
}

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

Scores sizes(const Scene& scene) {
    return scoreEach(
        scene, [&](NodeId id) { return (scene.world(id) * unitCubeTo(scene.geometry(id).bounds())).largestScale(); });
}

Scores triangleCounts(const Scene& scene) {
    return scoreEach(scene, [&](NodeId id) { return static_cast<double>(scene.geometry(id).triangleCount()); });
}

NodeSet selectBelow(const Scene& scene, const Scores& scores, double limit) {
    return selectWhere(scene, [&](NodeId id) { return id < scores.size() && scores[id] < limit; });
}

NodeSet selectAbove(const Scene& scene, const Scores& scores, double limit) {
    return selectWhere(scene, [&](NodeId id) { return id < scores.size() && scores[id] > limit; });
}

} // namespace lariat
