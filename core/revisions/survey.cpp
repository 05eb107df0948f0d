#include "core/revisions/survey.h"

#include "core/base/parallel.h"

#include <numbers>
#include <numeric>

namespace lariat {
namespace {

double toleranceFor(const Geometry& geometry, const Affine& toWorld, const Vec3& centre, double spread) {
    constexpr double usual = 1e-4;
    constexpr double shareOfSize = 0.01;
    // Far places mostly come as doubles, and there a move of a millimetre must still count.
    constexpr double mostForPlace = 8e-4;
    const double ofVertices = std::numbers::sqrt3 * geometry.rounding() * toWorld.largestScale();
    const double ofPlace = std::min(std::numbers::sqrt3 * roundingAt(glm::length(centre) + spread), mostForPlace);
    return std::max({std::min(usual, shareOfSize * spread), ofVertices, ofPlace});
}

using Digests = std::unordered_set<Digest>;

/// One side while it is being marked.
struct Marking {
    explicit Marking(const Revision& side) : revision(side), nodes(side.nodes()), marks(side.scene.idLimit()) {
        const std::vector<Fingerprint> own =
            side.fingerprints.empty() ? fingerprintsOf(side.scene.data(), nodes, false) : std::vector<Fingerprint>();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Fingerprint& print = own.empty() ? side.fingerprints[nodes[i]] : own[i];
            marks[nodes[i]] = {.guid = print.guid, .name = print.name, .properties = print.properties};
        }
        tops.insert(side.tops);
        for (const NodeId top : side.tops) {
            topNames.insert(marks[top].name);
        }
    }

    void findInnerNames(const Marking& other) {
        for (const NodeId id : nodes) {
            const Digest name = marks[id].name;
            if ((topNames.contains(name) || other.topNames.contains(name)) && !tops.contains(id)) {
                innerNames.insert(name);
            }
        }
    }

    void makePaths(const Marking& other) {
        for (const NodeId id : nodes) {
            Marks& own = marks[id];
            // What has no name of its own takes its model's, and so the file's.
            if (topNames.contains(own.name) && !other.topNames.contains(own.name) &&
                !other.innerNames.contains(own.name)) {
                own.name = 0;
            }
            // A file with several nodes at its top gets a group around them, where one with a single node gets none.
            const bool wrappedInOther =
                tops.contains(id) && other.innerNames.contains(own.name) && !innerNames.contains(own.name);
            if (!tops.contains(id)) {
                own.path = joined(marks[revision.scene.parent(id)].path, own.name);
            } else if (wrappedInOther || revision.scene.isObject(id)) {
                own.path = joined(0, own.name);
            }
        }
    }

    [[nodiscard]] bool sharesAGuidWith(const Marking& other) const {
        std::vector<Digest> guids;
        for (const NodeId id : nodes) {
            if (marks[id].guid != 0 && revision.scene.isObject(id)) {
                guids.push_back(marks[id].guid);
            }
        }
        std::ranges::sort(guids);
        return std::ranges::any_of(other.marks,
                                   [&](const Marks& theirs) { return std::ranges::binary_search(guids, theirs.guid); });
    }

    [[nodiscard]] MarkedNodes finish(bool withGuids) && {
        MarkedNodes marked;
        for (const NodeId id : nodes) {
            (revision.scene.isObject(id) ? marked.objects : marked.groups).push_back(id);
            marks[id].guid = withGuids ? marks[id].guid : 0;
        }
        marked.marks = std::move(marks);
        return marked;
    }

    const Revision& revision;
    std::vector<NodeId> nodes;
    std::vector<Marks> marks;
    NodeSet tops;
    Digests topNames;
    Digests innerNames; ///< those of either side's tops that a node below this side's has
};

} // namespace

CornerMoments::CornerMoments(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const Vec3 origin = geometry.bounds().centre();
    for (const std::uint32_t vertex : mesh.indices) {
        const Vec3 point = Vec3(mesh.positions[vertex]) - origin;
        mean += point;
        covariance += glm::outerProduct(point, point);
    }
    const auto count = static_cast<double>(mesh.indices.size());
    mean /= count;
    covariance = covariance / count - glm::outerProduct(mean, mean);
    mean += origin;
}

Figure::Figure(const Geometry& source, const CornerMoments& moments, const Affine& toWorld,
               std::optional<double> chosen)
    : geometry(&source), centre(toWorld * moments.mean) {
    const Mat3 directions(0.8, 0.48, 0.36, -0.36, 0.8, 0.48, 0.48, -0.36, 0.8); // each of length one
    const Mat3 covariance = toWorld.linear * moments.covariance * glm::transpose(toWorld.linear);
    for (int i = 0; i < 3; ++i) {
        reach[i] = std::sqrt(std::max(glm::dot(directions[i], covariance * directions[i]), 0.0));
    }
    spread = std::sqrt(std::max(covariance[0][0] + covariance[1][1] + covariance[2][2], 0.0));
    tolerance = chosen ? *chosen : toleranceFor(source, toWorld, centre, spread);
}

bool Figure::resembles(const Figure& other) const {
    return geometry->primitiveCount() == other.geometry->primitiveCount() &&
           std::abs(spread - other.spread) <= toleranceWith(other);
}

bool Figure::mayCoincideWith(const Figure& other) const {
    return resembles(other) && glm::distance(centre, other.centre) <= toleranceWith(other) &&
           maxComponent(magnitudes(reach - other.reach)) <= toleranceWith(other);
}

std::array<MarkedNodes, 2> markBoth(const Revision& before, const Revision& after) {
    Marking old(before);
    Marking next(after);
    old.findInnerNames(next);
    next.findInnerNames(old);
    old.makePaths(next);
    next.makePaths(old);
    const bool withGuids = old.sharesAGuidWith(next);
    return {std::move(old).finish(withGuids), std::move(next).finish(withGuids)};
}

std::vector<MaterialMarks> markMaterials(const Scene& scene) {
    const std::vector<Digest> looks = looksOf(scene.data());
    std::vector<MaterialMarks> marks(scene.data().meshes.size());
    std::vector<Digest> kinds;
    for (const MeshId id : scene.usedMeshes()) {
        const Mesh& mesh = scene.data().meshes[id];
        kinds.clear();
        for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
            marks[id].shares +=
                kinds.emplace_back(looks[mesh.materials[part]]) * mesh.geometry->data().parts[part].count;
        }
        std::ranges::sort(kinds);
        marks[id].kinds = std::accumulate(kinds.begin(), std::unique(kinds.begin(), kinds.end()), Digest{0});
    }
    return marks;
}

Survey::Survey(const Scene& source, MarkedNodes nodes, std::optional<double> chosenTolerance)
    : MarkedNodes(std::move(nodes)), scene(source), moments(source.data().meshes.size()),
      materials(markMaterials(source)), tolerance(chosenTolerance) {
    IdSet used;
    for (const NodeId id : objects) {
        used.insert(scene.meshId(id));
    }
    const std::vector<MeshId> meshes = used.toVector();
    parallelFor(meshes.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (const MeshId id : std::span(meshes).subspan(begin, end - begin)) {
            moments[id] = CornerMoments(*scene.data().meshes[id].geometry);
        }
    });
}

} // namespace lariat
