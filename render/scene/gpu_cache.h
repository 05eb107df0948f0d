#pragma once

#include "core/scene/face_set.h"
#include "render/gl/gl.h"

#include <QImage>
#include <QThreadPool>

#include <future>

namespace lariat {

/// Runs `work` at once if it is small, or else in the thread pool.
template <class Work>
auto startWork(bool small, Work work) {
    // Not a packaged_task, whose future would keep `work`, and with it the source, alive.
    const auto promise = std::make_shared<std::promise<decltype(work())>>();
    auto result = promise->get_future();
    const auto task = [promise, make = std::move(work)] {
        try {
            promise->set_value(make());
        } catch (...) {
            promise->set_exception(std::current_exception());
        }
    };
    if (small) {
        task();
    } else {
        QThreadPool::globalInstance()->start(task);
    }
    return result;
}

template <class T>
bool isReady(const std::future<T>& future, std::chrono::milliseconds patience = {}) {
    return future.wait_for(patience) == std::future_status::ready;
}

/// The attribute locations of scene.vert.
enum Attribute : GLuint {
    PositionAt,
    NormalAt,
    ColourAt,
    UvAt,
    SecondUvAt,
    RowsAt,
    IdAt = RowsAt + 3,
    TintAt,
    FaceAt,
    TangentAt
};

/// A mesh in video memory. Its positions are relative to its geometry's centre.
struct GpuMesh {
    /// Throws `Error` if the driver has no room for it.
    /// A coarse mesh has `nearFaces`: for each vertex, a face of the real mesh that lies there.
    GpuMesh(Gl& gl, const MeshData& data, std::span<const FaceId> nearFaces = {});

    GlVertexArray array;
    GlBuffer vertices;
    GlBuffer indices;
    std::vector<Part> parts;
    bool coarse;
};

struct GpuTexture {
    explicit GpuTexture(Gl& gl) : name(gl) {}

    GlTexture name;
    glm::vec3 mean{1}; ///< as a shader would read it
};

/// Meshes and images in video memory, for as long as their sources live. Large ones are prepared in other threads.
class GpuCache {
public:
    /// A texture with a side longer than `largestTexture` is shrunk.
    GpuCache(Gl& gl, int largestTexture);

    /// Null while it is being prepared. Every level has the geometry's parts, though some may be empty.
    const GpuMesh* mesh(const GeometryPtr& geometry, std::uint32_t level);
    /// Null while it is being prepared, or if the material has none. A damaged image has no effect, and gives a
    /// warning.
    const GpuTexture* texture(const Material& material, Material::Slot slot);
    /// Linear, with that of its texture as far as that is known.
    [[nodiscard]] glm::vec3 meanColour(const Material& material);
    /// Whether none of those that are drawn is still being prepared.
    bool texturesAreReady(const Material& material);

    void dropUnused();
    [[nodiscard]] QStringList takeWarnings() { return std::exchange(warnings_, {}); }

private:
    template <class Source, class Prepared, class Uploaded>
    struct Entry {
        std::weak_ptr<const Source> source;
        std::future<Prepared> prepared;
        std::optional<Uploaded> uploaded;
    };

    struct PreparedMesh {
        MeshData data;
        std::vector<FaceId> nearFaces;
    };

    [[nodiscard]] static PreparedMesh prepare(const Geometry& geometry, std::uint32_t level);
    [[nodiscard]] QImage pixelsOf(const Image& image, Material::Slot slot, std::future<QImage>& prepared);

    Gl& gl_;
    int largestTexture_;
    QStringList warnings_;
    std::map<std::pair<const Geometry*, std::uint32_t>, Entry<Geometry, PreparedMesh, GpuMesh>> meshes_;
    std::map<std::pair<const Image*, bool>, Entry<Image, QImage, GpuTexture>>
        textures_; ///< by whether it is of colours
};

} // namespace lariat
