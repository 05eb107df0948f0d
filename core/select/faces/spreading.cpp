#include "core/select/faces/spreading.h"

#include "core/base/buckets.h"
#include "core/base/parallel.h"
#include "core/mesh/vertices.h"

#include <unordered_map>

namespace lariat {
namespace {

/// For each index of a mesh, a number that it shares with the corners at the same position.
using CornerSpots = std::vector<std::uint32_t>;

CornerSpots spotsOfCorners(const MeshData& mesh) {
    const std::vector<std::uint32_t> ofVertex = numberByPosition(mesh.positions);
    CornerSpots spots(mesh.indices.size());
    std::ranges::transform(mesh.indices, spots.begin(), [&](std::uint32_t vertex) { return ofVertex[vertex]; });
    return spots;
}

/// Gives each object the faces `change(prepared, entry)`, where `prepare(mesh)` is called once for each geometry.
template <class Prepare, class Change>
FaceSet changedByGeometry(const Scene& scene, const FaceSet& faces, Progress& progress, const Prepare& prepare,
                          const Change& change) {
    std::vector<FaceSet::Entry> entries(faces.entries().begin(), faces.entries().end());
    std::unordered_map<const Geometry*, std::uint32_t> numbers;
    std::vector<std::uint32_t> geometryOf;
    geometryOf.reserve(entries.size());
    for (const FaceSet::Entry& entry : entries) {
        geometryOf.push_back(numbers.try_emplace(&scene.geometry(entry.object), numbers.size()).first->second);
    }
    const Buckets byGeometry(geometryOf, numbers.size());
    parallelEach(numbers.size(), [&](std::size_t number) {
        const auto prepared = prepare(scene.geometry(entries[byGeometry[number].front()].object).data());
        for (const std::uint32_t place : byGeometry[number]) {
            progress.report(number, numbers.size());
            FaceSet::Entry& entry = entries[place];
            if (entry.faces.size() < scene.geometry(entry.object).triangleCount()) {
                entry.faces = MeshFaces(change(prepared, entry));
            }
        }
    });
    return FaceSet(std::move(entries));
}

/// The faces that share a corner with one that is among `faces`, or with `among` false, that is not.
IdSet facesTouching(const MeshData& mesh, const CornerSpots& spots, const IdSet& faces, bool among) {
    IdSet marked = IdSet::withRoom(mesh.positions.size());
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        if (faces.contains(faceAt(first)) == among) {
            marked.insert(std::span(spots).subspan(first, 3));
        }
    });
    IdSet touching = IdSet::withRoom(faceLimit(mesh));
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        if (marked.contains(spots[first]) || marked.contains(spots[first + 1]) || marked.contains(spots[first + 2])) {
            touching.insert(faceAt(first));
        }
    });
    return touching;
}

/// Which triangles of a mesh share an edge.
class FaceNeighbours {
public:
    explicit FaceNeighbours(const MeshData& mesh)
        : mesh_(mesh), spots_(spotsOfCorners(mesh)), cornersAt_(spots_, mesh.positions.size()) {}

    /// Calls `visit(first, woundAlike)` for the triangles at each edge of the one that starts at `own`.
    template <class Visit>
    void forEachBeside(std::uint32_t own, const Visit& visit) const {
        for (std::uint32_t side = 0; side < 3; ++side) {
            const std::uint32_t from = spots_[own + side];
            const std::uint32_t to = spots_[own + (side + 1) % 3];
            if (from == to) {
                continue;
            }
            // The hub of a fan has thousands of corners, so the search starts at the other end.
            const bool atStart = cornersAt_[from].size() <= cornersAt_[to].size();
            for (const std::uint32_t corner : cornersAt_[atStart ? from : to]) {
                const Part& part = mesh_.parts[mesh_.partAt(corner)];
                const std::uint32_t turn = (corner - part.first) % 3;
                const std::uint32_t first = corner - turn;
                if (part.kind != Primitive::Triangles || first == own) {
                    continue;
                }
                const std::uint32_t otherEnd = atStart ? to : from;
                if (spots_[first + (turn + 1) % 3] == otherEnd) {
                    visit(first, !atStart);
                } else if (spots_[first + (turn + 2) % 3] == otherEnd) {
                    visit(first, atStart);
                }
            }
        }
    }

private:
    const MeshData& mesh_;
    CornerSpots spots_;
    Buckets cornersAt_;
};

/// A triangle's unit normal in the world, or zero if it is too thin for its floats to tell.
Vec3 trustedNormal(const MeshData& mesh, std::uint32_t first, const Mat3& normalMatrix) {
    const Vec3 a = mesh.corner(first);
    const double rounding = 4 * std::numeric_limits<float>::epsilon() * maxComponent(magnitudes(a));
    const double longest = std::max(glm::distance(a, mesh.corner(first + 1)), glm::distance(a, mesh.corner(first + 2)));
    const Vec3 normal = mesh.faceNormal(first);
    return glm::length(normal) > longest * rounding ? unitOr(normalMatrix * normal, Vec3(0.0)) : Vec3(0.0);
}

} // namespace

FaceSet grownFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return changedByGeometry(
        scene, faces, progress, spotsOfCorners, [&](const CornerSpots& spots, const FaceSet::Entry& entry) {
            return facesTouching(scene.geometry(entry.object).data(), spots, entry.faces.ids(), true);
        });
}

FaceSet shrunkFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return changedByGeometry(scene, faces, progress, spotsOfCorners,
                             [&](const CornerSpots& spots, const FaceSet::Entry& entry) {
                                 return entry.faces.ids() - facesTouching(scene.geometry(entry.object).data(), spots,
                                                                          entry.faces.ids(), false);
                             });
}

FaceSet floodedFaces(const Scene& scene, const FaceSet& faces, Flood flood, double degrees, Progress& progress) {
    struct Front {
        std::uint32_t first;
        glm::vec3 normal; ///< what its neighbours are held against, on the side that its own winding gives
    };
    const double leastCosine = std::cos(glm::radians(degrees)) - 1e-6;
    const auto spread = [&](const FaceNeighbours& neighbours, const FaceSet::Entry& entry) {
        const MeshData& mesh = scene.geometry(entry.object).data();
        const Mat3 normalMatrix = scene.world(entry.object).normalMatrix();
        IdSet reached = entry.faces.ids();
        std::vector<Front> fronts;
        std::size_t steps = 0;
        for (const FaceId seed : entry.faces.ids()) {
            fronts.push_back({firstIndexOf(mesh, seed), trustedNormal(mesh, firstIndexOf(mesh, seed), normalMatrix)});
            while (!fronts.empty()) {
                if (++steps % 65536 == 0) {
                    progress.report(steps, faceLimit(mesh));
                }
                const Front from = fronts.back();
                fronts.pop_back();
                neighbours.forEachBeside(from.first, [&](std::uint32_t first, bool woundAlike) {
                    if (reached.contains(faceAt(first))) {
                        return;
                    }
                    const Vec3 held = woundAlike ? from.normal : -from.normal;
                    const Vec3 own = trustedNormal(mesh, first, normalMatrix);
                    const bool thin = own == Vec3(0.0);
                    if (thin || glm::dot(held, own) >= leastCosine) {
                        reached.insert(faceAt(first));
                        fronts.push_back({first, thin || flood == Flood::OverPlane ? held : own});
                    }
                });
            }
        }
        return reached;
    };
    return changedByGeometry(scene, faces, progress, [](const MeshData& mesh) { return FaceNeighbours(mesh); }, spread);
}

} // namespace lariat
