#pragma once

#include "render/gl/gl.h"
#include "render/scene/batch_mesh.h"
#include "render/scene/work.h"

#include <deque>
#include <unordered_map>

namespace lariat {

/// The attribute locations of scene.vert.
enum Attribute : GLuint { PositionAt, NormalAt, ColourAt, UvAt, SecondUvAt, TangentAt, TagAt };

/// A `BatchMesh` in video memory.
struct GpuMesh {
    /// Throws `Error` if the driver has no room for it.
    GpuMesh(Gl& gl, const BatchMesh& mesh);

    GlVertexArray array;
    GlBuffer vertices;
    GlBuffer indices;
    std::vector<std::uint32_t> starts;
    float error;
};

/// What the card holds of one shape.
struct BatchMeshes {
    enum Kind { Real, Levels };

    struct Stock {
        std::future<std::vector<BatchMesh>> work;
        std::optional<std::deque<GpuMesh>> meshes;
        std::size_t bytes = 0; ///< a guess while the work goes on
        std::uint64_t lastRound = 0;
    };

    std::shared_ptr<const BatchShape> shape;
    std::array<Stock, 2> stocks{}; ///< by `Kind`

    /// Null or empty while the card lacks them.
    [[nodiscard]] const GpuMesh* real() const { return stocks[Real].meshes ? &stocks[Real].meshes->front() : nullptr; }
    [[nodiscard]] const std::deque<GpuMesh>& levels() const {
        static const std::deque<GpuMesh> missing;
        return stocks[Levels].meshes ? *stocks[Levels].meshes : missing;
    }
};

/// Keeps meshes on the card, within a budget of bytes. Those not asked for longest make room, and all but small ones
/// are made in other threads.
class MeshCache {
public:
    MeshCache(Gl& gl, std::size_t budget) : gl_(gl), budget_(budget) {}

    /// Equal shapes share theirs.
    [[nodiscard]] std::shared_ptr<BatchMeshes> entryFor(const std::shared_ptr<const BatchShape>& shape);
    /// Frees the entries that nobody holds.
    void dropUnused();

    /// Uploads what has been made. What is asked for from now on stays until the next round.
    void beginRound();
    /// Whether they are on the card. If not they are begun, unless enough is under way or this round has filled the
    /// budget.
    bool request(BatchMeshes& entry, BatchMeshes::Kind kind);
    /// The same, but nothing makes room for them.
    void prefetch(BatchMeshes& entry, BatchMeshes::Kind kind);

    [[nodiscard]] bool working() const { return !pending_.empty(); }

private:
    using Stock = BatchMeshes::Stock;

    [[nodiscard]] bool hasWorkerFor(BatchMeshes::Kind kind) const;
    void upload(Stock& stock);
    void makeRoom();

    Gl& gl_;
    std::size_t budget_;
    std::unordered_map<Digest, std::shared_ptr<BatchMeshes>> entries_;
    std::vector<std::pair<BatchMeshes*, BatchMeshes::Kind>> pending_;
    std::size_t bytes_ = 0; ///< of all stocks
    std::uint64_t round_ = 1;
    std::size_t roundBytes_ = 0; ///< of the stocks that cannot make room in this round
    std::size_t madeAtOnce_ = 0; ///< primitives, in this round
};

} // namespace lariat
