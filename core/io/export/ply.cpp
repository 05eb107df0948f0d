#include "core/base/error.h"
#include "core/io/export/baking.h"
#include "core/io/export/buffered_file.h"
#include "core/io/export/task.h"

namespace lariat {
namespace {

/// What the header must state before the data.
struct Layout {
    std::size_t vertices = 0;
    std::size_t faces = 0;
    std::size_t edges = 0;
    bool doubles = false;
    bool normals = true;
};

Layout survey(ExportTask& task) {
    Layout layout{.doubles = task.needsDoubles()};
    bool anyNormals = false;
    task.forEachPart([&](NodeId, const MeshData& mesh, MaterialId) {
        const Primitive kind = mesh.parts.front().kind;
        layout.vertices += mesh.positions.size();
        layout.faces += kind == Primitive::Triangles ? mesh.indices.size() / 3 : 0;
        layout.edges += kind == Primitive::Lines ? mesh.indices.size() / 2 : 0;
        layout.normals = layout.normals && !mesh.normals.empty();
        anyNormals = anyNormals || !mesh.normals.empty();
    });
    if (layout.vertices > static_cast<std::size_t>(std::numeric_limits<std::int32_t>::max())) {
        throwCannotWrite(task.path, Text::tr("there are too many vertices for PLY"));
    }
    if (anyNormals && !layout.normals) {
        task.note(Text::tr("Normals were left out, since PLY needs them for all meshes or none."));
    }
    return layout;
}

void writeHeader(BufferedFile& file, const Layout& layout) {
    file << "ply\nformat binary_little_endian 1.0\ncomment Written by Lariat\nelement vertex ";
    file.number(layout.vertices) << "\n";
    for (const char* axis : {"x\n", "y\n", "z\n"}) {
        file << (layout.doubles ? "property double " : "property float ") << axis;
    }
    if (layout.normals) {
        file << "property float nx\nproperty float ny\nproperty float nz\n";
    }
    file << "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n";
    if (layout.faces > 0) {
        (file << "element face ").number(layout.faces) << "\nproperty list uchar int vertex_indices\n";
    }
    if (layout.edges > 0) {
        (file << "element edge ").number(layout.edges) << "\nproperty int vertex1\nproperty int vertex2\n";
    }
    file << "end_header\n";
}

glm::u8vec4 toBytes(const glm::vec4& linear) {
    const glm::vec4 colour = glm::clamp(linear, 0.0F, 1.0F);
    return glm::round(glm::vec4(linearToSrgb(glm::vec3(colour)), colour.a) * 255.0F);
}

void writeVertices(BufferedFile& file, ExportTask& task, const Layout& layout) {
    task.forEachPart([&](NodeId id, const MeshData& mesh, MaterialId material) {
        const Affine toFile = task.toFile(id);
        const Mat3 normalMatrix = toFile.normalMatrix();
        const Material& paint = task.scene.material(material);
        const glm::vec4 tint(glm::vec3(paint.colour), paint.opacity());
        const glm::u8vec4 plain = toBytes(tint);
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const Vec3 position = toFile * Vec3(mesh.positions[vertex]);
            if (layout.doubles) {
                file.binary(position);
            } else {
                file.binary(glm::vec3(position));
            }
            if (layout.normals) {
                file.binary(bakedNormal(normalMatrix, mesh.normals[vertex]));
            }
            glm::vec4 own = vertexColour(mesh, vertex);
            own.a = paint.alphaMode == AlphaMode::Blend ? own.a : 1;
            file.binary(mesh.colours.empty() ? plain : toBytes(tint * own));
        }
    });
}

void writePrimitives(BufferedFile& file, ExportTask& task, Primitive kind) {
    std::uint32_t base = 0;
    task.forEachPart([&](NodeId id, const MeshData& mesh, MaterialId) {
        const Part& part = mesh.parts.front();
        const bool mirrored = task.toFile(id).mirrors();
        for (std::uint32_t first = 0; part.kind == kind && first < part.count; first += part.corners()) {
            if (kind == Primitive::Triangles) {
                file.binary(std::uint8_t{3});
                file.binary(wound(mesh, first, mirrored) + base);
            } else {
                file.binary(glm::uvec2(mesh.indices[first], mesh.indices[first + 1]) + base);
            }
        }
        base += static_cast<std::uint32_t>(mesh.positions.size());
    });
}

} // namespace

void writePly(ExportTask& task) {
    task.note(Text::tr("PLY holds one mesh with vertex colours: no names, groups, properties, materials or textures."));
    const Layout layout = survey(task);
    BufferedFile file(task.path, task.tally);
    writeHeader(file, layout);
    writeVertices(file, task, layout);
    writePrimitives(file, task, Primitive::Triangles);
    writePrimitives(file, task, Primitive::Lines);
    file.commit();
}

} // namespace lariat
