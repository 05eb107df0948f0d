#include "core/select/faces/spreading.h"

#include "core/base/parallel.h"
#include "core/mesh/adjacency.h"

namespace lariat {
namespace {

/// Gives each object that does not have all of its faces those of `change(entry)`.
template <class Change>
FaceSet changedFaces(const Scene& scene, const FaceSet& faces, Progress& progress, const Change& change) {
    std::vector<FaceSet::Entry> entries(faces.entries().begin(), faces.entries().end());
    parallelEach(entries.size(), [&](std::size_t number) {
        progress.report(number, entries.size());
        if (FaceSet::Entry& entry = entries[number];
            entry.faces.size() < scene.geometry(entry.object).triangleCount()) {
            entry.faces = MeshFaces(change(entry));
        }
    });
    return FaceSet(std::move(entries));
}

/// The faces that share a corner with one that is among `faces`, or with `among` false, that is not.
IdSet facesTouching(const Geometry& geometry, const IdSet& faces, bool among) {
    const MeshData& mesh = geometry.data();
    const std::vector<std::uint32_t> points = pointsOfCorners(mesh); // half the work of its adjacency
    IdSet marked = IdSet::withRoom(mesh.positions.size());
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        if (faces.contains(faceAt(first)) == among) {
            marked.insert(std::span(points).subspan(first, 3));
        }
    });
    IdSet touching = IdSet::withRoom(faceLimit(mesh));
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        if (std::ranges::any_of(std::span(points).subspan(first, 3),
                                [&](std::uint32_t point) { return marked.contains(point); })) {
            touching.insert(faceAt(first));
        }
    });
    return touching;
}

/// A triangle's unit normal in the world, or zero if it is too thin for its floats to tell.
Vec3 trustedNormal(const MeshData& mesh, std::uint32_t first, const Mat3& normalMatrix) {
    const Vec3 a = mesh.corner(first);
    const double rounding = 4 * roundingAt(maxComponent(magnitudes(a)));
    const double longest = std::max(glm::distance(a, mesh.corner(first + 1)), glm::distance(a, mesh.corner(first + 2)));
    const Vec3 normal = mesh.faceNormal(first);
    return glm::length(normal) > longest * rounding ? unitOr(normalMatrix * normal, Vec3(0.0)) : Vec3(0.0);
}

} // namespace

FaceSet grownFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return changedFaces(scene, faces, progress, [&](const FaceSet::Entry& entry) {
        return facesTouching(scene.geometry(entry.object), entry.faces.ids(), true);
    });
}

FaceSet shrunkFaces(const Scene& scene, const FaceSet& faces, Progress& progress) {
    return changedFaces(scene, faces, progress, [&](const FaceSet::Entry& entry) {
        return entry.faces.ids() - facesTouching(scene.geometry(entry.object), entry.faces.ids(), false);
    });
}

FaceSet floodedFaces(const Scene& scene, const FaceSet& faces, Flood flood, double degrees, Progress& progress) {
    struct Front {
        std::uint32_t first;
        glm::vec3 normal; ///< what its neighbours are held against, on the side that its own winding gives
    };
    const double leastCosine = std::cos(glm::radians(degrees)) - 1e-6;
    return changedFaces(scene, faces, progress, [&](const FaceSet::Entry& entry) {
        const Adjacency& adjacency = scene.geometry(entry.object).adjacency();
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
                adjacency.forEachNeighbour(from.first, [&](std::uint32_t first, bool woundAlike) {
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
    });
}

} // namespace lariat
