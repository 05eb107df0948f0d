#include "render/passes/cap_painter.h"

namespace lariat {

CapPainter::CapPainter(Gl& gl, bool zeroToOne, GpuCache& cache)
    : gl_(gl), zeroToOne_(zeroToOne), cache_(cache), program_(gl, "caps.vert", "caps.frag"), array_(gl), buffer_(gl) {}

void CapPainter::forget() {
    if (progress_) {
        progress_->cancel();
    }
    work_ = {};
    caps_ = {};
    section_.reset();
}

void CapPainter::prepare(const SceneIndex& index, const Look& look) {
    const std::optional<Section> wanted = hasCaps(look.shading) ? look.section : std::nullopt;
    scene_ = &index.scene();
    if (wanted == section_) {
        collect({});
        return;
    }
    forget();
    section_ = wanted;
    if (wanted) {
        progress_ = std::make_shared<Progress>();
        work_ = startWork(false, [index, section = *wanted, progress = progress_] {
            std::vector<Cap> caps =
                capsIn(index, index.scene().shown(), Volume(section), section, allSectionSides, *progress);
            std::ranges::reverse(caps);
            return caps;
        });
        collect(std::chrono::milliseconds(25));
    }
}

void CapPainter::collect(std::chrono::milliseconds patience) {
    if (waiting() && isReady(work_, patience)) {
        caps_ = work_.get();
    }
}

ScenePainter::Outcome CapPainter::paint(std::span<const Layer> layers, const Look& look, GBuffer& picture, Pass pass,
                                        std::size_t first, std::size_t budget) {
    collect({});
    ScenePainter::Outcome outcome{first, 0, waiting()};
    if (caps_.empty()) {
        return outcome;
    }
    const SectionSides facing = sidesFacing(look.view, *section_);
    const std::array<Plane, 6> sides = section_->sides();
    const Volume inView(look.view, look.area(), {});
    vertices_.clear();
    for (; outcome.next < caps_.size() && vertices_.size() / 3 < budget; ++outcome.next) {
        const Cap& cap = caps_[outcome.next];
        const auto layer = std::ranges::find_if(layers, [&](const Layer& each) {
            return !each.materialOverride.ghostly() && each.objects.contains(cap.object);
        });
        if ((facing >> cap.side & 1) != 0 && layer != layers.end() &&
            passTakes(pass, layer->materialOverride.letsThrough(cap.glass, look.shading)) &&
            Volume(inView).narrowTo(scene_->looseBounds(cap.object))) {
            add(cap, colourOf(cap, *layer), -sides.at(cap.side).normal, look);
        }
    }
    if (!vertices_.empty()) {
        draw(look, picture, pass);
    }
    outcome.cost = vertices_.size() / 3;
    return outcome;
}

glm::vec4 CapPainter::colourOf(const Cap& cap, const Layer& layer) {
    if (layer.materialOverride.kind != MaterialOverride::None) {
        return glm::vec4(layer.materialOverride.tintOf(cap.object)) / 255.0F;
    }
    const Mesh& mesh = scene_->mesh(cap.object);
    const MeshData& data = mesh.geometry->data();
    const Material& material = scene_->material(mesh.materials[data.partAt(cap.item)]);
    const glm::vec3 ofVertex =
        data.colours.empty() ? glm::vec3(1) : glm::vec3(data.colours[data.indices[cap.item]]) / 65535.0F;
    return {cache_.meanColour(material) * ofVertex, material.opacity()};
}

void CapPainter::add(const Cap& cap, const glm::vec4& colour, const Vec3& normal, const Look& look) {
    const View& view = look.view;
    const double pixel = view.pixelSize(std::max(view.depth(cap.corners.front()), view.camera().nearDepth));
    const double pixels = scene_->looseBounds(cap.object).diagonal() / pixel;
    Vertex vertex{{},
                  glm::round(glm::clamp(colour, 0.0F, 1.0F) * 255.0F),
                  glm::dvec4(normal * view.axes(), glm::mix(0.2, 1.0, glm::smoothstep(4.0, 24.0, pixels))) * 127.0,
                  cap.object + 1};
    for (const Vec3& corner : cap.corners) {
        vertex.position = (corner - view.camera().eye) * view.axes();
        vertices_.push_back(vertex);
    }
}

// No ray meets anything before a cap, so there is no depth to test, and the order decides between them.
void CapPainter::draw(const Look& look, GBuffer& picture, Pass pass) {
    picture.bind(pass);
    const bool glass = pass == Pass::Glass || pass == Pass::GlassIds;
    program_.use({{"SOLID", pass == Pass::Solid},
                  {"NORMALS", pass == Pass::Solid && !picture.isSketch()},
                  {"GLASS", pass == Pass::Glass},
                  {"BEHIND_SOLID_CAPS", glass},
                  {"PAPER", look.shading == Shading::HiddenLine},
                  {"FACES", look.faces}});
    program_.set("projection", look.projection(zeroToOne_));
    program_.set("xRay", look.shading == Shading::XRay);
    if (glass) {
        program_.setTexture("colours", 0, picture.colour());
        program_.setTexture("ids", 1, picture.ids());
    }
    gl_.glBindVertexArray(array_);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices_).size_bytes()), vertices_.data(),
                     GL_STREAM_DRAW);
    gl_.glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    gl_.glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), bufferOffset(offsetof(Vertex, colour)));
    gl_.glVertexAttribPointer(2, 4, GL_BYTE, GL_TRUE, sizeof(Vertex), bufferOffset(offsetof(Vertex, normal)));
    gl_.glVertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(Vertex), bufferOffset(offsetof(Vertex, id)));
    for (GLuint location = 0; location < 4; ++location) {
        gl_.glEnableVertexAttribArray(location);
    }
    if (pass == Pass::Glass) {
        gl_.glEnable(GL_BLEND);
        gl_.glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    } else {
        gl_.glEnable(GL_DEPTH_TEST);
        gl_.glDepthFunc(GL_ALWAYS);
    }
    gl_.glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
    gl_.glDisable(GL_BLEND);
    gl_.glDisable(GL_DEPTH_TEST);
}

} // namespace lariat
