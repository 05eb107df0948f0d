#pragma once

#include "render/passes/surface_program.h"
#include "render/scene/draw_list.h"

namespace lariat {

/// A layer, and what to draw of it.
struct PlannedLayer {
    const Layer* layer;
    const GpuScene* scene;
    const SlotSet* slots;
    DrawList list;
};

/// Draws lists of slots into pictures.
class ScenePainter {
public:
    struct Drawing {
        const PlannedLayer& planned;
        const Look& look;
        GBuffer& picture;
        std::optional<Affine> change{}; ///< of what is dragged, beyond what its places on the card say
    };

    struct Outcome {
        std::size_t next = 0; ///< the first run that was not drawn
        std::size_t cost = 0;
        bool waiting = false; ///< a mesh or a texture is still being prepared
    };

    /// `zeroToOne` says how clip space runs in depth.
    ScenePainter(Gl& gl, bool zeroToOne, MeshCache& meshes, TextureCache& textures,
                 const Table<MaterialOverride::Tint>& tints);

    /// Draws all of a list from `planWithin` in one pass, without the textures that are not ready.
    Outcome paint(const Drawing& drawing, Pass pass);
    /// Draws the runs of a list from `planInFull` from `first`, until `budget` is spent or one is not ready.
    Outcome paintSome(const Drawing& drawing, Pass pass, std::size_t first, std::size_t budget);
    /// Compiles a shader that such a drawing may need from some other side. Returns false if none is left.
    bool rehearse(const Drawing& drawing, Pass pass, bool sketch);

    /// From now on the mask pass draws only the faces in this `FaceTexture`, or with 0, everything.
    void setMaskedFaces(GLuint faces) { program_.setMaskedFaces(faces); }

private:
    class State;
    using Runs = std::span<const DrawList::Run>;

    [[nodiscard]] bool texturesAreReady(const State& state, const Style& style);
    /// They are of one batch and level.
    std::size_t paintRuns(State& state, Runs runs);
    std::size_t paintProxies(State& state);

    Gl& gl_;
    SurfaceProgram program_;
    MeshCache& meshes_;
    TextureCache& textures_;
    GlVertexArray noVertices_;
};

} // namespace lariat
