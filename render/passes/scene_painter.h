#pragma once

#include "render/passes/surface_program.h"
#include "render/scene/draw_list.h"

namespace lariat {

/// Draws lists of objects into pictures.
class ScenePainter {
public:
    struct Drawing {
        const Scene& scene;
        const Look& look;
        const DrawList& list;
        GBuffer& picture;
        MaterialOverride materialOverride{};
        const Motion* motion = nullptr;
    };

    struct Outcome {
        std::size_t next = 0; ///< the first item that was not drawn
        std::size_t cost = 0;
        bool waiting = false; ///< a mesh or a texture is still being prepared
    };

    /// `zeroToOne` says how clip space runs in depth.
    ScenePainter(Gl& gl, bool zeroToOne, GpuCache& cache);

    /// Draws all of the list in one pass, with a box or a plain colour for what is not ready.
    Outcome paint(const Drawing& drawing, Pass pass);
    /// Draws items from `first` until `budget` is spent, or one is not ready.
    Outcome paintSome(const Drawing& drawing, Pass pass, std::size_t first, std::size_t budget);

    /// From now on the mask pass draws only the faces in this `FaceTexture`, or with 0, everything.
    void setMaskedFaces(GLuint faces) { program_.setMaskedFaces(faces); }

private:
    struct Instance {
        std::array<glm::vec4, 3> rows; ///< from mesh to camera coordinates
        std::uint32_t id;
        glm::u8vec4 tint;
    };
    struct State;

    Outcome paintItems(State& state, std::size_t first, std::size_t budget, std::vector<NodeId>* notReady);
    std::size_t paintBatch(State& state, std::span<const DrawList::Item> batch, const GpuMesh& mesh);
    std::size_t paintProxies(State& state, std::span<const NodeId> boxes);
    void uploadInstances(GLuint divisor);

    Gl& gl_;
    SurfaceProgram program_;
    GpuCache& cache_;
    GpuMesh cube_;
    GlVertexArray splatArray_;
    GlBuffer instanceBuffer_;
    std::vector<Instance> instances_;
};

} // namespace lariat
