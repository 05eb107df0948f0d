#include "core/io/import/three_mf/mesh.h"

#include "core/csg/boolean.h"
#include "core/io/import/builder/numbering.h"

namespace lariat::three_mf {

ObjectMesh::ObjectMesh(const ModelPart& part, const Xml& object, Paints& paints, Warnings& warnings) : paints_(paints) {
    const Xml mesh = childOf(object, "mesh");
    for (const Xml& vertex : childrenOf(childOf(mesh, "vertices"), "vertex")) {
        const auto coordinate = [&](std::string_view axis) { return numberIn(vertex, textOf(vertex, axis)); };
        positions_.emplace_back(coordinate("x"), coordinate("y"), coordinate("z"));
    }
    const std::uint32_t usualGroup = indexOf(object, "pid");
    const std::uint32_t usualIndex = indexOf(object, "pindex", 0);
    bool isPainted = false;
    for (const Xml& triangle : childrenOf(childOf(mesh, "triangles"), "triangle")) {
        Face face{{indexOf(triangle, "v1"), indexOf(triangle, "v2"), indexOf(triangle, "v3")}};
        const bool saysMore = std::distance(triangle.attributes_begin(), triangle.attributes_end()) > 3;
        const std::uint32_t first = saysMore ? indexOf(triangle, "p1") : none;
        face.group = first == none ? usualGroup : indexOf(triangle, "pid", usualGroup);
        for (std::size_t corner = 0; face.group != none && corner < 3; ++corner) {
            const char* const attribute = std::array{"p1", "p2", "p3"}[corner];
            face.entries[corner] = first == none ? usualIndex : indexOf(triangle, attribute, first);
            face.paints[corner] = paints.find(part, face.group, face.entries[corner]);
        }
        if (std::ranges::count(face.paints, nullptr) > 0) {
            face.paints = {};
        }
        isPainted =
            isPainted ||
            (saysMore && !(textOf(triangle, "paint_color").empty() && textOf(triangle, "mmu_segmentation").empty()));
        faces_.push_back(face);
    }
    if (isPainted) {
        warnings.add(Text::tr("What was painted with a slicer's brush was left out."));
    }
    if (childOf(mesh, "beamlattice")) {
        warnings.add(Text::tr("Beam lattices were left out."));
    }
}

MaterialId ObjectMesh::Face::material(const FlatColours& flats) const {
    if (paints[0] == nullptr) {
        return none;
    }
    return hasBareColours() && !flats.empty() ? flats.at(paints[0]) : paints[0]->material;
}

ObjectMesh::FlatColours ObjectMesh::flatColours(std::span<const Face> faces) const {
    constexpr std::size_t mostMaterials = 256; // a scan may have a colour for each face
    FlatColours materials;
    std::set<std::array<float, 3>> colours;
    for (const Face& face : faces) {
        if (!face.hasBareColours()) {
            continue;
        }
        const glm::vec4 colour = face.paints[0]->colour;
        colours.insert({colour.r, colour.g, colour.b});
        if (face.paints[1]->colour != colour || face.paints[2]->colour != colour || colours.size() > mostMaterials) {
            return {};
        }
        materials[face.paints[0]] = none;
    }
    for (auto& [paint, material] : materials) {
        material = paints_.materialOf(paint->colour);
    }
    return materials;
}

BuiltMesh ObjectMesh::build(std::size_t first, std::size_t end) const {
    const std::span<const Face> faces = std::span(faces_).subspan(first, end - first);
    const FlatColours flats = flatColours(faces);
    MeshBuilder mesh;
    TripleNumbering vertices(faces.size() / 2); // one for each position and paint that differs at it
    for (const Face& face : faces) {
        const bool isColoured = face.hasBareColours() && flats.empty();
        const auto vertexAt = [&](std::size_t corner) {
            const Paint* const paint = face.paints[corner];
            const bool differs = isColoured || (paint != nullptr && paint->uv);
            if (face.corners[corner] >= positions_.size()) {
                return none;
            }
            const auto [vertex, fresh] = vertices.numberOf(
                {face.corners[corner], differs ? face.group : none, differs ? face.entries[corner] : none});
            if (fresh) {
                mesh.addVertex(positions_[face.corners[corner]]);
                if (isColoured) {
                    mesh.setColour(linearColour({glm::vec3(paint->colour), 1}));
                } else if (differs) {
                    mesh.setUv(*paint->uv);
                }
            }
            return vertex;
        };
        const std::array corners{vertexAt(0), vertexAt(1), vertexAt(2)};
        mesh.addTriangle(corners[0], corners[1], corners[2], face.material(flats));
    }
    return std::move(mesh).build();
}

Polyhedron ObjectMesh::shape(std::size_t first, std::size_t end) const {
    Polyhedron shape{positions_, {}};
    const auto isSound = [&](std::uint32_t corner) {
        return corner < positions_.size() && inRange(positions_[corner]);
    };
    for (std::size_t face = first; face < std::min(end, faces_.size()); ++face) {
        if (std::ranges::all_of(faces_[face].corners, isSound)) {
            shape.triangles.push_back({faces_[face].corners, static_cast<std::uint32_t>(face)});
        }
    }
    weld(shape, 0);
    return shape;
}

std::optional<BuiltMesh> ObjectMesh::buildWithout(std::span<const Polyhedron> cutters, std::size_t first,
                                                  std::size_t end) const {
    const Polyhedron host = shape(first, end);
    const Box bounds = boundsOf(host);
    std::vector<Polyhedron> touching;
    for (const Polyhedron& cutter : cutters) {
        if (!boundsOf(cutter).intersected(bounds).empty()) {
            for (TaggedTriangle& triangle : touching.emplace_back(cutter).triangles) {
                triangle.tag = none;
            }
        }
    }
    if (touching.empty()) {
        return build(first, end);
    }
    const std::optional<Polyhedron> rest = subtract(host, touching);
    return rest ? std::optional(buildPainted(*rest, first, end)) : std::nullopt;
}

BuiltMesh ObjectMesh::buildPainted(const Polyhedron& rest, std::size_t first, std::size_t end) const {
    const FlatColours flats = flatColours(std::span(faces_).subspan(first, end - first));
    MeshBuilder mesh;
    TripleNumbering vertices(rest.points.size());
    for (const TaggedTriangle& triangle : rest.triangles) {
        // The walls of a hole look like the part's first corner.
        const bool isWall = triangle.tag == none;
        const Face& face = faces_[isWall ? first : triangle.tag];
        const bool isColoured = face.hasBareColours() && flats.empty();
        const bool differs = isColoured || (face.paints[0] != nullptr && face.paints[0]->uv);
        const auto vertexAt = [&](std::uint32_t corner) {
            const auto [vertex, fresh] = vertices.numberOf({corner, differs ? triangle.tag : 0, differs ? 1U : 0U});
            if (fresh) {
                mesh.addVertex(rest.points[corner]);
            }
            if (fresh && differs) {
                const glm::vec3 weights = isWall ? Vec3(1, 0, 0) : triangleOf(face).closestWeights(rest.points[corner]);
                const auto& [a, b, c] = face.paints;
                if (isColoured) {
                    mesh.setColour(linearColour({glm::mat3(a->colour, b->colour, c->colour) * weights, 1}));
                } else {
                    const glm::vec2 uv = *a->uv;
                    mesh.setUv(glm::mat3x2(uv, b->uv.value_or(uv), c->uv.value_or(uv)) * weights);
                }
            }
            return vertex;
        };
        const std::array corners{vertexAt(triangle.corners[0]), vertexAt(triangle.corners[1]),
                                 vertexAt(triangle.corners[2])};
        mesh.addTriangle(corners[0], corners[1], corners[2], face.material(flats));
    }
    return std::move(mesh).build();
}

} // namespace lariat::three_mf
