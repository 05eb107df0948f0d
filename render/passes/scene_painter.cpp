#include "render/passes/scene_painter.h"

namespace lariat {
namespace {

constexpr GLsizei boxCorners = 18; ///< of the three sides that face the eye

GLenum modeOf(Primitive kind) {
    return kind == Primitive::Triangles ? GL_TRIANGLES : (kind == Primitive::Lines ? GL_LINES : GL_POINTS);
}

Surface proxySurface(bool glass, bool dots) {
    return {{.kind = dots ? Primitive::Points : Primitive::Triangles, .glass = glass},
            dots ? Surface::Dots : Surface::Boxes};
}

/// Those at the front that share a mesh, as far as they cost no more than `budget`, and at least one.
std::span<const DrawList::Run> leadingRuns(std::span<const DrawList::Run> runs, std::size_t budget) {
    std::size_t count = 0;
    for (std::size_t cost = 0; count < runs.size() && cost < budget && runs[count].batch == runs.front().batch &&
                               runs[count].level == runs.front().level;
         ++count) {
        const DrawList::Run& run = runs[count];
        cost += callCost + (run.primitives ? run.primitives->size() : run.slots.primitives(run.batch->shape->starts));
    }
    return runs.first(count);
}

} // namespace

/// OpenGL's state for one pass, set up when something is first drawn and put back at the end.
class ScenePainter::State {
public:
    State(Gl& gl, const Drawing& work, Pass pass, bool sketch)
        : drawing(work), setting{work.look,
                                 pass,
                                 sketch,
                                 work.planned.layer->materialOverride,
                                 *work.planned.scene,
                                 *work.planned.slots,
                                 work.change.value_or(Affine())},
          gl_(gl) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (!begun_) {
            return;
        }
        for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_DEPTH_CLAMP}) {
            gl_.glDisable(feature);
        }
        for (GLenum side = 0; side < 6; ++side) {
            gl_.glDisable(GL_CLIP_DISTANCE0 + side);
        }
        gl_.glDepthMask(GL_TRUE);
        gl_.glLineWidth(1);
        gl_.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }

    void begin() {
        if (std::exchange(begun_, true)) {
            return;
        }
        drawing.picture.bind(setting.pass);
        gl_.glEnable(GL_DEPTH_TEST);
        gl_.glEnable(GL_PROGRAM_POINT_SIZE);
        gl_.glDepthFunc(GL_GREATER);
        if (setting.pass == Pass::Glass) {
            gl_.glDepthMask(GL_FALSE);
            gl_.glEnable(GL_BLEND);
            gl_.glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        }
        if (setting.pass == Pass::Solid && drawing.look.shading == Shading::Wireframe) {
            gl_.glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        }
        if (drawing.change) { // it may leave the depth range, which fits the scene as it was
            gl_.glEnable(GL_DEPTH_CLAMP);
            gl_.glDepthFunc(GL_GEQUAL);
        }
        for (GLenum side = 0; side < 6 && drawing.look.section; ++side) {
            gl_.glEnable(GL_CLIP_DISTANCE0 + side);
        }
    }

    /// Whether this pass draws a surface whose material is, or is not, glass.
    [[nodiscard]] bool takes(bool glass) const {
        const MaterialOverride& materialOverride = setting.materialOverride;
        const Pass pass = setting.pass;
        if (materialOverride.ghostly()) {
            return materialOverride.kind == MaterialOverride::Phantom ? pass == Pass::Glass : pass != Pass::Solid;
        }
        if (drawing.look.shading == Shading::Wireframe) { // faces are not seen, but are still what is selected
            return pass != Pass::Glass;
        }
        return passTakes(pass, materialOverride.letsThrough(glass, drawing.look.shading));
    }

    const Drawing& drawing;
    SurfaceProgram::Setting setting;

private:
    Gl& gl_;
    bool begun_ = false;
};

ScenePainter::ScenePainter(Gl& gl, bool zeroToOne, MeshCache& meshes, TextureCache& textures,
                           const Table<MaterialOverride::Tint>& tints)
    : gl_(gl), program_(gl, zeroToOne, textures, tints), meshes_(meshes), textures_(textures), noVertices_(gl) {}

bool ScenePainter::texturesAreReady(const State& state, const Style& style) {
    return style.material == none || textures_.texturesAreReady(state.setting.scene.scene().material(style.material));
}

ScenePainter::Outcome ScenePainter::paint(const Drawing& drawing, Pass pass) {
    State state(gl_, drawing, pass, drawing.picture.isSketch());
    Outcome outcome;
    for (const Runs all(drawing.planned.list.runs); outcome.next < all.size();) {
        const Runs runs = leadingRuns(all.subspan(outcome.next), std::numeric_limits<std::size_t>::max());
        if (const Style& style = runs.front().batch->style; state.takes(style.glass)) {
            outcome.waiting = !texturesAreReady(state, style) || outcome.waiting;
            outcome.cost += paintRuns(state, runs);
        }
        outcome.next += runs.size();
    }
    outcome.cost += paintProxies(state);
    return outcome;
}

