#include "render/scene_painter.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <ranges>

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

GLint wrapOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? GL_REPEAT : (wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
}

float widestLine(Gl& gl) {
    GLint flags = 0;
    std::array<GLfloat, 2> range{1, 1};
    gl.glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    gl.glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, range.data());
    return (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0 ? 1 : range[1];
}

/// Whether it mirrors so little that a plainer shader gives the same picture.
bool isMatt(const Material& material) {
    return material.metallic == 0 && material.roughness >= 0.5F &&
           !material.textures[Material::MetallicRoughness].image;
}

double girthOf(const Box& box) {
    const Vec3 size = box.size();
    return std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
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
        const Coat& coat = drawing.coat;
        if (coat.ghostly()) {
            return coat.kind == Coat::Phantom ? pass == Pass::Glass : pass != Pass::Solid;
        }
        if (drawing.look.shading == Shading::Wireframe) { // faces are not seen, but are still what is selected
            return pass != Pass::Glass;
        }
        return passTakes(pass, coat.letsThrough(glass, drawing.look.shading));
    }

    [[nodiscard]] bool showsMaterials() const {
        return (pass == Pass::Solid || pass == Pass::Glass) && drawing.coat.kind == Coat::None &&
               drawing.look.shading != Shading::HiddenLine && drawing.look.shading != Shading::BackFaces;
    }

    /// Places the object's centre-relative mesh, stretched by `size`.
    [[nodiscard]] Instance instance(NodeId id, const Vec3& size = Vec3(1.0)) const {
        const Affine world =
            drawing.motion != nullptr ? drawing.motion->change(id) * drawing.scene.world(id) : drawing.scene.world(id);
        const Mat3 m = toView.linear * world.linear;
        const Vec3 t =
            toView.linear * (world * drawing.scene.geometry(id).bounds().centre() - drawing.look.view.camera().eye);
        const auto row = [&](int i) { return glm::vec4(m[0][i] * size.x, m[1][i] * size.y, m[2][i] * size.z, t[i]); };
        return {{row(0), row(1), row(2)}, id + 1, drawing.coat.tintOf(id)};
    }

    Gl& gl;
    const Drawing& drawing;
    Pass pass;
    Affine toView;
    bool begun = false;
    std::optional<unsigned> variant; ///< of the program, once the view has been set in it
};

ScenePainter::ScenePainter(Gl& gl, bool zeroToOne, GpuCache& cache)
    : gl_(gl), zeroToOne_(zeroToOne), program_(gl, "scene.vert", "scene.frag"), cache_(cache), cube_(gl, unitCube()),
      splatArray_(gl), instanceBuffer_(gl), widestLine_(widestLine(gl)) {}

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
            use(state, {material, part.kind, vertexAlpha, false, &mesh, firstFace,
                        girthOf(scene.geometry(item.object).bounds())});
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
        const glm::vec3 colour =
            state.drawing.coat.kind == Coat::None ? cache_.meanColour(material) * 255.0F : glm::vec3(instance.tint);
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
        use(state, {white, Primitive::Triangles});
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
        use(state, {.material = white, .kind = Primitive::Points, .splats = true});
        gl_.glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(splats.size()));
    }
    return boxCost * boxes.size() + splatCost * splats.size();
}

void ScenePainter::setView(const State& state) {
    const Look& look = state.drawing.look;
    program_.set("projection", look.projection(zeroToOne_));
    program_.set("perspective", look.view.camera().orthographic() ? 0.0 : 1.0);
    program_.set("up", glm::vec3(state.toView.linear[1]));
    program_.set("xRay", look.shading == Shading::XRay);
    program_.set("pointSize", 2 * look.pixelRatio);
    program_.set("pixelSize", look.view.pixelSize(1));
    gl_.glLineWidth(std::clamp(static_cast<float>(std::floor(look.pixelRatio)), 1.0F, widestLine_));
    if (look.section) {
        std::array<glm::vec4, 6> sides{};
        std::ranges::transform(look.section->sides(), sides.begin(), [&](const Plane& side) {
            const Plane plane = side.before({look.view.axes(), look.view.camera().eye});
            return glm::vec4(plane.normal, plane.offset);
        });
        program_.set("section", sides);
    }
}

ScenePainter::Maps ScenePainter::mapsOf(const State& state, const Surface& surface) {
    const Material& material = surface.material;
    Maps maps{};
    if (state.showsMaterials() || material.hasCutOuts(surface.vertexAlpha)) {
        maps[Material::BaseColour] = cache_.texture(material, Material::BaseColour);
    }
    if (state.showsMaterials() && !state.drawing.picture.isSketch() && !material.unlit &&
        surface.kind == Primitive::Triangles) {
        for (const auto slot :
             {Material::MetallicRoughness, Material::Normal, Material::Occlusion, Material::Emissive}) {
            maps.at(slot) = cache_.texture(material, slot);
        }
    }
    return maps;
}

