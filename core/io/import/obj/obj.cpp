#include "core/io/import/obj/obj.h"

#include "core/base/parallel.h"
#include "core/io/import/builder/numbering.h"
#include "core/io/import/obj/smoothing.h"
#include "core/io/import/text.h"

#include <algorithm>

namespace lariat::obj {
namespace {

/// The faces of one `o` and `g`, which become one object.
using Shape = std::span<const Face>;

/// Whether positions follow the last face, and none of them is used.
bool endsWithSparePositions(const ObjData& data) {
    return !data.faces.empty() && data.positionsAtLastFace < data.positions.size() &&
           std::ranges::max(data.corners)[positionSlot] <= data.positionsAtLastFace;
}

/// Leaves each face with all of its positions, and with texture coordinates and normals on all corners or on none.
void dropBadIndices(ObjData& data, Warnings& warnings) {
    std::size_t stripped = 0;
    warnings.addBadIndices(std::erase_if(data.faces, [&](const Face& face) {
        const std::span<Corner> corners = data.cornersOf(face);
        glm::uvec3 low(none);
        glm::uvec3 high(0);
        for (const Corner& corner : corners) {
            low = glm::min(low, {corner[0], corner[1], corner[2]});
            high = glm::max(high, {corner[0], corner[1], corner[2]});
        }
        for (const int slot : {uvSlot, normalSlot}) {
            const bool astray = high[slot] > data.countOf(slot);
            if (astray || (low[slot] == 0 && high[slot] > 0)) {
                stripped += astray ? 1 : 0;
                std::ranges::for_each(corners, [&](Corner& corner) { corner[slot] = 0; });
            }
        }
        return high[positionSlot] > data.positions.size();
    }));
    warnings.addCount(Text::tr("Faces lost texture coordinates or normals whose index is out of range: %1."), stripped);
}

std::vector<Shape> gatherShapes(std::vector<Face>& faces) {
    const auto owner = [](const Face& face) { return std::pair(face.object, face.group); };
    if (!std::ranges::is_sorted(faces, {}, owner)) {
        std::ranges::stable_sort(faces, {}, owner);
    }
    std::vector<Shape> shapes;
    for (auto first = faces.begin(); first != faces.end(); first += std::ssize(shapes.back())) {
        shapes.emplace_back(first, std::ranges::upper_bound(first, faces.end(), owner(*first), {}, owner));
    }
    return shapes;
}

/// The scene's material for each of `data.materials` that is in use.
std::vector<MaterialId> addMaterials(const ObjData& data, MaterialLibrary& library, SceneBuilder& scene) {
    std::vector<MaterialId> ids(data.materials.size(), none);
    for (const Face& face : data.faces) {
        if (face.material != 0 && ids[face.material] == none) {
            ids[face.material] = scene.addMaterial(library.material(data.materials[face.material]));
        }
    }
    return ids;
}

void addVertex(MeshBuilder& mesh, const ObjData& data, const Corner& corner) {
    mesh.addVertex(data.positions[corner[positionSlot] - 1]);
    if (!data.colours.empty()) {
        mesh.setColour(displayColour(glm::vec4(data.colours[corner[positionSlot] - 1], 1)));
    }
    if (corner[uvSlot] != 0) {
        mesh.setUv(data.uvs[corner[uvSlot] - 1]);
    }
    if (corner[normalSlot] != 0) {
        mesh.setNormal(data.normals[corner[normalSlot] - 1]);
    }
}

BuiltMesh meshOf(Shape shape, const ObjData& data, std::span<const MaterialId> materials) {
    MeshBuilder mesh;
    mesh.reserve(shape.size());
    TripleNumbering numbering(shape.size());
    std::vector<std::uint32_t> vertices;
    std::size_t cornerCount = 0;
    for (const Face& face : shape) {
        vertices.clear();
        for (const Corner& corner : data.cornersOf(face)) {
            const auto [vertex, fresh] = numbering.numberOf(corner);
            if (fresh) {
                addVertex(mesh, data, corner);
            }
            vertices.push_back(vertex);
        }
        cornerCount += face.count;
        if (face.kind == Primitive::Triangles) {
            mesh.addFace(vertices, materials[face.material]);
        } else if (face.kind == Primitive::Lines) {
            mesh.addPolyline(vertices, materials[face.material]);
        } else {
            std::ranges::for_each(vertices,
                                  [&](std::uint32_t point) { mesh.addPoint(point, materials[face.material]); });
        }
    }
    const bool sharesNone = mesh.vertexCount() == cornerCount;
    return std::move(mesh).build({}, sharesNone ? MeshBuilder::Vertices::Weld : MeshBuilder::Vertices::Keep);
}

/// An `o` becomes a group only if a `g` divides or renames it.
void addNodes(std::span<const Shape> shapes, std::span<BuiltMesh> meshes, const ObjData& data, SceneBuilder& scene) {
    NodeId parent = none;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Face& face = shapes[i].front();
        const std::string& object = data.objects[face.object];
        const std::string& group = data.groups[face.group];
        if (i == 0 || shapes[i - 1].front().object != face.object) {
            const bool divided = i + 1 < shapes.size() && shapes[i + 1].front().object == face.object;
            const bool grouped = !object.empty() && (divided || (!group.empty() && group != object));
            parent = grouped ? scene.addNode({.node = {.name = object}, .placeholder = true}) : none;
        }
        const MeshId mesh = scene.addMesh(std::move(meshes[i]));
        scene.addNode(
            {.node = {.name = group.empty() ? object : group, .parent = parent, .mesh = mesh}, .placeholder = true});
    }
}

void read(const Source& source, SceneBuilder& scene) {
    MaterialLibrary library(source.companions, source.warnings);
    ObjData data = parse(viewOf(decodeText(source.bytes)), library, source);
    if (endsWithSparePositions(data)) {
        source.warnings.add(Text::tr("It ends with vertices that no face uses: the file may be cut short."));
    }
    dropBadIndices(data, source.warnings);
    const std::vector<Shape> shapes = gatherShapes(data.faces);
    supplyNormals(data, shapes);
    const std::vector<MaterialId> materials = addMaterials(data, library, scene);
    std::vector<BuiltMesh> meshes(shapes.size());
    parallelFor(shapes.size(), 1 + shapes.size() / 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            meshes[i] = meshOf(shapes[i], data, materials);
        }
    });
    addNodes(shapes, meshes, data, scene);
}

} // namespace
} // namespace lariat::obj

void lariat::readObj(const Source& source, SceneBuilder& scene) {
    obj::read(source, scene);
}
