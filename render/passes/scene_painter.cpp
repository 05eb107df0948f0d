#include "render/passes/scene_painter.h"

namespace lariat {
namespace {

MeshData unitCube() {
    MeshData cube;
    const Box box = Box::around(Vec3(0.0), Vec3(0.5));
    for (std::uint32_t side = 0; side < 6; ++side) {
        const ConvexPolygon face = faceOf(box, static_cast<int>(side));
        cube.positions.insert(cube.positions.end(), face.corners().begin(), face.corners().end());
        cube.normals.resize(cube.positions.size(), -planesOf(box)[side].normal);
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            cube.indices.push_back(4 * side + (side % 2 == 0 ? 3 - corner : corner));
        }
    }
    cube.closePart(Primitive::Triangles);
    return cube;
}

/// One of eight, in no order that the eye could find.
float shadeOf(NodeId id) {
    constexpr std::uint32_t goldenRatio = 2654435761U; // of 2³²: its multiples spread evenly
    return 0.25F + 0.06F * static_cast<float>(id * goldenRatio >> 29);
}

GLenum modeOf(Primitive kind) {
    return kind == Primitive::Triangles ? GL_TRIANGLES : (kind == Primitive::Lines ? GL_LINES : GL_POINTS);
}

} // namespace

/// OpenGL's state for one pass, set up when something is first drawn and put back at the end.
struct ScenePainter::State {
    State(Gl& functions, const Drawing& work, Pass kind)
        : gl(functions), drawing(work), pass(kind), toView(work.look.toView()) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_DEPTH_CLAMP}) {
            gl.glDisable(feature);
        }
        for (GLenum side = 0; side < 6; ++side) {
            gl.glDisable(GL_CLIP_DISTANCE0 + side);
        }
        gl.glDepthMask(GL_TRUE);
        gl.glLineWidth(1);
        gl.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }

    void begin() {
        if (std::exchange(begun, true)) {
            return;
        }
        drawing.picture.bind(pass);
        gl.glEnable(GL_DEPTH_TEST);
        gl.glEnable(GL_PROGRAM_POINT_SIZE);
        gl.glDepthFunc(GL_GREATER);
        if (pass == Pass::Glass) {
            gl.glDepthMask(GL_FALSE);
            gl.glEnable(GL_BLEND);
            gl.glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        }
        if (pass == Pass::Solid && drawing.look.shading == Shading::Wireframe) {
            gl.glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        }
        if (drawing.motion != nullptr) { // it may leave the depth range, which fits the scene as it was
            gl.glEnable(GL_DEPTH_CLAMP);
            gl.glDepthFunc(GL_GEQUAL);
        }
        for (GLenum side = 0; side < 6 && drawing.look.section; ++side) {
            gl.glEnable(GL_CLIP_DISTANCE0 + side);
        }
    }

    /// Whether this pass draws a surface whose material is, or is not, glass.
    [[nodiscard]] bool takes(bool glass) const {
        const MaterialOverride& materialOverride = drawing.materialOverride;
        if (materialOverride.ghostly()) {
            return materialOverride.kind == MaterialOverride::Phantom ? pass == Pass::Glass : pass != Pass::Solid;
        }
        if (drawing.look.shading == Shading::Wireframe) { // faces are not seen, but are still what is selected
            return pass != Pass::Glass;
        }
        return passTakes(pass, materialOverride.letsThrough(glass, drawing.look.shading));
    }

    /// Places the object's centre-relative mesh, stretched by `size`.
    [[nodiscard]] Instance instance(NodeId id, const Vec3& size = Vec3(1.0)) const {
        const Affine world =
            drawing.motion != nullptr ? drawing.motion->change(id) * drawing.scene.world(id) : drawing.scene.world(id);
        const Mat3 m = toView.linear * world.linear;
        const Vec3 t =
            toView.linear * (world * drawing.scene.geometry(id).bounds().centre() - drawing.look.view.camera().eye);
        const auto row = [&](int i) { return glm::vec4(m[0][i] * size.x, m[1][i] * size.y, m[2][i] * size.z, t[i]); };
        return {{row(0), row(1), row(2)}, id + 1, drawing.materialOverride.tintOf(id)};
    }

    Gl& gl;
    const Drawing& drawing;
    Pass pass;
    Affine toView;
    bool begun = false;
    SurfaceProgram::Setting setting{drawing.look, pass, drawing.materialOverride, drawing.picture.isSketch()};
};