void ScenePainter::use(State& state, const Surface& surface) {
    const Look& look = state.drawing.look;
    const Material& material = surface.material;
    const bool coloured = state.pass == Pass::Solid || state.pass == Pass::Glass;
    const bool coated = coloured && state.drawing.coat.kind != Coat::None;
    const bool ghost = coloured && state.drawing.coat.ghostly();
    const bool backFaces = coloured && !ghost && look.shading == Shading::BackFaces;
    const bool cutOut = material.hasCutOuts(surface.vertexAlpha);
    const Maps maps = mapsOf(state, surface);
    const bool mapped = std::ranges::any_of(maps, [](const GpuTexture* map) { return map != nullptr; });

    const bool faces = look.faces && state.pass != Pass::Glass;
    const bool ownFaces = faces && surface.mesh != nullptr && surface.kind == Primitive::Triangles;
    const bool onlyFaces = faces && state.pass == Pass::Mask && maskedFaces_ != 0;

    const unsigned variant = program_.use({{"GLASS", state.pass == Pass::Glass},
                                           {"COLOURED", coloured},
                                           {"NORMALS", state.pass == Pass::Solid && !state.drawing.picture.isSketch()},
                                           {"COATED", coated},
                                           {"GHOST", ghost},
                                           {"PAPER", coloured && look.shading == Shading::HiddenLine && !coated},
                                           {"MAPPED", mapped},
                                           {"COLOUR_MAP", maps[Material::BaseColour] != nullptr},
                                           {"FINISH_MAP", maps[Material::MetallicRoughness] != nullptr},
                                           {"NORMAL_MAP", maps[Material::Normal] != nullptr},
                                           {"OCCLUSION_MAP", maps[Material::Occlusion] != nullptr},
                                           {"EMISSIVE_MAP", maps[Material::Emissive] != nullptr},
                                           {"CUT_OUT", cutOut},
                                           {"SECTION", look.section.has_value()},
                                           {"BACK_FACES", backFaces},
                                           {"POINTS", surface.kind == Primitive::Points},
                                           {"SPLATS", surface.splats},
                                           {"FACES", faces},
                                           {"REAL_FACES", ownFaces && !surface.mesh->coarse},
                                           {"NEAR_FACES", ownFaces && surface.mesh->coarse},
                                           {"ONLY_FACES", onlyFaces},
                                           {"SURFACE", coloured && surface.kind == Primitive::Triangles},
                                           {"UNLIT", material.unlit && !backFaces && !coated},
                                           {"MATT", !state.showsMaterials() || isMatt(material)}});
    if (std::exchange(state.variant, variant) != variant) {
        setView(state);
    }
    if (faces) {
        program_.set("firstFace", static_cast<int>(surface.firstFace));
    }
    if (onlyFaces) {
        program_.setTexture("onlyFaces", Material::SlotCount, maskedFaces_);
    }

    // For a mesh that lacks them. Any draw that had them leaves their values undefined.
    QOpenGLFunctions& common = *QOpenGLContext::currentContext()->functions();
    common.glVertexAttrib4f(ColourAt, 1, 1, 1, 1);
    if (mapped) {
        common.glVertexAttrib2f(UvAt, 0, 0);
        common.glVertexAttrib2f(SecondUvAt, 0, 0);
        common.glVertexAttrib4f(TangentAt, 0, 0, 0, 0);
    }

    program_.set("girth", surface.girth);
    if (cutOut) {
        program_.set("cutOutBelow", double{material.cutOutBelow()});
        program_.set("vertexAlpha", surface.vertexAlpha);
    }
    static const Material plain;
    setMaterial(coated ? plain : material, maps);
    if (mapped) {
        setMaps(material, maps);
    }
}

void ScenePainter::setMaterial(const Material& material, const Maps& maps) {
    glm::vec2 finish(material.metallic, material.roughness);
    if (const GpuTexture* map = cache_.texture(material, Material::MetallicRoughness);
        map != nullptr && maps[Material::MetallicRoughness] == nullptr) {
        finish *= glm::vec2(map->mean.b, map->mean.g);
    }
    const bool lacksItsGlow = material.textures[Material::Emissive].exists() && maps[Material::Emissive] == nullptr;
    program_.set("baseColour", glm::vec4(glm::vec3(material.colour), material.opacity()));
    program_.set("blended", material.alphaMode == AlphaMode::Blend);
    program_.set("finish", finish);
    program_.set("emissive", lacksItsGlow ? glm::vec3(0) : material.emission());
}

void ScenePainter::setMaps(const Material& material, const Maps& maps) {
    static constexpr std::array<Program::Uniform, Material::SlotCount> samplers{"colourMap", "finishMap", "normalMap",
                                                                                "occlusionMap", "emissiveMap"};
    std::array<glm::vec4, std::size_t{2} * Material::SlotCount> layouts{}; // as in maps.glsl
    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        if (maps.at(slot) == nullptr) {
            continue;
        }
        const Texture& texture = material.textures.at(slot);
        program_.setTexture(samplers.at(slot), static_cast<int>(slot), maps.at(slot)->name);
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapOf(texture.wrap[0]));
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapOf(texture.wrap[1]));
        gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.pixelated ? GL_NEAREST : GL_LINEAR);
        const glm::mat3 rows = glm::transpose(texture.uvTransform());
        layouts.at(2 * slot) = {rows[0], texture.uvSet};
        layouts.at(2 * slot + 1) = {rows[1], texture.strength};
    }
    program_.set("layouts", layouts);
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
