#include "core/mesh/reshape.h"

#include "core/base/buckets.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/union_find.h"
#include "core/mesh/vertices.h"

#include <map>
#include <utility>

namespace lariat {
namespace {

/// A place where a primitive can be joined to others: an edge between two points, or one point twice.
struct Joint {
    std::uint32_t high;
    std::uint32_t primitive;
};

UnionFind joinPrimitives(const MeshData& mesh, std::size_t primitiveCount) {
    const std::vector<std::uint32_t> points = pointsOfCorners(mesh);
    const auto spare = static_cast<std::uint32_t>(mesh.positions.size());
    std::vector<std::uint32_t> lows(mesh.indices.size());
    std::vector<Joint> joints(mesh.indices.size());
    std::vector<Joint> specks; // triangles that have shrunk to a point
    std::uint32_t primitive = 0;
    for (const Part& part : mesh.parts) {
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners(), ++primitive) {
            const bool triangle = part.kind == Primitive::Triangles;
            for (std::uint32_t corner = 0; corner < part.corners(); ++corner) {
                const std::uint32_t from = part.kind == Primitive::Points ? spare : points[first + corner];
                const std::uint32_t to = triangle ? points[first + (corner + 1) % 3] : from;
                lows[first + corner] = triangle && from == to ? spare + 1 : std::min(from, to);
                joints[first + corner] = {std::max(from, to), primitive};
            }
            if (triangle && points[first] == points[first + 1] && points[first] == points[first + 2]) {
                specks.push_back({points[first], primitive});
            }
        }
    }

    UnionFind unions(primitiveCount);
    std::vector<std::uint32_t> lastAt(spare + 1, ~0U); // the latest joint that ends at each point
    const Buckets byLow(lows, spare + 2);
    for (std::uint32_t low = 0; low <= spare; ++low) {
        for (const std::uint32_t joint : byLow[low]) {
            const std::uint32_t other = std::exchange(lastAt[joints[joint].high], joint);
            if (other != ~0U && lows[other] == low) {
                unions.join(joints[joint].primitive, joints[other].primitive);
            }
        }
    }
    for (const auto [point, speck] : specks) { // it goes with something at its point
        if (const std::uint32_t joint = byLow[point].empty() ? lastAt[point] : byLow[point].front(); joint != ~0U) {
            unions.join(speck, joints[joint].primitive);
        }
    }
    return unions;
}

/// `pieceOf` numbers the piece of each primitive that `firsts` lists.
std::vector<PaintedMesh> gatherPieces(const MeshData& mesh, std::span<const std::uint32_t> materials,
                                      std::span<const std::uint32_t> firsts, std::span<const std::uint32_t> pieceOf,
                                      std::uint32_t pieceCount) {
    limits::requireMeshes(pieceCount);
    const Buckets members(pieceOf, pieceCount);
    std::vector<PaintedMesh> pieces(pieceCount);
    parallelEach(pieceCount, [&](std::size_t piece) {
        for (auto rest = members[piece]; !rest.empty();) {
            const std::size_t number = mesh.partAt(firsts[rest.front()]);
            const Part& part = mesh.parts[number];
            std::vector<std::uint32_t> indices;
            for (; !rest.empty() && firsts[rest.front()] < part.end(); rest = rest.subspan(1)) {
                std::copy_n(mesh.indices.begin() + firsts[rest.front()], part.corners(), std::back_inserter(indices));
            }
            pieces[piece].add(extractPrimitives(mesh, part.kind, indices), materials[number]);
        }
    });
    return pieces;
}

} // namespace

void PaintedMesh::add(MeshData piece, std::uint32_t material) {
    materials.resize(materials.size() + piece.parts.size(), material);
    append(data, std::move(piece));
}

std::vector<PaintedMesh> loosePieces(const MeshData& mesh, std::span<const std::uint32_t> materials) {
    const std::vector<std::uint32_t> firsts = mesh.primitives();
    UnionFind unions = joinPrimitives(mesh, firsts.size());
    std::vector<std::uint32_t> pieceOf(firsts.size());
    std::uint32_t pieceCount = 0;
    for (std::uint32_t primitive = 0; primitive < firsts.size(); ++primitive) {
        const std::uint32_t root = unions.find(primitive);
        pieceOf[primitive] = root == primitive ? pieceCount++ : pieceOf[root];
    }

    return gatherPieces(mesh, materials, firsts, pieceOf, pieceCount);
}