ScenePainter::ScenePainter(Gl& gl, bool zeroToOne, GpuCache& cache)
    : gl_(gl), program_(gl, zeroToOne, cache), cache_(cache), cube_(gl, unitCube()), splatArray_(gl),
      instanceBuffer_(gl) {}

ScenePainter::Outcome ScenePainter::paint(const Drawing& drawing, Pass pass) {
    State state(gl_, drawing, pass);
    std::vector<NodeId> boxes = drawing.list.boxes;
    Outcome outcome = paintItems(state, 0, std::numeric_limits<std::size_t>::max(), &boxes);
    if (state.takes(false)) {
        outcome.cost += paintProxies(state, boxes);
    }
    return outcome;
}

ScenePainter::Outcome ScenePainter::paintSome(const Drawing& drawing, Pass pass, std::size_t first,
                                              std::size_t budget) {
    State state(gl_, drawing, pass);
    return paintItems(state, first, budget, nullptr);
}

ScenePainter::Outcome ScenePainter::paintItems(State& state, std::size_t first, std::size_t budget,
                                               std::vector<NodeId>* notReady) {
    const Scene& scene = state.drawing.scene;
    const std::span items(state.drawing.list.items);
    Outcome outcome{first};
    while (outcome.next < items.size() && outcome.cost < budget) {
        const DrawList::Item& item = items[outcome.next];
        const Mesh& mesh = scene.data().meshes[item.mesh];
        const auto end = std::partition_point(items.begin() + static_cast<std::ptrdiff_t>(outcome.next), items.end(),
                                              [&](const DrawList::Item& other) { return other.batchesWith(item); });
        auto batch = items.first(end - items.begin()).subspan(outcome.next);
        const auto drawn = [&](std::size_t part) {
            const bool glass = scene.material(mesh.materials[part]).isGlass(mesh.geometry->hasVertexAlpha(part));
            return state.takes(glass);
        };
        if (std::ranges::any_of(std::views::iota(std::size_t{0}, mesh.materials.size()), drawn)) {
            const GpuMesh* gpu = cache_.mesh(mesh.geometry, item.level);
            bool ready = gpu != nullptr;
            for (const MaterialId id : mesh.materials) {
                ready = cache_.texturesAreReady(scene.material(id)) && ready;
            }
            outcome.waiting = outcome.waiting || !ready;
            if (!ready && notReady == nullptr) {
                break;
            }
            if (gpu != nullptr) {
                const std::size_t each =
                    std::min<std::size_t>(mesh.geometry->primitiveCount(), DrawList::pieceIndices / 3);
                batch = batch.first(std::min(batch.size() - 1, (budget - outcome.cost) / each) + 1);
                outcome.cost += paintBatch(state, batch, *gpu);
            } else if (item.piece == 0) {
                std::ranges::transform(batch, std::back_inserter(*notReady), &DrawList::Item::object);
            }
        }
        outcome.next += batch.size();
    }
    return outcome;
}

