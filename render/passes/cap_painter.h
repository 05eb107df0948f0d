#pragma once

#include "core/spatial/section/caps.h"
#include "render/passes/scene_painter.h"
#include "render/scene/eye_space.h"

namespace lariat {

/// Draws the caps of the solids that the section cuts. They are worked out in another thread, and stay on the card
/// until the scene or the section changes.
class CapPainter {
public:
    CapPainter(Gl& gl, bool zeroToOne, const Table<MaterialOverride::Tint>& tints);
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
    ScenePainter::Outcome paint(GpuScene& scene, std::span<const Layer> layers, const Look& look, GBuffer& picture,
                                Pass pass, std::size_t first, std::size_t budget);
    [[nodiscard]] std::size_t count() const { return caps_.size(); }

private:
    struct Vertex {
        SplitPoint position;
        glm::u16vec4 colour; ///< of the solid's vertex
        float size;          ///< of the solid
        glm::uvec3 tag;      ///< its object, material and side
    };
    struct Entry {
        NodeId object;
        int side;
        bool glass;
        Box bounds;
        SlotRange vertices;
    };
    struct Prepared {
        std::vector<Entry> caps;
        std::vector<Vertex> vertices;
    };

    [[nodiscard]] static Prepared capsUnder(const SceneIndex& index, const Section& section, Progress& progress);
    void collect(std::chrono::milliseconds patience);
    void useProgram(const GpuScene& scene, const Look& look, GBuffer& picture, Pass pass);

    Gl& gl_;
    bool zeroToOne_;
    const Table<MaterialOverride::Tint>& tints_;
    Program program_;
    GlVertexArray array_;
    GlBuffer buffer_;
    std::optional<Section> section_; ///< of the caps, or of the work on them
    std::shared_ptr<Progress> progress_;
    std::future<Prepared> work_;
    std::vector<Entry> caps_; ///< each after those that it covers
};

} // namespace lariat
