#pragma once

#include "render/layers.h"
#include "render/passes/g_buffer.h"
#include "render/scene/gpu_scene.h"

namespace lariat {

/// What one draw call shows.
struct Surface {
    enum Form : std::uint8_t { Real, Simplified, Boxes, Dots };

    Style style;
    Form form;

    bool operator==(const Surface&) const = default;
};

/// Gives tints.glsl its table, and says what objects without a tint get.
void setTints(Program& program, const Table<MaterialOverride::Tint>& tints, int unit,
              const MaterialOverride& materialOverride);

/// The shaders of the scene's surfaces. It picks the plainest variant that will do, and sets its uniforms and textures.
class SurfaceProgram {
public:
    /// What the draw calls of one pass share.
    struct Setting {
        const Look& look;
        Pass pass;
        bool sketch;
        const MaterialOverride& materialOverride;
        const GpuScene& scene;
        const SlotSet& slots;
        Affine change;
        std::optional<unsigned> variant{}; ///< the one in use, once the view has been set in it
        std::optional<Surface> surface{};  ///< the last
    };

    /// `zeroToOne` says how clip space runs in depth.
    SurfaceProgram(Gl& gl, bool zeroToOne, TextureCache& textures, const Table<MaterialOverride::Tint>& tints);

    void use(Setting& setting, const Surface& surface);
    /// As `Program::prepare`.
    bool prepare(const Setting& setting, const Surface& surface);
    /// Of the next draw: the slot of its first instance, and the number of its first primitive in the mesh.
    void setFirst(std::uint32_t slot, std::uint32_t primitive) { program_.set("first", glm::ivec2(slot, primitive)); }
    void setStride(std::uint32_t stride) { program_.set("stride", static_cast<int>(stride)); }
    void setMaskedFaces(GLuint faces) { maskedFaces_ = faces; }

private:
    using Maps = std::array<const GpuTexture*, Material::SlotCount>; ///< null for each that is not read

    [[nodiscard]] Maps mapsOf(const Setting& setting, const Style& style);
    [[nodiscard]] std::vector<Program::Option> optionsFor(const Setting& setting, const Surface& surface,
                                                          const Maps& maps) const;
    void setView(const Setting& setting);
    void setMaterial(const Setting& setting, const Style& style, const Maps& maps);
    void setMaps(const Material& material, const Maps& maps);

    Gl& gl_;
    bool zeroToOne_;
    Program program_;
    TextureCache& textures_;
    const Table<MaterialOverride::Tint>& tints_;
    float widestLine_;
    GLuint maskedFaces_ = 0;
};

} // namespace lariat
