#include "render/scene/batch_mesh.h"

#include "core/mesh/vertices.h"
#include "core/scene/face_set.h"

#include <meshoptimizer.h>

namespace lariat {
namespace {

constexpr std::size_t fewestPrimitives = 12; ///< in a simplified piece
constexpr float coarsestError = 1.0F / 16;   ///< each finer level has half

/// With only the attributes that are drawn.
MeshData partOf(const MeshData& whole, std::uint32_t number, bool mapped) {
    const Part& part = whole.parts[number];
    MeshData mesh = whole.parts.size() == 1 ? whole : extractPrimitives(whole, part.kind, whole.indicesOf(part));
    mesh.carried.clear();
    if (!mapped) {
        mesh.uvs = {};
        mesh.tangents = {};
    }
    return mesh;
}

/// Gives the parts of geometries their normals, and remembers the last geometry, whose parts tend to come together.
class Smoother {
public:
    MeshData meshOf(const BatchShape::Piece& piece, bool mapped) {
        const MeshData& whole = piece.geometry->data();
        const bool lacksNormals = whole.normals.empty() && piece.range().kind == Primitive::Triangles;
        // Smoothing the whole leaves no seam between its parts, but each of them pays for all.
        if (lacksNormals && whole.parts.size() > 1 &&
            whole.parts.size() * piece.geometry->primitiveCount() < 1'000'000) {
            if (std::exchange(last_, piece.geometry.get()) != piece.geometry.get()) {
                smoothed_ = whole;
                computeNormals(smoothed_);
            }
            return partOf(smoothed_, piece.part, mapped);
        }
        MeshData mesh = partOf(whole, piece.part, mapped);
        if (lacksNormals) {
            computeNormals(mesh);
        }
        return mesh;
    }

private:
    const Geometry* last_ = nullptr;
    MeshData smoothed_;
};

/// The piece's vertices are tagged already.
void addPiece(BatchMesh& batch, MeshData piece, const Geometry& geometry) {
    const Affine cube = fromUnitCube(geometry);
    const Vec3 size(cube.linear[0].x, cube.linear[1].y, cube.linear[2].z);
    const glm::vec3 shape = size / maxComponent(size);
    for (glm::vec3& position : piece.positions) {
        position = (Vec3(position) - cube.translation) / size;
    }
    for (glm::vec3& normal : piece.normals) { // the shader stretches these back
        normal *= shape;
    }
    for (glm::vec4& tangent : piece.tangents) {
        tangent /= glm::vec4(shape, 1);
    }
    if (piece.parts.front().kind != Primitive::Triangles) {
        piece.normals = {};
        piece.tangents = {};
    }
    batch.starts.push_back(batch.starts.back() +
                           static_cast<std::uint32_t>(piece.indices.size()) / piece.parts.front().corners());
    append(batch.data, std::move(piece));
}

/// One piece, made ever coarser, for the look of the thing only.
class Coarsening {
public:
    Coarsening(const BatchShape::Piece& piece, bool mapped)
        : geometry_(*piece.geometry), mesh_(partOf(geometry_.data(), piece.part, mapped)) {
        mesh_.normals = {};
        mesh_.tangents = {};
        if (mesh_.positions.size() < 1'000'000) {
            weld(mesh_);
        }
        faces_.resize(mesh_.positions.size());
        for (std::uint32_t index = 0; index < mesh_.indices.size(); ++index) {
            faces_[mesh_.indices[index]] = faceAt(piece.range().first + index / 3 * 3);
        }
        indices_ = std::exchange(mesh_.indices, {});
    }

    [[nodiscard]] std::size_t primitives() const { return indices_.size() / part().corners(); }