std::size_t ScenePainter::paintBatch(State& state, std::span<const DrawList::Item> batch, const GpuMesh& mesh) {
    const Scene& scene = state.drawing.scene;
    const DrawList::Item& item = batch.front();
    state.begin();
    instances_.clear();
    for (const DrawList::Item& each : batch) {
        instances_.push_back(state.instance(each.object));
    }
    gl_.glBindVertexArray(mesh.array);
    uploadInstances(1);

    std::size_t cost = 0;
    const std::size_t from = std::size_t{item.piece} * DrawList::pieceIndices;
    const std::size_t to = item.level == 0 ? from + DrawList::pieceIndices : none;
    for (std::size_t number = 0; number < mesh.parts.size(); ++number) {
        const Part& part = mesh.parts[number];
        const Material& material = scene.material(scene.data().meshes[item.mesh].materials[number]);
        // A piece has the primitives that start in it.
        const auto boundary = [&](std::size_t index) {
            const std::size_t within = std::clamp<std::size_t>(index, part.first, part.end()) - part.first;
            return part.first + (within + part.corners() - 1) / part.corners() * part.corners();
        };
        const std::size_t count = boundary(to) - boundary(from);
        const bool vertexAlpha = scene.geometry(item.object).hasVertexAlpha(number);
        if (count > 0 && state.takes(material.isGlass(vertexAlpha))) {
            const FaceId firstFace = part.kind == Primitive::Triangles ? faceAt(boundary(from)) : none;
            program_.use(state.setting, {material, part.kind, vertexAlpha, false, &mesh, firstFace,
                                         scene.geometry(item.object).bounds().size()});
            gl_.glDrawElementsInstanced(modeOf(part.kind), static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                                        bufferOffset(boundary(from) * sizeof(GLuint)),
                                        static_cast<GLsizei>(batch.size()));
            cost += callCost + count / part.corners() * batch.size();
        }
    }
    return cost;
}

std::size_t ScenePainter::paintProxies(State& state, std::span<const NodeId> boxes) {
    const Scene& scene = state.drawing.scene;
    const auto& splats = state.drawing.list.splats;
    const auto tinted = [&](NodeId id, const Vec3& size, float shade) {
        const Material& material = scene.material(scene.mesh(id).materials.front());
        Instance instance = state.instance(id, size);
        const glm::vec3 colour = state.drawing.materialOverride.kind == MaterialOverride::None
                                     ? cache_.meanColour(material) * 255.0F
                                     : glm::vec3(instance.tint);
        instance.tint = glm::vec4(glm::clamp(colour * shade, 0.0F, 255.0F), instance.tint.a);
        return instance;
    };
    Material white;
    white.colour = glm::vec4(1);
    if (!boxes.empty()) {
        state.begin();
        instances_.clear();
        for (const NodeId id : boxes) {
            const Box& bounds = scene.geometry(id).bounds();
            instances_.push_back(tinted(id, bounds.size() + bounds.diagonal() * 1e-4, 1));
        }
        gl_.glBindVertexArray(cube_.array);
        uploadInstances(1);
        program_.use(state.setting, {white, Primitive::Triangles});
        gl_.glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(boxes.size()));
    }
    if (!splats.empty()) {
        state.begin();
        instances_.clear();
        for (const DrawList::Splat& splat : splats) { // each in a shade of its own, as lit faces would be
            instances_.push_back(tinted(splat.object, Vec3(0.0), shadeOf(splat.object)));
            instances_.back().rows[0].x = splat.pixels * static_cast<float>(state.drawing.look.pixelRatio);
        }
        gl_.glBindVertexArray(splatArray_);
        uploadInstances(0);
        program_.use(state.setting, {.material = white, .kind = Primitive::Points, .splats = true});
        gl_.glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(splats.size()));
    }
    return boxCost * boxes.size() + splatCost * splats.size();
}

void ScenePainter::uploadInstances(GLuint divisor) {
    gl_.glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer_);
    gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(instances_).size_bytes()), instances_.data(),
                     GL_STREAM_DRAW);
    for (GLuint row = 0; row < 3; ++row) {
        gl_.glVertexAttribPointer(RowsAt + row, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                                  bufferOffset(row * sizeof(glm::vec4)));
    }
    gl_.glVertexAttribIPointer(IdAt, 1, GL_UNSIGNED_INT, sizeof(Instance), bufferOffset(offsetof(Instance, id)));
    gl_.glVertexAttribPointer(TintAt, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Instance),
                              bufferOffset(offsetof(Instance, tint)));
    for (GLuint location = RowsAt; location <= TintAt; ++location) {
        gl_.glEnableVertexAttribArray(location);
        gl_.glVertexAttribDivisor(location, divisor);
    }
}

} // namespace lariat