std::vector<PaintedMesh> piecesByBody(const MeshData& mesh, std::span<const std::uint32_t> materials,
                                      std::span<const MeshBody> bodies) {
    std::vector<std::size_t> ends;
    for (const MeshBody& body : bodies) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + body.vertices);
    }
    if (ends.empty() || ends.back() != mesh.positions.size()) {
        return {};
    }
    const auto bodyAt = [&](std::uint32_t corner) {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(ends, mesh.indices[corner]) - ends.begin());
    };
    for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (bodyAt(corner) != bodyAt(mesh.primitiveAt(corner))) {
            return {};
        }
    }
    const std::vector<std::uint32_t> firsts = mesh.primitives();
    std::vector<std::uint32_t> pieceOf(firsts.size());
    std::ranges::transform(firsts, pieceOf.begin(), bodyAt);
    std::vector<PaintedMesh> pieces =
        gatherPieces(mesh, materials, firsts, pieceOf, static_cast<std::uint32_t>(bodies.size()));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].data.faceting = bodies[i].faceting;
    }
    return pieces;
}

MeshData vertexOfEachPiece(const MeshData& mesh) {
    const std::vector<std::uint32_t> points = pointsOfCorners(mesh);
    UnionFind pieces(mesh.positions.size());
    for (std::uint32_t corner = 0; corner < points.size(); ++corner) {
        pieces.join(points[corner], points[mesh.primitiveAt(corner)]);
    }
    std::vector<bool> sampled(mesh.positions.size());
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t corner = 0; corner < points.size(); ++corner) {
        if (const std::uint32_t piece = pieces.find(points[corner]); !sampled[piece]) {
            sampled[piece] = true;
            vertices.push_back(mesh.indices[corner]);
        }
    }
    return extractPrimitives(mesh, Primitive::Points, vertices);
}

std::vector<PaintedMesh> piecesByMaterial(const MeshData& mesh, std::span<const std::uint32_t> materials) {
    std::map<std::uint32_t, PaintedMesh> byMaterial;
    for (std::size_t number = 0; number < mesh.parts.size(); ++number) {
        const Part& part = mesh.parts[number];
        byMaterial[materials[number]].add(extractPrimitives(mesh, part.kind, mesh.indicesOf(part)), materials[number]);
    }
    std::vector<PaintedMesh> pieces;
    for (auto& [material, piece] : byMaterial) {
        joinParts(pieces.emplace_back(std::move(piece)));
    }
    return pieces;
}

void joinParts(PaintedMesh& mesh) {
    std::map<std::pair<std::uint32_t, Primitive>, std::vector<Part>> alike;
    for (std::size_t number = 0; number < mesh.data.parts.size(); ++number) {
        alike[{mesh.materials[number], mesh.data.parts[number].kind}].push_back(mesh.data.parts[number]);
    }
    const std::vector<std::uint32_t> indices = std::exchange(mesh.data.indices, {});
    mesh.data.indices.reserve(indices.size());
    mesh.data.parts.clear();
    mesh.materials.clear();
    for (const auto& [key, parts] : alike) {
        for (const Part& part : parts) {
            mesh.data.indices.insert(mesh.data.indices.end(), indices.begin() + part.first,
                                     indices.begin() + part.end());
        }
        mesh.data.closePart(key.second);
        mesh.materials.push_back(key.first);
    }
}

PaintedMesh cleaned(const MeshData& mesh, std::span<const std::uint32_t> materials) {
    PaintedMesh result{mesh, {}};
    result.data.indices.clear();
    result.data.parts.clear();
    for (std::size_t number = 0; number < mesh.parts.size(); ++number) {
        const Part& part = mesh.parts[number];
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            if (part.kind != Primitive::Triangles || mesh.faceNormal(first) != Vec3(0.0)) {
                std::copy_n(mesh.indices.begin() + first, part.corners(), std::back_inserter(result.data.indices));
            }
        }
        if (result.data.closePart(part.kind)) {
            result.materials.push_back(materials[number]);
        }
    }
    joinParts(result);
    weld(result.data);
    return result;
}

} // namespace lariat