ScenePainter::Outcome ScenePainter::paintSome(const Drawing& drawing, Pass pass, std::size_t first,
                                              std::size_t budget) {
    State state(gl_, drawing, pass, drawing.picture.isSketch());
    const auto isReady = [&](const Batch& batch) {
        const bool hasMesh = meshes_.request(*batch.meshes, BatchMeshes::Real);
        return texturesAreReady(state, batch.style) && hasMesh;
    };
    const Runs all(drawing.planned.list.runs);
    Outcome outcome{first};
    while (outcome.next < all.size() && outcome.cost < budget && !outcome.waiting) {
        const Runs runs = leadingRuns(all.subspan(outcome.next), budget - outcome.cost);
        if (const Batch& batch = *runs.front().batch; state.takes(batch.style.glass)) {
            outcome.waiting = !isReady(batch);
            outcome.cost += outcome.waiting ? 0 : paintRuns(state, runs);
        }
        outcome.next += outcome.waiting ? 0 : runs.size();
    }
    if (outcome.waiting) { // other threads may as well begin on what follows
        for (const DrawList::Run& run : all.subspan(outcome.next)) {
            isReady(*run.batch);
        }
    }
    return outcome;
}

bool ScenePainter::rehearse(const Drawing& drawing, Pass pass, bool sketch) {
    const State state(gl_, drawing, pass, sketch);
    const auto compiles = [&](const Surface& surface) {
        return state.takes(surface.style.glass) && program_.prepare(state.setting, surface);
    };
    std::optional<Style> last;
    for (const Batch& batch : drawing.planned.scene->batches()) {
        if (std::exchange(last, batch.style) != batch.style &&
            (compiles({batch.style, Surface::Real}) || compiles({batch.style, Surface::Simplified}) ||
             compiles(proxySurface(batch.style.glass, false)) || compiles(proxySurface(batch.style.glass, true)))) {
            return true;
        }
    }
    return false;
}

std::size_t ScenePainter::paintRuns(State& state, Runs runs) {
    const Batch& batch = *runs.front().batch;
    const std::uint32_t level = runs.front().level;
    const GpuMesh& mesh = level == 0 ? *batch.meshes->real() : batch.meshes->levels()[level - 1];
    const GLenum mode = modeOf(batch.style.kind);
    const auto corners = static_cast<std::size_t>(batch.style.kind);
    state.begin();
    program_.use(state.setting, {batch.style, level == 0 ? Surface::Real : Surface::Simplified});
    gl_.glBindVertexArray(mesh.array);

    // Primitives are numbered from 0 in each range of a multi-draw, so faces cannot be told apart in one.
    const bool oneByOne = batch.instanced() || state.drawing.look.faces;
    std::vector<GLsizei> counts;
    std::vector<const void*> offsets;
    std::size_t cost = 0;
    for (const DrawList::Run& run : runs) {
        const SlotRange pieces = batch.instanced() ? SlotRange{0, 1} : run.slots;
        const SlotRange primitives =
            run.primitives.value_or(SlotRange{mesh.starts[pieces.begin], mesh.starts[pieces.end]});
        const std::uint32_t instances = batch.instanced() ? run.slots.size() : 1;
        counts.push_back(static_cast<GLsizei>(corners * primitives.size()));
        offsets.push_back(bufferOffset(sizeof(GLuint) * corners * primitives.begin));
        cost += std::size_t{primitives.size()} * instances;
        if (oneByOne) {
            program_.setFirst(batch.firstSlot + (batch.instanced() ? run.slots.begin : 0), primitives.begin);
            gl_.glDrawElementsInstanced(mode, counts.back(), GL_UNSIGNED_INT, offsets.back(),
                                        static_cast<GLsizei>(instances));
        }
    }
    if (!oneByOne) {
        program_.setFirst(batch.firstSlot, 0);
        gl_.glMultiDrawElements(mode, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                                static_cast<GLsizei>(counts.size()));
    }
    return cost;
}

std::size_t ScenePainter::paintProxies(State& state) {
    std::size_t cost = 0;
    for (const auto& [kind, ranges] : state.drawing.planned.list.proxies) {
        if (!state.takes(kind.glass) || ranges.empty()) {
            continue;
        }
        const bool dots = kind.stride > 0;
        const GLsizei corners = dots ? 1 : boxCorners;
        std::vector<GLint> firsts;
        std::vector<GLsizei> counts;
        for (const SlotRange& range : ranges) {
            firsts.push_back(corners * static_cast<GLint>(range.begin));
            counts.push_back(corners * static_cast<GLsizei>(range.size()));
            cost += (dots ? dotCost : boxCost) * range.size();
        }
        state.begin();
        program_.use(state.setting, proxySurface(kind.glass, dots));
        program_.setStride(kind.stride);
        gl_.glBindVertexArray(noVertices_);
        gl_.glMultiDrawArrays(dots ? GL_POINTS : GL_TRIANGLES, firsts.data(), counts.data(),
                              static_cast<GLsizei>(counts.size()));
    }
    return cost;
}

} // namespace lariat
