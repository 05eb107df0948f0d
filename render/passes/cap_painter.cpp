#include "render/passes/cap_painter.h"

namespace lariat {

CapPainter::CapPainter(Gl& gl, bool zeroToOne, const Table<MaterialOverride::Tint>& tints)
    : gl_(gl), zeroToOne_(zeroToOne), tints_(tints), program_(gl, "caps.vert", "caps.frag"), array_(gl), buffer_(gl) {
    gl.glBindVertexArray(array_);
    gl.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl.glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    gl.glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), bufferOffset(offsetof(SplitPoint, low)));
    gl.glVertexAttribPointer(2, 4, GL_UNSIGNED_SHORT, GL_TRUE, sizeof(Vertex), bufferOffset(offsetof(Vertex, colour)));
    gl.glVertexAttribPointer(3, 1, GL_FLOAT, GL_FALSE, sizeof(Vertex), bufferOffset(offsetof(Vertex, size)));
    gl.glVertexAttribIPointer(4, 3, GL_UNSIGNED_INT, sizeof(Vertex), bufferOffset(offsetof(Vertex, tag)));
    for (GLuint location = 0; location < 5; ++location) {
        gl.glEnableVertexAttribArray(location);
    }
}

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
    if (wanted == section_) {
        collect({});
        return;
    }
    forget();
    section_ = wanted;
    if (wanted) {
        progress_ = std::make_shared<Progress>();
        work_ = startWork(Executor::Pool, [index, section = *wanted, progress = progress_] {
            return capsUnder(index, section, *progress);
        });
        collect(std::chrono::milliseconds(25));
    }
}

CapPainter::Prepared CapPainter::capsUnder(const SceneIndex& index, const Section& section, Progress& progress) {
    const Scene& scene = index.scene();
    const std::vector<Cap> caps = capsIn(index, scene.shown(), Volume(section), section, allSectionSides, progress);
    Prepared prepared;
    for (const Cap& cap : std::views::reverse(caps)) {
        const Mesh& mesh = scene.mesh(cap.object);
        const MeshData& data = mesh.geometry->data();
        const Box bounds = scene.looseBounds(cap.object);
        const auto first = static_cast<std::uint32_t>(prepared.vertices.size());
        for (const Vec3& corner : cap.corners) {
            prepared.vertices.push_back(
                {SplitPoint(corner),
                 data.colours.empty() ? glm::u16vec4(0xffff) : data.colours[data.indices[cap.item]],
                 toFloat(bounds.diagonal()),
                 {cap.object, mesh.materials[data.partAt(cap.item)], cap.side}});
        }
        prepared.caps.push_back(
            {cap.object, cap.side, cap.glass, bounds, {first, static_cast<std::uint32_t>(prepared.vertices.size())}});
    }
    return prepared;
}

void CapPainter::collect(std::chrono::milliseconds patience) {
    if (isReady(work_, patience)) {
        Prepared prepared = work_.get();
        caps_ = std::move(prepared.caps);
        gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(prepared.vertices).size_bytes()),
                         prepared.vertices.data(), GL_STATIC_DRAW);
    }
}

// No ray meets anything before a cap, so there is no depth to test, and the order decides between them.
ScenePainter::Outcome CapPainter::paint(GpuScene& scene, std::span<const Layer> layers, const Look& look,
                                        GBuffer& picture, Pass pass, std::size_t first, std::size_t budget) {
    collect({});
    ScenePainter::Outcome outcome{first, 0, waiting()};
    if (caps_.empty()) {
        return outcome;
    }
    const SectionSides facing = sidesFacing(look.view, *section_);
    const Volume inView(look.view, look.area(), {});
    std::vector<GLint> firsts;
    std::vector<GLsizei> counts;
    for (; outcome.next < caps_.size() && outcome.cost < budget; ++outcome.next) {
        const Entry& cap = caps_[outcome.next];
        const auto layer = std::ranges::find_if(layers, [&](const Layer& each) {
            return !each.materialOverride.ghostly() && each.objects.contains(cap.object);
        });
        if ((facing >> cap.side & 1) == 0 || layer == layers.end() ||
            !passTakes(pass, layer->materialOverride.letsThrough(cap.glass, look.shading)) ||
            !Volume(inView).narrowTo(cap.bounds)) {
            continue;
        }
        if (const auto begin = static_cast<GLint>(cap.vertices.begin);
            firsts.empty() || firsts.back() + counts.back() != begin) {
            firsts.push_back(begin);
            counts.push_back(0);
        }
        counts.back() += static_cast<GLsizei>(cap.vertices.size());
        outcome.cost += cap.vertices.size() / 3;
    }
    if (firsts.empty()) {
        return outcome;
    }
    scene.followTextures();
    useProgram(scene, look, picture, pass);
    if (pass == Pass::Glass) {
        gl_.glEnable(GL_BLEND);
        gl_.glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    } else {
        gl_.glEnable(GL_DEPTH_TEST);
        gl_.glDepthFunc(GL_ALWAYS);
    }
    gl_.glBindVertexArray(array_);
    gl_.glMultiDrawArrays(GL_TRIANGLES, firsts.data(), counts.data(), static_cast<GLsizei>(counts.size()));
    gl_.glDisable(GL_BLEND);
    gl_.glDisable(GL_DEPTH_TEST);
    return outcome;
}

void CapPainter::useProgram(const GpuScene& scene, const Look& look, GBuffer& picture, Pass pass) {
    picture.bind(pass);
    const bool glass = pass == Pass::Glass || pass == Pass::GlassIds;
    program_.use({{"SOLID", pass == Pass::Solid},
                  {"NORMALS", pass == Pass::Solid && !picture.isSketch()},
                  {"GLASS", pass == Pass::Glass},
                  {"BEHIND_SOLID_CAPS", glass},
                  {"PAPER", look.shading == Shading::HiddenLine},
                  {"FACES", look.faces}});
    setEye(program_, look, zeroToOne_);
    std::array<glm::vec4, 6> normals{};
    std::ranges::transform(section_->sides(), normals.begin(),
                           [&](const Plane& side) { return glm::vec4(-side.normal * look.view.axes(), 0); });
    program_.set("normals", normals);
    program_.set("perspective", look.view.camera().orthographic() ? 0.0 : 1.0);
    program_.set("pixelSize", look.view.pixelSize(1));
    program_.set("xRay", look.shading == Shading::XRay);
    if (glass) {
        program_.setTexture("colours", 0, picture.colour());
        program_.setTexture("ids", 1, picture.ids());
    }
    scene.bindMaterials(program_, 2);
    setTints(program_, tints_, 3, {.others = MaterialOverride::Tint(0)});
}

} // namespace lariat