    /// As far as keeps it within `error` of the real piece.
    void coarsenTo(float error) {
        const auto enough = static_cast<std::size_t>(4 / (error * error)); // to cover a box of cells of that size
        if (part().kind != Primitive::Triangles) {
            thinTo(enough, error);
            return;
        }
        // Collapsing edges keeps thin things whole, but is slow and stops at seams.
        if (primitives() > fewestPrimitives && primitives() <= 200'000) {
            simplify(error, collapseEdges);
        }
        if (primitives() > std::min<std::size_t>(enough, 200'000)) {
            simplify(error, meshopt_simplifySloppy);
        }
    }

    void addTo(BatchMesh& batch) const {
        MeshData piece = extractPrimitives(mesh_, part().kind, indices_);
        if (part().kind == Primitive::Triangles) {
            computeNormals(piece, 60);
        }
        const std::size_t first = batch.tags.size();
        batch.tags.resize(first + piece.positions.size(), {batch.starts.size() - 1, 0});
        for (std::size_t index = 0; index < indices_.size(); ++index) {
            batch.tags[first + piece.indices[index]].y = faces_[indices_[index]];
        }
        batch.error = std::max(batch.error, error_);
        addPiece(batch, std::move(piece), geometry_);
    }

private:
    [[nodiscard]] const Part& part() const { return mesh_.parts.front(); }

    static std::size_t collapseEdges(std::uint32_t* kept, const std::uint32_t* indices, std::size_t count,
                                     const float* positions, std::size_t vertices, std::size_t stride,
                                     std::size_t least, float allowed, float* made) {
        return meshopt_simplify(kept, indices, count, positions, vertices, stride, least, allowed, 0, made);
    }

    void simplify(float error, decltype(&collapseEdges) method) {
        if (error <= error_) {
            return;
        }
        std::vector<std::uint32_t> kept(indices_.size());
        float made = 0;
        kept.resize(method(kept.data(), indices_.data(), indices_.size(), &mesh_.positions.front().x,
                           mesh_.positions.size(), sizeof(glm::vec3), 3 * fewestPrimitives, error - error_, &made));
        if (!kept.empty()) {
            indices_ = std::move(kept);
            error_ += made;
        }
    }

    void thinTo(std::size_t most, float error) {
        const std::size_t corners = part().corners();
        const std::size_t step = primitives() / most;
        if (step > 1) {
            std::vector<std::uint32_t> kept;
            for (std::size_t first = 0; first < indices_.size(); first += step * corners) {
                kept.insert(kept.end(), &indices_[first], &indices_[first] + corners);
            }
            indices_ = std::move(kept);
            error_ = error;
        }
    }

    const Geometry& geometry_;
    MeshData mesh_;
    std::vector<FaceId> faces_; ///< a real one at each vertex
    std::vector<std::uint32_t> indices_;
    float error_ = 0;
};

} // namespace

BatchMesh realMeshOf(const BatchShape& shape) {
    BatchMesh batch;
    Smoother smoother;
    for (const BatchShape::Piece& piece : shape.pieces) {
        MeshData mesh = smoother.meshOf(piece, shape.mapped);
        const glm::uvec2 tag(batch.starts.size() - 1, faceAt(piece.range().first) - batch.starts.back());
        batch.tags.insert(batch.tags.end(), shape.pieces.size() == 1 ? 1 : mesh.positions.size(), tag);
        addPiece(batch, std::move(mesh), *piece.geometry);
    }
    return batch;
}

bool canSimplify(const BatchShape& shape) {
    return shape.starts.back() >= 3 * fewestPrimitives * shape.pieces.size();
}

std::vector<BatchMesh> levelsOf(const BatchShape& shape) {
    std::vector<Coarsening> pieces;
    pieces.reserve(shape.pieces.size());
    for (const BatchShape::Piece& piece : shape.pieces) {
        pieces.emplace_back(piece, shape.mapped);
    }
    std::vector<BatchMesh> levels;
    std::size_t before = shape.starts.back();
    // A mesh of few primitives loses none at an error much finer than they are.
    const int useful = std::clamp(static_cast<int>(std::bit_width(before / pieces.size())) - 5, 1, mostLevels);
    for (int finer = useful - 1; finer >= 0; --finer) {
        std::size_t primitives = 0;
        for (Coarsening& piece : pieces) {
            piece.coarsenTo(std::ldexp(coarsestError, -finer));
            primitives += piece.primitives();
        }
        if (primitives * 10 <= before * 6) {
            before = primitives;
            levels.emplace_back();
            for (const Coarsening& piece : pieces) {
                piece.addTo(levels.back());
            }
        }
    }
    return levels;
}

} // namespace lariat
