#pragma once

#include "render/layers.h"
#include "render/passes/g_buffer.h"
#include "render/scene/gpu_cache.h"

namespace lariat {

/// The shaders of the scene's surfaces. It picks the plainest variant that will do, and sets its uniforms and textures.
class SurfaceProgram {
public:
    /// What the draw calls of one pass share.
    struct Setting {
        const Look& look;
        Pass pass;
        const MaterialOverride& materialOverride;
        bool sketch;
        std::optional<unsigned> variant{}; ///< the one in use, once the view has been set in it
    };
    /// What one draw call shows.
    struct Surface {
        const Material& material;
        Primitive kind;
        bool vertexAlpha = false;
        bool splats = false;
        const GpuMesh* mesh = nullptr; ///< null for boxes and splats, which stand for the first face
        FaceId firstFace = 0;
        Vec3 extent{1.0}; ///< of the mesh
    };

    /// `zeroToOne` says how clip space runs in depth.
    SurfaceProgram(Gl& gl, bool zeroToOne, GpuCache& cache);

    void use(Setting& setting, const Surface& surface);
    void setMaskedFaces(GLuint faces) { maskedFaces_ = faces; }

private:
    using Maps = std::array<const GpuTexture*, Material::SlotCount>; ///< null for each that is not read

    [[nodiscard]] Maps mapsOf(const Setting& setting, const Surface& surface);
    void setView(const Setting& setting);
    void setMaterial(const Material& material, const Maps& maps);
    void setMaps(const Material& material, const Maps& maps);

    Gl& gl_;
    bool zeroToOne_;
    Program program_;
    GpuCache& cache_;
    float widestLine_;
    GLuint maskedFaces_ = 0;
};

} // namespace lariat
