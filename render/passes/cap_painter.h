#pragma once

#include "core/spatial/section/caps.h"
#include "render/passes/scene_painter.h"

namespace lariat {

/// Draws the caps of the solids that the section cuts. They are worked out in another thread, and kept until the scene
/// or the section changes.
class CapPainter {
public:
    CapPainter(Gl& gl, bool zeroToOne, GpuCache& cache);
    ~CapPainter() { forget(); }
    CapPainter(const CapPainter&) = delete;
    CapPainter& operator=(const CapPainter&) = delete;

    /// The scene has changed.
    void forget();
    /// Begins on the caps that `look` needs, unless they are there, and waits a moment for them.
    void prepare(const SceneIndex& index, const Look& look);
    /// Whether they are still being worked out.
    [[nodiscard]] bool waiting() const { return work_.valid(); }

    /// Draws those of the objects in `layers` from `first` on, largest solids first, until `budget` is spent. It must
    /// follow all else in the pass. The outcome's `next` is `count()` when none is left.
    ScenePainter::Outcome paint(std::span<const Layer> layers, const Look& look, GBuffer& picture, Pass pass,
                                std::size_t first, std::size_t budget);
    [[nodiscard]] std::size_t count() const { return caps_.size(); }

private:
    struct Vertex {
        glm::vec3 position; ///< in the camera's coordinates
        glm::u8vec4 colour; ///< linear; alpha is its opacity
        glm::i8vec4 normal; ///< the last says how strong an edge it can bear
        std::uint32_t id;
    };

    [[nodiscard]] glm::vec4 colourOf(const Cap& cap, const Layer& layer);
    void add(const Cap& cap, const glm::vec4& colour, const Vec3& normal, const Look& look);
    void draw(const Look& look, GBuffer& picture, Pass pass);
    void collect(std::chrono::milliseconds patience);

    Gl& gl_;
    bool zeroToOne_;
    GpuCache& cache_;
    Program program_;
    GlVertexArray array_;
    GlBuffer buffer_;
    std::optional<Section> section_; ///< of the caps, or of the work on them
    std::shared_ptr<Progress> progress_;
    std::future<std::vector<Cap>> work_;
    std::vector<Cap> caps_; ///< each after those that it covers
    const Scene* scene_ = nullptr;
    std::vector<Vertex> vertices_;
};

} // namespace lariat
